// Draws the tray. Tiles fly to it from the board, and matches leave it.

import { element } from './page.js';
/** @import { BoardView } from './board.js' */

const FLIGHT = { duration: matchMedia('(prefers-reduced-motion)').matches ? 0 : 220, easing: 'ease-out' };

/**
 * The transform that puts an element which lies at one place onto another.
 * @param {DOMRect} place
 * @param {DOMRect} other
 */
const onto = (place, other) =>
  `translate(${other.x - place.x}px, ${other.y - place.y}px) scale(${other.width / place.width})`;

export class TrayView {
  /** @type {Map<number, HTMLElement>} */
  #held = new Map();

  /**
   * @param {BoardView} board
   * @param {number} slots
   */
  constructor(board, slots) {
    this.board = board;
    this.row = Object.assign(document.createElement('div'), { id: 'tray', role: 'group' });
    this.slots = Array.from({ length: slots }, () => document.createElement('div'));
    this.row.style.setProperty('--slots', String(Math.min(slots, 10)));
    this.row.append(...this.slots);
    element('table').after(this.row);
  }

  /** @param {number} tile */
  #pictureOf(tile) {
    const picture = Object.assign(document.createElement('span'), { role: 'img' });
    picture.dataset.held = String(tile);
    this.board.paint(picture, tile);
    return picture;
  }

  /**
   * Call it before the board is drawn, while a tile that has just been picked still has its place there.
   * @param {number} picked a tile, or -1
   */
  draw(picked) {
    const { tray } = this.board.game;
    const origins = new Map([...this.#held].map(([tile, picture]) => [tile, picture.getBoundingClientRect()]));
    if (picked >= 0) origins.set(picked, this.board.buttons[picked].getBoundingClientRect());
    const first = [...this.#held.keys()].findIndex((tile) => !tray.includes(tile));
    const matched = picked >= 0 ? [...origins].filter(([tile]) => !tray.includes(tile)) : [];
    this.#held = new Map(tray.map((tile) => [tile, this.#pictureOf(tile)]));
    this.slots.forEach((slot) => slot.querySelector('[data-held]')?.remove());
    this.row.dataset.room = String(this.slots.length - tray.length);
    this.row.ariaLabel = `Tray: ${this.row.dataset.room} of ${this.slots.length} slots are empty`;
    [...this.#held].forEach(([tile, picture], i) => {
      this.slots[i].append(picture);
      const from = origins.get(tile);
      if (from) picture.animate({ transform: [onto(picture.getBoundingClientRect(), from), 'none'] }, FLIGHT);
    });
    matched.forEach(([tile, from], i) => this.#leave(tile, from, this.slots[first + i]));
  }

  /**
   * @param {number} tile
   * @param {DOMRect} from
   * @param {HTMLElement} slot where it meets the rest of its match
   */
  #leave(tile, from, slot) {
    const picture = slot.appendChild(this.#pictureOf(tile));
    delete picture.dataset.held;
    const frames = [
      { transform: onto(picture.getBoundingClientRect(), from), easing: FLIGHT.easing },
      { transform: 'none', opacity: 1 },
      { transform: 'translateY(-30px)', opacity: 0 },
    ];
    picture.animate(frames, 2 * FLIGHT.duration).onfinish = () => picture.remove();
  }
}
