// How people did on each board and deal, beside the simulated players.

import { call } from '../shared/api.js';
import { $, attempt, clockFace, fill, h, plural, table } from '../shared/dom.js';

/**
 * @typedef {{ guest: string, ended: boolean, won: boolean, seconds: number, score: number, left: number,
 *   shuffles: number, hints: number, undos?: number, stuck?: boolean, losing: string,
 *   losing_tiles?: number[] }} Attempt
 * @typedef {{ board: string, name: string, seed: string, mode: string, random: number | null,
 *   careful: number | null, attempts: Attempt[], tiles?: number, began?: string }} Deal
 */

/** @param {number | null} rate */
const percent = (rate) => (rate === null ? '–' : `${rate}%`);

/** @param {Attempt[]} attempts */
function commonestLoss(attempts) {
  const lost = attempts.filter(({ losing }) => losing);
  const moveOf = (/** @type {Attempt} */ attempt) => String(attempt.losing_tiles ?? attempt.losing);
  const countOf = (/** @type {Attempt} */ attempt) => lost.filter((other) => moveOf(other) === moveOf(attempt)).length;
  const [first] = lost.toSorted((a, b) => countOf(b) - countOf(a));
  return first ? `${first.losing} (${countOf(first)} of ${lost.length})` : '–';
}

/** @param {number[]} values */
function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Numbers the deals that share a name and a seed, as happens when a board is changed.
 * @param {Deal} deal
 * @param {Deal[]} all the oldest first
 */
function labelOf(deal, all) {
  const alike = all.filter(({ name, seed, mode }) => name === deal.name && seed === deal.seed && mode === deal.mode);
  const since = deal.began ? ` (${deal.tiles} tiles, from ${new Date(deal.began).toLocaleDateString()})` : '';
  return `${deal.name}, seed ${deal.seed}${alike.length > 1 ? `, version ${alike.indexOf(deal) + 1}${since}` : ''}`;
}

/**
 * @param {Deal} deal
 * @param {Deal[]} all
 */
function summary(deal, all) {
  const { mode, random, careful, attempts } = deal;
  const finished = attempts.filter(({ won, ended, stuck }) => won || ended || stuck);
  const wins = attempts.filter(({ won }) => won);
  const best = Math.max(...finished.map(({ score }) => score)); // for a mode that has no wins
  const outcome = random === null ? `best ${best}, of ${finished.length}` : `${wins.length} of ${finished.length}`;
  const unaided = wins.filter(({ shuffles, hints, undos, losing }) => !shuffles && !hints && !undos && !losing);
  return [
    labelOf(deal, all),
    mode,
    finished.length ? outcome : '–',
    unaided.length,
    wins.length ? clockFace(Math.round(median(wins.map(({ seconds }) => seconds)))) : '–',
    commonestLoss(attempts),
    percent(random),
    percent(careful),
    attempts.length - finished.length,
  ];
}

/** @param {Attempt} attempt */
function outcomeOf({ won, ended, stuck, left }) {
  const state = (ended && 'ended') || (stuck && 'stuck') || 'in progress';
  return won ? 'won' : `${state} with ${left} left`;
}

const DEAL_HEADINGS = ['Deal', 'Mode', 'Won', 'Unaided', 'Median time', 'Losing move', 'Random', 'Careful', 'In play'];
const GAME_HEADINGS = ['Who', 'Deal', 'Mode', 'Outcome', 'Time', 'Score', 'Shuffles', 'Hints', 'Undos', 'Losing move'];

/**
 * @param {string} board
 * @param {Deal[]} deals
 */
function section(board, deals) {
  const summaries = deals.map((deal) => summary(deal, deals));
  const games = deals.flatMap((deal) =>
    deal.attempts.map((a) => [
      h('bdi', {}, a.guest),
      labelOf(deal, deals),
      deal.mode,
      outcomeOf(a),
      clockFace(a.seconds),
      a.score,
      a.shuffles,
      a.hints,
      a.undos ?? 0,
      a.losing || '–',
    ]),
  );
  const open = document.getElementById(`games-${board}`)?.hasAttribute('open');
  return h(
    'section',
    {},
    h('h2', { title: board }, deals[deals.length - 1].name),
    table(DEAL_HEADINGS, summaries),
    h(
      'details',
      { id: `games-${board}`, open },
      h('summary', { class: 'quiet' }, plural(games.length, 'game')),
      table(GAME_HEADINGS, games),
    ),
  );
}

let shown = '';

async function draw() {
  /** @type {Deal[]} */
  const deals = await call('GET', 'results');
  if (JSON.stringify(deals) === shown) return;
  shown = JSON.stringify(deals);
  const about = 'Random and Careful are how often the simulated players win that deal, with no hint, undo or shuffle.';
  const boards = [...new Set(deals.map(({ board }) => board))];
  const dealsOn = (/** @type {string} */ id) => deals.filter(({ board }) => board === id);
  fill(
    $('main'),
    h('p', { class: 'quiet' }, deals.length ? about : 'Nobody has played yet.'),
    ...boards.map((id) => section(id, dealsOn(id))),
  );
}

attempt(draw);
setInterval(() => !document.hidden && attempt(draw), 5000);
