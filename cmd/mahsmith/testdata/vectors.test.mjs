// Holds the module to a file of vectors: node vectors.test.mjs FILE UNDECIDED
// It runs beside mahsmith.mjs, and writes shuffles.jsonl for Go to judge.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';

import { deal, Game, loadPack } from './mahsmith.mjs';

const [path, allowed] = process.argv.slice(2);
const days = await loadPack(path, { read: async (file) => JSON.parse(readFileSync(file, 'utf8')) });
const standing = (game) => game.faces.map((face, tile) => (game.isGone(tile) ? '' : face));
const times = [];
const shuffles = [];
let undecided = 0;

function followHint(game) {
  const { move, pick } = game.hint();
  return move ? game.take(...move) : game.pick(pick);
}

function play(day, tiles) {
  const game = new Game(day);
  for (let i = 0; i < tiles.length; i += game.rules ? 1 : 2) {
    assert.ok(game.rules ? game.pick(tiles[i]) : game.take(tiles[i], tiles[i + 1]));
  }
  return game;
}

function checkHints(day, index) {
  const { expect, seed, faces } = day.deal;
  const game = new Game(day);
  assert.deepEqual(
    [...faces.keys()].filter((tile) => game.isFree(tile)),
    expect.free,
  );
  if (seed) assert.deepEqual(deal(day.board, seed, day.deck).deal.faces, faces);
  const began = performance.now();
  const hint = game.hint();
  times.push(performance.now() - began);
  if (hint.winnable === null) undecided++;
  else assert.equal(hint.winnable, expect.winnable);
  assert.equal(hint.step?.depth ?? -1, expect.step_depth);
  while (hint.winnable && index < 300 && !game.won) assert.ok(followHint(game), 'a hint is no move');
}

function checkEnd(day) {
  const { played, tray, won, back } = day.deal.expect;
  if (played.length === 0) return;
  const game = Game.restore(play(day, played).save());
  assert.deepEqual([game.tray, game.won, game.lost], [tray, won, !won]);
  assert.equal(game.losingMove()?.back ?? 0, back);
}

function checkShuffle(day) {
  const { expect, faces } = day.deal;
  const game = new Game(day);
  assert.equal(game.shuffle(7), expect.can_shuffle);
  if (!expect.can_shuffle) return;
  if (expect.shuffled.length > 0) assert.deepEqual(standing(game), expect.shuffled);
  assert.ok(followHint(game));
  const restored = Game.restore(game.save());
  assert.deepEqual(standing(restored), standing(game));
  restored.undo();
  restored.undo();
  assert.deepEqual(standing(restored), faces);
}

function shuffleMidway(day, index) {
  const played = 2 * (day.deal.expect.played.length >> 2);
  const fair = Boolean(day.deal.fair);
  const game = play(day, day.deal.expect.played.slice(0, played));
  const shuffled = game.shuffle(index, { fair });
  if (shuffled) shuffles.push(JSON.stringify({ deal: index, played, fair, faces: game.faces }));
  else if (fair && played === 0) assert.fail('a fair deal has no fair shuffle');
}

for (const [index, day] of days.entries()) {
  try {
    for (const check of [checkHints, checkEnd, checkShuffle, shuffleMidway]) check(day, index);
  } catch (cause) {
    throw new Error(`deal ${index + 1} (${day.board.id})`, { cause });
  }
}

writeFileSync('shuffles.jsonl', shuffles.join('\n'));
const median = times.sort((a, b) => a - b)[times.length >> 1];
console.log(`${days.length} deals, ${undecided} undecided, a median hint of ${median.toFixed(1)} ms`);
assert.ok(days.length > 0 && undecided <= Number(allowed));
