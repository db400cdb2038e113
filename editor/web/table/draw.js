// Draws one moment of a game from the player's own seat, with the others round the table.

import { art } from '../shared/art.js';
import { $, fill, h, set, svg } from '../shared/dom.js';

/**
 * @typedef {{ do: string, tile: string }} Action
 * @typedef {{ items: { name: string, fan: number }[], fan: number, points: number }} Score
 * @typedef {{ wash: boolean, winner: number, from: number, tile: string, held: string[], score: Score }} Outcome
 * @typedef {{ seed: string, seats: number, level: string, winnable: boolean, fan: number }} Sitting
 * @typedef {{ code: string, started: boolean, names: string[], away: boolean[], left: boolean[], thrown: string,
 *   seconds: number }} Shared
 */

/**
 * @typedef {object} Frame
 * @property {number} seat
 * @property {string[]} held
 * @property {string | null} drawn
 * @property {string | null} offered
 * @property {number} turn
 * @property {number} live
 * @property {Action[]} legal
 * @property {Outcome | null} outcome
 * @property {{ held: number, hidden_kongs: number, discards: string[] }[]} seats
 * @property {string[][][]} laid
 * @property {{ seat: number, do: string, tile: string | null } | null} last
 */

/**
 * @typedef {Frame & { before: Frame[], deeds: number, played: number, spoken: Record<string, string>,
 *   sitting: Sitting | null, shared: Shared | null }} View
 */

export const WINDS = ['East', 'South', 'West', 'North'];

/** Where each seat is, counted on from the player's, by the number of seats. Play goes to the right. */
const SIDES = [[], [], ['near', 'far'], ['near', 'right', 'left'], ['near', 'right', 'far', 'left']];

/**
 * An empty face is a tile's back.
 * @param {View} view
 * @param {string} face
 */
export function tile(view, face, isLit = false) {
  const body = (isLit && 'tile-chosen') || (face ? 'tile-0' : 'tile-back');
  return svg(
    'svg',
    {
      viewBox: `0 0 ${2 * art.halfWidth} ${2 * art.halfHeight}`,
      role: 'img',
      class: isLit && 'last',
      'aria-label': view.spoken[face] ?? (face || 'hidden tile'),
    },
    svg('use', { href: `#${body}` }),
    face !== '' && svg('use', { href: `#face-${face}` }),
  );
}

/**
 * @param {View} view
 * @param {string[]} faces
 */
export const tiles = (view, faces, lit = -1) =>
  h('div', { class: 'tiles' }, ...faces.map((face, i) => tile(view, face, i === lit)));

/**
 * @param {View} view
 * @param {number} seat
 */
export function nameOf(view, seat) {
  if (seat === view.seat) return 'You';
  return view.shared?.names[seat] ?? WINDS[seat];
}

/**
 * @param {View} view
 * @param {Frame} frame
 * @param {number} seat
 * @param {string} side
 */
function place(view, frame, seat, side) {
  const { held, hidden_kongs: kongs } = frame.seats[seat];
  const sets = [...frame.laid[seat], ...Array(kongs).fill(['', '', '', ''])];
  const isComputer = seat !== view.seat && !view.shared?.names[seat];
  const absence = (view.shared?.left[seat] && 'left; computer plays') || (view.shared?.away[seat] && 'away');
  const note = isComputer ? 'computer' : [WINDS[seat], absence].filter(Boolean).join(', ');
  const actor = frame === view ? frame.turn : frame.last?.seat;
  return h(
    'section',
    { class: `seat ${side}`, 'aria-label': WINDS[seat], 'aria-current': !frame.outcome && actor === seat && 'true' },
    h(
      'h2',
      {},
      h('bdi', {}, nameOf(view, seat)),
      h('small', { class: Boolean(isComputer || absence) && 'absent' }, note),
    ),
    side !== 'near' &&
      h(
        'div',
        { class: 'backs', role: 'img', 'aria-label': `${held} tiles` },
        ...Array.from(Array(held), () => h('i')),
      ),
    h('div', { class: 'sets' }, ...sets.map((faces) => tiles(view, faces))),
  );
}

/**
 * @param {View} view
 * @param {Frame} frame
 * @param {number} seat
 * @param {string} side
 */
function pond(view, frame, seat, side) {
  const { discards } = frame.seats[seat];
  const isLast = frame.last?.do === 'discard' && frame.last.seat === seat;
  return set(tiles(view, discards, isLast ? discards.length - 1 : -1), {
    class: `tiles pond ${side}`,
    role: 'group',
    'aria-label': `${WINDS[seat]}’s discards`,
  });
}

/**
 * @param {View} view
 * @param {Frame} frame
 */
export function drawTable(view, frame) {
  const count = frame.seats.length;
  const seats = SIDES[count].map((side, i) => ({ side, seat: (view.seat + i) % count }));
  const wall = h('div', { id: 'wall' }, h('b', {}, String(frame.live)), h('small', {}, 'in the wall'));
  const middle = h('div', { id: 'ponds' }, wall, ...seats.map(({ seat, side }) => pond(view, frame, seat, side)));
  fill(
    set($('#table'), { 'data-seats': count }),
    ...seats.map(({ seat, side }) => place(view, frame, seat, side)),
    h('div', { id: 'middle' }, middle),
  );
}

/**
 * @param {View} view
 * @param {Frame} frame
 */
export function tell(view, { last }) {
  if (!last || last.seat === view.seat) return '';
  const who = nameOf(view, last.seat);
  return last.tile ? `${who} discards the ${view.spoken[last.tile] ?? last.tile}.` : `${who} calls ${last.do}.`;
}

/**
 * @param {View} view
 * @param {Outcome} outcome
 */
export function ending(view, { wash, winner, from, tile: last, held, score }) {
  if (wash) return [h('h2', {}, 'A wash'), h('p', {}, 'The wall ran out.')];
  const who = winner === view.seat ? 'You win' : `${nameOf(view, winner)} wins`;
  const whose = from === view.seat ? 'your' : `${nameOf(view, from)}’s`;
  const sets = view.laid[winner].map((faces) => tiles(view, faces));
  return [
    h('h2', {}, `${who} on ${winner === from ? 'a draw' : `${whose} discard`}`),
    h('b', { id: 'total' }, `Total: ${score.fan} fan, for ${score.points} points`),
    h('div', { class: 'sets' }, tiles(view, held, held.indexOf(last)), ...sets),
    h('table', {}, ...score.items.map(({ name, fan }) => h('tr', {}, h('td', {}, name), h('td', {}, `${fan} fan`)))),
  ];
}
