// Mahjong solitaire for a shipping game: loading, rules, hints, shuffles and deals. It has no dependencies.

/**
 * @typedef {[x: number, y: number, z: number]} Tile
 * @typedef {{ over: number[], left: number[], right: number[] }} Blockers
 * @typedef {{ id?: string, name?: string, tiles: Tile[], blockers?: Blockers[], category?: string, tags?: string[],
 *   order?: number, meta?: Record<string, any>, names?: Record<string, string> }} Board
 * @typedef {{ board?: string, faces: (string | null)[], date?: string, track?: string, level?: number, seed?: string,
 *   fair?: boolean, solution?: number[][] }} Deal
 * @typedef {{ faces: string[], match?: string[][], copies?: number }} Deck
 * @typedef {{ board: Board, deal: Deal, match?: string[][], deck?: string | Deck }} Day
 * @typedef {{ moves: number[][], depth: number }} Step
 * @typedef {{ winnable: boolean | null, move: number[] | null, step?: Step }} Hint
 * @typedef {string | number | bigint} Seed
 * @typedef {(url: string) => Promise<any>} Read
 */

/** The date on the player's own calendar, as YYYY-MM-DD. */
export const today = (now = new Date()) =>
  [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, '0')).join('-');

/** @type {Read} */
async function fetchJSON(url) {
  const response = await fetch(url, { cache: 'no-cache' });
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  if (!url.endsWith('.jsonl')) return response.json();
  const lines = (await response.text()).trim().split('\n');
  const [header, ...deals] = lines.map((line) => JSON.parse(line));
  return { ...header, deals };
}

/**
 * Loads every deal of a pack, flat or not.
 * @param {string} url
 * @param {{ read?: Read }} options
 * @returns {Promise<Day[]>}
 */
export async function loadPack(url, { read = fetchJSON } = {}) {
  const pack = await read(url);
  if (pack.version > 1 && /^mahsmith-/.test(pack.format)) throw new Error(`${url} needs a newer mahsmith.js.`);
  /** @param {any[]} [list] */
  const nested = (list) => list?.map((item) => item.faces ?? (Array.isArray(item) ? item : Object.values(item)));
  /** @type {Record<string, any[]>} */
  const { boards, deals, decks = [], match } = pack;
  const byID = new Map(boards.map((board) => [board.id, { ...board, tiles: nested(board.tiles) }]));
  for (const board of byID.values()) {
    if (Array.isArray(board.names)) board.names = Object.fromEntries(nested(board.names) ?? []);
  }
  return deals.map((deal) => {
    const board = byID.get(deal.board);
    const own = decks.find(({ name }) => name === board.deck);
    const deck = own ? { ...own, match: nested(own.match) } : board.deck;
    return { board, deal: { ...deal, solution: nested(deal.solution) }, match: nested(match), deck };
  });
}

/**
 * Loads one day of a calendar. Without a track, it takes the first.
 * @param {string} folder
 * @param {{ date?: string, track?: string, read?: Read }} options
 * @returns {Promise<Day>}
 */
export async function loadDay(folder, { date = today(), track, read = fetchJSON } = {}) {
  const index = await read(`${folder}/index.json`);
  /** @type {Record<string, any[]>} */
  const { tracks, files } = index;
  const names = tracks.map(({ name }) => name);
  const span = tracks[names.indexOf(track ?? names[0])];
  if (!span) throw new Error(`There is no track "${track}"; the calendar has ${names.join(', ') || 'no named one'}.`);
  const file = files.find(({ kind, first, last }) => kind === 'pack' && first <= date && date <= last);
  const days = file ? await loadPack(`${folder}/${file.path}`, { read }) : [];
  const day = days.find(({ deal }) => deal.date === date && (deal.track ?? '') === span.name);
  if (!day) throw new Error(`There is no deal for ${date}; the calendar runs from ${span.first} to ${span.last}.`);
  return day;
}

/**
 * Loads one level of a campaign, from 1.
 * @param {string} folder
 * @param {number} level
 * @param {{ read?: Read }} [options]
 * @returns {Promise<Day>}
 */
export async function loadLevel(folder, level, options) {
  const levels = await loadPack(`${folder}/campaign.json`, options);
  if (!levels[level - 1]) throw new Error(`There is no level ${level}; the campaign has ${levels.length}.`);
  return levels[level - 1];
}

/**
 * What can block each tile. `--blockers` bakes these lists into a pack.
 * @param {Tile[]} tiles
 * @returns {Blockers[]}
 */
export function blockersOf(tiles) {
  return tiles.map(([x, y, z]) => {
    /** @param {(dx: number, dz: number) => boolean} blocks */
    const those = (blocks) =>
      [...tiles.keys()].filter((i) => Math.abs(tiles[i][1] - y) <= 1 && blocks(tiles[i][0] - x, tiles[i][2] - z));
    return {
      over: those((dx, dz) => dz > 0 && Math.abs(dx) <= 1),
      left: those((dx, dz) => dz === 0 && dx === -2),
      right: those((dx, dz) => dz === 0 && dx === 2),
    };
  });
}

/** A deal in play. Tiles are named by their index. */
export class Game {
  /**
   * The moves so far, two tiles to each.
   * @type {number[]}
   */
  taken = [];
  /** @type {{ at: number, faces: Deal['faces'] }[]} */
  shuffles = [];
  /** @type {number[][]} */
  #plan = [];

  /** @param {Day} day */
  constructor(day) {
    this.day = day;
    this.blockers = day.board.blockers ?? blockersOf(day.board.tiles);
    this.groups = this.#groupsOf(this.faces);
  }

  /** @param {Deal['faces']} faces */
  #groupsOf(faces) {
    return faces.map((face) => this.day.match?.find((list) => list.includes(face ?? ''))?.[0] ?? face);
  }

  /** The face on each tile, which a shuffle changes. */
  get faces() {
    return (this.shuffles.at(-1) ?? this.day.deal).faces;
  }

  get #standing() {
    return [...this.groups.keys()].filter((tile) => !this.isGone(tile));
  }

  get left() {
    return this.#standing.length;
  }

  get hasMove() {
    const free = this.groups.filter((_, tile) => this.isFree(tile));
    return new Set(free).size < free.length;
  }

  /** @param {number} tile */
  isGone = (tile) => (this.groups[tile] ?? '') === '' || this.taken.includes(tile);

  /** @param {number} tile */
  isFree(tile) {
    if (this.isGone(tile)) return false;
    const { over, left, right } = this.blockers[tile];
    return over.every(this.isGone) && (left.every(this.isGone) || right.every(this.isGone));
  }

  /**
   * Takes two tiles if the rules allow it, and says whether they did.
   * @param {number} a
   * @param {number} b
   */
  take(a, b) {
    const allowed = a !== b && this.isFree(a) && this.isFree(b) && this.groups[a] === this.groups[b];
    if (allowed) this.taken.push(a, b);
    return allowed;
  }

  /** Takes back the last move or shuffle. */
  undo() {
    if (this.shuffles.at(-1)?.at === this.taken.length) this.shuffles.pop();
    else this.taken.splice(-2);
    this.groups = this.#groupsOf(this.faces);
  }

  /**
   * Says whether the game can be won, or null if the budget of steps runs out, and gives a move that wins.
   * @returns {Hint}
   */
  hint({ budget = BUDGET } = {}) {
    const spots = new Spots(this.blockers, this.#standing, { left: budget });
    const kinds = kindsOf(spots.tiles, this.groups);
    const winnable = unlessSpent(() => {
      const known = [this.#plan, this.day.deal.solution ?? []]
        .map((plan) => plan.filter((move) => !move.some(this.isGone)))
        .find((plan) => this.#isWonBy(plan));
      const plan = known ?? new Search(spots, kinds).solve();
      this.#plan = plan ?? [];
      return plan !== null && this.#isWonBy(plan);
    });
    const step = winnable !== false && this.day.deal.fair && unlessSpent(() => stepOf(spots, kinds));
    if (step) return { winnable, move: step.moves[0], step };
    return { winnable, move: (winnable && this.#plan[0]) || null };
  }

  /** @param {number[][]} plan */
  #isWonBy(plan) {
    const before = this.taken.length;
    const wins = plan.every(([a, b]) => this.take(a, b)) && this.left === 0;
    this.taken.length = before;
    return wins;
  }

  /**
   * Rearranges what is left so that it can be won, as `mahsmith shuffle` does. Returns true, or false if no shuffle
   * could, or null if none was found within the budget.
   * @param {Seed} seed
   */
  shuffle(seed = this.shuffles.length, { budget = BUDGET } = {}) {
    const standing = this.#standing;
    const pairs = kindsOf(standing, this.groups).flatMap(inPairs);
    if (pairs.length === 0 || pairs.some((pair) => pair.length < 2)) return false;
    const spots = standing.map((tile) => this.day.board.tiles[tile]);
    const chance = new Chance(seed, spots);
    return unlessSpent(() => {
      const order = emptyAtRandom(new Spots(this.blockers, standing, { left: budget }), chance);
      if (!order) return false;
      const faces = [...this.faces];
      const laid = chance.shuffle(pairs.sort((a, b) => a[1] - b[1])).flat();
      order.flat().forEach((tile, i) => {
        faces[tile] = this.faces[laid[i]];
      });
      this.#lay(faces);
      this.#plan = order;
      return this.#isWonBy(order);
    });
  }

  /** @param {Deal['faces']} faces */
  #lay(faces) {
    this.shuffles.push({ at: this.taken.length, faces });
    this.groups = this.#groupsOf(faces);
  }

  /** The whole game as text, with all that can be undone. */
  save() {
    return JSON.stringify({ version: 1, day: this.day, taken: this.taken, shuffles: this.shuffles });
  }

  /** @param {string} saved */
  static restore(saved) {
    const { version, day, taken, shuffles } = JSON.parse(saved);
    if (version !== 1) throw new Error('This is not a game that this mahsmith.js has saved.');
    const game = new Game(day);
    for (const { at, faces } of [...shuffles, { at: taken.length }]) {
      for (const [a, b] of inPairs(taken.slice(game.taken.length, at))) {
        if (!game.take(a, b)) throw new Error('The saved game is damaged.');
      }
      if (faces) game.#lay(faces);
    }
    return game;
  }
}

/**
 * Deals a board as `mahsmith deal --seed` does.
 * @param {Board} board
 * @param {Seed} seed
 * @param {string | Deck} deck standard, no-bonus, blitz, or a pack's own
 * @returns {Day}
 */
export function deal(board, seed, deck = 'standard') {
  const chance = new Chance(seed, board.tiles);
  const spots = new Spots(board.blockers ?? blockersOf(board.tiles), [...board.tiles.keys()], { left: 100 * BUDGET });
  const solution = emptyAtRandom(spots, chance);
  if (!solution) throw new Error('The board can’t be emptied.');
  const { faces: singles, match = [], copies = 4 } = typeof deck === 'string' ? builtIn(deck) : deck;
  const groups = [...singles.map((face) => [face]), ...match];
  const sizes = groups.map(() => 0);
  const turns = [...groups.keys()];
  const spare = () => sizes.reduce((rest, size) => rest - size, solution.length);
  const setsDealt = solution.length / ((groups.length * copies) / 2);
  const goesRound = deck === 'blitz' || setsDealt >= 1;
  if (goesRound) sizes.fill(Math.floor(solution.length / groups.length));
  else if (deck === 'standard' && setsDealt >= 0.5) sizes.fill(copies / 2, singles.length);
  if (!goesRound) chance.shuffle(turns, deck === 'standard' ? singles.length : turns.length);
  else if (deck !== 'blitz' && spare() > 0) chance.shuffle(turns, singles.length);
  for (const group of turns) sizes[group] += Math.min(goesRound ? 1 : copies / 2, spare());
  const pairs = groups.flatMap((faces, group) => {
    const length = 2 * sizes[group];
    const first = length > 0 && faces.length > length ? chance.below(faces.length) : 0;
    return inPairs(Array.from({ length }, (_, i) => faces[(first + i) % faces.length]));
  });
  const laid = chance.shuffle(pairs).flat();
  const order = solution.flat();
  const faces = board.tiles.map((_, tile) => laid[order.indexOf(tile)]);
  const day = { board, deal: { board: board.id, seed: String(seed), faces, solution }, match, deck };
  const replay = new Game(day);
  if (!solution.every(([a, b]) => replay.take(a, b))) throw new Error('The deal does not replay.');
  return day;
}

/**
 * @param {string} name
 * @returns {Deck}
 */
function builtIn(name) {
  const [m, p, s, z, f] = [...'mpszf'].map((suit) => [...'123456789'].map((rank) => rank + suit));
  const suits = [...m, ...p, ...s];
  const honours = z.slice(0, 7);
  if (name === 'blitz') return { faces: [...honours, ...suits], copies: 2 };
  if (name === 'no-bonus') return { faces: [...suits, ...honours] };
  if (name === 'standard') return { faces: [...suits, ...honours], match: [f.slice(0, 4), f.slice(4, 8)] };
  throw new Error(`There is no deck "${name}".`);
}

/**
 * @template T
 * @param {T[]} list
 */
const inPairs = (list) => list.flatMap((_, i) => (i % 2 ? [] : [list.slice(i, i + 2)]));

/**
 * @param {number[]} tiles
 * @param {unknown[]} groups
 */
const kindsOf = (tiles, groups) =>
  [...new Set(tiles.map((tile) => groups[tile]))].map((group) => tiles.filter((tile) => groups[tile] === group));

const BUDGET = 10_000_000;
const SPENT = new Error('The budget of steps ran out.');

/**
 * @template T
 * @param {() => T} work
 */
function unlessSpent(work) {
  try {
    return work();
  } catch (error) {
    if (error !== SPENT) throw error;
    return null;
  }
}

// A tile's count packs how many tiles lie to its right, to its left and over it.
const WEIGHTS = { right: 1, left: 4, over: 16 };
/** @param {number} count */
const isOpen = (count) => count < 4 || (count < 16 && count % 4 === 0);

/** Some tiles without faces, which can be played quickly. */
class Spots {
  /**
   * @param {Blockers[]} blockers
   * @param {number[]} tiles
   * @param {{ left: number }} budget
   */
  constructor(blockers, tiles, budget) {
    this.blockers = blockers;
    this.tiles = tiles;
    this.budget = budget;
    this.start = new Int32Array(blockers.length);
    this.counts = this.start.slice();
    this.releases = blockers.map(() => /** @type {{ tile: number, weight: number }[]} */ ([]));
    const standing = new Set(tiles);
    for (const tile of tiles) {
      for (const [side, weight] of Object.entries(WEIGHTS)) {
        for (const other of blockers[tile][/** @type {keyof Blockers} */ (side)]) {
          if (standing.has(other)) this.start[tile] += weight;
          this.releases[other].push({ tile, weight });
        }
      }
    }
    this.free = tiles.filter((tile) => isOpen(this.start[tile]));
  }

  /** Puts every tile back, and returns the free ones. */
  reset() {
    this.budget.left -= this.tiles.length;
    if (this.budget.left < 0) throw SPENT;
    this.counts.set(this.start);
    return this.free.slice();
  }

  /**
   * @param {number} lifted
   * @param {number[]} freed gets the tiles that this frees
   */
  lift(lifted, freed) {
    for (const { tile, weight } of this.releases[lifted]) {
      const before = this.counts[tile];
      this.counts[tile] -= weight;
      if (isOpen(before - weight) && !isOpen(before)) freed.push(tile);
    }
  }

  /** @param {number[]} gone */
  without(gone) {
    const rest = this.tiles.filter((tile) => !gone.includes(tile));
    this.budget.left -= 50 * rest.length;
    return new Spots(this.blockers, rest, this.budget);
  }
}

/** Once it is fixed which tile pairs with which, the order of play does not matter. So this searches pairings. */
class Search {
  /** @type {number[][] | null} */
  solution = null;
  patience = 0;
  state = 1;

  /**
   * @param {Spots} spots
   * @param {number[][]} kinds to clear; any other tile stays
   */
  constructor(spots, kinds) {
    this.spots = spots;
    this.kinds = kinds;
    this.blame = kinds.map(() => 1);
    this.size = kinds.flat().length;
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
    /** @param {number} tile */
    const lift = (tile) => {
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
    for (;;) {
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
    if (order.length < this.size) return null;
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

/**
 * A shallowest step: up to three kinds, all in view, that can be cleared by themselves.
 * @param {Spots} spots
 * @param {number[][]} kinds
 * @returns {Step | undefined}
 */
function stepOf(spots, kinds) {
  const inView = kinds.filter((tiles) => tiles.every((tile) => spots.start[tile] < WEIGHTS.over));
  const allFree = inView.find((tiles) => tiles.every((tile) => spots.free.includes(tile)));
  if (allFree) return { moves: inPairs(allFree), depth: 0 };
  let sets = inView.map((tiles) => [tiles]);
  for (let depth = 1; depth <= 3; depth++) {
    for (const set of sets) {
      const moves = new Search(spots, set).solve();
      if (moves) return { moves, depth };
    }
    sets = sets.flatMap((set) => {
      const beside = set.flat().flatMap((tile) => [...spots.blockers[tile].left, ...spots.blockers[tile].right]);
      const helpers = inView.filter((tiles) => !set.includes(tiles) && tiles.some((tile) => beside.includes(tile)));
      return helpers.map((tiles) => [...set, tiles]);
    });
  }
  return undefined;
}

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
function emptyAtRandom(spots, chance) {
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

/**
 * Whether a graph has a perfect matching, by Edmonds' blossoms.
 * @param {number[][]} partners
 */
function canPairOff(partners) {
  const mate = partners.map(() => -1);
  /** @param {number} root */
  const augments = (root) => {
    const parent = mate.map(() => -1);
    const base = [...mate.keys()];
    const queue = new Set([root]);
    /** @type {(from: number) => number[]} */
    const basesUp = (from) => (base[from] === root ? [root] : [base[from], ...basesUp(parent[mate[base[from]]])]);
    for (const a of queue) {
      for (const b of partners[a]) {
        if (base[a] === base[b] || mate[a] === b) continue;
        if (queue.has(b)) {
          const above = basesUp(a);
          const stem = basesUp(b).find((top) => above.includes(top)) ?? root;
          const blossom = new Set();
          /** @type {(at: number, from: number) => void} */
          const shrink = (at, from) => {
            if (base[at] === stem) return;
            blossom.add(base[at]).add(base[mate[at]]);
            parent[at] = from;
            shrink(parent[mate[at]], mate[at]);
          };
          shrink(a, b);
          shrink(b, a);
          for (const i of base.keys()) {
            if (!blossom.has(base[i])) continue;
            base[i] = stem;
            queue.add(i);
          }
        } else if (parent[b] < 0) {
          parent[b] = a;
          if (mate[b] >= 0) {
            queue.add(mate[b]);
            continue;
          }
          for (let end = b; end >= 0;) {
            const next = mate[parent[end]];
            mate[end] = parent[end];
            mate[parent[end]] = end;
            end = next;
          }
          return true;
        }
      }
    }
    return false;
  };
  return partners.every((_, root) => mate[root] >= 0 || augments(root));
}

/**
 * @param {unknown[]} list
 * @param {number} i
 * @param {number} j
 */
function swap(list, i, j) {
  const item = list[i];
  list[i] = list[j];
  list[j] = item;
}

/** The SplitMix64 stream of a seed on a shape. */
class Chance {
  /**
   * @param {Seed} seed
   * @param {Tile[]} tiles
   */
  constructor(seed, tiles) {
    const text = String(seed);
    this.state = mix(/^\d+$/.test(text) ? BigInt(text) : hash(text)) ^ hash(JSON.stringify(tiles));
  }

  /** @param {number} n */
  below(n) {
    this.state = BigInt.asUintN(64, this.state + 0x9e3779b97f4a7c15n);
    return Number((mix(this.state) * BigInt(n)) >> 64n);
  }

  /**
   * @template T
   * @param {T[]} list
   */
  shuffle(list, length = list.length) {
    for (let i = length - 1; i > 0; i--) swap(list, i, this.below(i + 1));
    return list;
  }
}

/** @param {bigint} z */
function mix(z) {
  z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}

/**
 * The first 8 bytes of a SHA-256. A browser's own is asynchronous, and missing on plain HTTP.
 * @param {string} text
 */
function hash(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set([...bytes, 128]);
  const view = new DataView(padded.buffer);
  view.setUint32(padded.length - 4, 8 * bytes.length);
  /** @type {number[]} */
  const primes = [];
  for (let n = 2; primes.length < 64; n++) if (primes.every((prime) => n % prime)) primes.push(n);
  const bitsOf = (/** @type {number} */ root) => (root * 2 ** 32) | 0;
  /** @type {(x: number, ...turns: number[]) => number} */
  const turned = (x, ...turns) => turns.reduce((all, n) => all ^ (x >>> n) ^ (x << (32 - n)), 0);
  let sum = primes.slice(0, 8).map((prime) => bitsOf(Math.sqrt(prime)));
  for (let at = 0; at < padded.length; at += 64) {
    const w = Array.from({ length: 16 }, (_, i) => view.getInt32(at + 4 * i));
    let state = sum;
    for (let i = 0; i < 64; i++) {
      const [x, y] = [w[i + 1], w[i + 14]];
      w.push((w[i] + (turned(x, 7, 18) ^ (x >>> 3)) + w[i + 9] + (turned(y, 17, 19) ^ (y >>> 10))) | 0);
      const [a, b, c, d, e, f, g, h] = state;
      const t = h + turned(e, 6, 11, 25) + ((e & f) ^ (~e & g)) + bitsOf(Math.cbrt(primes[i])) + w[i];
      state = [(t + turned(a, 2, 13, 22) + ((a & b) ^ (a & c) ^ (b & c))) | 0, a, b, c, (d + t) | 0, e, f, g];
    }
    sum = sum.map((word, i) => (word + state[i]) >>> 0);
  }
  return (BigInt(sum[0]) << 32n) | BigInt(sum[1]);
}
