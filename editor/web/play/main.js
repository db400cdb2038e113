// The play page. It sends each tap to the server and draws the answer.

import { call } from '../shared/api.js';
import { art } from '../shared/art.js';
import { $, attempt, button, fill, h, isTyping, plural, sentence, set } from '../shared/dom.js';
import { hold } from '../shared/holding.js';
import { latinKey } from '../shared/keys.js';
import { pageID, placeInAddress } from '../shared/place.js';
import { offerSound, sound } from '../shared/sound.js';
import { arrive, drawPosition, flyOff, introduce, moveFocus, numberMoves, onTap, shake } from './board.js';
import { chooseGame, chooseKeptGame } from './choose.js';
import { drawCounts, fairnessOf, whySafe } from './fair.js';
import { addressOfGame, FACE_DOWN, isAtStake, nextBoard, openingInAddress, wayBack } from './game.js';
import { drawClock, drawTopLine, result } from './panels.js';
/** @import { Game } from './game.js' */
/** @import { Child } from '../shared/dom.js' */

const cover = $('#cover');
const back = $('#back', HTMLAnchorElement);
/** @type {Game} */
let game;
let heardAt = 0;
/** The timer of whatever is shown in place of the game itself. */
let aside = 0;
let turn = Promise.resolve();

/**
 * Moves reach the server in the order in which they were made.
 * @param {() => unknown} task
 */
function inTurn(task) {
  turn = turn.then(() => attempt(task));
  return turn;
}

/** @param {Child[]} parts */
const say = (...parts) => fill($('#news'), ...parts);

/** @param {Child[]} parts */
function setCover(...parts) {
  cover.hidden = parts.length === 0;
  fill(cover, ...parts);
}

/** A tap or a key that was meant for the last tiles must not land on a button, so none has the focus. */
function showResult() {
  const pauseAfterTheClock = 1500;
  const { mode, serial, source } = game;
  /** @param {Record<string, unknown>} request */
  const start = (request) => () => inTurn(() => open({ mode: mode.name, fresh: true, ...request }));
  // On a host, people's results are compared deal by deal.
  const again = art.hosted
    ? button('Play again', start({ serial, again: true }))
    : button(mode.limit ? 'Play again' : 'New deal', start({ serial, ...fairnessOf(game) }));
  const onward = source.level
    ? button('Next level', start({ level: source.level + 1, campaign: source.campaign }))
    : button('Next board', start({ ...nextBoard(game), ...fairnessOf(game) }));
  const inOrder = mode.limit ? [again, onward] : [onward, again];
  const buttons = game.is_last ? [again] : inOrder;
  buttons[0].classList.add('primary');
  setCover(...result(game), h('div', { class: 'row', 'data-once': true }, ...buttons));
  set($('#cover h2'), { tabindex: -1 }).focus();
  if (game.left === 0) return;
  buttons.forEach((each) => set(each, { disabled: true }));
  setTimeout(() => buttons.forEach((each) => set(each, { disabled: false })), pauseAfterTheClock);
}

function showPause() {
  const goOn = button('Go on', () => inTurn(() => send('resume')), { class: 'primary' });
  setCover(h('h2', {}, 'Paused'), goOn);
  goOn.focus();
}

function draw() {
  const advice = game.mode.face_down
    ? 'Shuffle, or undo.'
    : 'Shuffle, undo, or ask for a hint to see where it went wrong.';
  clearTimeout(aside);
  aside = 0;
  drawPosition(game);
  drawTopLine(game);
  tick();
  say(game.pairs === 0 && !game.over && `No pair is left. ${advice}`);
  if (game.over) showResult();
  else if (game.paused) showPause();
  else setCover();
}

/** @param {import('./game.js').Source} source */
function pointBack(source) {
  const [href, label] = wayBack(source);
  fill(back, label).href = href;
}

/** A reload goes on with a game in progress, even if its address would by then deal another. */
function markForReload() {
  const serial = isAtStake(game) && !game.source.test ? game.serial : null;
  if (history.state !== serial) history.replaceState(serial, '');
}

/** @param {Record<string, unknown>} request */
async function open(request) {
  if (game?.running) await call('POST', 'play', { do: 'leave', serial: game.serial }).catch(() => {});
  game = await call('POST', 'play', { do: 'open', ...request });
  heardAt = performance.now();
  introduce(game);
  drawCounts(game);
  history.replaceState(null, '', addressOfGame(game));
  markForReload();
  pointBack(game.source);
  draw();
  if (game.mode.face_down && game.chosen < 0) turnBackSoon();
}

/**
 * @param {string} verb
 * @param {Record<string, unknown>} [more]
 * @returns {Promise<void>}
 */
async function send(verb, more) {
  const before = game;
  const answer = await call('POST', 'play', { do: verb, serial: game.serial, turn: game.turn, ...more });
  game = { ...before, ...answer, next: before.next };
  heardAt = performance.now();
  markForReload();
  const { event } = game;
  if (answer.spoken) introduce(game);
  if (event?.kind === 'matched') flyOff(event.tiles, event.faces ?? [], event.points);
  if (before.over && game.over) return; // a late tap leaves the result as it is
  draw();
  sound(game.over ? ['won', 'ended'][Math.sign(game.left)] : (event?.kind ?? ''));
  if (event?.kind === 'blocked' || event?.kind === 'mismatched') shake(event.tiles[0]);
  if (event?.kind === 'mismatched' && game.mode.face_down) turnBackSoon();
  if (game.unfair) say('No fair shuffle was found for these spots. This one can be won, but may need a guess.');
  if (game.behind && !game.over) say('This game has moved on in another tab. Here it is as it stands.');
  arrive(event?.arrived ?? []);
}

function turnBackSoon() {
  const shown = game;
  const faces = game.faces.map((face) => face && FACE_DOWN);
  setTimeout(() => shown === game && drawPosition({ ...game, faces }), 1100);
}

function tick() {
  const elapsed = game.elapsed + (game.running ? performance.now() - heardAt : 0);
  drawClock(game, elapsed);
  if (!game.running || !game.limit || elapsed < game.limit) return;
  Object.assign(game, { running: false, elapsed });
  inTurn(() => send('look'));
}

/** Resolves to a way on, or shows why there is none. */
async function consult() {
  await send('hint');
  const { hint } = game;
  if (!hint?.lost) return hint;
  const { losing } = hint;
  if (!losing) {
    say('This deal never could be won. A shuffle may save it.');
    return null;
  }
  drawPosition({ ...game, ...losing, chosen: -1 }, { tiles: losing.move, kind: 'losing' });
  aside = -1;
  const name = game.spoken[losing.faces[losing.move[0]]];
  say(
    `This deal is lost. The losing move was this pair of ${name}, ${plural(losing.back, 'move')} ago.`,
    button('Go back to before it', () => inTurn(() => send('undo', { count: losing.back })), {
      class: 'primary',
      id: 'rewind',
    }),
    button('Stay', draw),
  );
  return null;
}

/** Shows a step of a fair game, and resolves to whether there is one. */
async function showStep() {
  await send('step');
  if (!game.step || game.over) return false;
  drawPosition(game, { tiles: game.step.moves.flat(), kind: 'hinted' });
  if (game.step.depth > 0) numberMoves(game.step.moves);
  say(whySafe(game, game.step));
  return true;
}

async function hint() {
  if (game.fair && (await showStep())) return;
  const pair = (await consult())?.solution?.[0];
  if (!pair || game.over) return;
  drawPosition(game, { tiles: pair, kind: 'hinted' });
  const peeking = game.fair ? 'No safe step is in view, so this hint looks under the tiles. ' : '';
  const advice = game.mode.refills ? 'Try' : 'The deal can still be won. Take';
  say(`${peeking}${advice} the ${game.spoken[game.faces[pair[0]]]}.`);
  const hinted = game;
  if (game.mode.refills) setTimeout(() => hinted === game && draw(), 1200);
}

async function watch() {
  if (aside > 0) return draw();
  const { solution, freed } = (await consult()) ?? {};
  if (!solution || !freed) return;
  const position = { ...game, faces: [...game.faces], free: [...game.free], chosen: -1 };
  say('Watching the solution. Your game stays as it is.', button('Stop', draw));
  const step = (/** @type {number} */ i) => {
    if (i === solution.length) return draw();
    drawPosition(position, { tiles: solution[i], kind: 'hinted' });
    solution[i].forEach((tile) => (position.faces[tile] = ''));
    position.free.push(...freed[i]);
    aside = setTimeout(() => step(i + 1), 550);
  };
  step(0);
}

/** @param {(game: Game) => Promise<Record<string, unknown> | undefined>} choose */
async function another(choose) {
  const request = await choose(game);
  if (request) await inTurn(() => open(request));
}

/** @type {[id: string, key: string, run: () => unknown][]} */
const controls = [
  ['undo', 'z', () => inTurn(() => send('undo'))],
  ['hint', 'h', () => inTurn(hint)],
  ['shuffle', 's', () => inTurn(() => send('shuffle'))],
  ['watch', 'w', () => inTurn(watch)],
  ['pause', 'k', () => inTurn(() => send(game.paused ? 'resume' : 'pause'))],
  ['more', 'n', () => another(chooseGame)],
];

/** Ends whatever is going on, and then the play-test. */
function stepBack() {
  if (!game || game.over) back.click();
  else if (aside) draw();
  else if (game.paused) inTurn(() => send('resume'));
  else if (game.chosen >= 0 && !game.mode.face_down) inTurn(() => send('tap', { tile: game.chosen }));
  else back.click();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = latinKey(event).toLowerCase();
  if (isTyping(event) || event.altKey || ((event.ctrlKey || event.metaKey) && key !== 'z')) return;
  const control = controls.find(([, letter]) => letter === key);
  if (key === 'p') back.click();
  else if (key === 'escape') stepBack();
  else if (key === 'g') $('#games').click();
  else if (!game) return;
  else if (key.startsWith('arrow') && cover.hidden) moveFocus(event.key);
  else if (control && !$(`#${control[0]}`).hidden) $(`#${control[0]}`).click();
  else return;
  event.preventDefault();
}

/** The clock stands still while the page is hidden, and a player who comes back finds the game paused. */
function onVisibility() {
  if (!document.hidden) inTurn(() => send(game.running ? 'pause' : 'look'));
  else if (game.running)
    call('POST', 'play', { do: 'leave', serial: game.serial }, { keepalive: true }).catch(() => {});
}

addEventListener('keydown', onKey);
offerSound();
pointBack({ id: pageID(), place: placeInAddress() });
try {
  const opening = openingInAddress();
  if (opening.work && navigator.locks) hold(opening.work); // it is still this tab's
  await (history.state ? open({ serial: history.state }).catch(() => open(opening)) : open(opening));
  for (const [id, , run] of controls) set($(`#${id}`), { onclick: run });
  set($('#games'), { onclick: () => another(chooseKeptGame) });
  onTap((tile) => (aside ? draw() : inTurn(() => send('tap', { tile }))));
  setInterval(tick, 200);
  document.addEventListener('visibilitychange', onVisibility);
} catch (error) {
  $('footer').hidden = true;
  $('#games').hidden = true;
  setCover(
    h('h2', {}, 'This board can’t be played'),
    h('p', { role: 'alert' }, sentence(error)),
    button('Go back', () => back.click(), { class: 'primary' }),
  );
}
