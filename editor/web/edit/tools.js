// What the tools do at a place, whether it was reached by pointer or by keys.

import { art, topOf } from '../shared/art.js';
import { markedWith } from '../shared/tile.js';
import { erase, paint, select } from './edits.js';
import { hasBrush, paintMarks } from './marking.js';
import { chosenLayer, reachable, selected, withTools } from './state.js';
import { aligned, heightAt, rectangle } from './tiles.js';
/** @import { Box, Tile } from '../shared/art.js' */
/** @import { Point } from './camera.js' */
/** @import { State } from './state.js' */

/**
 * @param {number} offset
 * @param {number} length
 * @param {number} side which lengthens it at either end
 */
const isWithin = (offset, length, side) => offset >= Math.min(side, 0) && offset < length + Math.max(side, 0);

/**
 * The highest reachable tile that is drawn at a point, sides included.
 * @param {State} state
 * @param {Point} point
 */
export function tileAt(state, point) {
  /**
   * @param {number} depth
   * @returns {(tile: Tile) => boolean}
   */
  const holds = (depth) => (tile) => {
    const { x, y, width, height } = topOf(tile);
    return isWithin(point.x - x, width, depth * art.depthX) && isWithin(point.y - y, height, depth * art.depthY);
  };
  const tiles = reachable(state);
  return tiles.findLast(holds(0)) ?? tiles.findLast(holds(1));
}

/** @param {State} state */
export const stepOf = (state) => (state.tools.half ? 1 : 2);

/**
 * The place on layer z that is centred on a point, snapped to another tile's lattice.
 * @param {State} state
 * @param {Point} point
 * @param {number} z
 * @param {Tile} lattice
 * @returns {Tile}
 */
export function placeOn(state, point, z, lattice) {
  const step = stepOf(state);
  const origin = topOf([lattice[0], lattice[1], z]);
  const dx = (point.x - origin.x) / art.halfWidth - 1;
  const dy = (point.y - origin.y) / art.halfHeight - 1;
  return [lattice[0] + step * Math.round(dx / step), lattice[1] + step * Math.round(dy / step), z];
}

/**
 * @param {State} state
 * @param {number} x
 * @param {number} y
 * @returns {Tile}
 */
export const placeFor = (state, x, y) => [x, y, chosenLayer(state) ?? heightAt(reachable(state), [[x, y, 0]])];

/**
 * Where a tool would act: on the tile there, or else in line with the nearest tile.
 * @param {State} state
 * @param {Point} point
 */
export function placeAt(state, point) {
  const { tool, half } = state.tools;
  const layer = chosenLayer(state);
  const hit = tileAt(state, point);
  if (hit && (tool === 'erase' || tool === 'mark' || (!half && layer !== undefined))) return markedWith(hit);
  if (hit && !half) return placeFor(state, hit[0], hit[1]);
  const z = layer ?? (hit ? hit[2] + 1 : 0);
  /** @type {Tile} */
  let nearest = [0, 0, 0];
  let least = Infinity;
  for (const tile of state.board.tiles) {
    const top = topOf(tile);
    const distance =
      Math.hypot(top.x + art.halfWidth - point.x, top.y + art.halfHeight - point.y) +
      (tile[2] === z ? 0 : 4 * art.halfHeight);
    if (distance < least) [nearest, least] = [tile, distance];
  }
  const [x, y] = placeOn(state, point, z, nearest);
  return placeFor(state, x, y);
}

/**
 * @param {State} state
 * @param {Tile} place
 * @returns {Tile[]}
 */
export function targetOfErase(state, place) {
  return reachable(state)
    .filter((tile) => tile[2] <= place[2] && aligned(tile, place))
    .slice(-1);
}

/**
 * @param {Point} a
 * @param {Point} b
 * @returns {Box}
 */
export function boxBetween(a, b) {
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}

/** @param {Tile} tile */
const middleOf = (tile) => ({ x: topOf(tile).x + art.halfWidth, y: topOf(tile).y + art.halfHeight });

/**
 * The box that is being drawn around tiles, by pointer or by keys.
 * @param {State} state
 */
export function marqueeOf({ tools: { tool, marquee, anchor, cursor } }) {
  return (
    marquee ?? (tool === 'select' && anchor && cursor ? boxBetween(middleOf(anchor), middleOf(cursor)) : undefined)
  );
}

/**
 * Ends a rectangle of new tiles, or of selected ones.
 * @param {State} state
 * @param {boolean} extend
 */
export function closeRectangle(state, extend) {
  const { anchor, cursor } = state.tools;
  const box = marqueeOf(state);
  const closed = withTools(state, { anchor: undefined, marquee: undefined });
  if (!box) return anchor && cursor ? paint(closed, rectangle(anchor, cursor)) : closed;
  const inside = reachable(state).filter((tile) => {
    const top = topOf(tile);
    return (
      top.x < box.x + box.width && box.x < top.x + top.width && top.y < box.y + box.height && box.y < top.y + top.height
    );
  });
  return select(closed, [...(extend ? selected(state) : []), ...inside]);
}

/**
 * Uses the tool at the keyboard's cursor.
 * @param {State} state
 */
export function press(state) {
  const { tool, cursor, anchor } = state.tools;
  if (!cursor || tool === 'pan') return state;
  if (tool === 'mark') {
    const [target] = targetOfErase(state, cursor);
    return target ? paintMarks(state, [target], hasBrush(target, state.tools.brush)) : state;
  }
  const next =
    (tool === 'draw' && paint(state, [cursor])) ||
    (tool === 'erase' && erase(state, targetOfErase(state, cursor))) ||
    (anchor ? closeRectangle(state, false) : withTools(state, { anchor: cursor }));
  return withTools(next, { cursor: placeFor(next, cursor[0], cursor[1]) });
}
