// A frame to keep within and a picture to trace. They belong to the tab, and never to the board's file.

import { art, topOf } from '../shared/art.js';
import { $, ask, field, fill, h, svg } from '../shared/dom.js';
import { PICTURE_TYPES, readPicture } from '../shared/picture.js';
import { EMPTY_TABLE, fit, keepInView } from './camera.js';
import { current } from './store.js';
import { bounds } from './tiles.js';

/**
 * @typedef {object} Guides
 * @property {number[]} [frame] its width and height in tiles
 * @property {string} [picture] a data address
 */

const storageKey = () => `guides ${location.pathname}${location.search}`;

/** @type {Guides} */
let guides = {};

/** Sets the guides around the board as it is now. They stay there while it is drawn on. */
function place() {
  const { tiles } = current().board;
  const { low, high } = bounds(tiles.length ? tiles : EMPTY_TABLE);
  const spans = [0, 1].map((axis) => high[axis] + 2 - low[axis]);
  const size = spans.map((span, axis) => (guides.frame ? 2 * guides.frame[axis] : span));
  const [left, top] = size.map((side, axis) => low[axis] + 2 * Math.trunc((spans[axis] - side) / 4));
  const box = { ...topOf([left, top, 0]), width: size[0] * art.halfWidth, height: size[1] * art.halfHeight };
  keepInView(
    guides.frame
      ? [
          [left, top, 0],
          [left + size[0] - 2, top + size[1] - 2, 0],
        ]
      : [],
  );
  fill(
    $('#guides'),
    guides.picture && svg('image', { href: guides.picture, ...box }),
    guides.frame && svg('rect', box),
  );
}

export function restoreGuides() {
  const ofTheHouse = { frame: art.frame ?? undefined };
  guides = JSON.parse(sessionStorage.getItem(storageKey()) ?? 'null') ?? ofTheHouse;
  place();
}

/** @param {string} text */
function parseFrame(text) {
  if (text.trim() === '') return undefined;
  const found = /^\s*([1-9]\d{0,2})\s*[x×]\s*([1-9]\d{0,2})\s*$/i.exec(text);
  if (!found) throw new Error('a frame is a width and a height in tiles, such as 8x11');
  return found.slice(1).map(Number);
}

export function chooseGuides() {
  const frame = h('input', { name: 'frame', placeholder: 'None, or such as 8x11', value: guides.frame?.join('x') });
  const picture = h('input', { name: 'picture', type: 'file', accept: PICTURE_TYPES });
  const keep = h('input', { type: 'checkbox', checked: true });
  const rows = [field('Frame', frame), field('Trace', picture)];
  if (guides.picture) rows.push(field('Show picture', keep));

  async function apply() {
    const file = picture.files?.[0];
    const kept = keep.checked ? guides.picture : undefined;
    guides = { frame: parseFrame(frame.value), picture: file ? await readPicture(file) : kept };
    place();
    fit();
    try {
      sessionStorage.setItem(storageKey(), JSON.stringify(guides));
    } catch {
      sessionStorage.removeItem(storageKey()); // no room: they last until a reload
    }
  }

  return ask('Guides', rows, ['Show'], 'Cancel', apply);
}
