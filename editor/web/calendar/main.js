// A month of the project's daily deals.

import { $, fill, h, plural, set } from '../shared/dom.js';
import { dealCard, follow } from '../shared/shipped.js';
/** @import { DealCard } from '../shared/shipped.js' */

/**
 * @typedef {object} Month
 * @property {string} month
 * @property {string} today
 * @property {string} first
 * @property {string} last
 * @property {number} days_left
 * @property {DealCard[]} days
 * @property {string} art
 */

/**
 * A day of the month, or of one that is some months away.
 * @param {Month} view
 * @param {number} day
 */
function dateIn(view, day, monthsOn = 0) {
  const date = new Date(`${view.month}-01T00:00Z`);
  date.setUTCMonth(date.getUTCMonth() + monthsOn, day);
  return date;
}

/**
 * @param {Month} view
 * @param {number} day
 */
function cell(view, day) {
  const date = dateIn(view, day).toISOString().slice(0, 10);
  const cards = view.days.filter(({ deal }) => deal.date === date);
  return h(
    'div',
    { class: 'day', 'data-date': date, 'aria-current': date === view.today && 'date' },
    h('time', { datetime: date }, String(day)),
    ...cards.map((card) => dealCard(card, [card.deal.track, card.name].filter(Boolean).join(': '), view.art)),
  );
}

/**
 * @param {Month} view
 * @param {number} monthsOn
 * @param {string} label
 */
function turn(view, monthsOn, label) {
  const month = dateIn(view, 1, monthsOn).toISOString().slice(0, 7);
  const isUseful = monthsOn < 0 ? month >= view.first.slice(0, 7) : month <= view.last.slice(0, 7);
  return isUseful && h('a', { class: 'button', href: `?month=${month}` }, label);
}

/** @param {Month} view */
function draw(view) {
  const fewDays = 30;
  const daysAfterMonday = (dateIn(view, 1).getUTCDay() + 6) % 7;
  const days = Array.from({ length: dateIn(view, 0, 1).getUTCDate() }, (_, i) => cell(view, i + 1));
  fill($('h1'), dateIn(view, 1).toLocaleDateString('en-GB', { month: 'long', year: 'numeric', timeZone: 'UTC' }));
  fill($('#summary'), `${plural(view.days_left, 'day')} left, until ${view.last}`);
  set($('#summary'), { class: `grow ${view.days_left < fewDays ? 'bad' : 'quiet'}` });
  fill($('nav'), turn(view, -1, '‹ Earlier'), turn(view, 1, 'Later ›'));
  fill(
    $('main'),
    h(
      'div',
      { class: 'month' },
      ...['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'].map((name) => h('div', { class: 'weekday' }, name)),
      ...Array.from({ length: daysAfterMonday }, () => h('div', { class: 'gap' })),
      ...days,
    ),
  );
}

follow('calendar', draw);
