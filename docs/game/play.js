// The screen on which one deal is played.

import { BoardView } from './board.js';
import { Game } from './mahsmith.js';
import { element, keyOf, recall, remember } from './page.js';
import { TrayView } from './tray.js';
import { adviceOf, rulesOf, shuffleAndSay, stateOf, whyBlocked } from './words.js';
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

/** @param {Game} game */
function offerRules(game) {
  const dialog = document.querySelector('dialog');
  if (!dialog) return; // a studio's own page may have none
  const items = rulesOf(game).map((textContent) => Object.assign(document.createElement('li'), { textContent }));
  dialog.querySelector('ul')?.replaceChildren(...items);
  element('help').onclick = () => dialog.showModal();
}

/**
 * @param {Day} day
 * @param {Map<string, Sprite> | undefined} sprites
 * @param {() => void} onMove
 */
export function play(day, sprites, onMove = () => {}) {
  let game = keptGame(day);
  let chosen = -1;
  /** @type {{ moves: number[][], words: string } | undefined} */
  let advice;
  const board = new BoardView(game, sprites, tap);
  const tray = game.rules && new TrayView(board, game.rules.slots);
  const isFresh = () => game.taken.length + game.shuffles.length === 0;

  function draw(news = '', picked = -1) {
    const more = game.marks.length ? ' The ? button explains the special tiles.' : '';
    const opening = isFresh() ? `. ${rulesOf(game)[0]}${more}` : '';
    board.game = game;
    tray?.draw(picked);
    board.draw(chosen, advice?.moves ?? []);
    element('news').textContent = news || advice?.words || stateOf(game) + opening;
    element(game.rules ? 'undo' : 'shuffle').classList.toggle('gold', game.lost);
    element('undo').ariaDisabled = String(isFresh());
    element('restart').ariaDisabled = String(isFresh());
    element('board').hidden = game.won;
    element('result').hidden = !game.won;
    if (game.won) element('next').focus();
  }

  /** @param {number[]} taken none after an undo or a shuffle */
  function moved(taken = [], news = '') {
    const isFollowed = taken.length > 0 && advice?.moves.some((move) => taken.every((tile) => move.includes(tile)));
    if (!isFollowed || advice?.moves.flat().every(game.isGone)) advice = undefined;
    chosen = -1;
    remember(`game ${keyOf(day)}`, game.won || isFresh() ? null : game.save());
    if (game.won) remember(`won ${keyOf(day)}`, 'yes');
    onMove();
    draw(news, taken.length === 1 ? taken[0] : -1);
  }

  /** @param {number} tile */
  function tap(tile) {
    if (!game.isFree(tile)) {
      board.shake(tile);
      return draw(whyBlocked(game, tile));
    }
    if (game.rules) {
      if (game.turn(tile)) return draw();
      return game.pick(tile) ? moved([tile]) : draw();
    }
    if (chosen >= 0 && game.take(chosen, tile)) return moved([chosen, tile]);
    game.turn(tile);
    chosen = chosen === tile ? -1 : tile;
    return draw();
  }

  element('undo').onclick = () => {
    game.undo();
    moved();
  };
  element('hint').onclick = () => {
    if (game.won) return;
    const hint = game.hint();
    const next = hint.pick === undefined ? hint.move : [hint.pick];
    advice = { moves: hint.step?.moves ?? (next ? [next] : []), words: adviceOf(game, hint) };
    chosen = -1;
    draw();
  };
  element('shuffle').onclick = () => {
    if (!game.won) moved([], shuffleAndSay(game));
  };
  element('restart').onclick = () => {
    if (!game.won && game.taken.length > 0 && !confirm('Start this deal again?')) return;
    game = new Game(day);
    moved();
  };
  addEventListener('keydown', (event) => {
    if (document.querySelector('dialog[open]')) return;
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
    advice = undefined;
    draw();
  });
  offerRules(game);
  draw();
}
