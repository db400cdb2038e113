// The tray: tiles fly to it from the board, and matches leave it.

import { tilePicture } from '../shared/art.js';
import { $, fill, h, prefersStill, set } from '../shared/dom.js';
import { nameOfFace, spriteOf } from '../shared/marks.js';

/** @typedef {{ tile: number, face: string }} Held */

const tray = $('#tray');
const FLIGHT_MILLISECONDS = 220;

/** @type {Map<number, Element>} */
let elements = new Map();

/** @param {Held} held */
const pictureOf = ({ tile, face }) => set(tilePicture([spriteOf(face)], nameOfFace(face)), { 'data-held': tile });

/**
 * The transform that moves an element from the rectangle `place` onto `other`.
 * @param {DOMRect} place
 * @param {DOMRect} other
 */
const onto = (place, other) =>
  `translate(${other.x - place.x}px, ${other.y - place.y}px) scale(${other.width / place.width})`;

/**
 * @param {number} slots
 * @param {Held[]} held
 * @param {Map<number, DOMRect>} [origins] where tiles lay that have just left the board
 */
export function drawTray(slots, held, origins = new Map()) {
  const before = new Map([...elements].map(([tile, element]) => [tile, element.getBoundingClientRect()]));
  const pictures = held.map((each) => elements.get(each.tile) ?? pictureOf(each));
  const room = slots - held.length;
  elements = new Map(held.map(({ tile }, i) => [tile, pictures[i]]));
  tray.style.setProperty('--slots', String(Math.min(slots, 10)));
  set(tray, { hidden: slots === 0, 'data-room': room, 'aria-label': `Tray: ${room} of ${slots} slots are empty` });
  fill(tray, ...Array.from({ length: slots }, (_, i) => h('div', {}, pictures[i])));
  if (prefersStill()) return;
  for (const [tile, element] of elements) {
    const from = origins.get(tile) ?? before.get(tile);
    const frames = from && { transform: [onto(element.getBoundingClientRect(), from), 'none'] };
    if (frames) element.animate(frames, { duration: FLIGHT_MILLISECONDS, easing: 'ease-out' });
  }
}

/** Forgets the pictures, since another game has other faces on the same tiles. */
export function clearTray() {
  elements = new Map();
}

/**
 * Shows a match's last tile join the others, and all of them leave. Call it before the tray is drawn without them.
 * @param {Held[]} matched
 * @param {DOMRect} origin of the last
 */
export function flyMatch(matched, origin) {
  const slots = [...tray.children];
  const first = slots.findIndex((slot) => slot.contains(elements.get(matched[0].tile) ?? null));
  if (prefersStill() || first < 0) return;
  matched.forEach((held, i) => {
    const place = slots[Math.min(first + i, slots.length - 1)].getBoundingClientRect();
    const picture = set(pictureOf(held), { class: 'leaving', 'data-held': false, 'aria-hidden': 'true' });
    Object.assign(picture.style, { left: `${place.x}px`, top: `${place.y}px`, width: `${place.width}px` });
    document.body.append(picture);
    const frames = [
      { transform: i === matched.length - 1 ? onto(place, origin) : 'none', easing: 'ease-out' },
      { transform: 'none', opacity: 1, offset: 0.5 },
      { transform: 'translateY(-30px)', opacity: 0 },
    ];
    picture.animate(frames, 2 * FLIGHT_MILLISECONDS).onfinish = () => picture.remove();
  });
}
