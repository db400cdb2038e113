// The tiles' art and geometry, which come from the server's renderer.

import { call } from './api.js';
import { svg } from './dom.js';

/** @typedef {import('./tile.js').Tile} Tile */
/**
 * @typedef {{ name: string, title: string, limit: number,
 *   refills: boolean, face_down: boolean, no_clock: boolean }} Mode
 */
/** @typedef {{ x: number, y: number, width: number, height: number }} Box */

/**
 * @type {{
 *   symbols: string, formats: string[], families: string[], solidFaces: boolean, frame: number[] | null,
 *   modes: Mode[], hosted?: boolean,
 *   halfWidth: number, halfHeight: number, depthX: number, depthY: number,
 * }}
 */
export const art = await call('GET', 'art');

/** @param {string} symbols */
export function define(symbols) {
  const definitions = new DOMParser().parseFromString(symbols, 'image/svg+xml').documentElement;
  definitions.classList.add('definitions');
  document.body.append(definitions);
}
define(art.symbols);
document.body.classList.toggle('solid-faces', art.solidFaces);

/** 1 or -1 for x and for y: the way in which a tile's sides show. */
export const towardEye = [Math.sign(art.depthX) || 1, Math.sign(art.depthY) || 1];

/**
 * Orders the tiles of a layer so that each one's sides lie behind its neighbours.
 * @param {Tile} a
 * @param {Tile} b
 */
export const backToFront = (a, b) => towardEye[0] * (a[0] - b[0]) + towardEye[1] * (a[1] - b[1]);

/**
 * The two places beside a tile on which its halo would fall.
 * @param {Tile} tile
 * @returns {Tile[]}
 */
export const behind = ([x, y, z]) => [
  [x - 2 * towardEye[0], y, z],
  [x, y - 2 * towardEye[1], z],
];

let lean = 1;

/**
 * Shrinks the offset between layers on a very deep board, whose top would otherwise lie beside its base.
 * @param {number} layers
 */
export function leanFor(layers) {
  const mostLeaning = 7;
  lean = Math.min(mostLeaning / layers, 1);
}

/**
 * Where a tile's top is drawn.
 * @param {Tile} tile
 * @returns {Box}
 */
export function topOf([x, y, z]) {
  return {
    x: x * art.halfWidth - (z * lean + 1) * art.depthX,
    y: y * art.halfHeight - (z * lean + 1) * art.depthY,
    width: 2 * art.halfWidth,
    height: 2 * art.halfHeight,
  };
}

/**
 * What a drawing of tiles needs, sides included.
 * @param {readonly Tile[]} tiles
 * @param {number} [margin]
 * @returns {Box}
 */
export function extentOf(tiles, margin = 0) {
  const tops = (tiles.length ? tiles : [/** @type {Tile} */ ([0, 0, 0])]).map(topOf);
  const [xs, ys] = [tops.map((top) => top.x), tops.map((top) => top.y)];
  const x = Math.min(...xs) + Math.min(art.depthX, 0) - margin;
  const y = Math.min(...ys) + Math.min(art.depthY, 0) - margin;
  return {
    x,
    y,
    width: Math.max(...xs) + 2 * art.halfWidth + Math.max(art.depthX, 0) + margin - x,
    height: Math.max(...ys) + 2 * art.halfHeight + Math.max(art.depthY, 0) + margin - y,
  };
}

/** @param {Box} box */
export const viewBox = (box) => `${box.x} ${box.y} ${box.width} ${box.height}`;

/**
 * @param {string} id
 * @param {Tile} tile
 * @returns {SVGUseElement}
 */
export function stamp(id, tile) {
  const { x, y } = topOf(tile);
  return svg('use', { href: `#${id}`, x, y });
}

/**
 * One tile by itself, for a button or a tray.
 * @param {string[]} sprites that go on its top
 * @param {string} label
 */
export function tilePicture(sprites, label) {
  /** @type {Tile} */
  const spot = [0, 0, 0];
  const stamps = ['tile-0', ...sprites].map((id) => stamp(id, spot));
  return svg('svg', { viewBox: viewBox(extentOf([spot])), role: 'img', 'aria-label': label }, ...stamps);
}

/**
 * The sprite of a blank tile: the higher, the brighter.
 * @param {number} z
 * @param {number} layers
 * @returns {string}
 */
export function shadeOf(z, layers) {
  return `tile-${Math.round((7 * (layers - 1 - z)) / Math.max(layers - 1, 2))}`;
}
