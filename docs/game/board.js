// Draws a game's tiles as buttons, and keeps the keyboard's place among them.

import { markFramesOf } from './marks.js';
import { backgroundOf, element, settings } from './page.js';
/** @import { Game } from './mahsmith.js' */
/** @import { Sprite } from './page.js' */

/** The measures of the pictures that `mahsmith faces` writes. */
const USUAL = { frame: { w: 70, h: 92 }, tile: { half: { x: 30, y: 40 }, layer: { x: -8, y: -10 } } };
const WIDEST_TILE = 110;

export class BoardView {
  /**
   * @param {Game} game
   * @param {Map<string, Sprite> | undefined} sprites
   * @param {(tile: number) => void} tap
   */
  constructor(game, sprites, tap) {
    const { frame, tile: measures } = sprites?.values().next().value ?? USUAL;
    const { half, layer } = measures;
    const { tiles } = game.day.board;
    const xs = tiles.map(([x, , z]) => x * half.x + z * layer.x);
    const ys = tiles.map(([, y, z]) => y * half.y + z * layer.y);
    const left = Math.min(...xs);
    const top = Math.min(...ys);
    const width = Math.max(...xs) + frame.w - left;
    const height = Math.max(...ys) + frame.h - top;
    this.game = game;
    this.sprites = sprites;
    this.places = xs.map((x, tile) => ({ x, y: ys[tile] }));
    this.buttons = tiles.map(([x, y, z], tile) => {
      const button = document.createElement('button');
      // A tile's sides lie behind the neighbours on the side at which they show.
      const nearness = (layer.x > 0 ? -x : x) + (layer.y > 0 ? -y : y);
      Object.assign(button.style, {
        left: `${(100 * (xs[tile] - left)) / width}%`,
        top: `${(100 * (ys[tile] - top)) / height}%`,
        width: `${(100 * frame.w) / width}%`,
        height: `${(100 * frame.h) / height}%`,
        zIndex: 4096 * z + nearness,
      });
      button.dataset.tile = String(tile);
      button.onclick = () => tap(tile);
      button.onpointerdown = () => button.disabled && tap(tile); // a disabled button gets no click
      return button;
    });
    element('board').style.setProperty('--ratio', String(width / height));
    element('board').style.setProperty('--widest', `${(WIDEST_TILE * width) / frame.w}px`);
    element('board').replaceChildren(...this.buttons);
  }

  /**
   * @param {number} chosen a tile, or -1
   * @param {number[][]} hinted moves, which are numbered if there are several
   */
  draw(chosen, hinted) {
    const focused = this.#focused();
    this.buttons.forEach((button, tile) => {
      const place = hinted.findIndex((move) => move.includes(tile));
      button.hidden = this.game.isGone(tile);
      button.disabled = !this.game.isFree(tile);
      button.ariaPressed = String(tile === chosen);
      if (place < 0) delete button.dataset.hint;
      else button.dataset.hint = hinted.length > 1 ? String(place + 1) : '';
      if (!button.hidden) this.paint(button, tile);
    });
    if (focused >= 0 && !this.game.isFree(focused)) this.#focusNearest(focused, Math.hypot);
  }

  /**
   * @param {HTMLElement} picture
   * @param {number} tile
   */
  paint(picture, tile) {
    const face = this.game.isDown(tile) ? 'blank' : (this.game.faces[tile] ?? 'blank');
    const marks = markFramesOf(this.game, tile);
    if (picture.dataset.face === face && picture.dataset.marks === marks.join(' ')) return;
    const sprite = this.sprites?.get(face) ?? this.sprites?.get('blank');
    const single = `url("tiles/${encodeURIComponent(face)}.svg") 0 0 / 100% 100%`;
    const overlays = marks.flatMap((name) => this.sprites?.get(name) ?? []).map(backgroundOf);
    const name = face === 'blank' ? 'face' : `${settings.names[face] ?? face},`;
    const markNames = marks.map((mark) => mark.split('-').slice(1).reverse().join(' '));
    Object.assign(picture.dataset, { face, marks: marks.join(' ') });
    picture.ariaLabel = `${name} ${markNames.join(', ')}`.replace(/, $/, '');
    picture.style.background = [...overlays.reverse(), sprite ? backgroundOf(sprite) : single].join(', ');
    picture.textContent = this.sprites && !this.sprites.has(face) ? face : '';
  }

  /** @param {number} tile */
  shake(tile) {
    if (matchMedia('(prefers-reduced-motion)').matches) return;
    this.buttons[tile].animate({ translate: ['0', '-6%', '6%', '-4%', '0'] }, 240);
  }

  #focused() {
    return this.buttons.findIndex((button) => button === document.activeElement);
  }

  /**
   * @param {number} from
   * @param {(dx: number, dy: number) => number} costOf
   */
  #focusNearest(from, costOf) {
    const start = this.places[from];
    const costs = this.places.map(({ x, y }, tile) =>
      this.game.isFree(tile) ? costOf(x - start.x, y - start.y) : Infinity,
    );
    const least = Math.min(...costs);
    if (least < Infinity) this.buttons[costs.indexOf(least)].focus();
  }

  /** @param {number[]} way 1, 0 or -1 for x and for y */
  moveFocus([right, down]) {
    if (this.#focused() < 0) return this.#focusNearest(0, Math.hypot);
    return this.#focusNearest(this.#focused(), (dx, dy) => {
      const ahead = dx * right + dy * down;
      return ahead > 0 ? ahead + 2 * Math.abs(dx * down + dy * right) : Infinity;
    });
  }
}
