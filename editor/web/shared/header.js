// The header of the project's pages: the four places to go, and the build.

import { buildButton, followBuild } from './build.js';
import { $, h } from './dom.js';

const MODES = [
  ['/play', 'Solitaire'],
  ['/play?timed', 'Timed'],
  ['/play?blitz', 'Blitz'],
  ['/play?memory', 'Memory'],
  ['/table', 'Four-player game'],
];

/**
 * A button that opens a short list of links or buttons.
 * @param {string} label
 * @param {HTMLElement[]} items
 */
export function menu(label, items) {
  const made = h('details', { class: 'menu' }, h('summary', { class: 'button' }, label), h('div', {}, ...items));
  addEventListener('click', ({ target }) => (made.open &&= target === made.firstChild));
  addEventListener('keydown', ({ key }) => (made.open &&= key !== 'Escape'));
  return made;
}

export function drawHeader() {
  /** @param {string} id @param {string} href @param {string} label */
  const tab = (id, href, label) =>
    h('a', { id, href, class: 'button', 'aria-current': location.pathname === href && 'page' }, label);
  const campaign = tab('campaign', '/campaign', 'Campaign');
  const calendar = tab('calendar', '/calendar', 'Calendar');
  const game = h('a', { target: 'game', hidden: true }, 'Your built game');
  const play = menu('Play', [game, ...MODES.map(([href, label]) => h('a', { href }, label))]);
  campaign.hidden = calendar.hidden = true;
  $('header').prepend(
    h('img', { src: '/web/shared/icon.svg', alt: 'Mahsmith', width: 28, height: 28 }),
    h('div', { class: 'tabs grow' }, tab('boards', '/', 'Boards'), campaign, calendar, play),
    buildButton(),
  );
  followBuild((view) => {
    campaign.hidden = !view.campaign;
    calendar.hidden = !view.calendar;
    Object.assign(game, { href: view.game, hidden: view.game === '' });
  });
}
