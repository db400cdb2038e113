// What the page tells a player of a fair deal.

import { extentOf, stamp, viewBox } from '../shared/art.js';
import { $, fill, h, svg } from '../shared/dom.js';
import { spriteOf } from './board.js';
/** @import { Game } from './game.js' */
/** @import { Tile } from '../shared/art.js' */

/** @typedef {{ moves: number[][], depth: number }} Step */

const together = new Intl.ListFormat('en-GB');

/** @param {Game} game */
export const fairnessOf = (game) => ({ fair: game.fair, depth: game.depth_chosen ? game.depth : null });

/**
 * Names a kind by one of its faces, or as a group where its faces differ.
 * @param {Game} game
 * @param {number[]} tiles of one kind
 */
function kindName(game, tiles) {
  const names = [...new Set(tiles.map((tile) => game.spoken[game.faces[tile]]))];
  return names.length === 1 ? names[0] : `${names[0]} and its matches`;
}

/**
 * @param {Game} game
 * @param {Step} step
 */
export function whySafe(game, { moves, depth }) {
  /** @type {Map<string, number[]>} */
  const kinds = new Map();
  for (const move of moves) {
    const face = game.faces[move[0]];
    const kind = game.match?.find((list) => list.includes(face))?.[0] ?? face;
    kinds.set(kind, [...(kinds.get(kind) ?? []), ...move]);
  }
  const names = together.format([...kinds.values()].map((tiles) => kindName(game, tiles)));
  if (depth === 0) return `Safe: every remaining ${names} is free, so no buried tile can need one of them.`;
  return (
    `Safe: every remaining ${names} is in view. ` +
    'Taken in this order they all go, so no buried tile can need one of them.'
  );
}

/**
 * Steps are safe only for a player who knows how many tiles each kind has.
 * @param {Game} game
 */
export function drawCounts(game) {
  /** @type {Map<number, string[]>} */
  const facesByCount = new Map();
  for (const [face, count] of Object.entries(game.counts ?? {})) {
    facesByCount.set(count, [...(facesByCount.get(count) ?? []), face]);
  }
  const [usual, ...others] = [...facesByCount].sort((a, b) => b[1].length - a[1].length);
  $('#counts').hidden = !usual;
  if (!usual) return;
  /** @type {Tile} */
  const spot = [0, 0, 0];
  /** @param {string} face */
  const picture = (face) =>
    svg(
      'svg',
      { viewBox: viewBox(extentOf([spot])), role: 'img', 'aria-label': game.spoken[face] ?? face },
      stamp('tile-0', spot),
      stamp(spriteOf(face), spot),
    );
  fill(
    $('#counts'),
    h('span', {}, `Dealt with ${usual[0]} tiles of each kind${others.length ? ', but' : '.'}`),
    ...others.flatMap(([count, faces]) => [h('span', {}, `${count} of`), ...faces.map(picture)]),
  );
}
