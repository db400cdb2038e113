// What a check or a build has found, each with a link to where it can be mended.

import { h, plural, sentence } from './dom.js';
import { addressOf } from './place.js';

/**
 * @typedef {object} Finding
 * @property {string} severity
 * @property {string} code
 * @property {string} file
 * @property {number} line
 * @property {string} message
 * @property {string} hint
 * @property {import('./place.js').Place | null} board
 * @property {string} page
 * @property {boolean} mendable by a build alone
 */

/** @param {Finding} finding */
function item({ severity, file, line, message, hint, board, page, mendable }) {
  const href = board ? addressOf('/edit', board) : page;
  const source = href ? h('a', { href }, file) : `${file}: ${line ? `line ${line}` : ''}`.replace(/: $/, '');
  const words = h('span', { class: !mendable && severity }, sentence(message));
  return h('li', {}, h('b', {}, source), ' ', words, hint !== '' && h('small', { class: 'quiet' }, sentence(hint)));
}

/**
 * @param {Finding[]} findings
 * @returns {import('./dom.js').Child}
 */
export function findingList(findings) {
  const most = 100;
  const rest = findings.length > most && h('li', {}, `and ${plural(findings.length - most, 'more finding')}`);
  return findings.length > 0 && h('ul', { class: 'findings' }, ...findings.slice(0, most).map(item), rest);
}
