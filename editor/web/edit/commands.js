// Everything that can be done, once: the buttons, the keys and the sheet of shortcuts all come from this table.

import { extentOf } from '../shared/art.js';
import { ask, h, toast } from '../shared/dom.js';
import { fit, middleCell, reveal, zoomBy } from './camera.js';
import { settle } from './checker.js';
import { copy, cut, paste } from './clipboard.js';
import { applyMend } from './feedback.js';
import { fitToCount } from './count.js';
import { canRevert, reverted } from './disk.js';
import * as edits from './edits.js';
import { exportBoard } from './export.js';
import { play, save } from './file.js';
import { chooseGuides } from './guides.js';
import { toggleSource } from './source.js';
import { reachable, redo, selected, undo, withTools } from './state.js';
import { current, dispatch } from './store.js';
import { placeFor, press, stepOf, targetOfErase } from './tools.js';
/** @import { State } from './state.js' */

/**
 * @typedef {object} Command
 * @property {string} label
 * @property {string[]} keys the first is the one shown
 * @property {() => unknown} run
 * @property {string} [at] the id of the bar that has its button
 * @property {string} [icon]
 * @property {string} [short] a caption, where the label is too long for one
 * @property {(state: State) => boolean} [pressed]
 * @property {(state: State) => unknown} [enabled]
 * @property {boolean} [once] a double click on its button counts as one
 * @property {boolean} [anywhere] the keys work while typing too
 */

/**
 * @param {string} name
 * @param {string} label
 * @param {string} key
 * @returns {Command}
 */
function tool(name, label, key) {
  return {
    label,
    short: label,
    keys: [key],
    at: 'tools',
    icon: name,
    pressed: ({ tools }) => tools.tool === name,
    run() {
      if (name !== 'select' && name !== 'pan') dispatch(edits.select, []);
      dispatch(withTools, { tool: name, anchor: undefined });
    },
  };
}

/**
 * @param {'half' | 'onion' | 'showFree' | 'showDeal'} name
 * @param {string} icon
 * @param {string} label
 * @param {string} short
 * @param {string} key
 * @returns {Command}
 */
function toggle(name, icon, label, short, key) {
  return {
    label,
    short,
    keys: [key],
    at: 'tools',
    icon,
    pressed: ({ tools }) => Boolean(tools[name]),
    run: () => dispatch(withTools, { [name]: !current().tools[name] }),
  };
}

/**
 * @param {number} axis
 * @param {string} icon
 * @param {string} label
 * @param {string} key
 * @returns {Command}
 */
function mirror(axis, icon, label, key) {
  return {
    label,
    short: axis ? 'Mirror Y' : 'Mirror X',
    keys: [key],
    at: 'tools',
    icon,
    pressed: ({ tools }) => tools.mirrors[axis],
    run: () => dispatch(edits.toggleMirror, axis, 2 * middleCell()[axis] + 2),
  };
}

/** @type {[key: string, word: string, dx: number, dy: number][]} */
const arrows = [
  ['ArrowLeft', 'left', -1, 0],
  ['ArrowUp', 'up', 0, -1],
  ['ArrowDown', 'down', 0, 1],
  ['ArrowRight', 'right', 1, 0],
];

/**
 * @param {number} dx
 * @param {number} dy
 */
function moveCursor(dx, dy) {
  const [x, y] = current().tools.cursor ?? middleCell();
  const cursor = placeFor(current(), x + dx, y + dy);
  reveal(extentOf([cursor], 40));
  dispatch(withTools, { cursor, byKeyboard: true });
}

/**
 * @param {number} dx
 * @param {number} dy
 */
function arrow(dx, dy) {
  const state = current();
  const step = stepOf(state);
  if (hasSelection(state) && !state.tools.anchor) dispatch(edits.nudge, dx * step, dy * step);
  else moveCursor(dx * step, dy * step);
}

function pressAtCursor() {
  if (!current().tools.byKeyboard) moveCursor(0, 0);
  dispatch(press);
}

function removeHere() {
  const state = current();
  const { cursor, byKeyboard } = state.tools;
  if (hasSelection(state)) return dispatch(edits.removeSelected);
  if (cursor) dispatch(edits.erase, targetOfErase(state, cursor));
  if (byKeyboard) moveCursor(0, 0);
}

function deleteLayer() {
  const z = edits.currentLayer(current());
  dispatch(edits.deleteLayer);
  toast(`Deleted layer ${z + 1}. Undo brings it back.`);
}

function revert() {
  if (!canRevert(current())) return;
  dispatch(reverted);
  toast('Back to the saved board. Undo brings your work back.');
}

/** @param {State} state */
const hasSelection = (state) => selected(state).length > 0;

/** @param {State} state */
const isProved = (state) => state.board.checked?.report.emptiable;

/** @param {State} state */
const letGo = (state) => withTools(edits.select(state, []), { anchor: undefined, pointed: undefined });

/** @param {State} state */
const selectAll = (state) => withTools(edits.select(state, reachable(state)), { tool: 'select' });

/** @param {State} state */
const toggleEmptying = (state) =>
  withTools(state, { emptying: state.tools.emptying || !isProved(state) ? undefined : 1 });

/** Waits for the verdict first, since the key may be pressed straight after a stroke. */
async function watchEmptying() {
  await settle();
  dispatch(toggleEmptying);
}

/** @type {Record<string, Command[]>} */
export const commands = {
  Tools: [
    tool('draw', 'Draw', 'B'),
    tool('rectangle', 'Rectangle', 'R'),
    tool('erase', 'Erase', 'E'),
    tool('mark', 'Mark', 'K'),
    tool('select', 'Select', 'V'),
    tool('pan', 'Pan', 'G'),
  ],
  Aids: [
    toggle('half', 'half', 'Snap to half tiles', 'Half', 'H'),
    mirror(0, 'across', 'Mirror left and right', 'M'),
    mirror(1, 'down', 'Mirror top and bottom', 'Shift+M'),
    toggle('onion', 'onion', 'Onion skin: fade all but the chosen layer', 'Onion', 'O'),
    toggle('showFree', 'free', 'Dim the blocked tiles', 'Blocked', 'U'),
    toggle('showDeal', 'deal', 'Show a sample deal', 'Deal', 'D'),
    {
      label: 'Fit to a count',
      keys: ['Shift+N'],
      at: 'shaping',
      run: fitToCount,
      enabled: ({ board }) => board.tiles.length > 0 && board.checked?.readable !== false,
    },
    { label: 'Guides', keys: ['Shift+G'], at: 'shaping', run: chooseGuides },
  ],
  Cursor: [
    ...arrows.map(([key, word, dx, dy]) => ({
      label: `Move the cursor or selection ${word}`,
      keys: [key],
      run: () => arrow(dx, dy),
    })),
    { label: 'Use the tool; twice for two corners', keys: ['Enter', 'Space'], run: pressAtCursor },
    { label: 'Let go', keys: ['Escape'], run: () => dispatch(letGo) },
  ],
  Selection: [
    { label: 'Select all', keys: ['Ctrl+A'], run: () => dispatch(selectAll) },
    { label: 'Copy', keys: ['Ctrl+C'], at: 'selection', run: copy, enabled: hasSelection },
    { label: 'Cut', keys: ['Ctrl+X'], run: cut },
    { label: 'Paste', keys: ['Ctrl+V'], at: 'selection', run: paste },
    {
      label: 'Flip left to right',
      short: 'Flip X',
      keys: ['F'],
      at: 'selection',
      icon: 'across',
      run: () => dispatch(edits.flip, 0),
    },
    {
      label: 'Flip top to bottom',
      short: 'Flip Y',
      keys: ['Shift+F'],
      at: 'selection',
      icon: 'down',
      run: () => dispatch(edits.flip, 1),
    },
    {
      label: 'Raise a layer',
      keys: ['.'],
      at: 'selection',
      icon: 'raise',
      run: () => dispatch(edits.nudge, 0, 0, 1),
      enabled: hasSelection,
    },
    {
      label: 'Lower a layer',
      keys: [','],
      at: 'selection',
      icon: 'lower',
      run: () => dispatch(edits.nudge, 0, 0, -1),
      enabled: hasSelection,
    },
    {
      label: 'Delete',
      keys: ['Delete', 'Backspace'],
      at: 'selection',
      icon: 'bin',
      run: removeHere,
      enabled: hasSelection,
    },
  ],
  Layers: [
    { label: 'Stack on whatever is there', keys: ['T'], run: () => dispatch(edits.chooseLayer, undefined) },
    { label: 'Work on the layer above', keys: [']', 'PageUp'], run: () => dispatch(edits.stepLayer, 1) },
    { label: 'Work on the layer below', keys: ['[', 'PageDown'], run: () => dispatch(edits.stepLayer, -1) },
    {
      label: 'Add a layer',
      keys: ['L'],
      at: 'layer-actions',
      icon: 'plus',
      run: () => dispatch(edits.addLayer, false),
    },
    {
      label: 'Duplicate the layer',
      keys: ['Shift+L'],
      at: 'layer-actions',
      icon: 'copy',
      run: () => dispatch(edits.addLayer, true),
    },
    {
      label: 'Swap with the layer above',
      keys: ['}'],
      at: 'layer-actions',
      icon: 'raise',
      run: () => dispatch(edits.swapLayers, 1),
    },
    {
      label: 'Swap with the layer below',
      keys: ['{'],
      at: 'layer-actions',
      icon: 'lower',
      run: () => dispatch(edits.swapLayers, -1),
    },
    {
      label: 'Delete the layer',
      keys: ['Shift+Delete', 'Shift+Backspace'],
      at: 'layer-actions',
      icon: 'bin',
      run: deleteLayer,
      once: true,
    },
    ...arrows.map(([key, word, dx, dy]) => ({
      label: `Shift the layer ${word}`,
      keys: [`Shift+${key}`],
      at: 'layer-shifts',
      icon: key,
      run: () => dispatch(edits.shiftLayer, dx, dy),
    })),
    { label: 'Hide or show the layer', keys: ['I'], run: () => dispatch(edits.toggleHidden) },
  ],
  View: [
    { label: 'Zoom out', keys: ['-'], at: 'zoom', icon: 'minus', run: () => zoomBy(0.8) },
    { label: 'Fit the board', keys: ['0'], at: 'zoom', icon: 'fit', run: fit },
    { label: 'Zoom in', keys: ['+', '='], at: 'zoom', icon: 'plus', run: () => zoomBy(1.25) },
    { label: 'Watch it empty', keys: ['W'], at: 'proof', run: watchEmptying, enabled: isProved },
    { label: 'Apply the mend', keys: ['N'], run: applyMend },
  ],
  File: [
    {
      label: 'Undo',
      keys: ['Ctrl+Z'],
      at: 'history',
      icon: 'undo',
      run: () => dispatch(undo),
      enabled: ({ past }) => past.length,
      anywhere: true,
    },
    {
      label: 'Redo',
      keys: ['Ctrl+Shift+Z', 'Ctrl+Y'],
      at: 'history',
      icon: 'redo',
      run: () => dispatch(redo),
      enabled: ({ future }) => future.length,
      anywhere: true,
    },
    { label: 'Revert', keys: ['Shift+R'], at: 'history', run: revert, enabled: canRevert },
    { label: 'Keys', keys: ['?'], at: 'actions', run: showKeys },
    { label: 'TOML', keys: ['C'], at: 'actions', run: toggleSource, pressed: ({ tools }) => tools.showSource },
    { label: 'Export', keys: ['X'], at: 'actions', run: exportBoard },
    { label: 'Play', keys: ['P'], at: 'actions', run: play },
    { label: 'Save', keys: ['Ctrl+S'], at: 'actions', run: save, anywhere: true },
  ],
};

/** @param {Command} command */
export const keyName = (command) =>
  command.keys[0]
    .replace(/Arrow(\w+)/, (_, way) => '←↑↓→'['LUDR'.indexOf(way[0])])
    .replace('Ctrl+', navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl+');

function showKeys() {
  const rows = Object.entries(commands).flatMap(([group, list]) => [
    h('h3', {}, group),
    ...list.map((command) => h('p', {}, command.label, h('kbd', {}, keyName(command)))),
  ]);
  const pointer =
    'The right button erases, Shift draws a rectangle, the wheel or middle button pans, ' +
    'and Ctrl with the wheel or a pinch zooms.';
  return ask(
    'Keys',
    [h('p', { class: 'quiet', tabindex: -1, autofocus: true }, pointer), h('div', { class: 'keys wide' }, ...rows)],
    [],
    'Close',
  );
}
