// The strip of layers, and what can be done to a whole layer.

import { $, button, fill, h, plural, toast } from '../shared/dom.js';
import { icon } from './icons.js';
import { model, setTiles, undo } from './model.js';
import { plan } from './plan.js';
import { moved, relayered } from './tiles.js';
import { setUI, ui } from './ui.js';

const count = () => Math.max(model.doc.layers, (ui.layer ?? 0) + 1);

/** The chosen layer, or else the top one. */
const current = () => ui.layer ?? count() - 1;

/** @param {number | undefined} layer */
export function chooseLayer(layer) {
  if (layer !== undefined) ui.hidden.delete(layer);
  setUI({ layer, anchor: undefined, cursor: ui.cursor && [ui.cursor[0], ui.cursor[1], layer ?? ui.cursor[2]] });
}

/** @param {number} by */
export const stepLayer = (by) => chooseLayer(ui.layer === undefined ? count() - 1 : Math.min(Math.max(ui.layer + by, 0), count() - 1));

/** @type {(to: (z: number) => number[], layers: number, chosen: number) => void} */
function rearrange(to, layers, chosen) {
  ui.hidden = new Set([...ui.hidden].flatMap(to));
  setTiles(relayered(model.doc.tiles, to), undefined, layers);
  chooseLayer(chosen);
}

/** @param {boolean} duplicate */
export function addLayer(duplicate) {
  const at = current();
  rearrange((z) => (z === at && duplicate ? [z, z + 1] : [z > at ? z + 1 : z]), count() + 1, at + 1);
}

/** @param {number} by */
export function reorderLayer(by) {
  const [at, other] = [current(), current() + by];
  if (other >= 0 && other < count()) rearrange((z) => [z === at || z === other ? at + other - z : z], count(), other);
}

export function deleteLayer() {
  const at = current();
  rearrange((z) => (z === at ? [] : [z > at ? z - 1 : z]), count() - 1, Math.max(at - 1, 0));
  const { doc } = model;
  toast(`Deleted layer ${at + 1}.`, button('Undo', () => doc === model.doc && undo()));
}

/** @type {(dx: number, dy: number) => void} */
export const shiftLayer = (dx, dy) => setTiles(model.doc.tiles.flatMap((tile) => (tile[2] === current() ? moved([tile], dx, dy) : [tile])));

export function toggleHidden(z = current()) {
  if (!ui.hidden.delete(z)) ui.hidden.add(z);
  setUI({ layer: ui.hidden.has(z) && ui.layer === z ? undefined : ui.layer });
}

/** @param {number} z */
function row(z) {
  const tiles = model.doc.tiles.filter((tile) => tile[2] === z);
  const hidden = ui.hidden.has(z);
  return h('div', {},
    fill(button('', () => chooseLayer(z), { id: `layer-${z}`, class: 'grow', 'aria-pressed': String(ui.layer === z) }),
      plan(tiles, model.doc.tiles, 44, 28), `Layer ${z + 1}`, h('small', {}, plural(tiles.length, 'tile'))),
    fill(button('', () => toggleHidden(z), { id: `eye-${z}`, class: 'small', 'aria-label': `${hidden ? 'Show' : 'Hide'} layer ${z + 1}` }), icon(hidden ? 'shut' : 'eye')));
}

export function drawLayers() {
  const focused = document.activeElement?.closest('#layers button')?.id;
  const stacking = fill(button('', () => chooseLayer(undefined), { id: 'stacking', class: 'grow', title: 'Key: T', 'aria-pressed': String(ui.layer === undefined) }),
    icon('stack'), 'On top of whatever is there');
  fill($('#layers'), h('div', {}, stacking), ...Array.from({ length: count() }, (_, z) => row(z)).reverse());
  if (focused) document.getElementById(focused)?.focus();
}
