// Loads packs, days and levels.

/** @import { Day, Read } from '../mahsmith.js' */

/** The date on the player's own calendar, as YYYY-MM-DD. */
export const today = (now = new Date()) =>
  [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, '0')).join('-');

/** @type {Read} */
async function fetchJSON(url) {
  const response = await fetch(url, { cache: 'no-cache' });
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  if (!url.endsWith('.jsonl')) return response.json();
  const lines = (await response.text()).trim().split('\n');
  const [header, ...deals] = lines.map((line) => JSON.parse(line));
  return { ...header, deals };
}

/**
 * Loads every deal of a pack, flat or not.
 * @param {string} url
 * @param {{ read?: Read }} options
 * @returns {Promise<Day[]>}
 */
export async function loadPack(url, { read = fetchJSON } = {}) {
  const pack = await read(url);
  if (pack.version > 2 && /^mahsmith-/.test(pack.format)) throw new Error(`${url} needs a newer mahsmith.js.`);
  /** @param {any[]} [list] */
  const nested = (list) => list?.map((item) => item.faces ?? (Array.isArray(item) ? item : Object.values(item)));
  /** @type {Record<string, any[]>} */
  const { boards, deals, decks = [], match } = pack;
  const byID = new Map(boards.map((board) => [board.id, { ...board, tiles: nested(board.tiles) }]));
  for (const board of byID.values()) {
    if (Array.isArray(board.names)) board.names = Object.fromEntries(nested(board.names) ?? []);
  }
  return deals.map((deal) => {
    const board = byID.get(deal.board);
    const own = decks.find(({ name }) => name === board.deck);
    const deck = own ? { ...own, match: nested(own.match) } : board.deck;
    const day = { board, deal: { ...deal, solution: nested(deal.solution) }, match: nested(match), deck };
    const rules = deal.rules ?? pack.rules;
    return rules?.slots ? { ...day, rules } : day;
  });
}

/**
 * Loads one day of a calendar. Without a track, it takes the first.
 * @param {string} folder
 * @param {{ date?: string, track?: string, read?: Read }} options
 * @returns {Promise<Day>}
 */
export async function loadDay(folder, { date = today(), track, read = fetchJSON } = {}) {
  const index = await read(`${folder}/index.json`);
  /** @type {Record<string, any[]>} */
  const { tracks, files } = index;
  const names = tracks.map(({ name }) => name);
  const span = tracks[names.indexOf(track ?? names[0])];
  if (!span) throw new Error(`There is no track "${track}"; the calendar has ${names.join(', ') || 'no named one'}.`);
  const file = files.find(({ kind, first, last }) => kind === 'pack' && first <= date && date <= last);
  const days = file ? await loadPack(`${folder}/${file.path}`, { read }) : [];
  const day = days.find(({ deal }) => deal.date === date && (deal.track ?? '') === span.name);
  if (!day) throw new Error(`There is no deal for ${date}; the calendar runs from ${span.first} to ${span.last}.`);
  return day;
}

/**
 * Loads one level of a campaign, from 1.
 * @param {string} folder
 * @param {number} level
 * @param {{ read?: Read }} [options]
 * @returns {Promise<Day>}
 */
export async function loadLevel(folder, level, options) {
  const levels = await loadPack(`${folder}/campaign.json`, options);
  if (!levels[level - 1]) throw new Error(`There is no level ${level}; the campaign has ${levels.length}.`);
  return levels[level - 1];
}
