// What the page tells a player of a fair deal.

import { tilePicture } from '../shared/art.js';
import { $, fill, h } from '../shared/dom.js';
import { nameOfFace, spriteOf } from '../shared/marks.js';
/** @import { Game } from './game.js' */

/** @param {Game} game */
export const fairnessOf = (game) => ({ fair: game.fair, depth: game.depth_chosen ? game.depth : null });

/** @param {number} depth */
export function wordsOnDepth(depth) {
  const kinds = ['', 'one kind of tile', 'two kinds of tile together', 'three kinds of tile together'][depth];
  const meaning = kinds ? `at most, you must plan the order of ${kinds}` : 'no order of moves can lose it';
  return `This deal is fair, so you never have to guess. Depth ${depth} means that ${meaning}.`;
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
  /** @param {string} face */
  const picture = (face) => tilePicture([spriteOf(face)], nameOfFace(face));
  fill(
    $('#counts'),
    h('span', {}, `Dealt with ${usual[0]} tiles of each kind${others.length ? ', but' : '.'}`),
    ...others.flatMap(([count, faces]) => [h('span', {}, `${count} of`), ...faces.map(picture)]),
  );
}
