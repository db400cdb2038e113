// All that the game says to the player while a deal is played.

/** @import { Game, Hint } from './mahsmith.js' */

/**
 * The rules of a deal, with the most basic first.
 * @param {Game} game
 */
export function rulesOf({ rules, marks, day }) {
  const count = rules?.match === 3 ? 'Three' : 'Two';
  const sides = (rules?.sides ?? true) ? ', and its left or right side is open' : '';
  const basics = rules
    ? `Tap a bright tile to move it to the tray. ${count} alike leave it, and a full tray loses.`
    : 'Tap two bright tiles that are alike to take them.';
  const isInDeal = (/** @type {string} */ face) => day.deal.faces.includes(face);
  return [
    basics,
    marks.some(({ goal }) => goal) ? 'Match the starred tiles to win.' : 'Clear the board to win.',
    ...(marks.some(({ lock }) => lock) ? ['Take the keys to open the locks.'] : []),
    ...(marks.some(({ down }) => down) ? ['Tap a face-down tile to turn it.'] : []),
    `A tile is bright when nothing lies on it${sides}.`,
    ...(day.match?.some((list) => list.includes('1f') && list.some(isInDeal))
      ? ['Any two flowers match, and so do any two seasons.']
      : []),
  ];
}

/**
 * @param {Game} game
 * @param {number} tile
 */
export function whyBlocked(game, tile) {
  if (game.isLocked(tile)) return 'This tile is locked. Take its keys first.';
  if (!game.blockers[tile].over.every(game.isGone)) return 'Another tile lies on this one.';
  return 'This tile has a neighbour on each side. Take one of those first.';
}

/** @param {Game} game */
export function stateOf(game) {
  if (game.won) return game.day.deal.date ? 'Cleared. Come back tomorrow!' : 'Cleared.';
  if (game.lost) return game.rules ? 'The tray is full. Undo, or start again.' : 'No pair is left. Undo, or shuffle.';
  const goals = game.goals.length ? `, ${game.goals.length} of them starred` : '';
  return `${game.left} ${game.left === 1 ? 'tile' : 'tiles'} left${goals}`;
}

/**
 * @param {Game} game
 * @param {Hint} hint
 */
export function adviceOf(game, { winnable, step }) {
  if (step?.depth === 0) return 'These are the last of their kind, so taking them is safe.';
  if (step) return 'Take these in this order. They are the last of their kinds, so it is safe.';
  if (winnable) return `This ${game.rules ? 'tile' : 'pair'} keeps the game winnable.`;
  if (winnable === null) return 'No way to win was found. Try a shuffle.';
  const back = game.losingMove()?.back;
  const orShuffle = game.rules && game.lost ? '' : ', or shuffle'; // a shuffle can't empty a full tray
  if (back === undefined) return `This can’t be won any more. Undo${orShuffle}.`;
  return `This can’t be won any more. Undo ${back === 1 ? 'your last move' : `${back} moves`}${orShuffle}.`;
}

/**
 * Shuffles so that a fair deal stays fair if it can, and says how that went.
 * @param {Game} game
 */
export function shuffleAndSay(game) {
  const seed = Date.now();
  if (game.day.deal.fair && game.shuffle(seed, { fair: true })) return 'Shuffled, and it can be won without a guess.';
  const shuffled = game.shuffle(seed);
  if (shuffled) return 'Shuffled, and it can be won.';
  return shuffled === false ? 'No shuffle can save this. Undo a few moves.' : 'No shuffle was found. Try Undo.';
}
