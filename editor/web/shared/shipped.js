// What the calendar and the campaign pages share: a deal's card, and keeping up with builds.

import { call, watchFolder } from './api.js';
import { $, fill, h, plural, sentence } from './dom.js';
import { drawHeader } from './header.js';
import { queryOf } from './place.js';
import { drawHistory, page } from './revise.js';

/**
 * @typedef {object} DealCard
 * @property {{ date?: string, track?: string, level?: number, campaign?: number }} deal
 * @property {string} name
 * @property {string} shape
 * @property {number} count
 * @property {string} difficulty
 * @property {number | null} depth
 * @property {number | null} win_rate
 */

/** @param {Pick<DealCard, 'deal'>} card */
export const playAddress = (card) => `/play${queryOf({}, card.deal)}`;

/**
 * @param {{ shape: string }} card
 * @param {string} art
 */
export function pictureOf({ shape }, art) {
  if (!shape) return h('span', { class: 'unknown' }, '?');
  const src = `/api/shipped/thumbnail${queryOf({}, { shape, art })}`;
  return h('img', { loading: 'lazy', alt: '', draggable: 'false', src });
}

/**
 * @param {DealCard} card
 * @param {string} title
 * @param {string} art
 */
export function dealCard(card, title, art) {
  const facts = [card.difficulty, card.win_rate !== null && `won ${card.win_rate}%`];
  const fairness = card.depth === null ? '' : ' · fair';
  return h(
    'a',
    { class: 'deal', href: playAddress(card), 'data-difficulty': card.difficulty },
    pictureOf(card, art),
    h('b', {}, title),
    h(
      'small',
      { class: 'quiet', title: card.depth !== null && `A fair deal of depth ${card.depth}` },
      plural(card.count, 'tile') + fairness,
    ),
    h('small', { class: 'facts' }, facts.filter(Boolean).join(' · ')),
  );
}

/**
 * Draws the answer to a route, now and after each change.
 * @param {string} route
 * @param {(view: any) => void} draw
 */
export function follow(route, draw) {
  let shown = '';
  let turn = Promise.resolve();
  async function refresh() {
    try {
      const view = await call('GET', route + location.search);
      if (JSON.stringify(view) !== shown) draw(view);
      drawHistory(view.history);
      shown = JSON.stringify(view);
    } catch (error) {
      shown = '';
      fill($('main'), h('p', { class: 'notice', role: 'alert' }, sentence(error)));
    }
  }
  page.refresh = () => (turn = turn.then(refresh));
  drawHeader();
  watchFolder(page.refresh);
}
