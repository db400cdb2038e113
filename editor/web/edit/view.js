// Draws the board.

import { art, shadeOf, stamp, topOf } from '../shared/art.js';
import { $, fill, set, svg } from '../shared/dom.js';
import { Stage } from '../shared/stage.js';
import { keyOf } from '../shared/tile.js';
import { markOf } from './marking.js';
import { Painter } from './painter.js';
import { spritesOf } from './palette.js';
import { chosenLayer, isHidden, LARGE, proofOf, selected } from './state.js';
import { aligned, layerCount } from './tiles.js';
/** @import { Tile } from '../shared/tile.js' */
/** @import { Looks } from './painter.js' */
/** @import { State } from './state.js' */

const stage = new Stage($('#tiles', SVGElement), (tile) => stamp('tile-0', tile));
const painter = new Painter();
$('#canvas').addEventListener('aim', () => painter.follow());
set($('#cells'), { width: 2 * art.halfWidth, height: 2 * art.halfHeight });
set($('#cells path'), { d: `M0 ${2 * art.halfHeight}V0H${2 * art.halfWidth}` });

/** The locks' colours from the last verdict, so that they don't change while a stroke waits for the next. */
let colours = /** @type {Record<string, string>} */ ({});

/**
 * @param {State} state
 * @param {Tile} tile
 */
function onTopOf({ tools }, tile) {
  const dealt = tools.showDeal ? tools.sample?.get(keyOf(tile)) : undefined;
  return tile[3] || dealt ? spritesOf(markOf(tile), colours, dealt) : [];
}

/**
 * @param {State} state
 * @returns {Looks}
 */
function looksOf(state) {
  const { tiles, checked } = state.board;
  const { showFree, onion, emptying = 0 } = state.tools;
  const known = checked?.readable ? checked : undefined;
  const free = new Set(known?.free);
  const stuck = new Set(known?.report.diagnostics.flatMap((found) => (found.severity === 'error' ? found.tiles : [])));
  const proof = proofOf(known);
  const leaving = proof[emptying - 1] ?? [];
  const lifted = new Set(proof.slice(0, Math.max(emptying - 1, 0)).flat());
  const chosen = new Set(selected(state));
  const layer = chosenLayer(state);
  const layers = layerCount(tiles);
  const shades = Array.from({ length: layers }, (_, z) => (onion && layer === z ? 'tile-0' : shadeOf(z, layers)));
  /** @param {number} index */
  const spriteOf = (index) => {
    if (leaving.includes(index) || chosen.has(tiles[index])) return 'tile-chosen';
    if (stuck.has(index)) return 'tile-marked';
    if (showFree && known) return free.has(index) ? 'tile-0' : 'tile-blocked';
    return shades[tiles[index][2]];
  };
  const standing = [...tiles.keys()].filter((index) => !lifted.has(index));
  return new Map(standing.map((index) => [tiles[index], [spriteOf(index), ...onTopOf(state, tiles[index])].join(' ')]));
}

/**
 * Shows the marks that lie under other tiles, small, on top of those.
 * @param {State} state
 */
function drawBuriedMarks(state) {
  const { tiles } = state.board;
  const isPlainView = chosenLayer(state) === undefined && !state.tools.showDeal && !state.tools.emptying;
  const shown = isPlainView ? tiles.filter((tile) => !isHidden(state, tile[2])) : [];
  const inserts = shown.flatMap((tile) => {
    const cover = tile[3] && shown.findLast((other) => other[2] > tile[2] && aligned(tile, other));
    if (!cover) return [];
    const { x, y, height } = topOf([tile[0], tile[1], cover[2]]);
    const uses = ['tile-0', ...onTopOf(state, tile)].map((id) => svg('use', { href: `#${id}` }));
    return [svg('g', { transform: `translate(${x + 4} ${y + 0.5 * height}) scale(0.42)` }, ...uses)];
  });
  fill($('#buried'), ...inserts);
}

/**
 * @param {State} state
 * @param {number} z
 */
function opacityOf(state, z) {
  const layer = chosenLayer(state);
  if (isHidden(state, z)) return 0;
  if (!state.tools.onion || layer === undefined || z === layer) return 1;
  return z > layer ? 0.14 : 0.42;
}

/**
 * Returns a function that gives a tile's index, and whether it is free, as attributes.
 * @param {State} state
 */
function labeller({ board: { tiles, checked } }) {
  const indices = new Map(tiles.map((tile, index) => [tile, index]));
  const free = new Set(checked?.readable ? checked.free.map((index) => tiles[index]) : []);
  return (/** @type {(typeof tiles)[number]} */ tile) => ({
    'data-tile': indices.get(tile),
    'data-free': free.has(tile),
  });
}

/** @param {State} state */
export function drawBoard(state) {
  colours = state.board.checked?.colours ?? colours;
  const looks = looksOf(state);
  const opacities = state.board.layers.map((_, z) => opacityOf(state, z));
  const isLarge = state.board.tiles.length > LARGE;
  painter.show(isLarge ? looks : new Map(), opacities);
  const staged = isLarge ? [] : [...looks.keys()];
  const label = isLarge ? undefined : labeller(state);
  /** @param {Tile} tile */
  const spritesAt = (tile) => looks.get(tile)?.split(' ') ?? [];
  const elements = stage.draw(staged, (tile) => spritesAt(tile).slice(1));
  elements.forEach((element, i) => set(element, { href: `#${spritesAt(staged[i])[0]}`, ...label?.(staged[i]) }));
  drawBuriedMarks(state);
  stage.layers.forEach((group, z) => set(group, { opacity: opacities[z], class: opacities[z] === 0 && 'concealed' }));
}

/**
 * The tiles of a painted board have elements too, which show nothing, for scripts to find.
 * @param {State} state
 */
export function drawSpots(state) {
  const { tiles } = state.board;
  const label = labeller(state);
  fill(
    $('#spots'),
    ...(tiles.length > LARGE ? tiles.map((tile) => svg('rect', { ...topOf(tile), ...label(tile) })) : []),
  );
}
