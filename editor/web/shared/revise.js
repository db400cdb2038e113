// Edits of the project's sources from the campaign and calendar pages, with their undo.

import { call } from './api.js';
import { $, ask, attempt, button, field, fill, h, isTyping, onEnter, plural, set, toast } from './dom.js';
import { latinKey } from './keys.js';
import { addressOf } from './place.js';
/** @import { Card } from '../home/cards.js' */

/** @typedef {{ undo: string, redo: string }} History */

/** The page sets `refresh` to reload its view, so that the next edit starts from the result of this one. */
export const page = { refresh: async () => {} };

let turn = Promise.resolve();

/** @type {Set<string>} */
const underWay = new Set();

/**
 * The edit counts only if the sources are still those that the designer saw. Edits wait for each other, and one that
 * is sent twice from the same view, as by a double click, is made once.
 * @param {object} revision
 */
export async function revise(revision) {
  const key = JSON.stringify(revision);
  if ('version' in revision && underWay.has(key)) return;
  underWay.add(key);
  const made = turn.then(() => call('POST', 'revise', revision).finally(page.refresh));
  turn = made.catch(() => {}); // the caller reports it
  await made.finally(() => underWay.delete(key));
}

/**
 * @param {'undo' | 'redo'} way
 * @param {HTMLButtonElement} control
 */
async function retrace(way, control) {
  const { disabled, title } = control;
  if (disabled) return;
  await revise({ do: way });
  toast(`${title.replace(/^(Un|Re)do/, '$1done')}.`);
}

/** @type {HTMLButtonElement} */
const undo = button('Undo', () => retrace('undo', undo), { id: 'undo', disabled: true });
/** @type {HTMLButtonElement} */
const redo = button('Redo', () => retrace('redo', redo), { id: 'redo', disabled: true });

/** @param {History} history */
export function drawHistory(history) {
  set(undo, { disabled: !history.undo, title: `Undo: ${history.undo}` });
  set(redo, { disabled: !history.redo, title: `Redo: ${history.redo}` });
  if (!undo.isConnected) $('#history').append(undo, redo);
}

addEventListener('keydown', (event) => {
  const key = latinKey(event).toLowerCase();
  if (isTyping(event) || !(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key)) return;
  event.preventDefault();
  attempt(() => (key === 'z' && !event.shiftKey ? undo : redo).click());
});

/**
 * Resolves to whether the designer wants to change something that has shipped.
 * @param {string} title
 * @param {string} consequence
 */
export async function mayChangeShipped(title, consequence) {
  if (sessionStorage.getItem('may change shipped')) return true;
  const always = h('input', { type: 'checkbox' });
  const body = [
    h('p', {}, `${consequence} Nothing reaches them until you build, and you can still cancel then.`),
    h('label', { class: 'row quiet' }, always, 'Don’t ask again in this tab'),
  ];
  const answer = await ask(title, body, ['Change it']);
  if (answer && always.checked) sessionStorage.setItem('may change shipped', 'yes');
  return answer !== '';
}

/**
 * Resolves to the board that the designer picks, or to undefined.
 * @param {string} title
 * @param {number} [match] the tiles in a match, if the rules are not the board's own
 * @param {Map<string, number>} [levelOf] the level that already has each shape
 */
export async function pickBoard(title, match = 1, levelOf = new Map()) {
  /** @type {{ boards: Card[], library: Card[], art: string }} */
  const { boards, library, art } = await call('GET', 'boards');
  /** @param {Card} card */
  function objectionTo(card) {
    if (card.fault || card.breaks_rule) return card.reason || card.fault || 'it breaks a house rule';
    if (levelOf.has(card.shape)) return `level ${levelOf.get(card.shape)} has its shape`;
    return card.count % match === 0 ? '' : `its ${card.count} tiles are no multiple of ${match}`;
  }
  const note = h('p', { class: 'quiet' });
  const search = h('input', { type: 'search', placeholder: 'A name, a category or a number of tiles' });
  const grid = h('div', { class: 'choices wide' });
  /** @type {Card | undefined} */
  let picked;
  /** @param {Card} card */
  function choiceOf(card) {
    const src = addressOf('/api/thumbnails', card.place, { shape: card.shape, art });
    const about = h('small', { class: 'quiet' }, `${card.count} tiles · ${card.path ? 'yours' : 'built in'}`);
    const choose = () => {
      picked = card;
      grid.closest('dialog')?.close();
    };
    const picture = h('img', { src, alt: '', loading: 'lazy' });
    return fill(button('', choose, { 'data-board': card.id }), picture, card.name, about);
  }
  function draw() {
    const words = search.value.toLowerCase().split(/\s+/);
    const textOf = (/** @type {Card} */ card) => `${card.name} ${card.id} ${card.category} ${card.count}`.toLowerCase();
    const found = [...boards, ...library].filter((card) => words.every((word) => textOf(card).includes(word)));
    const unfit = found.filter(objectionTo);
    const why = unfit.slice(0, 1).map((card) => `${card.name}: ${objectionTo(card)}.`);
    const count = `${plural(unfit.length, 'board')} left out as unsuitable here, such as `;
    fill(grid, ...found.filter((card) => !objectionTo(card)).map(choiceOf));
    fill(note, unfit.length > 1 && count, unfit.length === 1 && 'One board is left out, ', ...why);
  }
  draw();
  onEnter(search, () => grid.childElementCount === 1 && grid.querySelector('button')?.click());
  await ask(title, [field('Search', set(search, { oninput: draw })), grid, note], []);
  return picked;
}
