// Chooses the day of the calendar to play.

import { loadDay, today } from './mahsmith.js';
import { keyOf, recall, settings } from './page.js';

const folder = settings.daily ?? 'daily';
const query = new URLSearchParams(location.search);
const track = query.get('track') ?? undefined;

/** The key under which the date of the last daily played is kept. */
export const LAST_PLAYED = `last daily ${track ?? ''}`;

/** A calendar may begin on a day that has not yet come in this player's time zone. */
export async function loadToday() {
  const tomorrow = today(new Date(Date.now() + 24 * 60 * 60 * 1000));
  return loadDay(folder, { track }).catch((error) =>
    loadDay(folder, { date: tomorrow, track }).catch(() => Promise.reject(error)),
  );
}

/** An earlier day's deal that the player left in the middle. */
export async function loadUnfinished() {
  const date = recall(LAST_PLAYED);
  if (date === null || date >= today()) return undefined;
  const day = await loadDay(folder, { date, track }).catch(() => undefined);
  return day && recall(`game ${keyOf(day)}`) !== null ? day : undefined;
}

/** @param {string} [date] today if it is left out */
export const addressOfDay = (date) =>
  `?${new URLSearchParams({ ...(date ? { date } : { today: '' }), ...(track && { track }) })}`;

/** The day that the address asks for. A reload after midnight keeps the deal that is in play. */
export async function loadAskedDay() {
  const date = query.get('date');
  if (date === null) {
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
    return (navigation?.type === 'reload' && (await loadUnfinished())) || loadToday();
  }
  if (date <= today()) return loadDay(folder, { date, track });
  const first = await loadToday().catch(() => undefined);
  if (first?.deal.date === date) return first;
  throw new Error(/^\d{4}-\d\d-\d\d$/.test(date) ? `The deal for ${date} is not out yet.` : `${date} is not a date.`);
}
