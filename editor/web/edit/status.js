// What the page says of the file: its header, its banner, and the dialog of a conflict.

import { call } from '../shared/api.js';
import { $, ask, attempt, button, fill, h, set } from '../shared/dom.js';
import { idOf } from '../shared/place.js';
import { isDirty } from './disk.js';
import { follow, settleConflict, switchTo } from './file.js';
import { current } from './store.js';
/** @import { State } from './state.js' */

/** @param {State} state */
function fileLine(state) {
  const { base, gone, saving } = state.file;
  const change = (saving && 'Saving…') || (isDirty(state) && 'Unsaved changes');
  if (base.editable) return `${base.place.file} · ${change || (gone ? 'Not on the disk' : 'Saved')}`;
  const makes = base.place.built_in ? `${idOf(base.place)}.toml` : 'a TOML file';
  return [base.place.file, change, `Saving makes ${makes}`].filter(Boolean).join(' · ');
}

/** @param {State} state */
export function drawStatus(state) {
  const dirty = isDirty(state);
  set(fill($('#saved'), fileLine(state)), { class: `grow ${dirty ? 'warning' : 'quiet'}`, 'data-dirty': dirty });
}

/** @param {State} state */
export function drawBanner({ file: { rival, gone, others, movedTo, use } }) {
  const add = () => call('POST', 'revise', { do: 'add', board: current().file.base.place });
  const notes = [
    rival && ['The file changed on disk under your edits.', button('Choose a version', resolveConflict)],
    gone && !movedTo && ['The file is gone from the disk. Saving makes it again.'],
    movedTo && [`The file has moved to ${movedTo}.`, button('Follow it with my changes', follow)],
    use === 'outside' && ['The project does not list this file, so no build reads it.', button('Add it', add)],
    use === 'level' && [
      'A shipped level uses this board, and saving does not change that level. ',
      'To change it, save, click the level in the campaign, and press “Ship the edited board”.',
      h('a', { href: '/campaign' }, 'Open the campaign'),
    ],
    others.length > 0 && [
      'There is other unsaved work on this file.',
      button('Open it', () => switchTo(others[0].id)),
      h('a', { href: '/' }, 'See all unsaved work'),
    ],
  ].flatMap((note) => note || []);
  set(fill($('#banner'), ...notes), { hidden: notes.length === 0 });
}

const versions = h('div', { class: 'versions wide' });

/**
 * @param {string} title
 * @param {string} text
 * @param {string} other
 */
function side(title, text, other) {
  const [own, others] = [text.split('\n'), other.split('\n')];
  const first = own.findIndex((line, i) => line !== others[i]);
  const isAlikeFromEnd = (/** @type {number} */ i) => own[i] === others[i + others.length - own.length];
  const differs = (/** @type {number} */ i) => i === first || (own[i] !== others[i] && !isAlikeFromEnd(i));
  const lines = own.map((line, i) => (differs(i) ? h('mark', {}, `${line}\n`) : `${line}\n`));
  const pre = h('pre', {}, ...lines);
  requestAnimationFrame(() => {
    const line = first < 0 ? own.length : first;
    pre.scrollTop = (line * pre.scrollHeight) / own.length - pre.clientHeight / 2;
  });
  return h('div', {}, h('b', {}, title), pre);
}

/**
 * The dialog follows the disk, and closes if the conflict goes away.
 * @param {State} state
 */
export function drawConflict({ board, file: { rival } }) {
  if (rival) fill(versions, side('Mine', board.text, rival.text), side('The disk’s', rival.text, board.text));
  else versions.closest('dialog')?.close('');
}

/**
 * @param {State} state
 * @param {State} before
 */
export function askOfNewConflict(state, before) {
  if (state.file.rival && state.file.rival !== before.file.rival) attempt(resolveConflict);
}

async function resolveConflict() {
  if (versions.closest('dialog')?.open) return;
  // The dialog may open in the middle of typing, so no button has the focus.
  const question = h(
    'p',
    { class: 'conflict', tabindex: -1, autofocus: true },
    'Another program or tab saved this board while you had unsaved edits. ',
    'Whichever version you don’t choose is kept among the deleted boards.',
  );
  drawConflict(current());
  const answer = await ask('The file changed on disk', [question, versions], ['Keep mine', 'Use the disk’s'], 'Later');
  const { rival } = current().file;
  if (answer && rival) await settleConflict(rival, answer === 'Keep mine');
}
