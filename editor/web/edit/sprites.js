// The tiles' art as bitmaps, for a canvas.

import { art } from '../shared/art.js';
import { h, svg } from '../shared/dom.js';

const reach = 3 * Math.max(Math.abs(art.depthX), Math.abs(art.depthY), 4); // takes in the sides and the shadow

/** Where a sprite lies, from the corner of its tile's top. */
export const spriteBox = {
  x: -reach,
  y: -reach,
  width: 2 * art.halfWidth + 2 * reach,
  height: 2 * art.halfHeight + 2 * reach,
};

/** @param {string} id */
async function pictureOf(id) {
  const { width, height } = spriteBox;
  const frame = { width, height, viewBox: Object.values(spriteBox).join(' ') };
  const definitions = [...document.querySelectorAll('.definitions defs')].map((each) => each.cloneNode(true));
  const source = svg('svg', frame, ...definitions, svg('use', { href: `#${id}` }));
  const picture = new Image();
  picture.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(source))}`;
  await picture.decode();
  return picture;
}

/** Makes each sprite when it is first asked for. */
export class Sprites {
  /** @type {Map<string, HTMLImageElement | undefined>} */
  #pictures = new Map();
  /** @type {Map<string, { scale: number, bitmap: HTMLCanvasElement }>} */
  #bitmaps = new Map();
  #pending = 0;

  /** @param {() => void} onReady is called once those that were missing are there */
  constructor(onReady) {
    this.onReady = onReady;
  }

  /** @param {string} id */
  async #load(id) {
    this.#pictures.set(id, undefined);
    this.#pending++;
    this.#pictures.set(id, await pictureOf(id));
    this.#pending--;
    if (this.#pending === 0) this.onReady();
  }

  /**
   * @param {string} id
   * @param {number} scale pixels to a unit
   */
  get(id, scale) {
    const known = this.#bitmaps.get(id);
    if (known?.scale === scale) return known.bitmap;
    if (!this.#pictures.has(id)) this.#load(id);
    const picture = this.#pictures.get(id);
    if (!picture) return undefined;
    const [width, height] = [spriteBox.width * scale, spriteBox.height * scale];
    const bitmap = h('canvas', { width: Math.ceil(width), height: Math.ceil(height) });
    bitmap.getContext('2d')?.drawImage(picture, 0, 0, width, height);
    this.#bitmaps.set(id, { scale, bitmap });
    return bitmap;
  }
}
