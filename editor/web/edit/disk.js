// The transitions that come from the disk.

import { withField } from './edits.js';
import { anchored, withText } from './state.js';
/** @import { Place } from '../shared/place.js' */
/** @import { State } from './state.js' */
/** @import { Tiles } from './tiles.js' */

/** @typedef {{ id: string, text: string, base: string, serial: number, edited?: string }} Draft */

/**
 * What the disk has at a place.
 * @typedef {object} Opened
 * @property {Place} place
 * @property {string} text
 * @property {string} version
 * @property {boolean} editable saving goes to this file, and does not make another
 * @property {number} [since] the latest renaming that the place has taken in
 * @property {string[]} [discarded]
 * @property {boolean} [gone]
 * @property {string} [moved_to] where the file seems to be now
 * @property {boolean} [outside] the project's build does not read it
 * @property {boolean} [in_level]
 * @property {string} [renamed] the new name, if a rename on the home page is all that has changed
 * @property {Draft[]} [drafts]
 */

/**
 * @typedef {object} FileState
 * @property {Opened} base what the edits began from
 * @property {Opened} [rival] what the disk has now, if that is another version and there are edits to lose
 * @property {boolean} gone
 * @property {string} [movedTo]
 * @property {'outside' | 'level'} [use] what the project makes of it, if that needs saying
 * @property {boolean} [saving]
 * @property {Draft[]} others unsaved work on this board that no tab has open
 */

/** @param {State} state */
export const isDirty = ({ board, file }) => board.ahead || board.text !== file.base.text;

/**
 * Whether the page has a board that the disk has not.
 * @param {State} state
 */
export const hasOwnWork = (state) => isDirty(state) || (state.file.gone && state.board.text !== '');

/**
 * Work that outlived its file has no saved board to go back to.
 * @param {State} state
 */
export const canRevert = (state) => isDirty(state) && Boolean(state.file.rival ?? state.file.base.text);

/**
 * @param {State} state
 * @param {Partial<FileState>} change
 * @returns {State}
 */
export const withFile = (state, change) => ({ ...state, file: { ...state.file, ...change } });

/**
 * @param {State} state
 * @param {Opened} disk
 */
export function basedOn(state, { place, text, version, editable, since }) {
  return withFile(state, { base: { place, text, version, editable, since }, rival: undefined, gone: false });
}

/**
 * Takes the disk's version in place of the board. Undo brings the board back.
 * @param {State} state
 * @param {Opened} [disk]
 */
export function reverted(state, disk = state.file.rival ?? state.file.base) {
  const next = withFile(basedOn(state, disk), { gone: state.file.gone && disk === state.file.base });
  return isDirty(next) ? withText(next, disk.text) : next;
}

/**
 * @param {State} before
 * @param {Opened} disk
 * @returns {State}
 */
export function sawDisk(before, disk) {
  const state = withFile(before, {
    base: { ...before.file.base, place: disk.place, since: disk.since },
    movedTo: disk.moved_to || undefined,
    use: (disk.outside && 'outside') || (disk.in_level && 'level') || undefined,
  });
  const { board, file } = state;
  if (disk.gone) return withFile(state, { gone: true, rival: undefined });
  if (disk.version === file.base.version) return basedOn(state, disk);
  if (!isDirty(state)) return reverted(state, disk);
  if (disk.renamed) {
    const next = basedOn(state, disk);
    return board.ahead || board.checked?.readable ? withField(next, 'name', disk.renamed) : next;
  }
  // Another game's file is never written, so a change to it can't conflict.
  if (!disk.editable || (!board.ahead && board.text === disk.text)) return basedOn(state, disk);
  return withFile(state, { rival: disk.version === file.rival?.version ? file.rival : disk, gone: false });
}

/**
 * Edits made while the save was under way stay unsaved.
 * @param {State} state
 * @param {Opened} disk
 * @param {Tiles} tiles
 * @returns {State}
 */
export const saved = (state, disk, tiles) => ({ ...anchored(basedOn(state, disk), tiles), gesture: undefined });

/**
 * Goes on with unsaved work. If it began from another version, the next look at the disk finds the conflict.
 * @param {State} state
 * @param {Draft} draft
 */
export function resumed(state, draft) {
  const { base } = state.file;
  const fits = draft.base === base.version || !base.editable;
  return withText(fits ? state : withFile(state, { base: { ...base, text: '', version: draft.base } }), draft.text);
}
