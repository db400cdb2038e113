// Shuffles a position that has a tray or marks. Tiles in the tray and set faces stay as they are.
//
// It plays the position, and gives each open tile a kind as it is lifted. All kinds that have no fixed tile count as
// one, and are shared out at the end.

import { spend } from './budget.js';
import { goneIn } from './position.js';
import { coverCounts, isUnblocked } from './spots.js';
/** @import { Chance } from './chance.js' */
/** @import { Position } from './position.js' */

/**
 * @typedef {{ kindOf: number[], moves: number[][] }} Arrangement each tile's new kind, and moves that win
 * @typedef {{ tiles: number[], kind: number }} Choice
 */

export const OPEN = -1;

export class Shuffling {
  /** @type {Choice[]} */
  #played = [];
  /** @type {Set<string>} */
  #failed = new Set();
  #patience = 0;
  #pull = 0;

  /**
   * @param {Position} position
   * @param {number[]} open the tiles whose faces may change
   * @param {Chance} chance
   * @param {{ left: number }} budget
   */
  constructor(position, open, chance, budget) {
    const { blockers, standing, held, kindOf, rules } = position;
    this.position = position;
    this.open = open;
    this.chance = chance;
    this.budget = budget;
    this.match = rules?.match ?? 2;
    this.gone = goneIn(position);
    this.urgency = coverCounts(blockers, standing);
    this.fixed = kindOf.slice();
    for (const tile of open) this.fixed[tile] = OPEN;
    this.pool = Math.max(...kindOf) + 1;
    this.kinds = [...new Set([this.pool, ...[...standing, ...held].map((tile) => this.fixed[tile])])];
    this.kinds = this.kinds.filter((kind) => kind !== OPEN);
    this.supply = new Int32Array(this.pool + 1);
    for (const tile of open) this.supply[this.#pooled(kindOf[tile])]++;
  }

  /** @param {number} kind */
  #pooled(kind) {
    return this.kinds.includes(kind) ? kind : this.pool;
  }

  /** @returns {Arrangement | null} null if no shuffle could win */
  arrange() {
    const { standing, held, goals } = this.position;
    const tray = held.map((tile) => this.fixed[tile]);
    for (let round = 0; ; round++) {
      this.#patience = 8 * 1.2 ** round;
      this.#pull = (round % 4) * 40;
      const verdict = this.#goOn(tray, goals ?? [...standing, ...held]);
      if (verdict !== null) return verdict ? this.#shareOut() : null;
    }
  }

  /**
   * Returns null if patience runs out.
   * @param {number[]} tray the kinds in it
   * @param {number[]} goals that have not been matched
   * @returns {boolean | null}
   */
  #goOn(tray, goals) {
    if (goals.length === 0) return true;
    spend(this.budget, 4 * this.gone.length);
    const owed = goals.filter((tile) => this.gone[tile]).map((tile) => [tile, this.fixed[tile]]);
    const key = [this.gone.join(''), this.supply, tray.toSorted(), owed].join(' ');
    if (this.#failed.has(key)) return false;
    for (const choice of this.position.rules ? this.#picks(tray, this.position.rules.slots) : this.#pairs()) {
      const verdict = this.#try(choice, tray, goals);
      if (verdict !== false) return verdict;
      this.#patience--;
      if (this.#patience < 0) return null;
    }
    this.#failed.add(key);
    return false;
  }

  /**
   * A choice that wins stays made.
   * @param {Choice} choice
   * @param {number[]} tray
   * @param {number[]} goals
   */
  #try(choice, tray, goals) {
    const { tiles, kind } = choice;
    const opened = tiles.filter((tile) => this.fixed[tile] === OPEN);
    const isMatch = tray.filter((held) => held === kind).length + tiles.length === this.match;
    this.#played.push(choice);
    this.supply[kind] -= opened.length;
    for (const tile of tiles) {
      this.gone[tile] = 1;
      this.fixed[tile] = kind;
    }
    const verdict = this.#goOn(
      isMatch ? tray.filter((held) => held !== kind) : [...tray, kind],
      goals.filter((tile) => !(isMatch && this.gone[tile] && this.fixed[tile] === kind)),
    );
    if (verdict) return true;
    for (const tile of tiles) this.gone[tile] = 0;
    for (const tile of opened) this.fixed[tile] = OPEN;
    this.supply[kind] += opened.length;
    this.#played.pop();
    return verdict;
  }

  #freeByLot() {
    const { blockers, standing } = this.position;
    /** @param {number} tile */
    const isGone = (tile) => this.gone[tile];
    const free = standing.filter((tile) => !isGone(tile) && isUnblocked(blockers[tile], isGone));
    return byLot(free, this.chance, (tile) => this.#pull * this.urgency[tile]);
  }

  /**
   * @param {number[]} tiles
   * @param {number} kind
   */
  #suits(tiles, kind) {
    const opened = tiles.filter((tile) => this.fixed[tile] !== kind);
    return opened.length <= this.supply[kind] && opened.every((tile) => this.fixed[tile] === OPEN);
  }

  /** @returns {Generator<Choice>} */
  *#pairs() {
    const free = this.#freeByLot().sort((a, b) => Number(this.fixed[a] === OPEN) - Number(this.fixed[b] === OPEN));
    for (const [i, a] of free.entries()) {
      for (const b of free.slice(i + 1)) {
        for (const kind of this.kinds) if (this.#suits([a, b], kind)) yield { tiles: [a, b], kind };
      }
    }
  }

  /**
   * Kinds that can be completed at once come first, and among them those that the tray has begun.
   * @param {number[]} tray
   * @param {number} slots
   * @returns {Generator<Choice>}
   */
  *#picks(tray, slots) {
    const free = this.#freeByLot();
    const room = slots - tray.length;
    /** @param {number} kind */
    const needOf = (kind) => this.match - tray.filter((held) => held === kind).length;
    /** @param {number} kind */
    const rankOf = (kind) => {
      const ready = free.filter((tile) => this.fixed[tile] === kind).length;
      return ready + this.supply[kind] >= needOf(kind) ? needOf(kind) - Math.sign(ready) / 2 : this.match + 1;
    };
    for (const kind of this.kinds.toSorted((a, b) => rankOf(a) - rankOf(b))) {
      if (needOf(kind) > room && !tray.some((other) => needOf(other) < room)) continue;
      const tiles = free.filter((tile) => this.#suits([tile], kind));
      tiles.sort((a, b) => this.fixed[b] - this.fixed[a]);
      for (const tile of tiles) yield { tiles: [tile], kind };
    }
  }

  /** @returns {Arrangement} */
  #shareOut() {
    const { kindOf } = this.position;
    const moves = this.#played.map(({ tiles }) => tiles);
    const loose = this.open.map((tile) => kindOf[tile]).filter((kind) => this.#pooled(kind) === this.pool);
    const matches = this.chance.shuffle(loose.sort((a, b) => a - b).filter((_, i) => i % this.match === 0));
    const pooled = matches.flatMap((kind) => Array(this.match).fill(kind));
    const kinds = this.fixed.slice();
    const spare = this.kinds.flatMap((kind) => Array(this.supply[kind]).fill(kind));
    const unplayed = this.chance.shuffle(this.open.filter((tile) => kinds[tile] === OPEN));
    unplayed.forEach((tile, i) => (kinds[tile] = spare[i]));
    const inPool = [...moves.flat(), ...unplayed].filter((tile) => kinds[tile] === this.pool);
    inPool.forEach((tile, i) => (kinds[tile] = pooled[i]));
    return { kindOf: kinds, moves };
  }
}

/**
 * Some tiles in a random order, in which a bonus moves a tile forward.
 * @param {number[]} tiles
 * @param {Chance} chance
 * @param {(tile: number) => number} bonusOf
 */
export function byLot(tiles, chance, bonusOf) {
  const lots = tiles.map((tile) => ({ tile, lot: chance.below(256) + bonusOf(tile) }));
  return lots.sort((a, b) => b.lot - a.lot).map(({ tile }) => tile);
}
