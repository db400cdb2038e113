// A frame to keep within and a picture to trace. They are kept with the board's unsaved work, and never in its file.

import { call } from '../shared/api.js';
import { art, topOf } from '../shared/art.js';
import { $, ask, attempt, field, fill, h, set, svg } from '../shared/dom.js';
import { PICTURE_TYPES, readPicture } from '../shared/picture.js';
import { addressOf, queryOf } from '../shared/place.js';
import { EMPTY_TABLE, fit, keepInView, toScene } from './camera.js';
import { question } from './state.js';
import { current, subscribe } from './store.js';
import { bounds } from './tiles.js';

/**
 * Areas are in half tiles.
 * @typedef {{ x: number, y: number, width: number, height: number }} Area
 * @typedef {{ frame?: Area, picture?: string, trace?: Area, origin?: number[] }} Guides
 */

/** @type {Guides} */
let guides = {};
let isOwn = false; // the designer has set them, so they are worth keeping

/**
 * An area of the given size centred on the board, or without a size the board's bounding box.
 * @param {number[]} [size] in tiles
 * @returns {Area}
 */
function aroundBoard(size) {
  const { tiles } = current().board;
  const { low, high } = bounds(tiles.length ? tiles : EMPTY_TABLE);
  const spans = [0, 1].map((axis) => high[axis] + 2 - low[axis]);
  const [width, height] = size?.map((side) => 2 * side) ?? spans;
  const [x, y] = [width, height].map((side, axis) => low[axis] + 2 * Math.trunc((spans[axis] - side) / 4));
  return { x, y, width, height };
}

/** @param {Area} area */
const boxOf = ({ x, y, width, height }) => ({
  ...topOf([x, y, 0]),
  width: width * art.halfWidth,
  height: height * art.halfHeight,
});

/**
 * @param {string} label
 * @param {string} path
 * @param {(from: Area, dx: number, dy: number) => Area} drag
 */
function grip(label, path, drag) {
  const element = svg(
    'g',
    { class: 'grip' },
    svg('title', {}, label),
    svg('circle', { r: 26 }),
    svg('path', { d: path }),
  );
  element.addEventListener('pointerdown', (press) => {
    const from = guides.trace ?? aroundBoard();
    const start = toScene(press);
    press.preventDefault();
    element.setPointerCapture(press.pointerId);
    element.onpointermove = (event) => {
      const now = toScene(event);
      guides.trace = drag(from, (now.x - start.x) / art.halfWidth, (now.y - start.y) / art.halfHeight);
      placePicture();
    };
    element.onlostpointercapture = () => {
      element.onpointermove = null;
      attempt(keep);
    };
  });
  return element;
}

const image = svg('image');
const mover = grip('Move the picture', 'M-15 0H15M0-15V15', (from, dx, dy) => ({
  ...from,
  x: from.x + dx,
  y: from.y + dy,
}));
const sizer = grip('Size the picture', 'M-11-11L11 11M-11 0V-11H0M11 0V11H0', (from, dx, dy) => {
  const scale = Math.max(1 + (dx / from.width + dy / from.height) / 2, 4 / from.width);
  return { ...from, width: scale * from.width, height: scale * from.height };
});

/** The grips lie outside the picture, so that they hide nothing that is to be drawn. */
function placePicture() {
  if (!guides.trace) return;
  const box = boxOf(guides.trace);
  set(image, { href: guides.picture, ...box });
  set(mover, { transform: `translate(${box.x - 22} ${box.y - 22})` });
  set(sizer, { transform: `translate(${box.x + box.width + 22} ${box.y + box.height + 22})` });
}

function draw() {
  const { frame, trace } = guides;
  const areas = [frame, trace].filter((area) => area !== undefined);
  keepInView(
    areas.flatMap(({ x, y, width, height }) => [
      [x, y, 0],
      [x + width - 2, y + height - 2, 0],
    ]),
  );
  placePicture();
  fill($('#guides'), ...(trace ? [image, mover, sizer] : []), frame && svg('rect', boxOf(frame)));
}

/** Where the file's x = y = 0 lies. It moves when tiles are drawn above it or to its left. */
function origin() {
  const { x, y } = question(current());
  return [x, y];
}

const address = () => addressOf('boards', current().file.base.place, {}, '/guides');

let turn = Promise.resolve();

function keep() {
  isOwn = true;
  const sent = turn.then(() => call('PUT', address(), { ...guides, origin: origin() }));
  turn = sent.catch(() => {});
  return sent;
}

export async function restoreGuides() {
  /** @type {Guides | null} */
  const kept = await call('GET', address());
  const [dx, dy] = origin().map((now, axis) => now - (kept?.origin?.[axis] ?? 0));
  /** @param {Area} [area] */
  const shifted = (area) => area && { ...area, x: area.x + dx, y: area.y + dy };
  isOwn = kept !== null;
  guides = kept
    ? { picture: kept.picture, frame: shifted(kept.frame), trace: shifted(kept.trace) }
    : { frame: art.frame ? aroundBoard(art.frame) : undefined };
  draw();
  let last = String([origin(), queryOf(current().file.base.place)]);
  subscribe(({ board, file }) => {
    const now = isOwn && board.checked ? String([origin(), queryOf(file.base.place)]) : last;
    if (now !== last) keep().catch(() => {}); // the offline bar says so
    last = now;
  });
}

/** @param {string} text */
function parseFrame(text) {
  if (text.trim() === '') return undefined;
  const found = /^\s*([1-9]\d{0,2})\s*[x×]\s*([1-9]\d{0,2})\s*$/i.exec(text);
  if (!found) throw new Error('a frame is a width and a height in tiles, such as 8x11');
  return found.slice(1).map(Number);
}

export function chooseGuides() {
  const size = guides.frame ? `${guides.frame.width / 2}x${guides.frame.height / 2}` : '';
  const frame = h('input', { name: 'frame', placeholder: 'None, or such as 8x11', value: size });
  const picture = h('input', { name: 'picture', type: 'file', accept: PICTURE_TYPES });
  const show = h('input', { type: 'checkbox', checked: true });
  const rows = [field('Frame', frame), field('Trace', picture)];
  if (guides.picture) rows.push(field('Show picture', show));

  async function apply() {
    const file = picture.files?.[0];
    const sides = parseFrame(frame.value);
    const next = { ...(show.checked && guides), frame: sides && aroundBoard(sides) };
    guides = file ? { ...next, picture: await readPicture(file), trace: aroundBoard(sides) } : next;
    draw();
    fit();
    await keep();
  }

  return ask('Guides', rows, ['Show'], 'Cancel', apply);
}
