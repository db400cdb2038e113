// A campaign of the project: its ramp and its levels, both of which can be changed here.

import { previewBuild } from '../shared/build.js';
import { $, ask, button, field, fill, h, plural } from '../shared/dom.js';
import { revise } from '../shared/revise.js';
import { follow } from '../shared/shipped.js';
import { isChanged, levelGrid, openLevel, realRate } from './levels.js';
import { rampChart } from './ramp.js';
/** @import { Level } from './levels.js' */

/**
 * @typedef {object} View
 * @property {string[]} names
 * @property {number} number
 * @property {string} name
 * @property {Level[]} levels
 * @property {string} art
 * @property {string} version
 * @property {string} fit
 * @property {boolean} is_fitted
 * @property {boolean} has_new_results
 * @property {string} curve
 * @property {number} length
 * @property {Record<string, import('./ramp.js').Point[]>} ramps
 * @property {number} most_tiles
 * @property {number} tile_step
 */

/** @param {View} view */
function furthestOff(view) {
  const off = view.levels.filter(({ is_off: isOff }) => isOff);
  const rows = off.map((level) => {
    const link = button(`${level.number}. ${level.name}`, () => openLevel(view, level));
    const cells = [link, `${level.aim}%`, realRate(level), `${level.real?.attempts}`];
    return h('tr', {}, ...cells.map((cell) => h('td', {}, cell)));
  });
  const head = h('tr', {}, ...['Level', 'Aim', 'Real players', 'Attempts'].map((name) => h('th', {}, name)));
  const retunes = off.map(({ number }) => number);
  return (
    off.length > 0 &&
    h(
      'section',
      { class: 'furthest' },
      h('h2', {}, 'Furthest from their aim'),
      h('table', {}, head, ...rows),
      view.is_fitted
        ? button('Deal these again for your real players…', () => previewBuild({ campaign: view.name, retunes }))
        : h('p', { class: 'quiet' }, 'Until there are enough results for a fit, change their aims by hand.'),
    )
  );
}

/** @param {View} view */
async function retune({ name, levels }) {
  const [first, last] = [1, levels.length].map((value) =>
    h('input', { type: 'number', min: 1, max: levels.length, value }),
  );
  const about = 'These levels are dealt again on the same boards, to follow the ramp. Those that you set by hand stay.';
  const body = [h('p', {}, about), field('From level', first), field('To level', last)];
  if (!(await ask('Retune shipped levels', body, ['Show what would change']))) return;
  const [from, to] = [first.valueAsNumber, last.valueAsNumber].sort((a, b) => a - b);
  const retunes = levels.map(({ number }) => number).filter((number) => from <= number && number <= to);
  await previewBuild({ campaign: name, retunes });
}

/** @param {View} view */
function lengthen({ number, version, length, levels }) {
  const count = h('input', {
    type: 'number',
    min: Math.max(levels.length, 1),
    max: 2000,
    value: length,
    required: true,
  });
  const about = h('p', {}, 'The next build adds the new levels. Drag the end of the ramp to say how hard they get.');
  return ask('The number of levels', [about, field('Levels in all', count)], ['Set'], 'Cancel', async () => {
    if (!count.validity.valid) throw new Error(`give a number from ${count.min} to ${count.max}`);
    await revise({ do: 'length', campaign: number, version, value: count.valueAsNumber });
  });
}

/** @param {View} view */
function draw(view) {
  const { names, levels, length, fit } = view;
  const focused = document.activeElement?.id;
  const changed = levels.filter(isChanged).length;
  const waiting = [changed > 0 && `${changed} changed`, length > levels.length && `${length - levels.length} new`];
  const summary = `${plural(levels.length, 'level')} shipped in ${names[view.number]}`;
  const others = names.map((name, i) =>
    h('a', { class: 'button', href: `?campaign=${i}`, 'aria-current': i === view.number && 'page' }, name),
  );
  const pending = waiting.some(Boolean) && ` · ${waiting.filter(Boolean).join(' and ')} at the next build`;
  fill($('#summary'), summary, pending && h('span', { class: 'warning' }, pending));
  fill(
    $('nav'),
    ...(names.length > 1 ? others : []),
    button('Add levels…', () => lengthen(view), { id: 'lengthen' }),
    button('Retune…', () => retune(view), { id: 'retune', disabled: levels.length === 0 }),
  );
  fill(
    $('main'),
    rampChart(view),
    h(
      'p',
      { class: 'quiet' },
      'Drag a ring to shape the ramp, click a dashed line to add one, or click a ring to type or remove it. ',
      'The dashed lines decide new levels, and shipped ones follow them when you retune them. ',
      fit && `Real results: ${fit}.`,
    ),
    view.has_new_results && h('p', { class: 'warning' }, 'There are new results. They show here after the next build.'),
    furthestOff(view),
    levels.length > 0 &&
      h('h2', { class: 'heading' }, 'Levels ', h('small', {}, 'Click one to change it, or drag it.')),
    levelGrid(view),
  );
  if (focused) document.getElementById(focused)?.focus();
  else document.getElementById(location.hash.slice(1))?.focus();
}

follow('campaign', draw);
