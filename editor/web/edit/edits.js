// The transitions that change the drawing: its tiles, its layers and its fields.

import { axesOf, chosenLayer, commit, isHidden, selected, withTools } from './state.js';
import { added, aligned, layerCount, middle, moved, reflected, relayered, replaced, sorted, without } from './tiles.js';
/** @import { Board, Layer, State } from './state.js' */
/** @import { Tiles } from './tiles.js' */
/** @import { Tile } from '../shared/tile.js' */

/**
 * @param {State} state
 * @param {Partial<Board>} change
 * @returns {Board}
 */
function runAhead({ board }, change) {
  if (board.ahead || board.checked?.readable) return { ...board, ...change, ahead: true, checked: undefined };
  throw new Error(
    board.checked
      ? 'the TOML has an error. Mend it, or undo, and then go on.'
      : 'the server has not read the TOML yet.',
  );
}

/**
 * The mirrors go to the board's new axes, unless the change names others.
 * @param {State} state
 * @param {Tiles} tiles
 * @param {Partial<State>} [change]
 * @param {unknown} [gesture]
 */
export function withTiles(state, tiles, change, gesture) {
  if (tiles === state.board.tiles) return state;
  const [before, after] = [layerCount(state.board.tiles), layerCount(tiles)];
  const layers = Array.from({ length: Math.max(after, state.board.layers.length) }, (_, z) => {
    const layer = state.board.layers[z] ?? { id: state.layersMade + z, from: -1 };
    return { ...layer, emptied: z >= after && (after < before || layer.emptied) };
  });
  const board = runAhead(state, { tiles: sorted(tiles), layers });
  const layersMade = state.layersMade + layers.length;
  return commit(state, { board, layersMade, axes: axesOf(tiles, state.axes), ...change }, gesture);
}

/**
 * @param {State} state
 * @param {Tiles} tiles
 */
export function withTwins({ tools, axes }, tiles) {
  return axes.reduce((all, sum, axis) => (tools.mirrors[axis] ? [...all, ...reflected(all, axis, sum)] : all), tiles);
}

/**
 * While a stroke is being mirrored, its axis holds still.
 * @param {State} state
 * @param {Tiles} tiles
 * @param {unknown} [gesture]
 */
function stroked(state, tiles, gesture) {
  const axes = axesOf(tiles, state.axes).map((sum, axis) => (state.tools.mirrors[axis] ? state.axes[axis] : sum));
  return withTiles(state, tiles, { axes }, gesture);
}

/**
 * The tiles that painting some places would lay, which is what a preview shows. When stacking, none is left in the air.
 * @param {State} state
 * @param {Tiles} places
 */
export function newTiles(state, places) {
  const { tiles } = state.board;
  const stacking = chosenLayer(state) === undefined;
  /** @param {Tile} place */
  const rests = (place) => !stacking || place[2] === 0 || tiles.some((t) => t[2] === place[2] - 1 && aligned(t, place));
  const wanted = withTwins(state, places).filter((place) => !isHidden(state, place[2]) && rests(place));
  return added(tiles, wanted).slice(tiles.length);
}

/**
 * @param {State} state
 * @param {Tiles} places
 */
function checkShown(state, places) {
  const unseen = places.find((place) => isHidden(state, place[2]));
  if (unseen) throw new Error(`layer ${unseen[2] + 1} is hidden. Show it to put tiles on it.`);
}

/**
 * @param {State} state
 * @param {Tiles} places
 * @param {unknown} [gesture]
 */
export function paint(state, places, gesture) {
  checkShown(state, places);
  const fresh = newTiles(state, places);
  return fresh.length ? stroked(state, [...state.board.tiles, ...fresh], gesture) : state;
}

/**
 * @param {State} state
 * @param {Tiles} tiles
 * @param {unknown} [gesture]
 */
export const erase = (state, tiles, gesture) =>
  stroked(state, without(state.board.tiles, withTwins(state, tiles)), gesture);

/**
 * @param {State} state
 * @param {Tiles} selection
 * @returns {State}
 */
export const select = (state, selection) => ({ ...state, selection });

/**
 * Puts fresh tiles, selected, in the place of old ones.
 * @param {State} state
 * @param {Tiles} old
 * @param {Tiles} fresh
 * @param {unknown} [gesture]
 */
export function swap(state, old, fresh, gesture) {
  checkShown(state, fresh);
  const tiles = replaced(state.board.tiles, old, fresh);
  if (!tiles) throw new Error('there is no room for that.');
  return withTiles(state, tiles, { selection: fresh }, gesture);
}

/**
 * @param {State} state
 * @param {number} dx
 * @param {number} dy
 * @param {number} [dz]
 */
export const nudge = (state, dx, dy, dz) => swap(state, selected(state), moved(selected(state), dx, dy, dz));

/**
 * Flips the selection, or without one the board.
 * @param {State} state
 * @param {number} axis
 */
export function flip(state, axis) {
  const chosen = selected(state);
  if (chosen.length) return swap(state, chosen, reflected(chosen, axis, middle(chosen, axis)));
  const { tiles } = state.board;
  return tiles.length ? withTiles(state, reflected(tiles, axis, middle(tiles, axis)), { selection: [] }) : state;
}

/** @param {State} state */
export const removeSelected = (state) =>
  withTiles(state, without(state.board.tiles, selected(state)), { selection: [] });

/**
 * @param {State} state
 * @param {number} axis
 * @param {number} sumIfEmpty
 */
export function toggleMirror(state, axis, sumIfEmpty) {
  const { board, axes, tools } = state;
  const sum = board.tiles.length ? middle(board.tiles, axis) : sumIfEmpty;
  return withTools(
    { ...state, axes: axes.with(axis, sum) },
    { mirrors: tools.mirrors.with(axis, !tools.mirrors[axis]) },
  );
}

/**
 * @param {State} state
 * @param {string} name
 * @param {string} value
 */
export function withField(state, name, value) {
  return commit(state, { board: runAhead(state, { fields: { ...state.board.fields, [name]: value } }) }, name);
}

/**
 * The chosen layer, or else the top one.
 * @param {State} state
 */
export const currentLayer = (state) => chosenLayer(state) ?? state.board.layers.length - 1;

/**
 * @param {State} state
 * @param {number | undefined} z
 * @returns {State}
 */
export function chooseLayer(state, z) {
  const chosen = z === undefined ? undefined : state.board.layers[z]?.id;
  const { cursor } = state.tools;
  return withTools(
    { ...state, chosen, hidden: state.hidden.filter((id) => id !== chosen) },
    { anchor: undefined, cursor: cursor && [cursor[0], cursor[1], z ?? cursor[2]] },
  );
}

/**
 * @param {State} state
 * @param {number} by
 */
export function stepLayer(state, by) {
  const top = state.board.layers.length - 1;
  const at = chosenLayer(state);
  return chooseLayer(state, at === undefined ? top : Math.min(Math.max(at + by, 0), top));
}

/**
 * @param {State} state
 * @param {number} [z]
 * @returns {State}
 */
export function toggleHidden(state, z = currentLayer(state)) {
  const { id } = state.board.layers[z];
  if (isHidden(state, z)) return { ...state, hidden: state.hidden.filter((other) => other !== id) };
  return {
    ...state,
    hidden: [...state.hidden, id],
    chosen: state.chosen === id ? undefined : state.chosen,
    selection: state.selection.filter((tile) => tile[2] !== z),
  };
}

/**
 * Reorders the layers: layer z becomes the old layer `from[z]`, or is empty for -1. A repeated index makes a copy.
 * @param {State} state
 * @param {number[]} from
 * @param {number | undefined} chosen
 */
function rearranged(state, from, chosen) {
  /** @type {Layer[]} */
  const layers = from.map((source, z) => {
    const old = state.board.layers[source];
    return { id: old && from.indexOf(source) === z ? old.id : state.layersMade + z, from: old?.from ?? -1 };
  });
  const tiles = relayered(state.board.tiles, from);
  const firsts = from.map((source, z) => (from.indexOf(source) === z ? source : -1));
  const next = commit(state, {
    board: runAhead(state, { tiles, layers, rearranged: true }),
    layersMade: state.layersMade + layers.length,
    selection: relayered(selected(state), firsts),
    axes: axesOf(tiles, state.axes),
  });
  return chooseLayer(next, chosen);
}

/** @param {State} state */
const inOrder = (state) => [...state.board.layers.keys()];

const mostLayers = 64;

/**
 * Adds a layer and chooses it. If no layer was chosen, a duplicate leaves it so, and the tools go on stacking.
 * @param {State} state
 * @param {boolean} duplicate
 */
export function addLayer(state, duplicate) {
  if (state.board.layers.length === mostLayers) throw new Error(`a board has at most ${mostLayers} layers.`);
  const at = currentLayer(state);
  const stacks = duplicate && chosenLayer(state) === undefined;
  return rearranged(state, inOrder(state).toSpliced(at + 1, 0, duplicate ? at : -1), stacks ? undefined : at + 1);
}

/**
 * @param {State} state
 * @param {number} by
 */
export function swapLayers(state, by) {
  const at = currentLayer(state);
  const other = at + by;
  return state.board.layers[other] ? rearranged(state, inOrder(state).with(at, other).with(other, at), other) : state;
}

/** @param {State} state */
export function deleteLayer(state) {
  const at = currentLayer(state);
  const rest = inOrder(state).toSpliced(at, 1);
  return rearranged(
    state,
    rest.length ? rest : [-1],
    chosenLayer(state) === undefined ? undefined : Math.max(at - 1, 0),
  );
}

/**
 * @param {State} state
 * @param {number} dx
 * @param {number} dy
 */
export function shiftLayer(state, dx, dy) {
  const z = currentLayer(state);
  /** @param {Tiles} tiles */
  const shifted = (tiles) => tiles.flatMap((tile) => (tile[2] === z ? moved([tile], dx, dy) : [tile]));
  const onIt = state.board.tiles.filter((tile) => tile[2] === z);
  checkShown(state, onIt);
  return onIt.length ? withTiles(state, shifted(state.board.tiles), { selection: shifted(selected(state)) }) : state;
}
