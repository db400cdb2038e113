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
  #placing = { width: 0, height: 0, scale: 0, x: 0, y: 0 };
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

  /** After a pan, the picture is shifted, and only the strips that have come into sight are painted. */
  follow() {
    const canvas = this.#canvas;
    const pen = canvas.getContext('2d');
    const before = this.#placing;
    if (!pen || canvas.hidden) return;
    const now = this.#place();
    const [dx, dy] = [before.x - now.x, before.y - now.y];
    const { width, height, scale } = now;
    if (scale !== before.scale || width !== before.width || height !== before.height) {
      this.repaint();
      return;
    }
    this.#placing = now;
    pen.globalCompositeOperation = 'copy';
    pen.drawImage(canvas, dx, dy);
    pen.globalCompositeOperation = 'source-over';
    if (dx) this.#paint({ left: dx > 0 ? 0 : width + dx, right: dx > 0 ? dx : width, top: 0, bottom: height });
    if (dy) this.#paint({ left: 0, right: width, top: dy > 0 ? 0 : height + dy, bottom: dy > 0 ? dy : height });
  }

  /** The canvas's size, and where on the table it begins, in whole pixels. */
  #place() {
    const width = Math.round(this.#canvas.clientWidth * devicePixelRatio);
    const height = Math.round(this.#canvas.clientHeight * devicePixelRatio);
    const seen = view();
    const scale = width / seen.width;
    return { width, height, scale, x: Math.round(seen.x * scale), y: Math.round(seen.y * scale) };
  }

  /** @param {Tile} tile */
  #cornerOf(tile) {
    const { x, y, scale } = this.#placing;
    const top = topOf(tile);
    return { x: Math.round((top.x + spriteBox.x) * scale) - x, y: Math.round((top.y + spriteBox.y) * scale) - y };
  }

  #spriteSize() {
    const { scale } = this.#placing;
    return { x: Math.ceil(spriteBox.width * scale), y: Math.ceil(spriteBox.height * scale) };
  }

  /** @param {Tile[]} [changed] without them, everything */
  repaint(changed) {
    const canvas = this.#canvas;
    if (canvas.hidden) return;
    if (!changed) {
      this.#placing = this.#place();
      const { width, height } = this.#placing;
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      this.#paint({ left: 0, top: 0, right: width, bottom: height });
      return;
    }
    // A change can also give or take the halos of the tiles beside it, so the area reaches a tile further.
    const size = this.#spriteSize();
    const corners = changed.map((tile) => this.#cornerOf(tile));
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    this.#paint({
      left: Math.min(...xs) - size.x,
      top: Math.min(...ys) - size.y,
      right: Math.max(...xs) + 2 * size.x,
      bottom: Math.max(...ys) + 2 * size.y,
    });
  }

  /** @param {{ left: number, top: number, right: number, bottom: number }} area */
  #paint(area) {
    const pen = this.#canvas.getContext('2d');
    if (!pen) return;
    const { width, height, scale } = this.#placing;
    const size = this.#spriteSize();
    const touched = [...this.#looks.keys()].filter((tile) => {
      const { x, y } = this.#cornerOf(tile);
      return x < area.right && x + size.x > area.left && y < area.bottom && y + size.y > area.top;
    });
    pen.save();
    pen.beginPath();
    pen.rect(area.left, area.top, area.right - area.left, area.bottom - area.top);
    pen.clip();
    pen.clearRect(0, 0, width, height);
    for (const [tile, look] of this.#backToFront(touched)) {
      const { x, y } = this.#cornerOf(tile);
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
