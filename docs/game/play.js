// The screen on which one deal is played.

import { BoardView } from './board.js';
import { Game } from './mahsmith.js';
import { element, keyOf, recall, remember } from './page.js';
/** @import { Day } from './mahsmith.js' */
/** @import { Sprite } from './page.js' */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} */
const SHORTCUTS = { KeyZ: 'undo', KeyH: 'hint', KeyS: 'shuffle' };

/** @param {Day} day */
function keptGame(day) {
  try {
    const game = Game.restore(recall(`game ${keyOf(day)}`) ?? '');
    if (String(game.day.deal.faces) === String(day.deal.faces)) return game;
  } catch {
    // There is none, or it is damaged.
  }
  return new Game(day);
}

/** @param {import('./mahsmith.js').Hint} hint */
function wordsFor({ winnable, step }) {
  if (step?.depth === 0) return 'These are the last of their kind, so taking them is safe.';
  if (step) return 'Take these in this order. They are the last of their kinds, so it is safe.';
  if (winnable) return 'This pair keeps the game winnable.';
  return winnable === false
    ? 'This can’t be won any more. Undo, or shuffle.'
    : 'No way to win was found. Try a shuffle.';
}

/**
 * @param {Day} day
 * @param {Map<string, Sprite> | undefined} sprites
 */
export function play(day, sprites) {
  let game = keptGame(day);
  let chosen = -1;
  const board = new BoardView(game, sprites, tap);

  /** @param {number[][]} hinted */
  function draw(news = '', hinted = []) {
    const isStuck = game.left > 0 && !game.hasMove;
    const isFresh = game.taken.length + game.shuffles.length === 0;
    board.game = game;
    board.draw(chosen, hinted);
    element('news').textContent = news || (isStuck ? 'No pair is left. Undo, or shuffle.' : `${game.left} tiles left`);
    element('shuffle').classList.toggle('gold', isStuck);
    element('undo').ariaDisabled = String(isFresh);
    element('restart').ariaDisabled = String(isFresh);
    element('board').hidden = game.left === 0;
    element('result').hidden = game.left > 0;
    if (game.left > 0) return;
    element('news').textContent = day.deal.date ? 'Cleared. Come back tomorrow!' : 'Cleared.';
    element('next').focus();
  }

  function moved(news = '') {
    chosen = -1;
    remember(`game ${keyOf(day)}`, game.left > 0 ? game.save() : null);
    if (game.left === 0) remember(`won ${keyOf(day)}`, 'yes');
    draw(news);
  }

  /** @param {number} tile */
  function tap(tile) {
    if (chosen >= 0 && game.take(chosen, tile)) return moved();
    chosen = chosen === tile ? -1 : tile;
    return draw();
  }

  element('undo').onclick = () => {
    game.undo();
    moved();
  };
  element('hint').onclick = () => {
    const hint = game.hint();
    chosen = -1;
    draw(wordsFor(hint), hint.step?.moves ?? (hint.move ? [hint.move] : []));
  };
  element('shuffle').onclick = () => {
    const shuffled = game.shuffle(Date.now());
    if (shuffled) moved('Shuffled, and it can be won.');
    else draw(shuffled === false ? 'No shuffle can save this. Undo a few moves.' : 'No shuffle was found. Try Undo.');
  };
  element('restart').onclick = () => {
    if (game.left > 0 && game.taken.length > 0 && !confirm('Start this deal again?')) return;
    game = new Game(day);
    moved();
  };
  addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (ARROWS[event.key]) board.moveFocus(ARROWS[event.key]);
    else if (SHORTCUTS[event.code]) element(SHORTCUTS[event.code]).click();
    else return;
    event.preventDefault();
  });
  // Another tab may be playing this deal too.
  addEventListener('storage', ({ key, newValue }) => {
    if (!key?.endsWith(`game ${keyOf(day)}`)) return;
    if (newValue === null) return; // won in another tab, which leaves this one to finish
    game = keptGame(day);
    chosen = -1;
    draw();
  });
  draw();
}
