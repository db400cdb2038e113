// The dialog that starts a board.

import { call } from '../shared/api.js';
import { ask, choice, field, h } from '../shared/dom.js';
import { addressOf } from '../shared/place.js';

/** @param {{ paths: string[] }} made */
export function edit(made) {
  location.href = addressOf('/edit', { file: made.paths[0] });
}

export function newBoard() {
  const name = h('input', { placeholder: 'Untitled' });
  const start = choice([
    ['blank', 'An empty table'],
    ['starter', 'A small example'],
  ]);
  const gallery = h(
    'p',
    {},
    'Or choose among ',
    h('a', { href: '/invent' }, 'invented shapes, or start from a picture'),
    '.',
  );
  return ask('New board', [field('Name', name), field('Start from', start), gallery], ['Create'], 'Cancel', async () =>
    edit(await call('POST', 'boards', { name: name.value, starter: start.value === 'starter' })),
  );
}
