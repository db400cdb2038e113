// Fits the board to a number of tiles, showing the change first.

import { call } from '../shared/api.js';
import { backToFront, extentOf, shadeOf, stamp, viewBox } from '../shared/art.js';
import { ask, field, fill, h, sentence, set, svg } from '../shared/dom.js';
import { aboutBoard } from './checker.js';
import { withTiles } from './edits.js';
import { current, dispatch } from './store.js';
import { drawingOf, layerCount, without } from './tiles.js';
/** @import { Tile } from '../shared/art.js' */

/** @typedef {{ tiles: Tile[], added: Tile[], removed: Tile[], summary: string }} Fitted */

/** @param {Fitted} fitted */
function preview({ tiles, added, removed }) {
  const all = [...tiles, ...removed].sort((a, b) => a[2] - b[2] || backToFront(a, b));
  const layers = layerCount(all);
  const sprites = new Map();
  added.forEach((tile) => sprites.set(String(tile), 'tile-chosen'));
  removed.forEach((tile) => sprites.set(String(tile), 'tile-marked'));
  const stamps = all.map((tile) => stamp(sprites.get(String(tile)) ?? shadeOf(tile[2], layers), tile));
  return svg('svg', { viewBox: viewBox(extentOf(all, 10)), role: 'img', 'aria-label': 'The change' }, ...stamps);
}

/**
 * The count to suggest: 144 if the board is near that, and otherwise the next multiple of a kind's size.
 * @param {number} count
 * @param {number} match
 */
function likelyCount(count, match) {
  const kind = match === 3 ? 3 : 4;
  return Math.abs(count - 144) <= 24 ? 144 : kind * Math.ceil(count / kind);
}

export function fitToCount() {
  const { tiles, text, fields } = current().board;
  const step = fields.rules === 'triples' ? 3 : 2;
  const count = h('input', { name: 'count', type: 'number', value: likelyCount(tiles.length, step), min: step, step });
  const shown = h('div', { class: 'fitting', role: 'status' });

  /** @returns {Promise<Fitted>} */
  async function fitted() {
    if (!/^\d{1,6}$/.test(count.value)) throw new Error('give a whole number of tiles');
    return call('POST', 'fit', aboutBoard({ text, ...drawingOf(tiles), count: Number(count.value) }));
  }

  async function show() {
    const asked = count.value;
    const parts = await fitted().then(
      (result) => [preview(result), h('p', {}, sentence(result.summary))],
      (error) => [h('p', { class: 'bad' }, sentence(error))],
    );
    if (asked === count.value) fill(shown, ...parts);
  }

  async function apply() {
    const result = await fitted();
    if (String(current().board.tiles) !== String(tiles)) throw new Error('the board has changed; open Fit again');
    if (result.added.length + result.removed.length === 0) return;
    dispatch(withTiles, [...without(tiles, result.removed), ...result.added], { selection: [] });
  }

  set(count, { oninput: show });
  show();
  return ask('Fit to a count', [field('Tiles', count), shown], ['Apply'], 'Cancel', apply);
}
