// The dialogs that lead to another game. Neither ends the one in play without saying so.

import { base64, call } from '../shared/api.js';
import { art } from '../shared/art.js';
import { ask, button, choice, field, fill, h, pickFiles } from '../shared/dom.js';
import { fairnessChoice } from '../shared/fairness.js';
import { aboutKept } from '../shared/kept.js';
import { fairnessOf } from './fair.js';
import { isAtStake, onwardFrom, rulesOf } from './game.js';
import { statistics } from './panels.js';
/** @import { Entry } from '../shared/kept.js' */
/** @import { Game } from './game.js' */

/** @typedef {Record<string, unknown> | undefined} Opening */

/**
 * @param {string} title
 * @param {boolean} counts
 */
async function confirmLoss(title, counts) {
  const warning = `The moves so far will be gone${counts ? ', and it counts as a loss' : ''}.`;
  return (await ask(title, [h('p', {}, warning)], ['Give up'], 'Keep it')) !== '';
}

/** @param {string} mode */
const countsLosses = (mode) => mode === 'solitaire' || mode === 'timed';

/**
 * @param {string} mode
 * @returns {Promise<Opening>}
 */
async function chooseFromPack(mode) {
  const [file] = await pickFiles('.json,.jsonl');
  const pack = await base64(file);
  const deals = choice(await call('POST', 'pack', { pack }));
  const answer = await ask(file.name, [field('Deal', deals)], ['Play']);
  return answer ? { pack, deal: deals.selectedIndex + 1, mode } : undefined;
}

/**
 * @param {Game} game
 * @returns {Promise<Opening>}
 */
export async function chooseGame(game) {
  const modes = choice(art.modes.map(({ title }) => title));
  const seed = h('input', { placeholder: 'Any' });
  const fairness = fairnessChoice(fairnessOf(game));
  const fairnessRow = field('Deal', fairness.control);
  const rules = choice([
    ['classic', 'Classic pairs'],
    ['holder', 'Holder: pairs in a tray'],
    ['triples', 'Triples in a tray'],
  ]);
  const rulesRow = field('Rules', rules);
  const adapt = () => {
    rulesRow.hidden = art.modes[modes.selectedIndex].refills || art.modes[modes.selectedIndex].face_down;
    fairnessRow.hidden = rulesRow.hidden || rules.value !== 'classic';
  };
  const [onwardLabel, onward] = onwardFrom(game) ?? [];
  modes.value = game.mode.title;
  rules.value = rulesOf(game);
  [modes, rules].forEach((control) => control.addEventListener('change', adapt));
  adapt();
  const comfort = isAtStake(game) && !game.source.test && h('p', { class: 'quiet' }, 'This game stays under Games.');
  const answer = await ask(
    'New game',
    [field('Mode', modes), rulesRow, fairnessRow, field('Seed', seed), comfort],
    ['Deal', ...(onwardLabel ? [onwardLabel] : []), 'Same deal', ...(art.hosted ? [] : ['From a pack…'])],
  );
  const mode = art.modes[modes.selectedIndex].name;
  const fresh = {
    mode,
    fresh: true,
    seed: seed.value.trim() || null,
    rules: rulesRow.hidden ? undefined : (rules.value !== rulesOf(game) && rules.value) || game.source.rules,
    ...(fairnessRow.hidden ? {} : fairness.chosen()),
  };
  if (answer === 'Deal') return { ...fresh, serial: game.serial };
  if (answer === onwardLabel) return { ...fresh, ...onward, seed: fresh.seed };
  if (answer !== 'Same deal') return answer ? chooseFromPack(mode) : undefined;
  const losesMoves = mode === game.mode.name && isAtStake(game);
  if (losesMoves && !(await confirmLoss('Start this deal again?', countsLosses(mode) && !game.source.test))) {
    return undefined;
  }
  return { mode, again: true, serial: game.serial };
}

/**
 * Shows the statistics and the games in progress.
 * @param {Game} game
 * @returns {Promise<Opening>}
 */
export async function chooseKeptGame(game) {
  const body = h('div', { id: 'kept', 'data-once': true });
  /** @type {Opening} */
  let opening;
  /** @param {Opening} chosen */
  const leaveFor = (chosen) => {
    opening = chosen;
    body.closest('dialog')?.close('');
  };
  /** @param {Entry} entry */
  const giveUp = async ({ serial, name, mode }) => {
    if (!(await confirmLoss(`Give up ${name}?`, countsLosses(mode)))) return;
    await show(serial);
    if (serial !== game.serial) return;
    const { loose, ...source } = game.source;
    leaveFor({ mode, fresh: true, ...(loose ? {} : source), seed: art.hosted ? game.seed : null });
  };
  /** @param {Entry} entry */
  const row = (entry) =>
    h(
      'div',
      { class: 'row' },
      h('span', { class: 'grow' }, h('b', {}, entry.name), h('small', { class: 'quiet' }, ` ${aboutKept(entry)}`)),
      button('Go on', () => leaveFor({ serial: entry.serial })),
      button('Give up', () => giveUp(entry)),
    );
  /** @param {number} serial of a game to give up first, or 0 */
  const show = async (serial) => {
    const { record, games } = await call('POST', 'games', { giveUp: serial });
    fill(body, ...statistics(record), h('h3', {}, `In progress (${games.length})`), ...games.map(row));
  };
  await show(0);
  await ask('Your games', [body], [], 'Close');
  return opening;
}
