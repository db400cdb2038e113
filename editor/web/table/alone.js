// A game as East against the computer. The address names its wall, and so its game.

import { call } from '../shared/api.js';
import { $, ask, button, choice, field, fill, h, isOn, set } from '../shared/dom.js';
import { queryOf } from '../shared/place.js';
import { Screen } from './screen.js';
/** @import { Sitting, View } from './draw.js' */

/** @type {Sitting} */
let sitting = { seed: '', seats: 4, level: 'medium', winnable: false, fan: 0 };

const screen = new Screen(
  (action, view) => send({ ...view.sitting, action, turn: view.played, seen: view.deeds }),
  () => button('New game', another, { class: 'primary' }),
);

/** @param {Record<string, unknown>} request */
async function send(request) {
  /** @type {View} */
  const view = await call('POST', 'table', request);
  sitting = view.sitting ?? sitting;
  const { seed, seats, level, winnable, fan } = sitting;
  const wall = { seed, seats, level, winnable: winnable ? 'true' : undefined, fan: fan || undefined };
  history.replaceState(null, '', `/table${queryOf({}, wall)}`);
  fill($('#about'), `Seed ${seed} · ${level}`);
  screen.show(view);
}

export async function another() {
  const seats = choice(['2', '3', '4']);
  const level = choice(['easy', 'medium', 'hard']);
  const wall = choice(['Plain', 'Winnable for East']);
  const seed = h('input', { placeholder: 'Any' });
  seats.value = String(sitting.seats);
  level.value = sitting.level;
  wall.selectedIndex = Number(sitting.winnable);
  const fields = [field('Seats', seats), field('Computer', level), field('Wall', wall), field('Seed', seed)];
  const comfort = sitting.seed !== '' && h('p', { class: 'quiet' }, 'The browser’s Back returns to this game.');
  if (!(await ask('New game', [...fields, comfort], ['Deal']))) return;
  history.pushState(null, '', location.href);
  await send({
    fresh: true,
    seats: Number(seats.value),
    level: level.value,
    winnable: wall.selectedIndex === 1,
    seed: seed.value.trim() || null,
  });
}

export function playAlone() {
  const query = new URLSearchParams(location.search);
  set($('#new'), { onclick: another });
  addEventListener('popstate', () => location.reload());
  for (const name of ['seats', 'fan']) {
    if (!/^\d{0,9}$/.test(query.get(name) ?? ''))
      throw new Error(`${name} is a whole number, not “${query.get(name)}”`);
  }
  return send({
    seed: query.get('seed') || null,
    seats: Number(query.get('seats')),
    level: query.get('level')?.toLowerCase() ?? '',
    winnable: isOn(query, 'winnable'),
    fan: Number(query.get('fan')),
  });
}
