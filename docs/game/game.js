// The example game. Its address says what to show: ?level=N, ?today, ?date= with ?track=, or else the menu.
// ?event=NAME takes the menu and the levels from another campaign.

import { addressOfDay, LAST_PLAYED, loadAskedDay, loadToday, loadUnfinished } from './days.js';
import { loadLevel, loadPack, today } from './mahsmith.js';
import { backgroundOf, element, keyOf, loadSprites, nameOf, recall, remember, settings } from './page.js';
import { play } from './play.js';
/** @import { Day } from './mahsmith.js' */
/** @import { Sprite } from './page.js' */

const query = new URLSearchParams(location.search);

const listed = settings.campaigns ?? (settings.campaign ? [{ name: '', path: settings.campaign }] : []);
const main = listed.find(({ path }) => path === settings.campaign);
/** The other campaigns that are on today, by the player's own calendar. */
const events = listed.filter((one) => one !== main && (one.from ?? '') <= today() && today() <= (one.until ?? '9999'));
const campaign = query.has('event') ? events.find(({ name }) => name === query.get('event')) : main;

/**
 * An address within the campaign that is shown.
 * @param {Record<string, string>} more
 */
function addressOf(more = {}) {
  return `?${new URLSearchParams(campaign && campaign !== main ? { event: campaign.name, ...more } : more)}`;
}

/** @param {Day} day */
const isWon = (day) => recall(`won ${keyOf(day)}`) !== null;

/**
 * @param {Day} day
 * @param {Sprite | undefined} sprite
 */
function levelLink(day, sprite) {
  const link = document.createElement('a');
  const holder = link.appendChild(document.createElement('span'));
  link.href = addressOf({ level: String(day.deal.level) });
  link.title = nameOf(day.board);
  link.className = isWon(day) ? 'won' : '';
  link.ariaLabel = `Level ${day.deal.level}${isWon(day) ? ', cleared' : ''}`;
  link.append(`${day.deal.level}${isWon(day) ? ' ✓' : ''}`);
  if (!sprite) return link;
  const scale = 84 / Math.max(sprite.frame.w, sprite.frame.h);
  Object.assign(holder.appendChild(document.createElement('div')).style, {
    width: `${scale * sprite.frame.w}px`,
    height: `${scale * sprite.frame.h}px`,
    background: backgroundOf(sprite),
  });
  return link;
}

/** @param {string} folder */
async function showLevels(folder) {
  const [levels, sprites] = await Promise.all([
    loadPack(`${folder}/campaign.json`),
    loadSprites(`${folder}/grid.json`),
  ]);
  const links = levels.map((day) => levelLink(day, sprites.get(day.deal.board ?? '')));
  links[levels.findIndex((day) => !isWon(day))]?.setAttribute('aria-current', 'step');
  element('levels').replaceChildren(...links);
}

async function showToday() {
  const [day, unfinished] = await Promise.all([loadToday().catch(() => undefined), loadUnfinished()]);
  if (unfinished) {
    const about = `${nameOf(unfinished.board)}, ${unfinished.deal.date}`;
    element('events').prepend(cardOf('Finish your last deal', about, addressOfDay(unfinished.deal.date)));
  }
  element('daily').hidden = false;
  if (day) {
    element('about-daily').textContent = `${nameOf(day.board)}, ${day.deal.date}${isWon(day) ? ' · cleared ✓' : ''}`;
    return;
  }
  element('about-daily').textContent = 'There is no deal for today. Please come back later.';
  element('daily').removeAttribute('href');
  element('daily').querySelector('.button')?.remove();
}

/**
 * @param {string} title
 * @param {string} about
 * @param {string} href
 */
function cardOf(title, about, href) {
  const card = /** @type {HTMLAnchorElement} */ (element('daily').cloneNode(true));
  const [heading, small] = card.querySelectorAll('h2, small');
  heading.textContent = title;
  small.textContent = about;
  small.removeAttribute('id');
  card.removeAttribute('id');
  return Object.assign(card, { href, hidden: false });
}

/** @param {import('./page.js').Campaign} event */
const eventCard = ({ name, title, until }) =>
  cardOf(title ?? name, until ? `Until ${until}` : '', `?${new URLSearchParams({ event: name })}`);

/**
 * Points from an earlier day's deal to today's, and from today's to one that was left unfinished.
 * @param {string} date
 */
async function offerOtherDay(date) {
  const isOld = date < today();
  const other = (await (isOld ? loadToday().catch(() => undefined) : loadUnfinished()))?.deal.date;
  if (!other) return;
  const textContent = isOld ? 'A new deal is out. Play it' : `Finish the deal of ${other}`;
  const href = addressOfDay(isOld ? undefined : other);
  element('title').append(Object.assign(document.createElement('a'), { id: 'other-day', textContent, href }));
}

async function showMenu() {
  const isEvent = campaign !== main;
  element('name').textContent = isEvent ? (campaign?.title ?? campaign?.name ?? '') : settings.title;
  element('home').hidden = !isEvent;
  element('events').replaceChildren(...(isEvent ? [] : events.map(eventCard)));
  const daily = settings.daily && !isEvent && showToday();
  const hasLevels = await showLevels(campaign?.path ?? 'campaign').then(
    () => true,
    () => false,
  );
  await daily; // or it would push the levels down under a finger
  if (hasLevels || events.length > 0) element('menu').hidden = false;
  else await showDeal(); // there may be a calendar alone
}

async function showDeal() {
  const level = Number(query.get('level'));
  if (!Number.isInteger(level)) throw new Error(`There is no level ${query.get('level')}.`);
  const folder = campaign?.path ?? 'campaign';
  const day = query.has('level') ? await loadLevel(folder, level) : await loadAskedDay();
  const hasNext = query.has('level') && level < (await loadPack(`${folder}/campaign.json`)).length;
  const tiles = (query.has('level') ? campaign?.tiles : settings.daily_tiles) ?? settings.tiles;
  const sprites = tiles ? await loadSprites(tiles) : undefined;
  const date = Object.assign(document.createElement('time'), { textContent: day.deal.date });
  const name = nameOf(day.board);
  element('title').replaceChildren(...(day.deal.date ? [`${name}, `, date] : [`Level ${level}: ${name}`]));
  element('next').textContent = hasNext ? 'Next level' : 'Menu';
  element('next').setAttribute('href', addressOf(hasNext ? { level: String(level + 1) } : {}));
  element('next').hidden = !hasMenu;
  if (day.deal.date) await offerOtherDay(day.deal.date);
  element('play').hidden = false;
  play(day, sprites, () => day.deal.date && remember(LAST_PLAYED, day.deal.date));
}

document.title = settings.title;
const hasMenu = Boolean(main) || events.length > 0;
element('back').hidden = !hasMenu;
element('back').setAttribute('href', addressOf());
addEventListener('pageshow', (event) => event.persisted && location.reload()); // progress may have moved on
try {
  const namesADeal = ['level', 'today', 'date', 'track'].some((key) => query.has(key));
  if (query.has('event') && !campaign) throw new Error('This event is not on today.');
  await (hasMenu && !namesADeal ? showMenu() : showDeal());
} catch (error) {
  for (const button of element('play').querySelectorAll('button')) button.hidden = true;
  element('play').hidden = false;
  element('table').replaceChildren(element('news'));
  element('news').textContent = error instanceof Error ? error.message : String(error);
}
