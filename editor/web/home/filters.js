// Narrows the boards by verdict, folder, category and size. Each choice counts what it would leave.

import { $, fill, h, set } from '../shared/dom.js';
/** @import { Card } from './cards.js' */

const sizes = [48, 96, 144, 288];

/** @param {Card} card */
function sizeOf({ count }) {
  const band = sizes.findIndex((most) => count <= most);
  return band < 0 ? `over ${sizes.at(-1)} tiles` : `${(sizes[band - 1] ?? -1) + 1} to ${sizes[band]} tiles`;
}

/** @type {Record<string, (card: Card) => string>} */
const traits = {
  verdict: (card) => card.fault || card.warning || 'can be emptied',
  folder: ({ path }) => (path ? path.replace(/[^/]*$/, '') || 'top folder' : 'built in'),
  category: (card) => card.category || 'no category',
  size: sizeOf,
};

const search = $('#search', HTMLInputElement);
const selects = Object.keys(traits).map((name) => h('select', { id: name, 'aria-label': `Filter by ${name}` }));
const inOrder = new Intl.Collator('en', { numeric: true }).compare;

export const isFiltered = () => [search, ...selects].some((control) => control.value !== '');

/** @param {() => void} changed */
export function listenToFilters(changed) {
  search.after(...selects);
  for (const control of [search, ...selects]) set(control, { oninput: changed });
}

/**
 * @param {Card[]} cards
 * @param {HTMLSelectElement} [ignored]
 */
export function narrowed(cards, ignored) {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = selects.filter((select) => select !== ignored && select.value).map(({ id, value }) => ({ id, value }));
  return cards.filter((card) => {
    const text = words.length
      ? `${card.name} ${card.id} ${card.path} ${card.category} ${card.fault} ${card.warning}`.toLowerCase()
      : '';
    return words.every((word) => text.includes(word)) && chosen.every(({ id, value }) => traits[id](card) === value);
  });
}

/** @param {Card[]} cards */
export function drawFilters(cards) {
  for (const select of selects) {
    const { id, value } = select;
    const counts = new Map(value ? [[value, 0]] : []);
    for (const trait of narrowed(cards, select).map(traits[id])) counts.set(trait, (counts.get(trait) ?? 0) + 1);
    const options = [...counts.keys()]
      .sort(inOrder)
      .map((trait) => h('option', { value: trait }, `${trait} (${counts.get(trait)})`));
    fill(select, h('option', { value: '' }, `Any ${id}`), ...options).value = value;
  }
}
