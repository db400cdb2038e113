// Draws, over the board, what the tool is about to do.

import { backToFront, stamp, topOf } from '../shared/art.js';
import { $, fill, set, svg } from '../shared/dom.js';
import { newTiles, withTwins } from './edits.js';
import { rectangle } from './tiles.js';
import { marqueeOf, targetOfErase } from './tools.js';
/** @import { Tile } from '../shared/art.js' */
/** @import { State } from './state.js' */

/**
 * @param {string} kind
 * @param {Tile} tile
 */
const outline = (kind, tile) => svg('rect', { class: kind, rx: 7, ...topOf(tile) });

/**
 * @param {number} sum
 * @param {number} axis
 */
function axisLine(sum, axis) {
  const { x, y, width, height } = topOf([sum / 2, sum / 2, 0]);
  const middleX = x + width / 2;
  const middleY = y + height / 2;
  const far = 9000;
  const ends =
    axis === 0 ? { x1: middleX, x2: middleX, y1: -far, y2: far } : { y1: middleY, y2: middleY, x1: -far, x2: far };
  return svg('line', { class: 'axis', ...ends });
}

/** @param {State} state */
function preview(state) {
  const { cursor, anchor, tool } = state.tools;
  const marquee = marqueeOf(state);
  if (marquee) return [svg('rect', { class: 'marquee', ...marquee })];
  if (!cursor || tool === 'pan' || tool === 'select') return [];
  if (tool === 'erase' || tool === 'mark') {
    const kind = tool === 'erase' ? 'doomed' : 'cursor';
    return withTwins(state, targetOfErase(state, cursor)).map((tile) => outline(kind, tile));
  }
  const ghosts = newTiles(state, anchor ? rectangle(anchor, cursor) : [cursor]);
  return ghosts.toSorted(backToFront).map((tile) => stamp('tile-0', tile));
}

/** @param {State} state */
export function drawOverlay(state) {
  const { tool, mirrors, pointed = [], byKeyboard, cursor } = state.tools;
  set($('#canvas'), { 'data-tool': tool });
  fill(
    $('#overlay'),
    ...state.axes.map((sum, axis) => mirrors[axis] && axisLine(sum, axis)),
    ...pointed.map((tile) => outline('pointed', tile)),
    ...preview(state),
    byKeyboard && cursor && outline('cursor', cursor),
  );
}
