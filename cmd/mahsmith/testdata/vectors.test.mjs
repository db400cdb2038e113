// Holds the module to a file of vectors: node vectors.test.mjs FILE UNDECIDED

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

import { deal, Game, loadPack } from '../../../docs/game/mahsmith.js';

const [path, allowed] = process.argv.slice(2);
const days = await loadPack(path, { read: async (file) => JSON.parse(readFileSync(file, 'utf8')) });
const standing = (game) => game.faces.map((face, tile) => (game.isGone(tile) ? '' : face));
const times = [];
let undecided = 0;

function follow(game, name) {
  while (game.left > 0) assert.ok(game.take(...game.hint().move), `${name}: a hint is no move`);
}

for (const [i, day] of days.entries()) {
  const { expect, seed, faces } = day.deal;
  const name = `deal ${i + 1} (${day.board.id})`;
  const game = new Game(day);
  assert.deepEqual(
    [...faces.keys()].filter((tile) => game.isFree(tile)),
    expect.free,
    name,
  );
  if (seed) assert.deepEqual(deal(day.board, seed, day.deck).deal.faces, faces, name);

  const began = performance.now();
  const hint = game.hint();
  times.push(performance.now() - began);
  if (hint.winnable === null) undecided++;
  else assert.equal(hint.winnable, expect.winnable, name);
  assert.equal(hint.step?.depth ?? -1, expect.step_depth, name);
  if (hint.winnable && i < 300) {
    follow(game, name);
    while (game.taken.length > 0) game.undo();
  }

  assert.equal(game.shuffle(7), expect.shuffled.length > 0, name);
  if (expect.shuffled.length === 0) continue;
  assert.deepEqual(standing(game), expect.shuffled, name);
  assert.ok(game.take(...game.hint().move), name);
  const restored = Game.restore(game.save());
  assert.deepEqual(standing(restored), standing(game), name);
  restored.undo();
  restored.undo();
  assert.deepEqual(standing(restored), faces, name);
}

const median = times.sort((a, b) => a - b)[times.length >> 1];
console.log(`${days.length} deals, ${undecided} undecided, a median hint of ${median.toFixed(1)} ms`);
assert.ok(days.length > 0 && undecided <= Number(allowed));
