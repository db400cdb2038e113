// The state of the project's build, and the dialog that previews and runs one.

import { call, watchFolder } from './api.js';
import { attempt, button, fill, h, plural, sentence, set } from './dom.js';
import { findingList } from './findings.js';
/** @import { Finding } from './findings.js' */

/**
 * @typedef {object} Job
 * @property {number} serial
 * @property {'' | 'previewing' | 'previewed' | 'building' | 'built' | 'stopped' | 'failed'} stage
 * @property {string} activity
 * @property {number} done
 * @property {number} total
 * @property {string[] | null} replaced
 * @property {string[] | null} added
 * @property {string[] | null} files
 * @property {Finding[] | null} findings
 */

/**
 * @typedef {object} BuildView
 * @property {'' | 'fresh' | 'stale' | 'failed'} state
 * @property {Finding[] | null} findings
 * @property {boolean} is_project
 * @property {boolean} calendar
 * @property {boolean} campaign
 * @property {string[] | null} house
 * @property {string} game
 * @property {Job} job
 */

/** @typedef {{ campaign?: string, retunes?: number[], keep?: string, days_from?: string }} Order */

/** @type {((view: BuildView) => void)[]} */
const listeners = [];
let turn = Promise.resolve();
let timer = 0;
let shown = '';

/** @param {Job} job */
const isRunning = ({ stage }) => stage === 'previewing' || stage === 'building';

/**
 * Requests take turns, so that an old answer never follows a new one.
 * @param {object} [order]
 */
function send(order) {
  const sent = turn.then(async () => {
    /** @type {BuildView} */
    const view = await call(order ? 'POST' : 'GET', 'build', order);
    clearTimeout(timer);
    if (isRunning(view.job)) timer = setTimeout(refresh, 200);
    if (JSON.stringify(view) !== shown) listeners.forEach((listener) => listener(view));
    shown = JSON.stringify(view);
  });
  turn = sent.catch(() => {});
  return sent;
}

const refresh = () => send().catch(() => {}); // the offline bar says so

/**
 * Add every listener before the page's first request is answered.
 * @param {(view: BuildView) => void} listener
 */
export function followBuild(listener) {
  if (listeners.push(listener) === 1) watchFolder(refresh);
}

const dialog = h('dialog', { id: 'building', 'aria-label': 'Build' });
/** @type {Order} */
let lastOrder = {};

/** @param {Order} order */
export async function previewBuild(order = {}) {
  lastOrder = order;
  await send({ do: 'preview', ...order });
  if (!dialog.open) document.body.appendChild(dialog).showModal();
}

export const STATE_WORDS = { '': 'Checking…', fresh: 'Up to date', stale: 'Needs a build', failed: 'Needs mending' };

export function buildButton() {
  const state = h('a', { href: '/#project', id: 'build-state' });
  const start = button('Build', () => previewBuild(), { id: 'build' });
  const holder = h('div', { class: 'row', hidden: true }, state, start);
  followBuild((view) => {
    holder.hidden = !view.is_project;
    set(state, { 'data-build': view.state || false });
    fill(state, view.job.stage === 'building' ? 'Building…' : STATE_WORDS[view.state]);
    drawDialog(view);
  });
  return holder;
}

/**
 * @param {string} title
 * @param {string[] | null} lines
 * @param {string} [kind]
 */
const listOf = (title, lines, kind) =>
  lines ? h('div', { class: kind }, h('b', {}, title), h('ul', {}, ...lines.map((line) => h('li', {}, line)))) : false;

/**
 * @param {Job} job
 * @returns {import('./dom.js').Child[]}
 */
function changesOf({ stage, replaced, added, files }) {
  const isDone = stage === 'built';
  const summary = h('summary', {}, `${plural(files?.length ?? 0, 'file')} ${isDone ? 'changed' : 'will change'}`);
  return [
    listOf(`These had shipped, and ${isDone ? 'were' : 'will be'} replaced for your players:`, replaced, 'replaced'),
    listOf(isDone ? 'New:' : 'These are new, and count as shipped once they are built:', added),
    files !== null && h('details', {}, summary, listOf('', files)),
  ];
}

/**
 * @param {BuildView} view
 * @returns {[title: string, body: import('./dom.js').Child[], actions: HTMLElement[]]}
 */
function contentOf({ job, game }) {
  /** @param {string} verb */
  const order = (verb) => () => send({ do: verb, serial: job.serial });
  const findings = findingList(job.findings ?? []);
  const playGame = game ? [h('a', { class: 'button primary', href: game, target: 'game' }, 'Play the game')] : [];
  if (isRunning(job)) {
    const title = job.stage === 'building' ? 'Building' : 'Finding what would change';
    return [title, [progress, activity], [button('Stop', order('stop'))]];
  }
  if (job.stage === 'previewed' && job.files) {
    const label = job.replaced ? 'Replace them and build' : 'Build now';
    return ['What would change', [...changesOf(job), findings], [button(label, order('build'), { class: 'primary' })]];
  }
  if (job.stage === 'previewed') return ['Everything is up to date', [findings], playGame];
  if (job.stage === 'built') return ['Built', [...changesOf(job), findings], playGame];
  if (job.stage === 'stopped') return ['Stopped', [h('p', {}, 'Nothing was changed.')], []];
  const sides = [
    button('Keep this branch’s', () => previewBuild({ ...lastOrder, keep: 'ours' })),
    button('Keep the other’s', () => previewBuild({ ...lastOrder, keep: 'theirs' })),
  ];
  const hasClash = job.findings?.some(({ code }) => code === 'conflict');
  return ['The build can’t go on', [h('p', {}, 'Nothing was changed.'), findings], hasClash ? sides : []];
}

const progress = h('progress');
const activity = h('p', { class: 'quiet', role: 'status' });
let drawn = '';

/**
 * Progress changes in place, so that Stop stays under the pointer.
 * @param {BuildView} view
 */
function drawDialog(view) {
  const { serial, stage, done, total } = view.job;
  set(progress, { value: total > 0 && done, max: total || 1 });
  fill(activity, total ? `${sentence(view.job.activity)}: ${done} of ${total}` : 'Reading the project…');
  if (drawn === `${serial} ${stage} ${view.game}`) return;
  drawn = `${serial} ${stage} ${view.game}`;
  const [title, body, actions] = contentOf(view);
  const close = button(stage === 'previewed' && view.job.files ? 'Cancel' : 'Close', () => dialog.close());
  const heading = h('h2', { tabindex: -1, autofocus: true }, title);
  const footer = h('footer', { 'data-once': true }, ...actions, close);
  fill(set(dialog, { 'data-stage': stage }), h('form', {}, heading, ...body, footer));
  if (dialog.open) attempt(() => heading.focus());
}
