// The TOML pane and the form, both live in both directions.

import { $, attempt, fill, h, set } from '../shared/dom.js';
import { settle } from './checker.js';
import { withField } from './edits.js';
import { typed, withTools } from './state.js';
import { current, dispatch } from './store.js';
/** @import { State } from './state.js' */

const pane = $('#source');
const numbers = $('#numbers');
const area = $('#source textarea', HTMLTextAreaElement);
const inputs = ['name', 'author', 'category', 'deck', 'rules'].map((name) => $(`#${name}`, HTMLInputElement));

export function toggleSource() {
  const showSource = !current().tools.showSource;
  sessionStorage.setItem('source', String(showSource));
  dispatch(withTools, { showSource });
}

/** @param {State} state */
export function drawSource({ board: { text, fields, checked }, tools }) {
  const title = checked?.readable === false && 'The TOML has an error. Mend it first.';
  for (const input of inputs) {
    if (input.value !== (fields[input.id] ?? '')) input.value = fields[input.id] ?? '';
    set(input, { title });
  }
  document.title = `${fields.name ?? 'Board'} · Mahsmith`;
  pane.hidden = !tools.showSource;
  if (tools.showSource && area.value !== text) {
    const { selectionStart, scrollTop } = area;
    area.value = text;
    Object.assign(area, { selectionStart, selectionEnd: selectionStart, scrollTop });
  }
}

/** @param {State} state */
export function drawLineNumbers({ board: { text, checked } }) {
  if (pane.hidden) return;
  const marks = new Map(checked?.report.diagnostics.toReversed().map((found) => [found.line, found.severity]));
  fill(
    numbers,
    ...text
      .split('\n', 5000)
      .map((_, i) => (marks.has(i + 1) ? h('span', { class: marks.get(i + 1) }, `${i + 1}\n`) : `${i + 1}\n`)),
  );
  numbers.scrollTop = area.scrollTop;
}

/**
 * Selects a place in the text.
 * @param {{ line: number, column: number }} place
 * @param {boolean} open
 */
export function pointAt({ line, column }, open) {
  if (pane.hidden && open) toggleSource();
  drawSource(current());
  if (pane.hidden || !line) return;
  const lines = area.value.split('\n');
  const offset =
    lines.slice(0, line - 1).join('\n').length +
    Math.min(line - 1, 1) +
    [...(lines[line - 1] ?? '')].slice(0, column - 1).join('').length;
  area.setSelectionRange(offset, offset + 1);
  area.scrollTop = (line * area.scrollHeight) / lines.length - area.clientHeight / 2;
  if (open) area.focus();
}

/**
 * If the change is refused, the field goes back to what the board has, so that it never shows what is not there.
 * @param {() => void} change
 */
function orPutBack(change) {
  try {
    change();
  } finally {
    drawSource(current());
  }
}

/** Holds back keys that are typed before the last stroke has reached the text, and then replays them in order. */
function holdEarlyKeys() {
  /** @type {InputEvent[]} */
  const held = [];
  /** @type {Record<string, string>} */
  const deletions = { deleteContentBackward: 'delete', deleteContentForward: 'forwardDelete' };
  async function release() {
    const events = await settle().then(
      () => held.splice(0),
      () => {
        held.length = 0;
        throw new Error('the last keys were not typed, since the server does not answer');
      },
    );
    drawSource(current());
    area.focus();
    for (const { inputType, data } of events) {
      document.execCommand(deletions[inputType] ?? 'insertText', false, data ?? '\n');
    }
  }
  area.addEventListener('beforeinput', (event) => {
    const isKey = event.inputType.startsWith('insert') || event.inputType in deletions;
    if (!current().board.ahead && held.length === 0) return drawSource(current()); // the pane may be a frame behind
    if (!isKey) return undefined;
    event.preventDefault();
    return held.push(event) === 1 ? attempt(release) : undefined;
  });
}

export function listenToSource() {
  holdEarlyKeys();
  const pause = 1000; // milliseconds without typing that start a new undo step
  let burst = {};
  let typedAt = 0;
  dispatch(withTools, { showSource: (sessionStorage.getItem('source') ?? String(innerWidth >= 1400)) === 'true' });
  set(area, {
    oninput() {
      if (Date.now() - typedAt > pause) burst = {};
      typedAt = Date.now();
      orPutBack(() => dispatch(typed, area.value, burst));
    },
    onscroll: () => (numbers.scrollTop = area.scrollTop),
  });
  for (const input of inputs)
    set(input, { oninput: () => orPutBack(() => dispatch(withField, input.id, input.value)) });
}
