// The play page. It sends each tap to the server and draws the answer.

import { call, Refusal } from '../shared/api.js';
import { art } from '../shared/art.js';
import { $, attempt, button, fill, h, isTyping, sentence, set } from '../shared/dom.js';
import { hold } from '../shared/holding.js';
import { latinKey } from '../shared/keys.js';
import { learnFaces } from '../shared/marks.js';
import { pageID, placeInAddress } from '../shared/place.js';
import { offerSound, sound } from '../shared/sound.js';
import { arrive, boxOf, drawPosition, flyOff, frameBoard, moveFocus, numberMoves, onTap, shake } from './board.js';
import { chooseGame, chooseKeptGame } from './choose.js';
import { drawCounts, fairnessOf, wordsOnDepth } from './fair.js';
import { addressOfGame, FACE_DOWN, isAtStake, onwardFrom, openingInAddress, wayBack } from './game.js';
import { adviceOnMove, adviceOnStep, stillHolds, wordsOnLoss, wordsOnRules, wordsOnStuck } from './hints.js';
import { drawClock, drawTopLine, result } from './panels.js';
import { clearTray, drawTray, flyMatch } from './tray.js';
/** @import { Game } from './game.js' */
/** @import { Advice } from './hints.js' */
/** @import { Child } from '../shared/dom.js' */

const cover = $('#cover');
const back = $('#back', HTMLAnchorElement);
/** @type {Game} */
let game;
let heardAt = 0;
/** The timer of whatever is shown in place of the game itself. */
let aside = 0;
let turn = Promise.resolve();
/** @type {Advice | undefined} */
let advice;
let wasCutOff = false;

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
    : button(mode.limit ? 'Play again' : 'New deal', start({ serial, rules: source.rules, ...fairnessOf(game) }));
  const [label, request] = onwardFrom(game) ?? [];
  const onward = label ? [button(label, start({ ...request, ...fairnessOf(game) }))] : [];
  const buttons = mode.limit ? [again, ...onward] : [...onward, again];
  buttons[0].classList.add('primary');
  setCover(...result(game), h('div', { class: 'row', 'data-once': true }, ...buttons));
  set($('#cover h2'), { tabindex: -1 }).focus();
  if (game.won) return;
  buttons.forEach((each) => set(each, { disabled: true }));
  setTimeout(() => buttons.forEach((each) => set(each, { disabled: false })), pauseAfterTheClock);
}

function showPause() {
  const goOn = button('Go on', () => inTurn(() => send('resume')), { class: 'primary' });
  setCover(h('h2', {}, 'Paused'), goOn);
  goOn.focus();
}

function news() {
  if (game.over || game.paused) return false;
  if (game.stuck) return wordsOnStuck(game);
  if (advice) return advice.words;
  return game.moves === 0 && [game.fair && wordsOnDepth(game.depth), wordsOnRules(game)].filter(Boolean).join(' ');
}

/** @param {Map<number, DOMRect>} [origins] of tiles that fly to the tray */
function draw(origins) {
  clearTimeout(aside);
  aside = 0;
  drawPosition(game, advice && { tiles: advice.moves.flat(), kind: 'hinted' });
  if (advice?.isNumbered) numberMoves(advice.moves);
  drawTray(game.rules.slots, game.paused ? [] : game.tray, origins);
  drawTopLine(game);
  tick();
  say(news());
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

/**
 * A game that another tab has given up can't be started from, but this page still knows where it came from.
 * @param {Record<string, unknown>} request
 */
async function askToOpen(request) {
  try {
    return await call('POST', 'play', { do: 'open', ...request });
  } catch (error) {
    if (!request.serial || !(request.fresh || request.again)) throw error;
    const { loose, id, place, work, test } = game.source;
    const same = { ...game.source, seed: game.seed, ...fairnessOf(game) };
    const source = request.again && !loose ? same : { id: id ?? game.id, place, work, test };
    return call('POST', 'play', { do: 'open', ...request, ...source, serial: 0, fresh: true, again: false });
  }
}

/** @param {Record<string, unknown>} request */
async function open(request) {
  if (game?.running) await call('POST', 'play', { do: 'leave', serial: game.serial }).catch(() => {});
  game = await askToOpen(request);
  heardAt = performance.now();
  advice = undefined;
  learnFaces(game);
  frameBoard(game.tiles);
  clearTray();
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
  const request = { do: verb, serial: game.serial, turn: game.turn, wasCutOff, ...more };
  const answer = await call('POST', 'play', request).catch(noteFailure);
  game = { ...before, ...answer, next: before.next };
  heardAt = performance.now();
  wasCutOff = false;
  if (advice && !stillHolds(advice, game)) advice = undefined;
  markForReload();
  const { event } = game;
  if (answer.spoken) learnFaces(game);
  if (answer.behind) clearTray();
  const origins = showLeaving();
  if (before.over && game.over) return; // a late tap leaves the result as it is
  draw(origins);
  sound((game.won && 'won') || (game.over && 'ended') || (event?.kind ?? ''));
  if (event?.kind === 'blocked' || event?.kind === 'mismatched') shake(event.tiles[0]);
  if (event?.kind === 'mismatched' && game.mode.face_down) turnBackSoon();
  if (game.unfair) say('No fair shuffle was found for these spots. This one can be won, but may need a guess.');
  if (game.behind && !game.over) say('This game has moved on in another tab. Here it is as it stands.');
  arrive(event?.arrived ?? []);
}

/** The clock stands still for as long as the server can't be reached. */
function stopClock() {
  wasCutOff = true;
  game.running = false;
  say('The server does not answer, so the clock has stopped. It goes on with your next move.');
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function noteFailure(error) {
  if (error instanceof Refusal && (error.status === 0 || error.status >= 500)) stopClock();
  throw error;
}

/** Animates the tiles that a tap has matched. For a tile that stays in the tray, returns where it lay on the board. */
function showLeaving() {
  const { event, rules } = game;
  if (event?.kind === 'picked') return new Map([[event.tiles[0], boxOf(event.tiles[0])]]);
  if (event?.kind !== 'matched') return undefined;
  const { tiles, faces = [], points } = event;
  const held = tiles.map((tile, i) => ({ tile, face: faces[i] }));
  if (rules.slots) flyMatch(held, boxOf(tiles[tiles.length - 1]));
  else flyOff(tiles, faces, points);
  return undefined;
}

function turnBackSoon() {
  const shown = game;
  const faces = game.faces.map((face) => face && FACE_DOWN);
  setTimeout(() => shown === game && drawPosition({ ...game, faces }), 1100);
}

/** A game against the clock must find out soon that the server has gone, even if nobody moves. */
async function checkServer() {
  if (!game.running || !game.limit) return;
  const answer = await fetch('/web/shared/icon.svg', { method: 'HEAD', cache: 'no-store' }).catch(() => undefined);
  if (game.running && (!answer || answer.status >= 500)) stopClock();
}

function tick() {
  const elapsed = game.elapsed + (game.running ? performance.now() - heardAt : 0);
  drawClock(game, elapsed);
  if (!game.running || !game.limit || elapsed < game.limit) return;
  Object.assign(game, { running: false, elapsed });
  inTurn(() => send('look'));
}

/** Asks for a hint and resolves to it. If the game is lost, shows why and resolves to null. */
async function consult() {
  await send('hint');
  const { hint } = game;
  if (!hint?.lost) return hint;
  const { losing } = hint;
  if (!losing) {
    say('This deal never could be won. A shuffle may save it.');
    return null;
  }
  const tiles = losing.pick === undefined ? losing.move : [losing.pick];
  const faces = losing.faces.map((face, tile) => (game.faces[tile] === FACE_DOWN ? FACE_DOWN : face));
  drawPosition({ ...game, free: losing.free, faces, chosen: -1 }, { tiles, kind: 'losing' });
  drawTray(game.rules.slots, losing.tray ?? []);
  aside = -1;
  say(
    wordsOnLoss(game, losing, tiles),
    button('Go back to before it', () => inTurn(() => send('undo', { count: losing.back })), {
      class: 'primary',
      id: 'rewind',
    }),
    button('Stay', () => draw()),
  );
  return null;
}

/** Resolves to the moves that win from here, each as the tiles that it takes, or shows why there are none. */
async function wayOn() {
  const hint = await consult();
  return hint?.picks?.map((tile) => [tile]) ?? hint?.solution ?? [];
}

async function hint() {
  if (game.fair) await send('step');
  if (game.fair && game.step) {
    advice = adviceOnStep(game, game.step);
  } else {
    const [move] = await wayOn();
    if (!move) return;
    advice = adviceOnMove(game, move);
  }
  if (!game.over) draw();
}

async function watch() {
  if (aside > 0) return draw();
  const moves = await wayOn();
  const { freed, trays } = game.hint ?? {};
  if (moves.length === 0 || !freed) return;
  const position = { ...game, faces: [...game.faces], free: [...game.free], chosen: -1 };
  say(
    'Watching the solution. Your game stays as it is.',
    button('Stop', () => draw()),
  );
  const step = (/** @type {number} */ i) => {
    if (i === moves.length) return draw();
    if (i > 0) drawTray(game.rules.slots, trays?.[i - 1] ?? [], new Map([[moves[i - 1][0], boxOf(moves[i - 1][0])]]));
    drawPosition(position, { tiles: moves[i], kind: 'hinted' });
    moves[i].forEach((tile) => (position.faces[tile] = ''));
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

const canLetGo = () => game.chosen >= 0 && !game.mode.face_down && !game.rules.slots;

/** Ends a hint's display, a pause or a selection. With none of those, it leaves the page. */
function stepBack() {
  if (!game || game.over) back.click();
  else if (aside) draw();
  else if (game.paused) inTurn(() => send('resume'));
  else if (canLetGo()) inTurn(() => send('tap', { tile: game.chosen }));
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
  setInterval(checkServer, 3000);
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
