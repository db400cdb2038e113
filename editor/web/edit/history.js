// Packs the history small enough for a tab's storage: each step as what differs from its neighbour.

import { sorted, without } from './tiles.js';
/** @import { Step } from './state.js' */
/** @import { Tiles } from './tiles.js' */

/** @typedef {{ step: Step, head: number, tail: number, gone: Tiles }} Packed */

/**
 * @param {string} a
 * @param {string} b
 */
function sharedEnds(a, b) {
  const most = Math.min(a.length, b.length);
  let head = 0;
  let tail = 0;
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return { head, tail };
}

/**
 * The tiles that the others don't have with the same mark.
 * @param {Tiles} tiles
 * @param {Tiles} others
 */
function differing(tiles, others) {
  const known = new Set(others.map(String));
  return tiles.filter((tile) => !known.has(String(tile)));
}

/**
 * @param {Step[]} steps the nearest to the present last
 * @param {Step} present
 * @returns {Packed[]}
 */
export function packSteps(steps, present) {
  return steps.map((step, i) => {
    const { board } = step;
    const nearer = (steps[i + 1] ?? present).board;
    const { head, tail } = sharedEnds(board.text, nearer.text);
    const text = board.text.slice(head, board.text.length - tail);
    const slim = { ...board, text, tiles: differing(board.tiles, nearer.tiles), checked: undefined };
    return { step: { ...step, board: slim }, head, tail, gone: differing(nearer.tiles, board.tiles) };
  });
}

/**
 * @param {Packed[]} packed
 * @param {Step} present
 * @returns {Step[]}
 */
export function unpackSteps(packed, present) {
  let nearer = present.board;
  const steps = packed.toReversed().map(({ step, head, tail, gone }) => {
    const text = nearer.text.slice(0, head) + step.board.text + nearer.text.slice(nearer.text.length - tail);
    nearer = { ...step.board, text, tiles: sorted([...without(nearer.tiles, gone), ...step.board.tiles]) };
    return { ...step, board: nearer };
  });
  return steps.reverse();
}
