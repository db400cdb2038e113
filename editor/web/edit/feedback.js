// The verdict and all that goes with it. It shows only what was said of the very board on screen.

import { call } from '../shared/api.js';
import { extentOf } from '../shared/art.js';
import { $, button, fill, h, plural, sentence, set } from '../shared/dom.js';
import { reveal } from './camera.js';
import { aboutBoard, settle } from './checker.js';
import { withTiles } from './edits.js';
import { markOf } from './marking.js';
import { pointAt } from './source.js';
import { proofOf, withTools } from './state.js';
import { dispatch, subscribe } from './store.js';
import { added, bounds, layerCount, moved } from './tiles.js';
/** @import { Board, Diagnostic, State } from './state.js' */

/** @type {Record<string, string>} */
const FAULTS = {
  overlap: 'Tiles overlap',
  'no-key': 'A lock has no key',
  'locked-key': 'A key is locked in',
  'set-faces': 'The set faces can’t be won',
};

/**
 * @param {Board} board
 * @returns {[words: string, kind: string]}
 */
function verdictOn({ checked, tiles, fields }) {
  if (!checked) return ['Checking…', 'quiet'];
  if (!checked.readable) return ['The TOML has an error', 'bad'];
  if (tiles.length === 0) return ['No tiles yet', 'quiet'];
  const { emptiable, picks, diagnostics } = checked.report;
  /** @param {string} code */
  const has = (code) => diagnostics.some((found) => found.code === code);
  const hasGoals = tiles.some((tile) => markOf(tile).goal);
  const success = hasGoals ? 'Can be won' : `Can be emptied${picks ? ' with a tray' : ''}`;
  if (emptiable && has('house-rule')) return [`${success}, but breaks a house rule`, 'warning'];
  if (emptiable) return [`✓ ${success}`, 'good'];
  if (has('odd-count')) return [fields.rules === 'triples' ? 'Not a multiple of three' : 'Odd number of tiles', 'bad'];
  const fault = Object.keys(FAULTS).find(has);
  if (fault) return [FAULTS[fault], 'bad'];
  return emptiable === false ? [hasGoals ? 'Can’t be won' : 'Can’t be emptied', 'bad'] : ['Undecided', 'warning'];
}

/** @param {State} state */
export function drawFeedback(state) {
  const { tiles, checked } = state.board;
  const [words, kind] = verdictOn(state.board);
  set(fill($('#verdict'), words), { class: kind });
  const free = checked?.readable ? ` · ${checked.free.length} free` : '';
  fill($('#counts'), `${plural(tiles.length, 'tile')} · ${plural(layerCount(tiles), 'layer')}${free}`);
  const findings = checked?.report.diagnostics.filter((found) => found.code !== 'no-tiles') ?? [];
  findings.sort((a, b) => Number(Boolean(b.mend)) - Number(Boolean(a.mend)));
  fill($('#diagnostics'), ...findings.slice(0, 30).flatMap((found) => finding(state, found)));
}

/**
 * @param {State} state
 * @param {Diagnostic} found
 */
function finding({ board, tools }, found) {
  const readable = board.checked?.readable;
  const show = () => {
    const pointed = readable ? found.tiles.map((index) => board.tiles[index]) : [];
    if (pointed.length) reveal(extentOf(pointed, 20));
    dispatch(withTools, { pointed });
    pointAt(found, pointed.length === 0);
  };
  const line = found.line && (tools.showSource || !readable) ? `Line ${found.line}: ` : '';
  const hint = !found.mend && found.hint && h('small', {}, sentence(found.hint));
  const text = fill(button('', show, { class: found.severity }), line + sentence(found.message), hint);
  return found.mend ? [mendButton(board, found.mend), text] : [text];
}

/** Waits for the verdict, since the key may come straight after a stroke. */
export async function applyMend() {
  const { tiles, checked } = await settle();
  const mend = checked?.report.diagnostics.find((found) => found.mend)?.mend;
  if (!mend) return;
  const { low } = bounds(tiles);
  const kept = tiles.filter((_, index) => !mend.remove?.includes(index));
  dispatch(withTiles, added(kept, moved(mend.add ?? [], low[0], low[1])));
}

/**
 * @param {Board} board
 * @param {NonNullable<Diagnostic['mend']>} mend
 */
function mendButton({ tiles }, { add = [], remove = [] }) {
  const { low } = bounds(tiles);
  const pointed = [...remove.map((index) => tiles[index]), ...moved(add, low[0], low[1])];
  const changes = [
    remove.length && `remove ${plural(remove.length, 'tile')}`,
    add.length && `add ${plural(add.length, 'tile')}`,
  ];
  return button(`Mend: ${changes.filter(Boolean).join(' and ')}`, applyMend, {
    id: 'mend',
    class: 'primary',
    title: 'Key: N',
    onpointerenter: () => dispatch(withTools, { pointed }),
    onpointerleave: () => dispatch(withTools, { pointed: undefined }),
  });
}

/**
 * Asks for the difficulty once the drawing has rested a moment.
 * @param {Board} board
 * @param {AbortSignal} signal
 */
async function measure({ text, checked }, signal) {
  const line = $('#difficulty');
  set(fill(line, checked?.report.emptiable ? 'Measuring difficulty…' : ''), { title: false });
  if (!checked?.report.emptiable) return;
  await new Promise((resolve) => setTimeout(resolve, 250));
  try {
    const { random, careful } = await call('POST', 'rate', aboutBoard({ text }), { signal });
    if (signal.aborted) return;
    fill(
      line,
      `Random play wins ${Math.round(100 * random.rate)}% of deals, careful play ${Math.round(100 * careful.rate)}%.`,
    );
    set(line, { title: `${random.of} games each, good to about ${Math.ceil(50 * (random.high - random.low))} points` });
  } catch (error) {
    if (!signal.aborted) fill(line, h('span', { class: 'bad' }, sentence(error)));
  }
}

/** @param {State} first */
export function measureEachBoard(first) {
  let measuring = new AbortController();
  measure(first.board, measuring.signal);
  subscribe(({ board }, before) => {
    if (board === before.board || (!board.checked && !before.board.checked)) return;
    measuring.abort();
    measuring = new AbortController();
    measure(board, measuring.signal);
  });
}

/** Plays the validator's order move by move, once it has been started. */
export function animateEmptying() {
  let timer = 0;
  subscribe(({ board, tools: { emptying } }, before) => {
    if (emptying === before.tools.emptying) return;
    clearTimeout(timer);
    const moves = proofOf(board.checked).length;
    if (emptying === undefined) return;
    const next = { emptying: emptying > moves ? undefined : emptying + 1 };
    timer = setTimeout(() => dispatch(withTools, next), Math.min(Math.max(12000 / moves, 40), 300));
  });
}
