// Dealer 1, for plain deals.

import { BUDGET } from './budget.js';
import { Chance } from './chance.js';
import { emptyAtRandom } from './empty.js';
import { Game } from './game.js';
import { inPairs } from './lists.js';
import { blockersOf, Spots } from './spots.js';
/** @import { Board, Day, Deck, Seed } from '../mahsmith.js' */

/**
 * Deals a board as `mahsmith deal --seed` does.
 * @param {Board} board
 * @param {Seed} seed
 * @param {string | Deck} deck standard, no-bonus, blitz, or a pack's own
 * @returns {Day}
 */
export function deal(board, seed, deck = 'standard') {
  if (board.marks?.some(({ face, down, goal, lock }) => face || down || goal || lock)) {
    throw new Error('A board with marks can’t be dealt here. Bake its deals with mahsmith.');
  }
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
