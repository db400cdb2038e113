// The editor page: wires the parts together. Drawing only shows the state, and never changes or sends it.

import { $, fill, h, sentence } from '../shared/dom.js';
import { fit } from './camera.js';
import { drawControls, onKey } from './controls.js';
import { animateEmptying, drawFeedback, measureEachBoard } from './feedback.js';
import { followDisk, open } from './file.js';
import { restoreGuides } from './guides.js';
import { drawLayers } from './layers.js';
import { drawOverlay } from './overlay.js';
import { drawPalette, followFaces } from './palette.js';
import { drawPhones } from './phones.js';
import { listenToPointers } from './pointer.js';
import { drawLineNumbers, drawSource, listenToSource } from './source.js';
import { LARGE } from './state.js';
import { askOfNewConflict, drawBanner, drawConflict, drawStatus } from './status.js';
import { current, subscribe } from './store.js';
import { drawTip } from './tips.js';
import { drawBoard, drawSpots } from './view.js';
/** @import { State } from './state.js' */

/** @typedef {(state: State) => void} Panel */

/**
 * Draws only when something that the panel depends on has changed.
 * @param {Panel} draw
 * @param {(state: State) => unknown[]} inputs
 * @returns {Panel}
 */
function memo(draw, inputs) {
  /** @type {unknown[] | undefined} */
  let last;
  return (state) => {
    const now = inputs(state);
    if (!last || now.some((input, i) => input !== last?.[i])) draw(state);
    last = now;
  };
}

/**
 * Puts a panel off until the drawing rests a moment, so that it holds up neither a stroke nor its verdict.
 * The first drawing is not put off, or it would push the controls below it from under the pointer.
 * @param {Panel} draw
 * @returns {Panel}
 */
function paced(draw) {
  let timer = 0;
  let isFirst = true;
  return () => {
    if (isFirst) draw(current());
    isFirst = false;
    clearTimeout(timer);
    timer = setTimeout(() => draw(current()), current().board.tiles.length > LARGE ? 120 : 50);
  };
}

const drawSpotsSoon = paced(drawSpots);

/** @param {State} state */
function drawSpotsAtRest(state) {
  const { checked, tiles } = state.board;
  return checked || tiles.length <= LARGE ? drawSpots(state) : drawSpotsSoon(state);
}

const panels = [
  memo(drawSource, ({ board, tools }) => [board.text, board.fields, board.checked, tools.showSource]),
  memo(drawFeedback, ({ board, tools }) => [board, tools.showSource]),
  memo(drawBoard, ({ board, selection, hidden, chosen, tools }) => [
    board,
    selection,
    hidden,
    chosen,
    tools.onion,
    tools.showFree,
    tools.emptying,
    tools.showDeal,
    tools.sample,
  ]),
  memo(drawPalette, ({ board, tools }) => [String(board.checked?.letters), tools.tool, tools.brush, tools.faces]),
  memo(drawSpotsAtRest, ({ board }) => [board]),
  memo(drawBanner, ({ file }) => [file.rival, file.gone, file.others[0]?.id, file.movedTo, file.use]),
  memo(drawConflict, ({ board, file }) => [file.rival, board.text]),
  memo(drawTip, ({ board, chosen, tools }) => [board.layers, chosen, tools.tool, tools.byTouch]),
  memo(paced(drawLineNumbers), ({ board, tools }) => [board, tools.showSource]),
  memo(paced(drawLayers), ({ board, chosen, hidden }) => [board.tiles, board.layers.length, chosen, hidden]),
  memo(paced(drawPhones), ({ board }) => [board.tiles]),
  drawOverlay,
  drawStatus,
  drawControls,
];

function drawEachChange() {
  let grace = 0;
  const draw = () => {
    clearTimeout(grace);
    grace = 0;
    panels.forEach((panel) => panel(current()));
  };
  subscribe(({ board }) => {
    // A verdict usually arrives within a frame, so wait that long and draw it with the edit, which avoids a flicker.
    if (board.checked || board.tiles.length > LARGE) draw();
    else grace ||= setTimeout(draw, 25);
  });
  draw();
}

try {
  await open();
  await restoreGuides();
  listenToSource();
  drawEachChange();
  fit();
  measureEachBoard(current());
  animateEmptying();
  followFaces();
  subscribe(askOfNewConflict);
  followDisk();
  listenToPointers();
  addEventListener('keydown', onKey);
  $('#canvas').focus();
} catch (error) {
  fill($('main'), h('p', { class: 'toast', role: 'alert' }, sentence(error)));
  $('main').style.cssText = 'display: grid; place-content: center';
}
