// What the example game's screens share: the page, its settings, its pictures and the player's progress.

/**
 * What `mahsmith game` writes to game.json. Paths count from the page.
 * @typedef {{ title: string, daily?: string, campaign?: string, tiles?: string, names: Names }} Settings
 * @typedef {Record<string, string>} Names
 * @typedef {{ x: number, y: number }} Pair
 * @typedef {{ x: number, y: number, w: number, h: number }} Box
 * @typedef {{ frame: Box, tile: { half: Pair, layer: Pair }, image: string, sheet: { w: number, h: number } }} Sprite
 */

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} url */
async function read(url) {
  const response = await fetch(url, { cache: 'no-cache' });
  if (!response.ok) throw new Error(`${url} is missing.`);
  return response.json();
}

/**
 * Without the file, the game has daily/ beside it, and tiles/ with an SVG of each face.
 * @type {Settings}
 */
export const settings = await read('game.json').catch(() => ({ title: 'Daily Mahjong', daily: 'daily', names: {} }));

/**
 * Reads an atlas, and those of any further sheets.
 * @param {string} url
 * @returns {Promise<Map<string, Sprite>>}
 */
export async function loadSprites(url) {
  const { frames, meta } = await read(url);
  const beside = (/** @type {string} */ name) => new URL(name, new URL(url, location.href)).href;
  const picture = { image: beside(meta.image), sheet: meta.size };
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

/** Two games on one site keep their progress apart. */
const prefix = `mahsmith ${new URL('.', location.href).pathname} `;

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
