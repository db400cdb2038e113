// What the example game's screens share: the page, its settings, its pictures and the player's progress.

/**
 * What `mahsmith game` writes to game.json. Paths count from the page.
 * @typedef {object} Settings
 * @property {string} title
 * @property {string} [id] under which progress is kept; the title if there is none
 * @property {Names} names of the faces
 * @property {string} [tiles]
 * @property {string} [daily]
 * @property {string} [daily_tiles]
 * @property {string} [campaign]
 * @property {Campaign[]} [campaigns]
 */

/**
 * @typedef {{ name: string, path: string, title?: string, from?: string, until?: string, tiles?: string }} Campaign
 * @typedef {Record<string, string>} Names
 * @typedef {{ x: number, y: number }} Pair
 * @typedef {{ x: number, y: number, w: number, h: number }} Box
 * @typedef {{ frame: Box, tile: { half: Pair, layer: Pair }, image: string, sheet: { w: number, h: number } }} Sprite
 */

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} url */
async function read(url) {
  const response = await fetch(url, { cache: 'no-store' });
  if (!response.ok) throw new Error(`${url} is missing.`);
  return response.json();
}

/**
 * Without the file, the game has daily/ beside it, and tiles/ with an SVG of each face.
 * @type {Settings}
 */
export const settings = await read('game.json').catch(() => ({ title: 'Daily Mahjong', daily: 'daily', names: {} }));

/**
 * An address that changes whenever a picture does, so that the browser's cache never pairs it with another's atlas.
 * @param {string} url
 */
async function newestOf(url) {
  const { headers } = await fetch(url, { method: 'HEAD', cache: 'no-store' });
  const version = ['etag', 'last-modified', 'content-length'].map((header) => headers.get(header));
  return `${url}?${new URLSearchParams({ v: version.join('') })}`;
}

/**
 * Reads an atlas, and those of any further sheets.
 * @param {string} url
 * @returns {Promise<Map<string, Sprite>>}
 */
export async function loadSprites(url) {
  const { frames, meta } = await read(url);
  const beside = (/** @type {string} */ name) => new URL(name, new URL(url, location.href)).href;
  const picture = { image: await newestOf(beside(meta.image)), sheet: meta.size };
  const own = Object.entries(frames).map(([name, frame]) => [name, { ...frame, ...picture }]);
  const others = await Promise.all((meta.related_multi_packs ?? []).map(beside).map(loadSprites));
  return new Map([...own, ...others.flatMap((sprites) => [...sprites])]);
}

/**
 * The CSS background that fills a box of any size with a sprite.
 * @param {Sprite} sprite
 */
export function backgroundOf({ frame, image, sheet }) {
  const place = `${(100 * frame.x) / (sheet.w - frame.w)}% ${(100 * frame.y) / (sheet.h - frame.h)}%`;
  return `url("${image}") ${place} / ${(100 * sheet.w) / frame.w}% ${(100 * sheet.h) / frame.h}%`;
}

/**
 * A board's name in the first of the player's languages that has one. "pt-BR" falls back to "pt", and then to any
 * other Portuguese. A board's own name counts as being in the page's language.
 * @param {{ name?: string, names?: Names }} board
 */
export function nameOf({ name = '', names = {} }) {
  const baseOf = (/** @type {string} */ tag) => tag.split('-')[0].toLowerCase();
  const all = Object.entries({ [document.documentElement.lang]: name, ...names });
  for (const wanted of navigator.languages) {
    const found =
      all.find(([tag]) => tag.toLowerCase() === wanted.toLowerCase()) ??
      all.find(([tag]) => tag === baseOf(wanted)) ??
      all.find(([tag]) => baseOf(tag) === baseOf(wanted));
    if (found) return found[1];
  }
  return name;
}

/** Two games on one site keep their progress apart, and a game keeps its own when it moves to another path. */
const prefix = `mahsmith ${JSON.stringify(settings.id ?? settings.title)} `;

/** Earlier versions of the game kept progress under the page's path. The present path's counts for most. */
function carryOver() {
  const own = `mahsmith ${new URL('.', location.href).pathname} `;
  const keys = Object.keys(localStorage).filter((key) => key.startsWith('mahsmith /'));
  for (const key of [...keys, ...keys.filter((each) => each.startsWith(own))]) {
    remember(key.replace(/^mahsmith \S+ /, ''), localStorage.getItem(key));
  }
}

remember('storage works', 'yes');
if (recall('storage works') && !recall('carried over')) {
  carryOver();
  remember('carried over', 'yes');
}

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(prefix + key);
  } catch {
    return null; // the browser forbids storage
  }
}

/**
 * @param {string} key
 * @param {string | null} text null forgets it
 */
export function remember(key, text) {
  try {
    if (text === null) localStorage.removeItem(prefix + key);
    else localStorage.setItem(prefix + key, text);
  } catch {
    // With storage forbidden or full, the game lasts as long as the page.
  }
}

/**
 * What a deal's progress is kept under. It stays the same if levels change places.
 * @param {import('./mahsmith.js').Day} day
 */
export const keyOf = ({ deal }) => [deal.board, deal.date, deal.track, deal.seed].join(' ');
