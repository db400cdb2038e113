// A game at one moment, as the searches take it.

/** @import { Blockers, Rules } from '../mahsmith.js' */

/**
 * @typedef {object} Position
 * @property {Blockers[]} blockers those in play
 * @property {Rules | undefined} rules
 * @property {number[]} standing
 * @property {number[]} held the tiles in the tray
 * @property {number[]} kindOf each of those tiles' kind, from 0
 * @property {number[] | undefined} goals that have not been matched, if the deal has any
 */

/**
 * A 1 for each tile that has left the board.
 * @param {Position} position
 */
export function goneIn({ blockers, standing }) {
  const gone = new Uint8Array(blockers.length).fill(1);
  for (const tile of standing) gone[tile] = 0;
  return gone;
}

/**
 * How many of some tiles each kind has.
 * @param {Position} position
 * @param {number[]} tiles
 */
export function countByKind({ kindOf }, tiles) {
  const counts = new Int32Array(Math.max(...kindOf) + 1);
  for (const tile of tiles) counts[kindOf[tile]]++;
  return counts;
}
