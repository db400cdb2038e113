// A deal in play.

import { BUDGET, unlessSpent } from './budget.js';
import { Chance } from './chance.js';
import { emptyAtRandom } from './empty.js';
import { arrangeFairly } from './fair.js';
import { inPairs, kindsOf } from './lists.js';
import { Search } from './pairs.js';
import { Shuffling } from './shuffle.js';
import { blockersInPlay, blockersOf, isUnblocked, Spots } from './spots.js';
import { startOf } from './start.js';
import { stepOf } from './steps.js';
import { TraySearch } from './tray.js';
/** @import { Day, Deal, Hint, LosingMove, Mark, Move, Seed } from '../mahsmith.js' */
/** @import { Position } from './position.js' */

/** Tiles are named by their index. */
export class Game {
  /**
   * The moves so far: two tiles to each, or with a tray one.
   * @type {number[]}
   */
  taken = [];
  /** @type {{ at: number, faces: Deal['faces'] }[]} */
  shuffles = [];
  /** The face-down tile that has been turned, or -1. */
  turned = -1;
  /** @type {number[][]} */
  #plan = [];
  #start;
  #inPlay;
  /** @type {Map<number, Mark>} */
  #marks;

  /** @param {Day} day */
  constructor(day) {
    this.day = day;
    /** Those of the tray, if there is one. */
    this.rules = day.deal.rules ?? day.rules;
    /** @type {Mark[]} */
    this.marks = day.deal.marks ?? day.board.marks ?? [];
    this.blockers = day.board.blockers ?? blockersOf(day.board.tiles);
    this.#marks = new Map(this.marks.map((mark) => [mark.tile, mark]));
    this.#inPlay = blockersInPlay(this.blockers, this.marks, this.rules?.sides ?? true);
    this.#start = startOf(day.deal, this.#groupsOf(day.deal.faces), this.rules, this.marks);
    this.groups = this.#groupsOf(this.faces);
  }

  /** @param {Deal['faces']} faces */
  #groupsOf(faces) {
    return faces.map((face) => this.day.match?.find((list) => list.includes(face ?? ''))?.[0] ?? face);
  }

  /** The face on each tile, which a shuffle changes. */
  get faces() {
    return (this.shuffles.at(-1) ?? this.#start).faces;
  }

  get #standing() {
    const taken = new Set([...this.#start.held, ...this.taken]);
    return [...this.groups.keys()].filter((tile) => this.groups[tile] && !taken.has(tile));
  }

  /** The number of tiles on the board. */
  get left() {
    return this.#standing.length;
  }

  /** The tiles in the tray, with those of a kind side by side. */
  get tray() {
    /** @type {number[]} */
    let tray = [];
    for (const tile of this.rules ? [...this.#start.held, ...this.taken] : []) {
      const alike = tray.filter((held) => this.groups[held] === this.groups[tile]);
      if (alike.length + 1 === this.rules?.match) tray = tray.filter((held) => !alike.includes(held));
      else tray.splice(alike.length ? tray.indexOf(alike[0]) + alike.length : tray.length, 0, tile);
    }
    return tray;
  }

  /** The goal tiles that have not been matched. */
  get goals() {
    const { tray } = this;
    const goals = this.marks.filter(({ goal }) => goal).map(({ tile }) => tile);
    return goals.filter((tile) => !this.isGone(tile) || tray.includes(tile));
  }

  /** Every goal has been matched, or without goals every tile. */
  get won() {
    return this.marks.some(({ goal }) => goal) ? this.goals.length === 0 : this.left + this.tray.length === 0;
  }

  /** The tray is full, or no pair is left. Undo can still save the game. */
  get lost() {
    return !this.won && !this.hasMove;
  }

  get hasMove() {
    const free = this.groups.filter((_, tile) => this.isFree(tile));
    return this.rules ? free.length > 0 && this.tray.length < this.rules.slots : new Set(free).size < free.length;
  }

  /**
   * Whether a tile has left the board, for the tray or for good.
   * @param {number} tile
   */
  isGone = (tile) => (this.groups[tile] ?? '') === '' || this.taken.includes(tile) || this.#start.held.includes(tile);

  /** @param {number} tile */
  isFree(tile) {
    return !this.isGone(tile) && isUnblocked(this.#inPlay[tile], this.isGone);
  }

  /** @param {number} tile */
  markOf(tile) {
    return this.#marks.get(tile);
  }

  /** @param {number} tile */
  isLocked(tile) {
    const lock = this.markOf(tile)?.lock;
    return Boolean(lock) && this.marks.some((mark) => mark.key === lock && !this.isGone(mark.tile));
  }

  /**
   * Whether a tile lies face down, and has not been turned.
   * @param {number} tile
   */
  isDown(tile) {
    return Boolean(this.markOf(tile)?.down) && tile !== this.turned && !this.isGone(tile);
  }

  /**
   * Shows a free tile that lies face down, and hides the one that showed. Says whether it did.
   * @param {number} tile
   */
  turn(tile) {
    const allowed = this.isDown(tile) && this.isFree(tile);
    if (allowed) this.turned = tile;
    return allowed;
  }

  /**
   * Takes two tiles if the rules allow it, and says whether they did.
   * @param {number} a
   * @param {number} b
   */
  take(a, b) {
    const allowed = !this.rules && a !== b && this.isFree(a) && this.isFree(b) && this.groups[a] === this.groups[b];
    if (allowed) this.taken.push(a, b);
    return allowed;
  }

  /**
   * Moves a tile to the tray if the rules allow it, and says whether they did.
   * @param {number} tile
   */
  pick(tile) {
    const allowed = this.isFree(tile) && this.tray.length < (this.rules?.slots ?? 0);
    if (allowed) this.taken.push(tile);
    return allowed;
  }

  /** @param {number[]} tiles */
  #play([a, b]) {
    return this.rules ? this.pick(a) : this.take(a, b);
  }

  /** @param {number[]} tiles */
  #inMoves(tiles) {
    return this.rules ? tiles.map((tile) => [tile]) : inPairs(tiles);
  }

  /** Takes back the last move or shuffle. */
  undo() {
    if (this.shuffles.at(-1)?.at === this.taken.length) this.shuffles.pop();
    else this.taken.splice(this.rules ? -1 : -2);
    this.turned = -1;
    this.groups = this.#groupsOf(this.faces);
  }

  /** @returns {Position} */
  #position() {
    const kinds = [...new Set(this.groups)];
    return {
      blockers: this.#inPlay,
      rules: this.rules,
      standing: this.#standing,
      held: this.tray,
      kindOf: this.groups.map((group) => kinds.indexOf(group)),
      goals: this.marks.some(({ goal }) => goal) ? this.goals : undefined,
    };
  }

  /**
   * Says whether the game can be won, or null if the budget of steps runs out, and gives a move or a pick that wins.
   * @returns {Hint}
   */
  hint({ budget = BUDGET } = {}) {
    const steps = { left: budget };
    const winnable = unlessSpent(() => this.#canWin(steps));
    const next = winnable && !this.won ? this.#plan[0] : undefined;
    if (this.rules) return next ? { winnable, move: null, pick: next[0] } : { winnable, move: null };
    const step = winnable !== false && this.day.deal.fair && !this.won && unlessSpent(() => this.#step(steps));
    if (step) return { winnable, move: step.moves[0], step };
    return { winnable, move: /** @type {Move | undefined} */ (next) ?? null };
  }

  /** @param {{ left: number }} budget */
  #canWin(budget) {
    const { solution = [], picks = [] } = this.day.deal;
    const known = [this.#plan, this.rules ? this.#inMoves(picks) : solution]
      .map((plan) => plan.filter((move) => !move.some(this.isGone)))
      .find((plan) => this.#isWonBy(plan));
    const plan = known ?? this.#search(budget);
    if (plan) this.#plan = plan;
    return plan !== null && this.#isWonBy(plan);
  }

  /** @param {{ left: number }} budget */
  #search(budget) {
    const position = this.#position();
    const { blockers, standing, kindOf, goals } = position;
    if (!this.rules) return new Search(new Spots(blockers, standing, budget), kindsOf(standing, kindOf), goals).solve();
    const picks = new TraySearch(position, this.rules, budget).solve();
    return picks && this.#inMoves(picks);
  }

  /** @param {number[][]} plan */
  #isWonBy(plan) {
    const before = this.taken.length;
    plan.every((move) => this.#play(move));
    const { won } = this;
    this.taken.length = before;
    return won;
  }

  /** @type {import('./fair.js').Sight} */
  #isInView = (tile, isGone) =>
    this.markOf(tile)?.down ? isUnblocked(this.#inPlay[tile], isGone) : this.blockers[tile].over.every(isGone);

  /** @param {{ left: number }} budget */
  #step(budget) {
    const standing = this.#standing;
    const inView = kindsOf(standing, this.groups).filter((tiles) =>
      tiles.every((tile) => this.#isInView(tile, this.isGone)),
    );
    return stepOf(new Spots(this.#inPlay, standing, budget), inView);
  }

  /**
   * Finds the move after which the game could no longer be won. Returns null if it can still be won, if it never
   * could, or if the budget runs out.
   * @returns {LosingMove | null}
   */
  losingMove({ budget = 2 * BUDGET } = {}) {
    const steps = { left: budget };
    const all = this.taken;
    const first = this.shuffles.at(-1)?.at ?? 0;
    const moves = this.#inMoves(all.slice(first));
    /** @param {number} count */
    const canWinAfter = (count) => {
      this.taken = [...all.slice(0, first), ...moves.slice(0, count).flat()];
      return this.#canWin(steps);
    };
    const found = unlessSpent(() => {
      let winnable = 0;
      let lost = moves.length;
      if (canWinAfter(lost) || !canWinAfter(winnable)) return null;
      while (lost - winnable > 1) {
        const middle = (winnable + lost) >> 1;
        if (canWinAfter(middle)) winnable = middle;
        else lost = middle;
      }
      return { tiles: moves[winnable], back: moves.length - winnable };
    });
    this.taken = all;
    return found;
  }

  /**
   * Rearranges the board so that the game can be won, and with `fair` so that it needs no guess. The tray and set
   * faces stay. Returns true, or false if no shuffle could, or null if none was found within the budget.
   * @param {Seed} seed
   */
  shuffle(seed = this.shuffles.length, { budget = BUDGET, fair = false } = {}) {
    if (fair && this.rules) throw new Error('A game with a tray can’t be fair.');
    const position = this.#position();
    const { standing, held, kindOf } = position;
    const isUneven = kindsOf([...standing, ...held], kindOf).some(({ length }) => length % (this.rules?.match ?? 2));
    if (this.won || isUneven) return false;
    const spots = standing.map((tile) => this.day.board.tiles[tile]);
    const chance = new Chance(seed, spots);
    const isPlain = !this.rules && !this.marks.some(({ face, goal, lock }) => face || goal || lock);
    const steps = { left: budget };
    return unlessSpent(() => {
      let laid = isPlain ? this.#layPairs(chance, steps) : this.#layAroundMarks(chance, steps, false);
      if (laid && fair) laid = this.#layAroundMarks(chance, steps, true);
      if (!laid) return false;
      this.#lay(laid.faces);
      this.#plan = laid.moves;
      return this.#isWonBy(laid.moves);
    });
  }

  /**
   * This lays the same faces as `mahsmith shuffle` does.
   * @param {Chance} chance
   * @param {{ left: number }} budget
   */
  #layPairs(chance, budget) {
    const standing = this.#standing;
    const moves = emptyAtRandom(new Spots(this.blockers, standing, budget), chance);
    if (!moves) return null;
    const pairs = kindsOf(standing, this.groups).flatMap(inPairs);
    const laid = chance.shuffle(pairs.sort((a, b) => a[1] - b[1])).flat();
    const faces = [...this.faces];
    moves.flat().forEach((tile, i) => (faces[tile] = this.faces[laid[i]]));
    return { faces, moves };
  }

  /**
   * @param {Chance} chance
   * @param {{ left: number }} budget
   * @param {boolean} fair
   */
  #layAroundMarks(chance, budget, fair) {
    const position = this.#position();
    const open = position.standing.filter((tile) => !this.markOf(tile)?.face);
    /** @type {import('./fair.js').Sight} */
    const isFree = (tile, isGone) => isUnblocked(this.#inPlay[tile], isGone);
    // A deal of depth 0 stays so if it can, in which each kind is wholly free in its turn.
    const atDepthZero = () => arrangeFairly(position, open, isFree, chance, { left: budget.left / 8 });
    const arrangement = fair
      ? (this.day.deal.depth === 0 && unlessSpent(atDepthZero)) ||
        arrangeFairly(position, open, this.#isInView, chance, budget)
      : new Shuffling(position, open, chance, budget).arrange();
    if (!arrangement) return null;
    /** @param {number[]} kindOf */
    const byKind = (kindOf) => open.toSorted((a, b) => kindOf[a] - kindOf[b]);
    const sources = byKind(position.kindOf);
    const faces = [...this.faces];
    byKind(arrangement.kindOf).forEach((tile, i) => (faces[tile] = this.faces[sources[i]]));
    return { faces, moves: arrangement.moves };
  }

  /** @param {Deal['faces']} faces */
  #lay(faces) {
    this.shuffles.push({ at: this.taken.length, faces });
    this.turned = -1;
    this.groups = this.#groupsOf(faces);
  }

  /** The whole game as text, with all that can be undone. */
  save() {
    const version = this.rules || this.marks.length > 0 ? 2 : 1;
    return JSON.stringify({ version, day: this.day, taken: this.taken, shuffles: this.shuffles });
  }

  /** @param {string} saved */
  static restore(saved) {
    const { version, day, taken, shuffles } = JSON.parse(saved);
    if (version !== 1 && version !== 2) throw new Error('This is not a game that this mahsmith.js has saved.');
    const game = new Game(day);
    for (const { at, faces } of [...shuffles, { at: taken.length }]) {
      for (const move of game.#inMoves(taken.slice(game.taken.length, at))) {
        if (!game.#play(move)) throw new Error('The saved game is damaged.');
      }
      if (faces) game.#lay(faces);
    }
    return game;
  }
}
