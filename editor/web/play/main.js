// The play page. It sends each tap to the server and draws the answer.

import { call } from '../shared/api.js';
import { $, attempt, button, fill, h, isTyping, plural, sentence, set } from '../shared/dom.js';
import { hold } from '../shared/holding.js';
import { latinKey } from '../shared/keys.js';
import { pageID, placeInAddress, queryOf } from '../shared/place.js';
import { arrive, drawPosition, flyOff, introduce, moveFocus, numberMoves, onTap, shake } from './board.js';
import { chooseGame } from './choose.js';
import { drawCounts, fairnessOf, whySafe } from './fair.js';
import { drawClock, drawTopLine, result } from './panels.js';
/** @import { Position } from './board.js' */
/** @import { Step } from './fair.js' */
/** @import { Child } from '../shared/dom.js' */

/**
 * @typedef {object} Hint
 * @property {number[][] | null} solution
 * @property {number[][] | null} freed
 * @property {boolean} lost
 * @property {{ move: number[], back: number, faces: string[], free: number[] } | null} losing
 */

/**
 * @typedef {Position & {
 *   serial: number, id: string, name: string, seed: string, blitz: boolean, next: string,
 *   spoken: Record<string, string>, score: number, moves: number, shuffles: number,
 *   left: number, pairs: number, undos: number,
 *   elapsed: number, limit: number, running: boolean, over: boolean,
 *   record: { wins: number, losses: number, streak: number, best_streak: number, best_blitz: number },
 *   event: { kind: string, tiles: number[], points: number, arrived: number[] | null } | null, hint: Hint | null,
 *   fair: boolean, depth: number, depth_chosen: boolean, counts?: Record<string, number>, match?: string[][],
 *   step: Step | null, unfair: boolean,
 * }} Game
 */

const query = new URLSearchParams(location.search);
const [cover, back] = [$('#cover'), $('#back', HTMLAnchorElement)];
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
const inTurn = (task) => (turn = turn.then(() => attempt(task)));

/** @param {Child[]} parts */
const say = (...parts) => fill($('#news'), ...parts);

/** @param {Child[]} parts */
function setCover(...parts) {
  cover.hidden = parts.length === 0;
  fill(cover, ...parts)
    .querySelector('button')
    ?.focus();
}

function draw() {
  clearTimeout(aside);
  aside = 0;
  drawPosition(game);
  drawTopLine(game);
  tick();
  say(
    game.pairs === 0 && !game.over && 'No pair is left. Shuffle, undo, or ask for a hint to see where it went wrong.',
  );
  if (!game.over) return setCover();
  const deal = (/** @type {string} */ id) => () =>
    inTurn(() => open({ id, blitz: game.blitz, fresh: true, ...fairnessOf(game) }));
  const again = button(game.blitz ? 'Play again' : 'New deal', deal(game.id), { class: game.blitz && 'primary' });
  const next = button('Next board', deal(game.next), { class: !game.blitz && 'primary' });
  setCover(...result(game), h('div', { class: 'row' }, ...(game.blitz ? [again, next] : [next, again])));
}

/** The file, and the unsaved work on it, that the address binds its board to. */
function boundBoard() {
  const work = new URLSearchParams(location.search).get('draft') ?? undefined;
  return { place: placeInAddress(), work, draft: work !== undefined };
}

/** @param {Record<string, unknown>} request */
async function open(request) {
  const bound = request.id === pageID() ? boundBoard() : { place: {}, work: undefined };
  game = await call('POST', 'play', { do: 'open', ...bound, ...request });
  heardAt = performance.now();
  introduce(game);
  drawCounts(game);
  // A deal from a pack has no address of its own; /play goes on with whatever game is kept.
  const own = !request.pack && request.id;
  const id = encodeURIComponent(game.id);
  const flags = [
    own && `seed=${game.seed}`,
    queryOf(bound.place, { draft: bound.work }).slice(1),
    game.blitz && 'blitz',
    own && game.fair && (game.depth_chosen ? `depth=${game.depth}` : 'fair'),
  ]
    .filter(Boolean)
    .join('&');
  history.replaceState(null, '', `/play${own ? `/${id}` : ''}${flags && `?${flags}`}`);
  if (own || !request.pack) back.href = `/edit/${id}${queryOf(bound.place)}`;
  draw();
}

/**
 * @param {string} verb
 * @param {Record<string, unknown>} [more]
 * @returns {Promise<void>}
 */
async function send(verb, more) {
  const answer = await call('POST', 'play', { do: verb, serial: game.serial, blitz: game.blitz, ...more });
  if (answer.event?.kind === 'matched') flyOff(answer.event.tiles, answer.event.points);
  [game, heardAt] = [{ ...game, ...answer }, performance.now()];
  draw();
  if (game.event?.kind === 'blocked' || game.event?.kind === 'mismatched') shake(game.event.tiles[0]);
  if (game.unfair) say('No fair shuffle was found for these spots. This one can be won, but may need a guess.');
  arrive(game.event?.arrived ?? []);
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
  if (!game.step) return false;
  drawPosition(game, { tiles: game.step.moves.flat(), kind: 'hinted' });
  if (game.step.depth > 0) numberMoves(game.step.moves);
  say(whySafe(game, game.step));
  return true;
}

async function hint() {
  if (game.fair && (await showStep())) return;
  const pair = (await consult())?.solution?.[0];
  if (!pair) return;
  drawPosition(game, { tiles: pair, kind: 'hinted' });
  const peeking = game.fair ? 'No safe step is in view, so this hint looks under the tiles. ' : '';
  say(`${peeking}${game.blitz ? 'Try' : 'The deal can still be won. Take'} the ${game.spoken[game.faces[pair[0]]]}.`);
  const hinted = game;
  if (game.blitz) setTimeout(() => hinted === game && draw(), 1200);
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

async function pause() {
  if (game.over) return;
  if (!cover.hidden) return send('resume');
  await send('pause');
  if (!game.over)
    setCover(
      h('h2', {}, 'Paused'),
      button('Go on', () => inTurn(pause), { class: 'primary' }),
    );
}

async function another() {
  const request = await chooseGame(game);
  if (request) await inTurn(() => open(request));
}

/** @type {[id: string, key: string, run: () => unknown][]} */
const controls = [
  ['undo', 'z', () => inTurn(() => send('undo'))],
  ['hint', 'h', () => inTurn(hint)],
  ['shuffle', 's', () => inTurn(() => send('shuffle'))],
  ['watch', 'w', () => inTurn(watch)],
  ['pause', 'k', () => inTurn(pause)],
  ['more', 'n', another],
];

/** Ends whatever is going on, and then the play-test. */
function stepBack() {
  if (!game || game.over) back.click();
  else if (aside) draw();
  else if (!cover.hidden) inTurn(pause);
  else if (game.chosen >= 0) inTurn(() => send('tap', { tile: game.chosen }));
  else back.click();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = latinKey(event).toLowerCase();
  if (isTyping(event) || event.altKey || ((event.ctrlKey || event.metaKey) && key !== 'z')) return;
  const control = controls.find(([, letter]) => letter === key);
  if (key === 'p') back.click();
  else if (key === 'escape') stepBack();
  else if (!game) return;
  else if (key.startsWith('arrow') && cover.hidden) moveFocus(event.key);
  else if (control && !$(`#${control[0]}`).hidden) $(`#${control[0]}`).click();
  else return;
  event.preventDefault();
}

function fairnessInAddress() {
  const depth = query.get('depth');
  if (depth !== null && !/^[0-3]$/.test(depth)) throw new Error(`a depth is from 0 to 3, not “${depth}”`);
  return {
    fair: query.has('fair') && !['false', '0'].includes(query.get('fair') ?? ''),
    depth: depth === null ? null : Number(depth),
  };
}

addEventListener('keydown', onKey);
try {
  if (pageID()) back.href = `/edit/${encodeURIComponent(pageID())}${queryOf(placeInAddress())}`;
  const { work } = boundBoard();
  if (work) hold(work); // it is still this tab's
  const shipped = (query.has('date') || query.has('level')) && {
    date: query.get('date'),
    track: query.get('track'),
    level: Number(query.get('level')),
    campaign: Number(query.get('campaign')),
  };
  await open({
    shipped: shipped || undefined,
    id: pageID(),
    seed: query.get('seed') || null,
    blitz: query.has('blitz'),
    ...fairnessInAddress(),
  });
  for (const [id, , run] of controls) set($(`#${id}`), { onclick: run });
  onTap((tile) => (aside ? draw() : inTurn(() => send('tap', { tile }))));
  setInterval(tick, 200);
  document.addEventListener('visibilitychange', () => {
    if (document.hidden && game.running)
      call('POST', 'play', { do: 'pause', serial: game.serial, blitz: game.blitz }, { keepalive: true }).catch(
        () => {},
      );
    else if (!document.hidden && game.running) inTurn(pause);
  });
} catch (error) {
  setCover(
    h('h2', {}, 'This board can’t be played'),
    h('p', { role: 'alert' }, sentence(error)),
    button('Back to the editor', () => back.click(), { class: 'primary' }),
  );
}
