// Empties spots two at a time, with faces ignored.

import { swap } from './lists.js';
import { canPairOff } from './matching.js';
/** @import { Chance } from './chance.js' */
/** @import { Spots } from './spots.js' */

/**
 * Lifts pairs until fewer than two tiles are free.
 * @param {Spots} spots
 * @param {(free: number[], order: number[][]) => number[]} choose gives two places in the list of free tiles
 */
function liftAll(spots, choose) {
  const order = [];
  const free = spots.reset();
  while (free.length >= 2) {
    const [i, j] = choose(free, order);
    const move = [free[i], free[j]];
    free[Math.max(i, j)] = free[free.length - 1];
    free[Math.min(i, j)] = free[free.length - 2];
    free.length -= 2;
    for (const tile of move) spots.lift(tile, free);
    order.push(move);
  }
  return 2 * order.length === spots.tiles.length ? order : null;
}

/**
 * Step 1 of dealer 1. Returns null for spots that can't be emptied.
 * @param {Spots} spots
 * @param {Chance} chance
 */
export function emptyAtRandom(spots, chance) {
  for (let tries = 0; tries < 8; tries++) {
    const order = liftAll(spots, ({ length }) => {
      const i = chance.below(length);
      const j = chance.below(length - 1);
      return [i, j < i ? j : j + 1];
    });
    if (order) return order;
  }
  const canEmpty = prover(spots);
  if (!canEmpty(spots)) return null;
  return liftAll(spots, (free, order) => {
    for (let i = 0; ; i++) {
      swap(free, i, i + chance.below(free.length - i));
      for (let j = i + 1; j < free.length; j++) {
        swap(free, j, j + chance.below(free.length - j));
        if (canEmpty(spots.without([...order.flat(), free[i], free[j]]))) return [i, j];
      }
    }
  });
}

/**
 * Decides whether what is left of some spots can be emptied. It tries the highest tiles first, and gives up on a
 * position whose tiles can't be paired so that neither of a pair has to wait for the other.
 * @param {Spots} all
 */
function prover(all) {
  const freeWithout = all.blockers.map((_, held) => {
    const freed = all.tiles.includes(held) ? all.reset() : [];
    for (const tile of freed) if (tile !== held) all.lift(tile, freed);
    return new Set(freed);
  });
  const failed = new Set();
  /**
   * @param {Spots} spots
   * @returns {boolean}
   */
  const canEmpty = (spots) => {
    const { tiles } = spots;
    if (liftAll(spots, (free) => [free.sort((a, b) => a - b).length - 1, free.length - 2])) return true;
    if (failed.has(String(tiles))) return false;
    const partners = tiles.map((a) =>
      tiles.flatMap((b, i) => (a !== b && freeWithout[a].has(b) && freeWithout[b].has(a) ? i : [])),
    );
    spots.budget.left -= tiles.length ** 2;
    const free = [...spots.free].reverse();
    const goesOn = (/** @type {number} */ a) => free.some((b) => b < a && canEmpty(spots.without([a, b])));
    if (canPairOff(partners) && free.some(goesOn)) return true;
    failed.add(String(tiles));
    return false;
  };
  return canEmpty;
}
