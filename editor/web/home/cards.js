// One board on the home page, and what can be done to it there.

import { call } from '../shared/api.js';
import { ask, button, field, h, plural, set, toast } from '../shared/dom.js';
import { addressOf } from '../shared/place.js';
import { edit } from './new.js';
/** @import { Place } from '../shared/place.js' */

/**
 * @typedef {object} Card
 * @property {string} id
 * @property {Place} place
 * @property {string} name
 * @property {string} category
 * @property {string} path
 * @property {boolean} editable
 * @property {boolean} unsaved
 * @property {string} shape
 * @property {number} count
 * @property {number} layers
 * @property {string} fault
 * @property {string} warning of a fault in the project
 * @property {string} reason
 * @property {boolean} breaks_rule
 * @property {string} named_by a source of the project
 * @property {boolean} outside no build reads it
 */

/**
 * @param {Card} card
 * @param {string} [art] which tileset its picture is in
 */
export function cardOf(card, art) {
  const { place, path } = card;
  const picture = h('img', {
    loading: 'lazy',
    alt: '',
    src: addressOf('/api/thumbnails', place, { shape: card.shape, art }),
  });
  const unsaved = card.unsaved && h('span', { class: 'warning' }, `${path && ' · '}unsaved changes`);
  const fault = card.fault || card.warning;
  const verdict = h('span', { class: fault ? 'bad' : 'good', title: card.reason }, fault || '✓ can be emptied');
  const add = () => call('POST', 'revise', { do: 'add', board: place });
  return h(
    'article',
    { class: 'card', 'data-board': card.id },
    h(
      'a',
      { href: addressOf('/edit', place), title: path },
      picture,
      h('b', {}, card.name),
      (path !== '' || card.unsaved) && h('small', { class: 'quiet' }, path, unsaved),
      h('small', { class: 'quiet' }, `${plural(card.count, 'tile')} · `, verdict),
    ),
    card.outside && h('div', { class: 'outside warning' }, 'Not in the build', button('Add it', add)),
    h(
      'div',
      { class: 'row' },
      !card.fault && h('a', { class: 'button', href: addressOf('/play', place) }, 'Play'),
      button('Duplicate', () => duplicate(card)),
      card.editable && button('Rename', () => rename(card)),
      card.editable && button('Delete', () => remove(card)),
    ),
  );
}

/**
 * @param {string} verb
 * @param {Card} card
 * @param {string} name
 * @returns {Promise<string>}
 */
async function askName(verb, card, name) {
  const input = h('input', { value: name, required: true });
  set(input, { onfocus: () => input.select() });
  return (await ask(`${verb} ${card.name}`, [field('Name', input)], [verb])) && input.value;
}

/** @param {Card} card */
async function duplicate(card) {
  const name = await askName('Duplicate', card, `${card.name} copy`);
  if (name) edit(await call('POST', 'boards', { name, place: card.place }));
}

/** @param {Card} card */
async function rename(card) {
  const name = await askName('Rename', card, card.name);
  if (!name) return;
  await call('POST', addressOf('boards', card.place, {}, '/rename'), { name });
  if (card.named_by) toast(`It is now called ${name}. Its file stays ${card.path}, because ${card.named_by} names it.`);
}

/** @param {number} ticket */
export const restore = (ticket) => call('POST', 'restore', { ticket });

/** @param {Card} card */
async function remove(card) {
  const warning = h('p', {}, `${card.named_by} names this board, so the build may fail until you take it out there.`);
  if (card.named_by && !(await ask(`Delete ${card.name}?`, [warning], ['Delete']))) return;
  const { ticket } = await call('DELETE', addressOf('boards', card.place));
  toast(
    `Deleted ${card.name}.`,
    button('Undo', () => restore(ticket), { 'data-once': true }),
  );
}
