import { plural } from './dom.js';

/** @typedef {{ serial: number, name: string, mode: string, seed: string, left: number, played?: string }} Entry */

/**
 * Tells a game in progress from others on the same board.
 * @param {Entry} entry
 */
export function aboutKept({ mode, seed, left, played }) {
  const when = played && new Date(played).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  return [mode, `seed ${seed}`, `${plural(left, 'tile')} left`, when].filter(Boolean).join(', ');
}
