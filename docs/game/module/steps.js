// The steps of a fair deal.

import { inPairs } from './lists.js';
import { Search } from './pairs.js';
/** @import { Move, Step } from '../mahsmith.js' */
/** @import { Spots } from './spots.js' */

/**
 * A shallowest step: up to three kinds, all in view, that can be cleared by themselves.
 * @param {Spots} spots
 * @param {number[][]} inView the kinds
 * @returns {Step | undefined}
 */
export function stepOf(spots, inView) {
  const allFree = inView.find((tiles) => tiles.every((tile) => spots.free.includes(tile)));
  if (allFree) return { moves: /** @type {Move[]} */ (inPairs(allFree)), depth: 0 };
  let sets = inView.map((tiles) => [tiles]);
  for (let depth = 1; depth <= 3; depth++) {
    for (const set of sets) {
      const moves = new Search(spots, set).solve();
      if (moves) return { moves: /** @type {Move[]} */ (moves), depth };
    }
    sets = sets.flatMap((set) => {
      const inTheWay = set.flat().flatMap((tile) => Object.values(spots.blockers[tile]).flat());
      const helpers = inView.filter((tiles) => !set.includes(tiles) && tiles.some((tile) => inTheWay.includes(tile)));
      return helpers.map((tiles) => [...set, tiles]);
    });
  }
  return undefined;
}
