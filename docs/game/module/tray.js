// Solves a deal with a tray.
//
// A pick that the next match does not need can wait at no cost, so the search goes from match to match. It keeps only
// the best positions after each, and more of them in each round. A round that dropped none proves a loss.

import { spend } from './budget.js';
import { kindsOf } from './lists.js';
import { countByKind, goneIn } from './position.js';
import { coverCounts, isUnblocked, withCovers } from './spots.js';
/** @import { Rules } from '../mahsmith.js' */
/** @import { Position } from './position.js' */

/**
 * @typedef {object} TrayNode a position after some matches
 * @property {TrayNode | null} parent
 * @property {number[]} picks since the parent
 * @property {Uint8Array} gone
 * @property {number[]} held
 * @property {number} worth of the tiles that have gone
 * @property {number} score that, less the cost of the tray
 */

export class TraySearch {
  /** @type {number[]} */
  #picks = [];
  /** The tiles that wait for others to be lifted first. @type {number[]} */
  #pending = [];
  #room = 0;
  #kind = -1;
  #onMatch = () => {};

  /**
   * @param {Position} position
   * @param {Rules} rules
   * @param {{ left: number }} budget
   */
  constructor(position, rules, budget) {
    const { blockers, standing, held, kindOf, goals } = position;
    this.position = position;
    this.rules = rules;
    this.budget = budget;
    this.kinds = kindsOf(standing, kindOf);
    this.goals = goals ?? [...standing, ...held];
    this.gone = goneIn(position);
    this.inTray = countByKind(position, held);
    const needed = withCovers(blockers, goals ?? []);
    this.worths = coverCounts(blockers, standing).map((covered, tile) => {
      const { left, right } = blockers[tile];
      return 32 * Math.sqrt(covered) + 16 * (left.length + right.length) + (needed.has(tile) ? 200 : 0);
    });
  }

  /** Returns the picks that win, or null. */
  solve() {
    const { position, rules, goals } = this;
    const start = { parent: null, picks: [], gone: goneIn(position), held: position.held, worth: 0, score: 0 };
    const isEven = countByKind(position, [...position.standing, ...position.held]).every((n) => n % rules.match === 0);
    /** @param {TrayNode} node */
    const isWon = ({ gone, held }) => goals.every((tile) => gone[tile] && !held.includes(tile));
    for (let width = 1, hasDropped = isEven; hasDropped; width = 2 * width + 1) {
      hasDropped = false;
      for (let /** @type {TrayNode[]} */ level = [start]; level.length > 0;) {
        const won = level.find(isWon);
        if (won) return picksTo(won);
        const children = level.flatMap((node) => this.#childrenOf(node));
        level = this.#best(children, width + 1);
        hasDropped ||= level.length > width;
        level = level.slice(0, width);
      }
    }
    return null;
  }

  /**
   * The best so many different ones, each now with its own list of what has gone.
   * @param {TrayNode[]} children
   * @param {number} count
   */
  #best(children, count) {
    /** @type {Map<string, TrayNode>} */
    const kept = new Map();
    for (const child of children.sort((a, b) => b.score - a.score)) {
      if (kept.size === count) break;
      const gone = child.gone.slice();
      for (const tile of child.picks) gone[tile] = 1;
      const owed = child.held.filter((tile) => this.position.goals?.includes(tile)).sort();
      const key = `${String.fromCharCode.apply(null, /** @type {any} */ (gone))}${owed}`;
      if (!kept.has(key)) kept.set(key, { ...child, gone });
      spend(this.budget, gone.length >> 4);
    }
    return [...kept.values()];
  }

  /**
   * Every way to make the next match, or just one that can't be a mistake.
   * @param {TrayNode} node
   */
  #childrenOf(node) {
    const { blockers, kindOf } = this.position;
    const gone = this.gone;
    gone.set(node.gone);
    this.inTray = countByKind(this.position, node.held);
    this.#room = this.rules.slots - node.held.length;
    spend(this.budget, gone.length);
    /** @param {number} tile */
    const isGone = (tile) => gone[tile];
    /** @param {number} tile */
    const isNear = (tile) => blockers[tile].over.reduce((count, over) => count + 1 - gone[over], 0) < this.#room;
    /** @param {number[]} tiles */
    const needOf = ([tile]) => this.rules.match - this.inTray[kindOf[tile]];
    const kinds = this.kinds
      .map((tiles) => tiles.filter((tile) => !gone[tile]))
      .filter((tiles) => tiles.length > 0 && needOf(tiles) <= this.#room);
    const safe = kinds.find((tiles) => tiles.every((tile) => isUnblocked(blockers[tile], isGone)));
    /** @type {TrayNode[]} */
    const children = [];
    this.#onMatch = () => children.push(this.#childOf(node));
    for (const tiles of safe ? [safe.slice(0, needOf(safe))] : kinds) {
      this.#kind = kindOf[tiles[0]];
      this.#complete(tiles.filter(isNear), 0);
    }
    return children;
  }

  /**
   * @param {TrayNode} parent
   * @returns {TrayNode}
   */
  #childOf(parent) {
    const { kindOf } = this.position;
    const picks = this.#picks.slice();
    const held = [...parent.held, ...picks].filter((tile) => kindOf[tile] !== this.#kind);
    const worth = picks.reduce((sum, tile) => sum + this.worths[tile], parent.worth);
    const heldKinds = new Set(held.map((tile) => kindOf[tile])).size;
    spend(this.budget, 8);
    return { parent, picks, gone: parent.gone, held, worth, score: worth - 120 * held.length - 25 * heldKinds };
  }

  /**
   * Tries each of some tiles as the next one of the match.
   * @param {number[]} tiles
   * @param {number} from
   */
  #complete(tiles, from) {
    if (this.#picks.length + this.rules.match - this.inTray[this.#kind] > this.#room) return;
    for (let i = from; i < tiles.length; i++) {
      if (!this.gone[tiles[i]]) this.#reach(tiles[i], () => this.#complete(tiles, i + 1));
    }
  }

  /**
   * Goes on after each way to lift a tile with all that must go before it.
   * @param {number} tile
   * @param {() => void} goOn
   */
  #reach(tile, goOn) {
    const pending = this.#pending;
    if (this.#picks.length + pending.length >= this.#room || pending.includes(tile)) return;
    const { over, left, right } = this.position.blockers[tile];
    /** @param {number[]} side */
    const isOpen = (side) => side.every((other) => this.gone[other]);
    const lift = () => {
      pending.pop();
      this.#lift(tile, goOn);
      pending.push(tile);
    };
    spend(this.budget, 2);
    pending.push(tile);
    this.#reachAll(over, () => {
      if (isOpen(left) || isOpen(right)) return lift();
      this.#reachAll(left, lift);
      return this.#reachAll(right, lift);
    });
    pending.pop();
  }

  /**
   * @param {number[]} tiles
   * @param {() => void} goOn
   */
  #reachAll(tiles, goOn) {
    const first = tiles.find((tile) => !this.gone[tile]);
    if (first === undefined) goOn();
    else this.#reach(first, () => this.#reachAll(tiles, goOn));
  }

  /**
   * A match of another kind on the way is a move of its own, so it ends this one.
   * @param {number} tile
   * @param {() => void} goOn
   */
  #lift(tile, goOn) {
    const kind = this.position.kindOf[tile];
    this.#picks.push(tile);
    this.gone[tile] = 1;
    this.inTray[kind]++;
    if (this.inTray[kind] < this.rules.match) goOn();
    else if (kind === this.#kind) this.#onMatch();
    this.inTray[kind]--;
    this.gone[tile] = 0;
    this.#picks.pop();
  }
}

/**
 * @param {TrayNode} node
 * @returns {number[]}
 */
const picksTo = ({ parent, picks }) => (parent ? [...picksTo(parent), ...picks] : []);
