// How people did on each board and deal, beside the simulated players.

import { call } from '../shared/api.js';
import { $, attempt, clockFace, fill, h, plural, table } from '../shared/dom.js';

/**
 * @typedef {{ guest: string, ended: boolean, won: boolean, seconds: number, score: number, left: number,
 *   shuffles: number, hints: number, losing: string }} Attempt
 * @typedef {{ board: string, name: string, seed: string, mode: string, random: number | null,
 *   careful: number | null, attempts: Attempt[] }} Deal
 */

/** @param {number | null} rate */
const percent = (rate) => (rate === null ? '–' : `${rate}%`);

/** @param {Attempt[]} attempts */
function commonestLoss(attempts) {
  const moves = attempts.map(({ losing }) => losing).filter(Boolean);
  const countOf = (/** @type {string} */ move) => moves.filter((other) => other === move).length;
  const [first] = moves.toSorted((a, b) => countOf(b) - countOf(a));
  return first ? `${first} (${countOf(first)} of ${moves.length})` : '–';
}

/** @param {Deal} deal */
function summary({ name, seed, mode, random, careful, attempts }) {
  const wins = attempts.filter(({ won }) => won);
  const times = wins.map(({ seconds }) => seconds).sort((a, b) => a - b);
  const best = Math.max(...attempts.map(({ score }) => score)); // for a mode that has no wins
  // The simulated players never undo, shuffle or take a hint.
  const clean = wins.filter(({ shuffles, hints, losing }) => shuffles === 0 && hints === 0 && !losing);
  return [
    `${name}, seed ${seed}`,
    mode,
    random === null ? `best ${best}, of ${attempts.length}` : `${wins.length} of ${attempts.length}`,
    clean.length,
    times.length ? clockFace(times[times.length >> 1]) : '–',
    commonestLoss(attempts),
    percent(random),
    percent(careful),
  ];
}

/** @param {Attempt} attempt */
const outcomeOf = ({ won, ended, left }) => (won ? 'won' : `${ended ? 'ended' : 'last seen'} with ${left} left`);

/**
 * @param {string} board
 * @param {Deal[]} deals
 */
function section(board, deals) {
  const games = deals.flatMap(({ seed, mode, attempts }) =>
    attempts.map((a) => [
      a.guest,
      seed,
      mode,
      outcomeOf(a),
      clockFace(a.seconds),
      a.score,
      a.shuffles,
      a.hints,
      a.losing || '–',
    ]),
  );
  const open = document.getElementById(`games-${board}`)?.hasAttribute('open');
  return h(
    'section',
    {},
    h('h2', {}, board),
    table(['Deal', 'Mode', 'Won', 'Unaided', 'Median time', 'Losing move', 'Random', 'Careful'], deals.map(summary)),
    h(
      'details',
      { id: `games-${board}`, open },
      h('summary', { class: 'quiet' }, plural(games.length, 'game')),
      table(['Who', 'Seed', 'Mode', 'Outcome', 'Time', 'Score', 'Shuffles', 'Hints', 'Losing move'], games),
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
