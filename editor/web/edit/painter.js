// A browser takes several frames to repaint a thousand elements, however few have changed. So a large board is
// painted on a canvas, and an edit repaints only its own part of that.

import { backToFront, behind, topOf } from '../shared/art.js';
import { $ } from '../shared/dom.js';
import { view } from './camera.js';
import { spriteBox, Sprites } from './sprites.js';
/** @import { Tile } from '../shared/art.js' */

/** @typedef {Map<Tile, string>} Looks each tile's sprites, with spaces between them */

/** @param {Tile} tile */
const cellOf = ([x, y, z]) => (z * 8192 + y + 4096) * 8192 + x + 4096;

export class Painter {
  #canvas = $('#painted', HTMLCanvasElement);
  /** @type {Looks} */
  #looks = new Map();
  /** @type {number[]} */
  #opacities = [];
  #sprites = new Sprites(() => this.repaint());

  /**
   * @param {Looks} looks
   * @param {number[]} opacities of the layers
   */
  show(looks, opacities) {
    const old = this.#looks;
    const sameLayers = String(opacities) === String(this.#opacities);
    this.#looks = looks;
    this.#opacities = opacities;
    this.#canvas.hidden = looks.size === 0;
    if (looks.size === 0) return;
    const changed = [...old.keys()].filter((tile) => !looks.has(tile));
    for (const [tile, look] of looks) if (old.get(tile) !== look) changed.push(tile);
    if (!sameLayers || old.size === 0) this.repaint();
    else if (changed.length) this.repaint(changed);
  }

  /** @param {Tile[]} [changed] without them, everything */
  repaint(changed) {
    const canvas = this.#canvas;
    const pen = canvas.getContext('2d');
    if (!pen || canvas.hidden) return;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const seen = view();
    const scale = width / seen.width;
    /** @param {Tile} tile */
    const cornerOf = (tile) => {
      const top = topOf(tile);
      return {
        x: Math.round((top.x + spriteBox.x - seen.x) * scale),
        y: Math.round((top.y + spriteBox.y - seen.y) * scale),
      };
    };
    const size = { x: Math.ceil(spriteBox.width * scale), y: Math.ceil(spriteBox.height * scale) };
    // A change can also give or take the halos of the tiles beside it, so the area reaches a tile further.
    const corners = changed?.map(cornerOf) ?? [
      { x: 0, y: 0 },
      { x: width, y: height },
    ];
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    const area = {
      left: Math.min(...xs) - size.x,
      top: Math.min(...ys) - size.y,
      right: Math.max(...xs) + 2 * size.x,
      bottom: Math.max(...ys) + 2 * size.y,
    };
    const touched = [...this.#looks.keys()].filter((tile) => {
      const { x, y } = cornerOf(tile);
      return x < area.right && x + size.x > area.left && y < area.bottom && y + size.y > area.top;
    });
    pen.save();
    pen.beginPath();
    pen.rect(area.left, area.top, area.right - area.left, area.bottom - area.top);
    pen.clip();
    pen.clearRect(0, 0, width, height);
    for (const [tile, look] of this.#backToFront(touched)) {
      const { x, y } = cornerOf(tile);
      pen.globalAlpha = this.#opacities[tile[2]];
      for (const id of look.split(' ')) {
        const bitmap = this.#sprites.get(id, scale);
        if (bitmap) pen.drawImage(bitmap, x, y);
      }
    }
    pen.restore();
  }

  /**
   * Orders sprites as a Stage does its elements.
   * @param {Tile[]} tiles
   * @returns {[Tile, string][]}
   */
  #backToFront(tiles) {
    const cells = new Set([...this.#looks.keys()].filter((tile) => tile[2] > 0).map(cellOf));
    /** @param {Tile} tile */
    const hasHalo = (tile) => tile[2] > 0 && !behind(tile).every((place) => cells.has(cellOf(place)));
    const inOrder = tiles.toSorted(backToFront);
    /** @type {[Tile, string][]} */
    const halos = inOrder.filter(hasHalo).map((tile) => [tile, 'halo']);
    /** @type {[Tile, string][]} */
    const bodies = inOrder.map((tile) => [tile, this.#looks.get(tile) ?? '']);
    return [...halos, ...bodies].sort(([a], [b]) => a[2] - b[2]);
  }
}
