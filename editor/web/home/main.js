// The home page: unsaved work, the folder's boards and the built-in library.

import { call, watchFolder } from '../shared/api.js';
import { followBuild } from '../shared/build.js';
import { $, attempt, button, fill, h, isTyping, plural, set } from '../shared/dom.js';
import { drawHeader, menu } from '../shared/header.js';
import { heldWork } from '../shared/holding.js';
import { latinKey } from '../shared/keys.js';
import { cardOf, restore } from './cards.js';
import { drawFilters, isFiltered, listenToFilters, narrowed } from './filters.js';
import { acceptDrops, chooseImports } from './import.js';
import { newBoard } from './new.js';
import { drawProject } from './project.js';
import { unsavedWork } from './work.js';
/** @import { Card } from './cards.js' */
/** @import { Work } from './work.js' */

/**
 * @typedef {object} Listing
 * @property {Card[]} boards
 * @property {Card[]} library
 * @property {{ ticket: number, path: string }[]} trash
 * @property {Work[]} work
 * @property {string} art
 */

/** @type {Listing | undefined} */
let listing;

/**
 * Cards that have not changed keep their elements, and with those their pictures.
 * @type {Map<string, HTMLElement>}
 */
const elements = new Map();

/** @param {Card} card */
function elementOf(card) {
  const key = JSON.stringify(card);
  const element = elements.get(key) ?? cardOf(card, listing?.art);
  elements.set(key, element);
  return element;
}

/**
 * The first cards come at once, and the rest a few at a time, so that a large folder can be used meanwhile.
 * @param {string} title
 * @param {Card[]} cards
 * @returns {HTMLElement[]}
 */
function section(title, cards) {
  const atOnce = 60;
  const grid = h('div', { class: 'cards' });
  const addMore = () => {
    do {
      grid.append(...cards.slice(grid.childElementCount, grid.childElementCount + atOnce).map(elementOf));
    } while (grid.childElementCount < cards.length && elements.has(JSON.stringify(cards[grid.childElementCount])));
    if (grid.childElementCount < cards.length) setTimeout(() => grid.isConnected && addMore(), 20);
  };
  addMore();
  return cards.length ? [h('h2', {}, title, h('span', { class: 'quiet' }, ` (${cards.length})`)), grid] : [];
}

function invitation() {
  return h(
    'div',
    { class: 'invitation' },
    h('h2', {}, 'This folder has no boards yet'),
    h('p', { class: 'quiet' }, 'Draw one, open a built-in board to change it, or drop another game’s layouts here.'),
    button('Draw your first board', newBoard, { class: 'primary' }),
  );
}

/** @param {Listing['trash']} deleted */
function trash(deleted) {
  const buttons = deleted.map(({ ticket, path }) => button(`Restore ${path}`, () => restore(ticket)));
  const open = $('main').querySelector('details')?.open;
  const summary = h('summary', { class: 'quiet' }, `Deleted boards and rejected versions (${deleted.length})`);
  return deleted.length > 0 && h('details', { open }, summary, h('div', { class: 'row' }, ...buttons));
}

function draw() {
  if (!listing) return;
  const copied = new Set(listing.boards.map(({ id, shape }) => id + shape));
  const all = [...listing.boards, ...listing.library.filter(({ id, shape }) => !copied.has(id + shape))];
  const shown = narrowed(all);
  const builtIn = shown.filter(({ path }) => !path);
  const categories = [...new Set(builtIn.map(({ category }) => category))];
  drawFilters(all);
  fill($('#shown'), `${isFiltered() ? `${shown.length} of ` : ''}${plural(all.length, 'board')}`);
  fill(
    $('main'),
    unsavedWork(listing.work),
    listing.boards.length === 0 && !isFiltered() && invitation(),
    ...section(
      'Your boards',
      shown.filter(({ path }) => path),
    ),
    trash(listing.trash),
    ...categories.flatMap((name) =>
      section(
        `Built in: ${name}`,
        builtIn.filter(({ category }) => category === name),
      ),
    ),
    shown.length === 0 && h('p', { class: 'quiet' }, 'No board matches.'),
  );
}

async function refresh() {
  /** @type {Listing} */
  const latest = await call('GET', 'boards');
  const held = await heldWork();
  for (const work of latest.work) work.held = held.has(work.id);
  if (JSON.stringify(latest) === JSON.stringify(listing)) return;
  if (latest.art !== listing?.art) elements.clear();
  listing = latest;
  draw();
}

/** However many changes come while the list is being fetched, it is fetched once more. */
function keepFresh() {
  let turn = Promise.resolve();
  let waiting = false;
  const refreshSoon = () => {
    if (waiting) return;
    waiting = true;
    turn = turn.then(() => {
      waiting = false;
      return attempt(refresh);
    });
  };
  watchFolder(refreshSoon);
  // Nothing announces that another tab has closed and left its work.
  setInterval(() => listing?.work.some(({ held }) => held) && !document.hidden && noticeClosedTabs(), 1000);
  const noticeClosedTabs = async () => {
    const held = await heldWork();
    if (listing?.work.some((work) => work.held && !held.has(work.id))) refreshSoon();
  };
}

drawHeader();
followBuild(drawProject);
listenToFilters(draw);
set($('#new'), { onclick: newBoard, disabled: false });
$('#filters').append(
  menu('Import', [
    button('Files…', () => chooseImports(false), { id: 'import' }),
    button('A folder…', () => chooseImports(true), { id: 'import-folder' }),
  ]),
);
addEventListener('keydown', (event) => {
  const key = latinKey(event);
  if (isTyping(event) || event.ctrlKey || event.metaKey || !['/', 'n'].includes(key)) return;
  event.preventDefault();
  if (key === '/') $('#search').focus();
  else attempt(newBoard);
});
acceptDrops();
keepFresh();
