// The transitions that paint marks.

import { keyOf, markedWith } from '../shared/tile.js';
import { withTiles, withTwins } from './edits.js';
/** @import { Mark } from '../shared/marks.js' */
/** @import { Tile } from '../shared/tile.js' */
/** @import { State } from './state.js' */
/** @import { Tiles } from './tiles.js' */

const KEYS = /** @type {const} */ (['face', 'down', 'goal', 'lock', 'key', 'meta']);

/**
 * @param {Tile} tile
 * @returns {Mark}
 */
export const markOf = (tile) => JSON.parse(tile[3] ?? '{}');

/** @param {Mark} mark */
const keysOf = (mark) => KEYS.filter((key) => mark[key] !== undefined);

/**
 * Whether a tile has all that a brush would give it. A stroke that starts on such a tile takes that off.
 * @param {Tile} tile
 * @param {Mark} brush
 */
export function hasBrush(tile, brush) {
  const mark = markOf(tile);
  return keysOf(brush).every((key) => JSON.stringify(mark[key]) === JSON.stringify(brush[key]));
}

/**
 * A brush adds to what a tile has, except that a letter of the file stands for a whole mark.
 * @param {Tile} tile
 * @param {Mark} brush
 * @param {boolean} takesOff
 */
function brushed(tile, brush, takesOff) {
  if (keysOf(brush).length === 0) return tile[3] ? markedWith(tile) : tile;
  if (hasBrush(tile, brush) !== takesOff) return tile;
  const mark = brush.letter && !takesOff ? brush : { ...markOf(tile), ...brush, letter: undefined };
  if (takesOff) keysOf(brush).forEach((key) => delete mark[key]);
  return markedWith(tile, keysOf(mark).length ? JSON.stringify(mark) : undefined);
}

/**
 * @param {State} state
 * @param {Tiles} targets
 * @param {boolean} takesOff
 * @param {unknown} [gesture]
 */
export function paintMarks(state, targets, takesOff, gesture) {
  const keys = new Set(withTwins(state, targets).map(keyOf));
  const { tiles } = state.board;
  const painted = tiles.map((tile) => (keys.has(keyOf(tile)) ? brushed(tile, state.tools.brush, takesOff) : tile));
  return painted.some((tile, i) => tile !== tiles[i])
    ? withTiles(state, painted, { axes: state.axes }, gesture)
    : state;
}
