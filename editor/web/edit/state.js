// All that the editor knows, as one value that is never changed. Here, in edits.js and in disk.js, each transition
// is a pure function from one state to the next; one that can't be made throws an error that says why.
//
// The text is the truth. A change to the drawing runs ahead of it only until the server has written it in.

import { keyOf } from '../shared/tile.js';
import { bounds, drawingOf, middle, moved, tilesOf } from './tiles.js';
/** @import { Tile } from '../shared/tile.js' */
/** @import { Mark } from '../shared/marks.js' */
/** @import { Drawing, Tiles } from './tiles.js' */
/** @import { FileState } from './disk.js' */

/**
 * @typedef {object} Diagnostic
 * @property {string} severity
 * @property {string} code
 * @property {string} message
 * @property {string} [hint]
 * @property {number} line
 * @property {number} column
 * @property {number[]} tiles
 * @property {{ add?: Tile[], remove?: number[] }} [mend]
 */

/**
 * @typedef {object} Checked
 * @property {boolean} readable
 * @property {number[]} free
 * @property {{ emptiable: boolean | null, order: number[][], picks?: number[], diagnostics: Diagnostic[] }} report
 * @property {string[]} letters the marks that the file defines
 * @property {Record<string, string>} colours of its locks
 */

/**
 * @typedef {object} Layer
 * @property {number} id stays with it when it moves
 * @property {number} from which layer of the text it is, with its comments; -1 for none
 * @property {boolean} [emptied] its last tile was erased, so at the top it may go unless it has comments
 */

/**
 * @typedef {object} Board
 * @property {string} text
 * @property {Tiles} tiles sorted; while the text can't be read, the last good ones
 * @property {Layer[]} layers at least one
 * @property {Record<string, string>} fields
 * @property {boolean} ahead the text does not have the tiles, layers and fields yet
 * @property {boolean} [rearranged] nor the order of the layers
 * @property {Checked} [checked] what the server said about exactly this board
 */

/**
 * What Undo brings back.
 * @typedef {object} Step
 * @property {Board} board
 * @property {Tiles} selection
 * @property {number[]} axes of the mirrors: for x and for y, the sum of a coordinate and its image
 */

/**
 * What the designer has switched on and is pointing at.
 * @typedef {object} Tools
 * @property {string} tool
 * @property {boolean} half
 * @property {boolean} onion
 * @property {boolean} showFree
 * @property {boolean} showSource
 * @property {Mark} brush what the Mark tool paints; an empty one takes marks off
 * @property {boolean} [showDeal]
 * @property {Map<string, string>} [sample] the faces of that deal, by their tiles' keys
 * @property {string[]} [faces] that can be set
 * @property {boolean[]} mirrors for x and for y
 * @property {boolean} [byKeyboard]
 * @property {boolean} [byTouch]
 * @property {Tile} [cursor] the place that a click or Enter would act on
 * @property {Tile} [anchor] a rectangle's first corner
 * @property {{ x: number, y: number, width: number, height: number }} [marquee]
 * @property {Tiles} [pointed] the tiles of a diagnostic
 * @property {number} [emptying] the moves of the proof that have been shown
 */

/**
 * @typedef {Step & {
 *   past: Step[], future: Step[], gesture?: unknown,
 *   hidden: number[], chosen?: number, layersMade: number,
 *   origin?: number[], tools: Tools, file: FileState,
 * }} State
 * Changes with one gesture in a row are undone together. Hidden and chosen are ids of layers; with none chosen, the
 * tools stack on whatever is there. The origin is where the file's x = y = 0 is, unless the file has no tiles.
 */

/** A board of more tiles than this gets special care, to keep drawing smooth. */
export const LARGE = 400;

/**
 * @param {FileState['base']} base
 * @returns {State}
 */
export function opened(base) {
  return {
    board: { text: base.text, tiles: [], layers: [{ id: 0, from: -1 }], fields: {}, ahead: false },
    selection: [],
    axes: [0, 0],
    past: [],
    future: [],
    hidden: [],
    layersMade: 1,
    origin: [0, 0],
    tools: {
      tool: 'draw',
      half: false,
      onion: true,
      showFree: false,
      showSource: false,
      mirrors: [false, false],
      brush: { down: true },
    },
    file: { base, gone: Boolean(base.gone), others: [] },
  };
}

/**
 * The layer that the tools work on, or undefined if they stack.
 * @param {State} state
 */
export function chosenLayer({ board, chosen }) {
  const z = board.layers.findIndex((layer) => layer.id === chosen);
  return z < 0 ? undefined : z;
}

/**
 * @param {State} state
 * @param {number} z
 */
export const isHidden = ({ board, hidden }, z) => hidden.includes(board.layers[z]?.id);

/**
 * The tiles that the tools can reach.
 * @param {State} state
 */
export function reachable(state) {
  const chosen = chosenLayer(state);
  const inReach = state.board.layers.map((_, z) => !isHidden(state, z) && (chosen ?? z) === z);
  return state.board.tiles.filter((tile) => inReach[tile[2]]);
}

/**
 * The part of the selection that is there and in sight.
 * @param {State} state
 */
export function selected(state) {
  const keys = new Set(state.selection.map(keyOf));
  return keys.size ? state.board.tiles.filter((tile) => keys.has(keyOf(tile)) && !isHidden(state, tile[2])) : [];
}

/**
 * @param {State} state
 * @param {Partial<Tools>} change
 * @returns {State}
 */
export const withTools = (state, change) => ({ ...state, tools: { ...state.tools, ...change } });

/**
 * The tiles that leave at each move of the validator's proof.
 * @param {Checked} [checked]
 */
export const proofOf = (checked) => checked?.report.picks?.map((tile) => [tile]) ?? checked?.report.order ?? [];

/** @param {Step} step */
const stepOf = ({ board, selection, axes }) => ({ board, selection, axes });

/**
 * @param {State} state
 * @param {Partial<State>} change
 * @returns {State}
 */
const showing = (state, change) => withTools({ ...state, ...change }, { pointed: undefined, emptying: undefined });

/**
 * @param {State} state
 * @param {Partial<State>} change
 * @param {unknown} [gesture]
 */
export function commit(state, change, gesture) {
  const goesOn = gesture !== undefined && gesture === state.gesture;
  return showing(state, { ...change, past: goesOn ? state.past : [...state.past, stepOf(state)], future: [], gesture });
}

/** @param {State} state */
export function undo(state) {
  const step = state.past.at(-1);
  const future = [...state.future, stepOf(state)];
  return step ? showing(state, { ...step, past: state.past.slice(0, -1), future, gesture: undefined }) : state;
}

/** @param {State} state */
export function redo(state) {
  const step = state.future.at(-1);
  const past = [...state.past, stepOf(state)];
  return step ? showing(state, { ...step, past, future: state.future.slice(0, -1), gesture: undefined }) : state;
}

/**
 * Takes back a gesture as if it had never begun, so that Redo is as it was.
 * @param {State} state
 * @param {State} before
 * @param {unknown} gesture
 * @returns {State}
 */
export function withoutGesture(state, before, gesture) {
  if (state.gesture !== gesture) return { ...state, selection: before.selection };
  return { ...state, ...stepOf(before), past: state.past.slice(0, -1), future: before.future, gesture: undefined };
}

/**
 * @param {State} state
 * @param {string} text
 * @param {unknown} [gesture]
 */
export function withText(state, text, gesture) {
  const board = { ...state.board, text, ahead: false, rearranged: false, checked: undefined };
  return commit(state, { board }, gesture);
}

/**
 * @param {State} state
 * @param {string} text
 * @param {unknown} [gesture]
 */
export function typed(state, text, gesture) {
  if (state.board.ahead) throw new Error('the TOML does not have your drawing yet; it will once the server answers');
  return withText(state, text, gesture);
}

/**
 * @param {Tiles} tiles
 * @param {number[]} otherwise
 */
export const axesOf = (tiles, otherwise) => (tiles.length ? [middle(tiles, 0), middle(tiles, 1)] : otherwise);

/**
 * A file has no negative coordinates, so its origin moves when tiles are drawn above it or to its left. It moves up
 * by whole rows, so that tiles written as `[]` are still written that way.
 * @param {State['origin']} origin
 * @param {Tiles} tiles
 */
function originOf(origin, tiles) {
  const { low } = bounds(tiles);
  const [x, y] = origin ?? low;
  return tiles.length ? [Math.min(low[0], x), y + Math.min(2 * Math.floor((low[1] - y) / 2), 0)] : [x, y];
}

/**
 * Notes that the disk has these tiles, so that later edits leave their lines alone.
 * @param {State} state
 * @param {Tiles} tiles
 * @returns {State}
 */
export const anchored = (state, tiles) => ({
  ...state,
  origin: tiles.length ? originOf(state.origin, tiles) : undefined,
});

/**
 * What to ask the server about the board.
 * @param {State} state
 */
export function question({ board, origin, chosen }) {
  const [x, y] = originOf(origin, board.tiles);
  const layers = 1 + board.layers.findLastIndex((layer) => !layer.emptied || layer.id === chosen);
  const order = board.rearranged ? board.layers.map((layer) => layer.from) : undefined;
  const drawing = board.ahead && {
    ...drawingOf(moved(board.tiles, -x, -y)),
    layers,
    order,
    fields: board.fields,
    tidy: !origin,
  };
  return { board, x, y, layers, sheet: { text: board.text, ...drawing } };
}

/**
 * An answer about a board that has changed since is dropped.
 * @param {State} state
 * @param {ReturnType<typeof question>} asked
 * @param {Checked & Drawing & { text: string, layers: number, fields: Record<string, string> }} answer
 * @returns {State}
 */
export function answered(state, asked, answer) {
  const { board } = state;
  if (board !== asked.board) return state;
  const { readable, free, report, letters, colours } = answer;
  const checked = { readable, free, report, letters, colours };
  if (!answer.readable) return { ...state, board: { ...board, ahead: false, checked } };
  const count = Math.max(answer.layers, board.ahead ? asked.layers : 0, 1);
  const layers = Array.from({ length: count }, (_, z) => ({
    id: board.layers[z]?.id ?? state.layersMade + z,
    from: z < answer.layers ? z : -1,
  }));
  const settled = { ...board, layers, ahead: false, rearranged: false, checked };
  const layersMade = state.layersMade + count;
  if (board.ahead) return { ...state, layersMade, board: { ...settled, text: answer.text } };
  const tiles = moved(tilesOf(answer), asked.x, asked.y);
  return {
    ...state,
    layersMade,
    board: { ...settled, tiles, fields: answer.fields },
    axes: String(tiles) === String(board.tiles) ? state.axes : axesOf(tiles, state.axes),
    origin: tiles.length ? [asked.x, asked.y] : state.origin, // typed lines are the designer's own
  };
}

/**
 * Forgets an edit that the server can't write, such as one past the limit of tiles.
 * @param {State} state
 * @param {ReturnType<typeof question>} asked
 * @returns {State}
 */
export const refused = (state, asked) => (state.board === asked.board ? { ...undo(state), future: [] } : state);
