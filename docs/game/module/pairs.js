// Solves a deal under the classic rules.

import { inPairs, swap } from './lists.js';
import { Narrowing } from './narrowing.js';
/** @import { Spots } from './spots.js' */

/** Once it is fixed which tile pairs with which, the order of play does not matter. So this searches pairings. */
export class Search {
  /** @type {number[][] | null} */
  solution = null;
  patience = 0;
  state = 1;

  /**
   * @param {Spots} spots
   * @param {number[][]} kinds to clear; any other tile stays
   * @param {number[]} [goals] the only tiles that have to go
   */
  constructor(spots, kinds, goals = kinds.flat()) {
    this.goals = goals;
    this.spots = spots;
    this.kinds = kinds;
    this.blame = kinds.map(() => 1);
    this.isGoal = spots.start.map(() => 0);
    for (const tile of goals) this.isGoal[tile] = 1;
    this.cameFree = spots.start.slice();
    this.kindOf = spots.start.map(() => -1);
    for (const [kind, tiles] of kinds.entries()) {
      for (const tile of tiles) this.kindOf[tile] = kind;
    }
  }

  /** @param {number} n */
  below(n) {
    this.state = (this.state * 48271) % 2147483647;
    return this.state % n;
  }

  /** @param {number[]} list */
  draw(list) {
    swap(list, this.below(list.length), list.length - 1);
    return list.pop() ?? -1;
  }

  solve() {
    if (this.kinds.some((tiles) => tiles.length % 2)) return null;
    const mates = this.kindOf.map(() => -1);
    const quickGames = 8;
    for (let game = 0; game < quickGames; game++) {
      if (!this.scan(mates) || this.solution) return this.solution;
    }
    if (this.kinds.every((tiles) => tiles.length <= 4)) return new Narrowing(this).solve();
    for (let patience = 4; !this.solution; patience *= 1.2) {
      this.patience = patience;
      if (!this.mayWin(mates)) break;
    }
    return this.solution;
  }

  /**
   * Plays at random, safe moves first. When stuck, it lifts a tile alone if its kind has begun to leave. Whatever
   * that can't clear, no pairing can. Returns the tiles lifted alone, or null if it is stuck even so.
   * @param {Int32Array} mates the pairs that are fixed
   */
  scan(mates) {
    const { spots, kinds, kindOf } = this;
    const work = spots.reset();
    const unpaired = kinds.map((tiles) => tiles.reduce((count, tile) => count + Number(mates[tile] < 0), 0));
    const left = unpaired.slice();
    const waiting = kinds.map(() => /** @type {number[]} */ ([]));
    const cameFree = this.cameFree.fill(0);
    /** @type {Record<string, number[]>} */
    const { open, order, alone } = { open: [], order: [], alone: [] };
    let goalsLeft = this.goals.length;
    /** @param {number} tile */
    const lift = (tile) => {
      goalsLeft -= this.isGoal[tile];
      order.push(tile);
      spots.lift(tile, work);
    };
    /**
     * @param {number} kind
     * @param {number} count
     */
    const take = (kind, count) => {
      left[kind] -= count;
      for (let i = 0; i < count; i++) lift(this.draw(waiting[kind]));
    };
    while (goalsLeft > 0) {
      const tile = work.pop() ?? -1;
      const kind = tile < 0 ? -1 : kindOf[tile];
      if (kind >= 0 && mates[tile] >= 0) {
        cameFree[tile] = 1;
        if (cameFree[mates[tile]]) [tile, mates[tile]].forEach(lift);
      } else if (kind >= 0) {
        const count = waiting[kind].push(tile);
        if (count === left[kind]) take(kind, count);
        else if (count % 2 === 0) open.push(kind);
      } else if (tile < 0 && open.length > 0) {
        const chosen = this.draw(open);
        if (waiting[chosen].length >= 2) take(chosen, 2);
      } else if (tile < 0) {
        const begun = waiting.findIndex((free, i) => free.length > 0 && left[i] < unpaired[i]);
        if (begun < 0) break;
        alone.push(waiting[begun][0]);
        take(begun, 1);
      }
    }
    if (goalsLeft > 0) return null;
    if (alone.length === 0) this.solution = inPairs(order);
    return alone;
  }

  /**
   * Returns false only with a proof. It ends early on a solution, or when patience runs out.
   * @param {Int32Array} mates gets the pairs that are forced
   * @returns {boolean}
   */
  mayWin(mates) {
    const alone = this.scan(mates);
    if (!alone || this.solution || this.patience < 0) return alone !== null;
    let best = { score: 0, options: [mates] };
    for (const tile of alone) {
      const kind = this.kindOf[tile];
      const options = this.kinds[kind]
        .filter((other) => other !== tile && mates[other] < 0)
        .map((other) => Object.assign(mates.slice(), { [tile]: other, [other]: tile }))
        .filter((option) => this.solution || this.scan(option));
      if (options.length < 2) this.blame[kind]++;
      if (options.length === 0) this.patience--;
      if (options.length === 0 || this.solution) return options.length > 0;
      if (options.length === 1) {
        mates.set(options[0]);
        return this.mayWin(mates);
      }
      const score = this.blame[kind] / options.length ** 2;
      if (score > best.score) best = { score, options };
    }
    swap(best.options, 0, this.below(best.options.length));
    return best.options.some((option) => this.mayWin(option));
  }
}
