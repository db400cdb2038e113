// What the calendar and the campaign pages share: a deal's card, and keeping up with builds.

import { call, watchFolder } from './api.js';
import { $, fill, h, plural, sentence } from './dom.js';
import { queryOf } from './place.js';

/**
 * @typedef {object} DealCard
 * @property {{ date?: string, track?: string, level?: number, campaign?: number }} deal
 * @property {string} name
 * @property {string} shape
 * @property {number} count
 * @property {string} difficulty
 * @property {number | null} depth
 * @property {number | null} win_rate
 * @property {number} [aim]
 * @property {{ attempts: number, wins: number }} [real]
 */

/** @param {DealCard} card */
export const playAddress = (card) => `/play${queryOf({}, card.deal)}`;

/** @param {DealCard} card */
export const realRate = ({ real }) => (real ? `${Math.round((100 * real.wins) / real.attempts)}%` : '');

/**
 * @param {DealCard} card
 * @param {string} title
 * @param {string} art
 */
export function dealCard(card, title, art) {
  const facts = [card.difficulty, card.win_rate !== null && `won ${card.win_rate}%`];
  const fairness = card.depth === null ? '' : ` · fair ${card.depth}`;
  return h(
    'a',
    { class: 'deal', href: playAddress(card), 'data-difficulty': card.difficulty },
    h('img', { loading: 'lazy', alt: '', src: `/api/shipped/thumbnail${queryOf({}, { shape: card.shape, art })}` }),
    h('b', {}, title),
    h(
      'small',
      { class: 'quiet', title: card.depth !== null && `A fair deal of depth ${card.depth}` },
      plural(card.count, 'tile') + fairness,
    ),
    h('small', { class: 'facts' }, facts.filter(Boolean).join(' · ') || 'any difficulty'),
    card.real && h('small', { class: 'real' }, `real players ${realRate(card)}`),
  );
}

/**
 * Draws the answer to a route, now and after each change.
 * @param {string} route
 * @param {(view: any) => void} draw
 */
export function follow(route, draw) {
  let shown = '';
  watchFolder(async () => {
    try {
      const view = await call('GET', route + location.search);
      if (JSON.stringify(view) !== shown) draw(view);
      shown = JSON.stringify(view);
    } catch (error) {
      shown = '';
      fill($('main'), h('p', { class: 'notice', role: 'alert' }, sentence(error)));
    }
  });
}
