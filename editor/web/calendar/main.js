// A month of the project's daily deals.

import { previewBuild } from '../shared/build.js';
import { $, ask, button, field, fill, h, plural, set } from '../shared/dom.js';
import { mayChangeShipped, pickBoard, revise } from '../shared/revise.js';
import { dealCard, follow, pictureOf } from '../shared/shipped.js';
/** @import { DealCard } from '../shared/shipped.js' */

/**
 * @typedef {object} Month
 * @property {string} month
 * @property {string} today
 * @property {string} [first]
 * @property {string} [last]
 * @property {number} days_left
 * @property {number} min_days
 * @property {DealCard[]} days
 * @property {DealCard[]} pins
 * @property {string[]} tracks
 * @property {string} art
 * @property {string} version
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
 * The first day that no player can have begun, since it is already tomorrow in some time zone.
 * @param {Month} view
 */
const firstUnplayed = ({ today }) => new Date(Date.parse(today) + 2 * 24 * 60 * 60 * 1000).toISOString().slice(0, 10);

/**
 * @param {Month} view
 * @param {string} date
 * @param {string} track
 * @param {boolean} isPublished
 */
async function setBoard({ version }, date, track, isPublished) {
  const card = await pickBoard(`A board for ${date}`);
  const consequence = 'Your players will get another deal on that day. The next dialog lists every day that changes.';
  if (!card || (isPublished && !(await mayChangeShipped(`${date} is published`, consequence)))) return;
  await revise({ do: 'day', version, date, track, board: card.place });
  if (isPublished) await previewBuild({ days_from: date });
}

/**
 * @param {Month} view
 * @param {string} date
 * @param {string} track
 */
function trackOn(view, date, track) {
  const isHere = (/** @type {DealCard} */ { deal }) => deal.date === date && (deal.track ?? '') === track;
  const [day, pin] = [view.days.find(isHere), view.pins.find(isHere)];
  const titled = (/** @type {string} */ words) => [track, words].filter(Boolean).join(': ');
  const isWaiting = pin !== undefined && pin.shape !== day?.shape;
  const canChange = view.tracks.includes(track) && (day ? date >= firstUnplayed(view) : date >= view.today);
  const label = day || pin ? 'Change…' : titled('Set a board…');
  const note = h('small', { class: 'warning' }, day ? 'set, but not yet in place' : 'set for this day');
  const clear = () => revise({ do: 'day', version: view.version, date, track });
  return [
    day && dealCard(day, titled(day.name), view.art),
    isWaiting && h('div', { class: 'deal pin' }, pictureOf(pin, view.art), h('b', {}, titled(pin.name)), note),
    canChange &&
      h(
        'div',
        { class: 'changes' },
        button(label, () => setBoard(view, date, track, day !== undefined)),
        isWaiting && day && button('Put it in place…', () => previewBuild({ days_from: date })),
        isWaiting && button('Clear', clear),
      ),
  ];
}

/**
 * @param {Month} view
 * @param {number} day
 */
function cell(view, day) {
  const date = dateIn(view, day).toISOString().slice(0, 10);
  const tracks = new Set([...view.tracks, ...view.days.map(({ deal }) => deal.track ?? '')]);
  return h(
    'div',
    { class: 'day', 'data-date': date, 'aria-current': date === view.today && 'date' },
    h('time', { datetime: date }, String(day)),
    ...[...tracks].flatMap((track) => trackOn(view, date, track)),
  );
}

/**
 * @param {Month} view
 * @param {number} monthsOn
 * @param {string} label
 */
function turn(view, monthsOn, label) {
  const month = dateIn(view, 1, monthsOn).toISOString().slice(0, 7);
  const isUseful = monthsOn > 0 || month >= [view.first ?? view.today, view.today].sort()[0].slice(0, 7);
  return isUseful && h('a', { class: 'button', href: `?month=${month}` }, label);
}

/** @param {Month} view */
async function replaceDays(view) {
  const from = h('input', { type: 'date', required: true, min: firstUnplayed(view), value: firstUnplayed(view) });
  const about = h('p', {}, 'Published days are dealt again from your boards and schedule as they are now.');
  if (await ask('Replace published days', [about, field('From', from)], ['Show what would change'])) {
    await previewBuild({ days_from: from.value });
  }
}

/** @param {Month} view */
function draw(view) {
  const daysAfterMonday = (dateIn(view, 1).getUTCDay() + 6) % 7;
  const days = Array.from({ length: dateIn(view, 0, 1).getUTCDate() }, (_, i) => cell(view, i + 1));
  fill($('h1'), dateIn(view, 1).toLocaleDateString('en-GB', { month: 'long', year: 'numeric', timeZone: 'UTC' }));
  const { last = '' } = view;
  fill($('#summary'), last ? `${plural(view.days_left, 'day')} left, published until ${last}` : 'Not built yet');
  set($('#summary'), { class: `grow ${view.days_left < view.min_days ? 'bad' : 'quiet'}` });
  const replace = last >= firstUnplayed(view) && button('Replace days…', () => replaceDays(view));
  fill($('nav'), turn(view, -1, '‹ Earlier'), turn(view, 1, 'Later ›'), replace);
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
