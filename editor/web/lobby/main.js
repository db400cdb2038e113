// The host's first page: a visitor picks a name, and then a game.

import { call, Refusal } from '../shared/api.js';
import { art } from '../shared/art.js';
import { $, ask, attempt, button, choice, field, fill, h, plural, set, table } from '../shared/dom.js';
import { aboutKept } from '../shared/kept.js';
import { queryOf } from '../shared/place.js';

/**
 * @typedef {{ name: string, rating: number, games: number, wins: number, points: number }} Standing
 * @typedef {{ id: string, name: string, shape: string, count: number }} Card
 * @typedef {{ you: Standing, designer: boolean, boards: Card[], levels: number, daily: string,
 *   tables: { code: string }[], left: { code: string }[], ladder: Standing[], art: string }} Lobby
 * @typedef {import('../shared/kept.js').Entry} Entry
 */

/**
 * @param {string} id
 * @param {() => unknown} submit
 * @param {import('../shared/dom.js').Child[]} children
 */
function form(id, submit, ...children) {
  const element = h('form', { id, class: id !== 'welcome' && 'row' }, ...children);
  element.addEventListener('submit', (event) => {
    event.preventDefault();
    attempt(submit);
  });
  return element;
}

/**
 * @param {string} href
 * @param {string} label
 */
const link = (href, label) => h('a', { class: 'button', href }, label);

/** Goes on to the page that sent the visitor here for a name, if it is one of ours. */
function goOn() {
  const next = new URL(new URLSearchParams(location.search).get('next') ?? '/', location.href);
  location.replace(next.origin === location.origin ? next : '/');
}

function welcome() {
  const name = h('input', { id: 'name', required: true, maxlength: 48, autocomplete: 'nickname' });
  const enter = h('button', { class: 'primary' }, 'Play');
  const sign = async () => {
    enter.disabled = true; // a second request would be a second visitor
    await call('POST', 'name', { name: name.value }).finally(() => set(enter, { disabled: false }));
    goOn();
  };
  const note = h('p', { class: 'quiet' }, 'The designer sees how you do, under this name.');
  fill(
    $('main'),
    form('welcome', sign, h('label', { for: 'name' }, h('h2', {}, 'What is your name?')), name, enter, note),
  );
  name.focus();
}

/** @param {string} old */
async function rename(old) {
  const name = h('input', { value: old });
  const sign = () => call('POST', 'name', { name: name.value });
  if (await ask('Your name', [field('Name', name)], ['Change'], 'Cancel', sign)) await draw();
}

/**
 * Starts at the first level that has not been won.
 * @param {number} count
 * @param {number[]} cleared
 */
function levelChoice(count, cleared) {
  const numbers = Array.from({ length: count }, (_, i) => i + 1);
  const control = choice(numbers.map((n) => [String(n), cleared.includes(n) ? `${n} ✓` : String(n)]));
  control.value = String(numbers.find((n) => !cleared.includes(n)) ?? count);
  return set(control, { 'aria-label': 'Level' });
}

/**
 * @param {Lobby} lobby
 * @param {number[]} cleared
 */
function solitaire({ boards, levels, daily, art: artKey }, cleared) {
  const mode = set(choice(art.modes.map(({ name, title }) => [name, title])), { 'aria-label': 'Mode' });
  // Everybody gets the same deals, so that their results can be compared.
  const seed = set(choice(['1', '2', '3', '4', '5'].map((n) => [n, `Deal ${n}`])), { 'aria-label': 'Deal' });
  const level = levelChoice(levels, cleared);
  const grid = h('div', { class: 'boards' });
  /** @param {Card} card */
  const cardOf = ({ id, name, shape, count }) => {
    const path = encodeURIComponent(id);
    return h(
      'a',
      { href: `/play/${path}?seed=${seed.value}${mode.selectedIndex ? `&${mode.value}` : ''}`, 'data-board': id },
      h('img', { loading: 'lazy', alt: '', src: `/api/thumbnails/${path}${queryOf({}, { shape, art: artKey })}` }),
      h('b', {}, name),
      h('small', { class: 'quiet' }, plural(count, 'tile')),
    );
  };
  const drawCards = () => fill(grid, ...boards.map(cardOf));
  [mode, seed].forEach((control) => set(control, { onchange: drawCards }));
  return h(
    'section',
    {},
    h('h2', {}, 'Boards'),
    h(
      'div',
      { class: 'row' },
      mode,
      seed,
      daily && link(`/play?date=${daily}`, 'Today’s daily'),
      levels > 0 &&
        form('levels', () => location.assign(`/play?level=${level.value}`), h('button', {}, 'Play level'), level),
      cleared.length > 0 && h('span', { class: 'quiet' }, `${cleared.length} of ${plural(levels, 'level')} done`),
    ),
    drawCards(),
  );
}

/** @param {Lobby} lobby */
function fourPlayer({ you, ladder }) {
  const code = h('input', { required: true, placeholder: 'Code', 'aria-label': 'Table code', autocomplete: 'off' });
  const level = set(choice(['medium', 'easy', 'hard'].map((name) => [name, `${name} computer`])), {
    'aria-label': 'Computer',
  });
  /** @param {string} typed */
  const sit = (typed) => location.assign(`/table?code=${encodeURIComponent(typed)}`);
  const createButton = h('button', { class: 'primary' }, 'Create a table');
  // The button stays off while the table's page loads, which on a slow network is time enough for another tap.
  const create = async () => {
    createButton.disabled = true;
    try {
      sit((await call('POST', 'tables', { level: level.value })).code);
    } catch (error) {
      createButton.disabled = false;
      throw error;
    }
  };
  const standings = ladder.map(({ name, rating, games, wins, points }) => [
    name,
    Math.round(rating),
    games,
    wins,
    points,
  ]);
  return h(
    'section',
    {},
    h('h2', {}, 'Four-player game'),
    h(
      'p',
      { id: 'standing', class: 'quiet' },
      `Your rating is ${Math.round(you.rating)}, with ${plural(you.wins, 'win')} in ${plural(you.games, 'game')}.`,
    ),
    h(
      'div',
      { class: 'row' },
      form('create', create, createButton, level),
      form('join', () => sit(code.value), code, h('button', {}, 'Join')),
      link('/table', 'Play alone'),
    ),
    ladder.length > 0 && table(['Name', 'Rating', 'Games', 'Wins', 'Points'], standings),
  );
}

async function draw() {
  /** @type {[Lobby, { games: Entry[], cleared: number[] }]} */
  const [lobby, { games, cleared }] = await Promise.all([call('GET', 'lobby'), call('POST', 'games', {})]);
  const waiting = [
    ...lobby.tables.map(({ code }) => link(`/table?code=${code}`, `Table ${code}`)),
    ...lobby.left.map(({ code }) =>
      link(`/table?code=${code}`, `Table ${code}: take your seat back from the computer`),
    ),
    ...games.map((entry) => link(`/play?game=${entry.serial}`, `${entry.name}, ${aboutKept(entry)}`)),
  ];
  fill(
    $('nav'),
    lobby.designer && link('/results', 'Results'),
    button(lobby.you.name, () => rename(lobby.you.name)),
  );
  fill(
    $('main'),
    waiting.length > 0 && h('section', {}, h('h2', {}, 'Go on with'), h('div', { class: 'row' }, ...waiting)),
    fourPlayer(lobby),
    solitaire(lobby, cleared),
  );
}

addEventListener('pageshow', (event) => event.persisted && attempt(draw));
attempt(() =>
  draw().catch((error) => (error instanceof Refusal && error.status === 401 ? welcome() : Promise.reject(error))),
);
