// The example game. Its address says what to show: ?level=N, ?today, ?date= with ?track=, or else the menu.

import { loadDay, loadLevel, loadPack, today } from './mahsmith.js';
import { backgroundOf, element, keyOf, loadSprites, recall, settings } from './page.js';
import { play } from './play.js';
/** @import { Day } from './mahsmith.js' */
/** @import { Sprite } from './page.js' */

const query = new URLSearchParams(location.search);

async function loadDaily() {
  const folder = settings.daily ?? 'daily';
  const track = query.get('track') ?? undefined;
  const date = query.get('date');
  if (date !== null) return loadDay(folder, { date, track });
  // A calendar may begin on a day that has not yet come for this player.
  const tomorrow = today(new Date(Date.now() + 24 * 60 * 60 * 1000));
  return loadDay(folder, { track }).catch((error) =>
    loadDay(folder, { date: tomorrow, track }).catch(() => Promise.reject(error)),
  );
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
  link.href = `?level=${day.deal.level}`;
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
  const day = await loadDaily();
  element('about-daily').textContent = `${day.board.name}, ${day.deal.date}${isWon(day) ? ' · cleared ✓' : ''}`;
  element('daily').hidden = false;
}

/** @param {string} campaign */
async function showMenu(campaign) {
  element('name').textContent = settings.title;
  const daily = settings.daily && showToday().catch(() => {}); // the levels can be played without it
  const hasLevels = await showLevels(campaign).then(
    () => true,
    () => false,
  );
  await daily; // or it would push the levels down under a finger
  if (hasLevels) element('menu').hidden = false;
  else await showDeal(); // there may be a calendar alone
}

async function showDeal() {
  const level = Number(query.get('level'));
  if (!Number.isInteger(level)) throw new Error(`There is no level ${query.get('level')}.`);
  const campaign = settings.campaign ?? 'campaign';
  const day = query.has('level') ? await loadLevel(campaign, level) : await loadDaily();
  const hasNext = query.has('level') && level < (await loadPack(`${campaign}/campaign.json`)).length;
  const sprites = settings.tiles ? await loadSprites(settings.tiles) : undefined;
  const date = Object.assign(document.createElement('time'), { textContent: day.deal.date });
  element('title').replaceChildren(...(day.deal.date ? [`${day.board.name}, `, date] : [`Level ${level}`]));
  element('next').textContent = hasNext ? 'Next level' : 'Menu';
  element('next').setAttribute('href', hasNext ? `?level=${level + 1}` : '?');
  element('next').hidden = !settings.campaign;
  element('play').hidden = false;
  play(day, sprites);
}

document.title = settings.title;
element('back').hidden = !settings.campaign;
addEventListener('pageshow', (event) => event.persisted && location.reload()); // progress may have moved on
try {
  const namesADeal = ['level', 'today', 'date', 'track'].some((key) => query.has(key));
  await (settings.campaign && !namesADeal ? showMenu(settings.campaign) : showDeal());
} catch (error) {
  for (const id of ['restart', 'undo', 'hint', 'shuffle']) element(id).hidden = true;
  element('play').hidden = false;
  element('table').replaceChildren(element('news'));
  element('news').textContent = error instanceof Error ? error.message : String(error);
}
