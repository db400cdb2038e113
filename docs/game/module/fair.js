// Shuffles a position so that it is fair: kind after kind leaves, each of them wholly in view when it starts to.

import { spend } from './budget.js';
import { kindsOf } from './lists.js';
import { goneIn } from './position.js';
import { byLot, OPEN } from './shuffle.js';
import { coverCounts, isUnblocked } from './spots.js';
/** @import { Chance } from './chance.js' */
/** @import { Position } from './position.js' */
/** @import { Arrangement } from './shuffle.js' */

/** @typedef {(tile: number, isGone: (tile: number) => unknown) => boolean} Sight whether a tile is in view */

/**
 * Tries until the budget is spent. Later tries care more for the tiles that cover many others.
 * @param {Position} position
 * @param {number[]} open the tiles whose faces may change
 * @param {Sight} isInView
 * @param {Chance} chance
 * @param {{ left: number }} budget
 * @returns {Arrangement}
 */
export function arrangeFairly(position, open, isInView, chance, budget) {
  const { blockers, standing, kindOf } = position;
  const urgency = coverCounts(blockers, standing);
  const fixed = kindOf.slice();
  for (const tile of open) fixed[tile] = OPEN;
  let gone = goneIn(position);
  let pull = 0;
  /** @param {number} tile */
  const isGone = (tile) => gone[tile];

  /**
   * Lifts as many tiles as a kind has, its fixed ones among them. Returns its moves, or null with nothing lifted.
   * @param {number[]} tiles of the kind, before the shuffle
   * @param {number[]} inView
   */
  function liftKind(tiles, inView) {
    const own = tiles.filter((tile) => fixed[tile] !== OPEN);
    const reach = inView.filter((tile) => fixed[tile] === OPEN || own.includes(tile));
    /** @type {number[][]} */
    const moves = [];
    let spare = tiles.length - own.length;
    while (2 * moves.length < tiles.length) {
      spend(budget, 8 * reach.length + 8);
      const free = reach.filter((tile) => !gone[tile] && isUnblocked(blockers[tile], isGone));
      const opened = byLot(free, chance, (tile) => pull * urgency[tile]).filter((tile) => fixed[tile] === OPEN);
      const move = [...free.filter((tile) => own.includes(tile)), ...opened.slice(0, spare)].slice(0, 2);
      if (move.length < 2) {
        for (const tile of moves.flat()) gone[tile] = 0;
        return null;
      }
      for (const tile of move) gone[tile] = 1;
      spare -= move.filter((tile) => fixed[tile] === OPEN).length;
      moves.push(move);
    }
    return moves;
  }

  /** @returns {Arrangement | undefined} */
  function attempt() {
    const arrangement = { kindOf: kindOf.slice(), moves: /** @type {number[][]} */ ([]) };
    const waiting = chance.shuffle(kindsOf(standing, kindOf));
    if (pull > 128) waiting.sort((a, b) => b.length - a.length); // a board is narrowest at its end
    while (!(position.goals ?? standing).every(isGone)) {
      const inView = standing.filter((tile) => !gone[tile] && isInView(tile, isGone));
      let moves = null;
      let turn = -1;
      while (!moves && turn < waiting.length - 1) {
        turn++;
        moves = liftKind(waiting[turn], inView);
      }
      if (!moves) return undefined;
      for (const tile of moves.flat()) arrangement.kindOf[tile] = kindOf[waiting[turn][0]];
      arrangement.moves.push(...moves);
      waiting.splice(turn, 1);
    }
    const spare = chance.shuffle(waiting.flat().filter((tile) => fixed[tile] === OPEN));
    open.filter((tile) => !gone[tile]).forEach((tile, i) => (arrangement.kindOf[tile] = kindOf[spare[i]]));
    return arrangement;
  }

  for (let tries = 1; ; tries++) {
    const arrangement = attempt();
    if (arrangement) return arrangement;
    gone = goneIn(position);
    pull = chance.below(Math.min(tries * tries, 256));
  }
}
