// The top line, the result and the statistics.

import { $, clockFace, fill, h, set } from '../shared/dom.js';
import { wordsOnDepth } from './fair.js';
/** @import { Game } from './game.js' */

/**
 * @param {Game} game
 * @param {number} elapsed
 */
export function drawClock({ limit }, elapsed) {
  const seconds = limit ? Math.max(Math.ceil((limit - elapsed) / 1000), 0) : Math.floor(elapsed / 1000);
  set(fill($('#time'), clockFace(seconds)), { class: limit > 0 && seconds <= 10 && 'bad' });
}

/** @param {Game} game */
function aboutDeal({ mode, fair, depth, seed, source, record }) {
  const best = mode.limit > 0 && record[`best_${mode.name}`];
  const parts = [
    source.test && 'Test',
    mode.name !== 'solitaire' && mode.title,
    best !== false && `best ${best}`,
    fair && `Fair, depth ${depth}`,
  ].filter(Boolean);
  return parts.length ? `${parts.join(', ')}, seed ${seed}` : `Seed ${seed}`;
}

/** @param {Game} game */
export function drawTopLine(game) {
  const { mode, over, paused } = game;
  const isIdle = over || paused;
  const isTrayFull = !isIdle && game.stuck && game.rules.slots > 0;
  const needsShuffle = !isIdle && game.stuck && !isTrayFull;
  document.title = `${game.name} · Mahsmith`;
  fill($('h1'), game.name);
  set(fill($('#seed'), aboutDeal(game)), { title: game.fair && wordsOnDepth(game.depth) });
  for (const name of /** @type {const} */ (['score', 'left', 'pairs', 'goals', 'moves', 'misses'])) {
    fill($(`#${name}`), String(game[name]));
  }
  set($('div:has(> #time)'), { hidden: mode.no_clock });
  set($('div:has(> #pairs)'), { hidden: mode.face_down || game.rules.slots > 0 });
  set($('div:has(> #goals)'), { hidden: !game.marks.some(({ goal }) => goal) });
  set($('div:has(> #misses)'), { hidden: !mode.face_down });
  set($('#undo'), { hidden: mode.refills, disabled: isIdle || game.undos === 0, class: isTrayFull && 'lit' });
  set($('#shuffle'), { hidden: mode.refills, disabled: isIdle, class: needsShuffle && 'lit' });
  set($('#watch'), { hidden: mode.limit > 0 || mode.face_down, disabled: isIdle });
  set($('#hint'), { hidden: mode.face_down, disabled: isIdle });
  set($('#pause'), { hidden: mode.no_clock, disabled: over });
}

/** @param {Record<string, string | number>} figures */
const list = (figures) =>
  h(
    'dl',
    {},
    ...Object.entries(figures).map(([name, value]) => h('div', {}, h('dt', {}, name), h('dd', {}, String(value)))),
  );

/**
 * @param {Record<string, number>} record
 * @returns {Record<string, Record<string, string | number>>} by mode
 */
function figuresOf(record) {
  const { wins, losses, streak } = record;
  const rate = wins + losses > 0 ? `${Math.round((100 * wins) / (wins + losses))}%` : '–';
  return {
    Solitaire: { Wins: wins, Losses: losses, 'Win rate': rate, Streak: streak, 'Best streak': record.best_streak },
    Blitz: { Best: record.best_blitz },
    Timed: { Wins: record.timed_wins, Losses: record.timed_losses, Best: record.best_timed },
    Memory: { Wins: record.memory_wins, 'Fewest turns': record.fewest_turns || '–' },
  };
}

/** @param {Record<string, number>} record */
export const statistics = (record) =>
  Object.entries(figuresOf(record)).map(([mode, figures]) =>
    h('div', { class: 'record' }, h('b', {}, mode), list(figures)),
  );

/** @param {Game} game */
function figuresOfGame({ mode, name, score, bonus, moves, misses, shuffles, elapsed, won, rules }) {
  const time = clockFace(Math.floor(elapsed / 1000));
  if (!won) return list({ Board: name, Score: score, [rules.slots ? 'Tiles taken' : 'Pairs taken']: moves });
  if (mode.no_clock) return list({ Score: score, Turns: moves + misses });
  return list({ Score: score, Time: time, ...(mode.limit ? { 'Time bonus': bonus } : { Shuffles: shuffles }) });
}

/** @param {Game} game */
export const result = (game) => [
  h('h2', {}, game.won ? `You ${game.left ? 'won' : 'cleared'} ${game.name}` : 'Time!'),
  game.won && Boolean(game.is_last && game.source.level) && h('p', {}, 'That was the last level.'),
  figuresOfGame(game),
  game.source.test ? h('p', {}, 'A test counts in no statistics.') : list(figuresOf(game.record)[game.mode.title]),
];
