// The search for kinds of at most four tiles, each of which can be paired in three ways.
//
// In a relaxed game, a tile leaves once any partner that its kind's ways allow has come free. A way that loses even
// so is ruled out. Thirty such games are played at once, one in each bit of a number.

import { spend } from './budget.js';
/** @import { Search } from './pairs.js' */

const ALL_WAYS = 7;
const ALL_LANES = (1 << 30) - 1;
const KINDS_AT_ONCE = 10;
const WAY_COUNTS = [0, 1, 1, 2, 1, 2, 2, 3];

export class Narrowing {
  patience = 0;

  /** @param {Search} search */
  constructor(search) {
    const { spots, kinds, kindOf } = search;
    const isInPlay = new Set(spots.tiles);
    this.search = search;
    /** The tiles, in the order in which they last came free. */
    this.order = Int32Array.from(kinds.flat());
    this.waiting = this.order.slice();
    this.quads = Int32Array.from(kinds.flatMap((tiles) => [...tiles, ...tiles].slice(0, 4)));
    this.blockers = spots.blockers.map(({ over, left, right }) => {
      const [above, ...sides] = [over, left, right].map((tiles) => tiles.filter((tile) => isInPlay.has(tile)));
      const nearest = above.filter((tile) => !above.some((other) => spots.blockers[other].over.includes(tile)));
      return [nearest.length ? nearest : above, ...sides].map((tiles) => Int32Array.from(tiles));
    });
    this.free = kindOf.slice();
    this.gone = kindOf.slice();
    this.lanesOfWay = new Int32Array(3 * kinds.length);
    this.blame = kinds.map(() => 0);
  }

  solve() {
    const ways = Uint8Array.from(this.search.kinds, ({ length }) => (length === 2 ? 1 : ALL_WAYS));
    for (let patience = 25; !this.search.solution; patience *= 1.25) {
      this.patience = patience;
      if (!this.#narrow(ways) || !this.#mayWin(ways)) break;
      this.blame = this.blame.map((blame) => 0.7 * blame);
    }
    return this.search.solution;
  }

  /**
   * Returns false only with a proof. What it rules out stays ruled out.
   * @param {Uint8Array} ways that have been narrowed
   * @returns {boolean}
   */
  #mayWin(ways) {
    const { search, blame } = this;
    while (this.patience >= 0) {
      if (!search.scan(this.#matesOf(ways))) return false;
      if (search.solution) return true;
      const kind = this.#mostBlamed(ways);
      const options = [1, 2, 4].filter((way) => ways[kind] & way);
      const one = ways.with(kind, options[search.below(options.length)]);
      const before = wayCount(ways);
      ways[kind] &= ~one[kind];
      const oneHolds = this.#narrow(one);
      const othersHold = this.#narrow(ways);
      blame[kind] += 20 * (2 * before - wayCount(one) - wayCount(ways));
      if (!oneHolds && !othersHold) {
        this.patience--;
        blame[kind] += 100;
        return false;
      }
      if (!othersHold) {
        ways.set(one);
      } else if (oneHolds && this.#mayWin(one)) {
        for (const each of ways.keys()) ways[each] |= one[each];
        return true;
      }
    }
    return true;
  }

  /** @param {Uint8Array} ways */
  #matesOf(ways) {
    const mates = this.free.map(() => -1);
    ways.forEach((way, kind) => {
      const across = [0, 1, 2, 0, 3][way];
      for (let slot = 0; across && slot < 4; slot++) {
        mates[this.quads[4 * kind + slot]] = this.quads[4 * kind + (slot ^ across)];
      }
    });
    return mates;
  }

  /** @param {Uint8Array} ways */
  #mostBlamed(ways) {
    const scores = this.blame.map((blame, kind) => (blame + 200) * [0, 0, 2, 1][WAY_COUNTS[ways[kind]]]);
    return scores.indexOf(Math.max(...scores));
  }

  /**
   * Rules out every way that loses with all other kinds relaxed, and says whether each kind has one left.
   * @param {Uint8Array} ways
   */
  #narrow(ways) {
    let next = 0;
    for (let passed = 0; passed < ways.length;) {
      const due = [];
      for (; passed < ways.length && due.length < KINDS_AT_ONCE; passed++) {
        if (WAY_COUNTS[ways[next]] > 1) due.push(next);
        next = (next + 1) % ways.length;
      }
      const won = this.#play(ways, due);
      if (won === 0) return false;
      for (const [place, kind] of due.entries()) {
        const kept = ways[kind] & (won >> (3 * place));
        if (kept === ways[kind]) continue;
        this.blame[kind] += 50;
        ways[kind] = kept;
        passed = 0;
        if (kept === 0) return false;
      }
    }
    return true;
  }

  /**
   * Gives each way of some kinds a lane, and returns the lanes that are won.
   * @param {Uint8Array} ways
   * @param {number[]} due
   */
  #play(ways, due) {
    const { lanesOfWay, free, gone, order, waiting } = this;
    let running = due.length ? 0 : ALL_LANES;
    for (let i = 0; i < lanesOfWay.length; i++) lanesOfWay[i] = -((ways[(i / 3) | 0] >> (i % 3)) & 1);
    due.forEach((kind, place) => {
      running |= ways[kind] << (3 * place);
      for (let way = 0; way < 3; way++) lanesOfWay[3 * kind + way] &= ~((ALL_WAYS ^ (1 << way)) << (3 * place));
    });
    free.fill(0);
    gone.fill(0);
    waiting.set(order);
    let count = order.length;
    let visits = 0;
    for (let hasChanged = true; hasChanged;) {
      let kept = 0;
      let done = order.length - count;
      hasChanged = false;
      for (let i = 0; i < count; i++) {
        const tile = waiting[i];
        hasChanged = this.#visit(tile, running) || hasChanged;
        if (free[tile] === running) order[done++] = tile;
        else waiting[kept++] = tile;
      }
      visits += count;
      count = kept;
    }
    order.set(waiting.subarray(0, count), order.length - count);
    spend(this.search.spots.budget, visits >> 2);
    return this.search.goals.reduce((won, tile) => won & gone[tile], running);
  }

  /**
   * Finds the lanes in which a tile is free, lifts what that allows, and says whether there were new ones.
   * @param {number} tile
   * @param {number} running
   */
  #visit(tile, running) {
    const { free, gone, quads, lanesOfWay } = this;
    const blockers = this.blockers[tile];
    const uncovered = lanesWithout(blockers[0], gone, running);
    const lanes = lanesWithout(blockers[1], gone, uncovered) | lanesWithout(blockers[2], gone, uncovered);
    if (lanes === free[tile]) return false;
    free[tile] = lanes;
    const kind = this.search.kindOf[tile];
    for (let slot = 0; slot < 4; slot++) {
      const partners =
        (lanesOfWay[3 * kind] & free[quads[4 * kind + (slot ^ 1)]]) |
        (lanesOfWay[3 * kind + 1] & free[quads[4 * kind + (slot ^ 2)]]) |
        (lanesOfWay[3 * kind + 2] & free[quads[4 * kind + (slot ^ 3)]]);
      gone[quads[4 * kind + slot]] = free[quads[4 * kind + slot]] & partners;
    }
    return true;
  }
}

/** @param {Uint8Array} ways */
const wayCount = (ways) => ways.reduce((count, each) => count + WAY_COUNTS[each], 0);

/**
 * Those of some lanes in which all of some tiles have gone.
 * @param {Int32Array} tiles
 * @param {Int32Array} gone
 * @param {number} lanes
 */
function lanesWithout(tiles, gone, lanes) {
  for (let i = 0; i < tiles.length; i++) lanes &= gone[tiles[i]];
  return lanes;
}
