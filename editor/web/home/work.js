// All unsaved work, whether or not its file is still there.

import { call } from '../shared/api.js';
import { ask, button, h, plural } from '../shared/dom.js';
import { addressOf } from '../shared/place.js';
/** @import { Place } from '../shared/place.js' */

/**
 * @typedef {object} Work
 * @property {string} id
 * @property {Place} place
 * @property {string} name
 * @property {number} count
 * @property {string} [edited]
 * @property {boolean} gone its file no longer exists
 * @property {string} [moved_to] where that file seems to be now
 * @property {boolean} [held] a tab has it open
 */

const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** @param {Work} work */
async function discard({ id, name }) {
  const warning = h('p', {}, 'It was never saved, and can’t be brought back.');
  const answer = await ask(`Discard the work on ${name}?`, [warning], ['Discard']);
  if (answer) await call('DELETE', `drafts/${id}`);
}

/** @param {Work} work */
function describeFile({ place, gone, moved_to }) {
  const file = place.file ?? place.new ?? 'built in';
  if (moved_to) return `${file}, which has moved to ${moved_to}`;
  return gone ? `${file}, which is gone` : file;
}

/** @param {Work} work */
function row(work) {
  const { id, place, name, count, edited, held } = work;
  const facts = [describeFile(work), plural(count, 'tile'), edited && when.format(new Date(edited))];
  const open = h('a', { class: 'button', href: addressOf('/edit', place, { work: id }) }, 'Open');
  return h(
    'div',
    { class: 'row work' },
    h('b', {}, name),
    h('span', { class: 'quiet grow' }, facts.filter(Boolean).join(' · ')),
    ...(held ? [h('span', { class: 'quiet' }, 'Open in another tab')] : [open, button('Discard', () => discard(work))]),
  );
}

/** @param {Work[]} all */
export const unsavedWork = (all) =>
  all.length > 0 && h('section', { id: 'work' }, h('h2', {}, `Unsaved work (${all.length})`), ...all.map(row));
