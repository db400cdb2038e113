// Says whether the project is up to date, and what the check has found.

import { $, fill, h, plural } from '../shared/dom.js';
import { findingList } from '../shared/findings.js';
/** @import { BuildView } from '../shared/build.js' */

/**
 * @param {BuildView['state']} state
 * @param {number} faults
 */
function headline(state, faults) {
  if (state === 'failed') return `The project has ${plural(faults, 'fault')} to mend.`;
  if (state === 'stale') return 'The project needs a build. Press Build to see what would change.';
  return state === 'fresh' ? 'The project is up to date.' : 'Checking the project…';
}

/** @param {BuildView} view */
export function drawProject({ is_project: isProject, state, findings, house, game }) {
  const panel = $('#project');
  const own = findings?.filter(({ mendable }) => !mendable) ?? [];
  const outdated = findings?.filter(({ mendable }) => mendable) ?? [];
  const faults = own.filter(({ severity }) => severity === 'error').length;
  const summary = h('summary', { class: 'quiet' }, `What a build would bring up to date (${outdated.length})`);
  const open = panel.querySelector('details')?.open;
  panel.hidden = !isProject;
  panel.dataset.state = state;
  fill(
    panel,
    h(
      'div',
      { class: 'row' },
      h('b', { class: 'grow', role: 'status' }, headline(state, faults)),
      house !== null && h('span', { class: 'quiet' }, `House rules: ${house.join('; ')}.`),
      game !== '' && h('a', { class: 'button', href: game, target: 'game' }, 'Play the game'),
    ),
    findingList(own),
    outdated.length > 0 && h('details', { open }, summary, findingList(outdated)),
  );
}
