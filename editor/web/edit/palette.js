// The Mark tool's palette, and the sample deal.

import { call } from '../shared/api.js';
import { tilePicture } from '../shared/art.js';
import { $, button, fill, h } from '../shared/dom.js';
import { badgesOf, COLOURS, learnFaces, nameOfFace, spriteOf, wordsFor } from '../shared/marks.js';
import { keyOf } from '../shared/tile.js';
import { aboutBoard } from './checker.js';
import { withTools } from './state.js';
import { current, dispatch, subscribe } from './store.js';
/** @import { Mark } from '../shared/marks.js' */
/** @import { State } from './state.js' */

/**
 * What goes on a tile's top, from the lowest up.
 * @param {Mark} mark
 * @param {Record<string, string>} colours
 * @param {string} [dealt] its face in the sample deal
 */
export function spritesOf(mark, colours, dealt) {
  const face = mark.down ? undefined : (mark.face ?? dealt);
  const under = (mark.down && ['mark-down']) || (face ? [spriteOf(face)] : []);
  return [...under, ...badgesOf(mark, colours, face !== undefined)];
}

/**
 * @param {State} state
 * @param {Mark} brush
 * @param {string} [caption]
 */
function brushButton({ board, tools }, brush, caption) {
  const words = [brush.letter, brush.face && nameOfFace(brush.face), wordsFor(brush)].filter(Boolean).join(': ');
  const label = words || 'no mark';
  const choose = () => {
    dispatch(withTools, { brush });
    $('#canvas').focus();
  };
  return fill(
    button('', choose, { title: label, 'aria-pressed': String(JSON.stringify(brush) === JSON.stringify(tools.brush)) }),
    tilePicture(spritesOf(brush, board.checked?.colours ?? {}), label),
    caption,
  );
}

/**
 * The file's own marks that no other button would paint.
 * @param {State} state
 * @returns {Mark[]}
 */
function ownMarks({ board }) {
  /** @param {Mark} mark */
  const isOwn = ({ meta, lock, key }) => meta !== undefined || !COLOURS.includes(lock ?? key ?? COLOURS[0]);
  return (board.checked?.letters ?? []).map((text) => JSON.parse(text)).filter(isOwn);
}

/** @param {State} state */
export function drawPalette(state) {
  const palette = $('#palette');
  palette.hidden = state.tools.tool !== 'mark';
  if (palette.hidden || (!state.board.checked && palette.firstChild)) return;
  /**
   * @param {string} title
   * @param {HTMLElement[]} buttons
   */
  const group = (title, buttons) => (buttons.length ? [h('h3', {}, title), h('div', {}, ...buttons)] : []);
  const plain = [
    brushButton(state, { down: true }, 'Down'),
    brushButton(state, { goal: true }, 'Goal'),
    brushButton(state, {}, 'None'),
  ];
  const locks = COLOURS.map((lock) => brushButton(state, { lock }));
  const keys = COLOURS.map((key) => brushButton(state, { key }));
  const own = ownMarks(state).map((mark) => brushButton(state, mark, mark.letter));
  const faces = (state.tools.faces ?? []).map((face) => brushButton(state, { face }));
  fill(
    palette,
    ...group('Marks', plain),
    ...group('Locks and their keys', [...locks, ...keys]),
    ...group('From this file', own),
    ...group('Set a face', faces),
  );
}

/** @param {State} state */
const needsFaces = ({ board, tools }) => tools.showDeal || tools.tool === 'mark' || board.tiles.some((tile) => tile[3]);

/** @param {State} asked */
async function fetchFaces({ board, tools }) {
  const answer = await call('POST', 'palette', aboutBoard({ text: board.text, seed: tools.showDeal ? '1' : null }));
  const now = current();
  if (now.board !== board || now.tools.showDeal !== tools.showDeal) return;
  learnFaces(answer);
  /** @type {string[]} */
  const dealt = answer.dealt ?? [];
  const sample = new Map(dealt.map((face, index) => [keyOf(board.tiles[index]), face]));
  const faces = String(answer.faces) === String(now.tools.faces) ? now.tools.faces : answer.faces;
  dispatch(withTools, { sample, faces });
}

/** Keeps the palette's faces and the sample deal up with the board. */
export function followFaces() {
  /** @param {State} state */
  const follow = (state) => {
    if (!needsFaces(state) || !state.board.checked?.readable) return;
    fetchFaces(state).catch(() => dispatch(withTools, { sample: undefined })); // the verdict has the cause
  };
  subscribe((state, { board, tools }) => {
    if (state.board !== board || state.tools.showDeal !== tools.showDeal || state.tools.tool !== tools.tool) {
      follow(state);
    }
  });
  follow(current());
}
