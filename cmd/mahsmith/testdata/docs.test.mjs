// Runs in an empty folder, with mahsmith on the PATH.

import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { createHash, createHmac, pbkdf2Sync } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import test from 'node:test';
import { gzipSync } from 'node:zlib';

import { blockersOf, Game, loadDay, loadLevel, today } from '../../../docs/game/mahsmith.js';

const run = (line) => execSync(`mahsmith ${line}`, { stdio: 'pipe', maxBuffer: 1e8 }).toString();
const read = async (path) => JSON.parse(readFileSync(path, 'utf8'));
const blank = (tiles) => new Game({ board: { tiles }, deal: { faces: tiles.map(() => 'a') } });

test('the module agrees with the vectors', async () => {
  for (const { name, tiles, gone, free } of (await read(new URL('../../../docs/free-tiles.json', import.meta.url)))
    .cases) {
    const game = Object.assign(blank(tiles), { taken: gone });
    assert.deepEqual(
      [...tiles.keys()].filter((tile) => game.isFree(tile)),
      free,
      name,
    );
  }
});

test('the module plays a freshly baked calendar', async () => {
  run('daily --category classic --key secret --from 2027-01-25 --days 14 --blockers --out daily');
  for (let day = 25; day < 39; day++) {
    const loaded = await loadDay('daily', { date: today(new Date(2027, 0, day, 23, 59)), read });
    const game = new Game(loaded);
    assert.deepEqual(blockersOf(loaded.board.tiles).map(sortedLists), loaded.board.blockers.map(sortedLists));
    assert.equal(game.take(loaded.deal.solution[0][0], loaded.deal.solution[0][0]), false);
    assert.ok(loaded.deal.solution.every(([a, b]) => game.hasMove && game.take(a, b)) && game.left === 0);
    const secret = pbkdf2Sync('secret', 'mahsmith-daily', 50000, 32, 'sha256');
    assert.equal(
      loaded.deal.seed,
      String(createHmac('sha256', secret).update(`seed\n\n${loaded.deal.date}`).digest().readBigUInt64BE()),
    );
  }
  await assert.rejects(loadDay('daily', { date: '2027-02-08', read }), /runs from 2027-01-25 to 2027-02-07/);
});

test('the module loads flat calendars and levels, and names what it lacks', async () => {
  run('daily key --key k --from 2027-01-01 --days 2 --flat --fair --out flat');
  run('campaign --levels 2 --tiles 32 --win-rate 90 --solutions none --out levels');
  const game = new Game(await loadDay('flat', { date: '2027-01-02', read }));
  while (game.left > 0) assert.ok(game.hint().step.moves.every(([a, b]) => game.take(a, b)));
  assert.equal(game.shuffle(1), false);
  assert.equal(new Game(await loadLevel('levels', 2, { read })).hint({ budget: 1 }).winnable, null);
  await assert.rejects(loadDay('flat', { date: '2027-01-02', track: 'nope', read }), /no track "nope"/);
  await assert.rejects(loadLevel('levels', 3, { read }), /no level 3; the campaign has 2/);
  assert.throws(() => Game.restore(game.save().replace('"taken":[', '"taken":[0,0,')), /damaged/);
});

test('a frozen saved game opens, with its shuffle and all that can be undone', () => {
  const game = Game.restore(readFileSync(new URL('frozen/saved-game.json', import.meta.url), 'utf8'));
  assert.equal(game.left, 18);
  for (let steps = 0; steps < 4; steps++) game.undo();
  assert.deepEqual([game.left, game.faces], [24, game.day.deal.faces]);
});

test('a frozen saved game with a tray opens', () => {
  const game = Game.restore(readFileSync(new URL('frozen/saved-tray-game.json', import.meta.url), 'utf8'));
  assert.deepEqual([game.left, game.tray], [23, [13]]);
  for (let steps = 0; steps < 5; steps++) game.undo();
  assert.deepEqual([game.left, game.tray], [28, []]);
});

test('the module is under 20 KB gzipped', () => {
  run('game --only module --out module');
  assert.ok(gzipSync(readFileSync('module/mahsmith.js')).length < 20_000);
});

const sortedLists = ({ over, left, right }) => [over, left, right].map((list) => list.toSorted());

// What follows is docs/dealer.md, step by step.

const hash = (text) => createHash('sha256').update(text).digest().readBigUInt64BE();

function stream(seed, salt) {
  const wrap = (z) => BigInt.asUintN(64, z);
  const mix = (z) => {
    z = wrap((z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
    z = wrap((z ^ (z >> 27n)) * 0x94d049bb133111ebn);
    return z ^ (z >> 31n);
  };
  let state = mix(seed) ^ salt;
  const below = (n) => Number((mix((state = wrap(state + 0x9e3779b97f4a7c15n))) * BigInt(n)) >> 64n);
  const shuffle = (list, length = list.length) => {
    for (let i = length - 1; i > 0; i--) swap(list, i, below(i + 1));
    return list;
  };
  return { below, shuffle };
}

const swap = (list, i, j) => ([list[i], list[j]] = [list[j], list[i]]);
const freeIn = (game) => [...game.groups.keys()].filter((tile) => game.isFree(tile));

function canBeEmptied(game, known) {
  const key = String(game.taken.toSorted());
  const after = (a, b) => [game.take(a, b) && canBeEmptied(game, known), game.undo()][0];
  if (!known.has(key))
    known.set(key, game.left === 0 || freeIn(game).some((a, i, free) => free.slice(0, i).some((b) => after(a, b))));
  return known.get(key);
}

let steered = 0;

function empty(tiles, { below }) {
  const [game, known] = [blank(tiles), new Map()];
  const freely = (free) => {
    const [i, j] = [below(free.length), below(free.length - 1)];
    return [i, j >= i ? j + 1 : j];
  };
  const steering = (free) => {
    const draw = (p) => swap(free, p, p + below(free.length - p));
    for (let i = 0; ; i++) {
      draw(i);
      for (let j = i + 1; j < free.length; j++) {
        draw(j);
        if ([game.take(free[i], free[j]) && canBeEmptied(game, known), game.undo()][0]) return [i, j];
      }
    }
  };
  for (let tries = 0; game.left > 0; tries++) {
    game.taken = [];
    steered += tries === 8;
    for (const free = freeIn(game); free.length >= 2;) {
      const [[i, j], n] = [(tries < 8 ? freely : steering)(free), free.length];
      const move = [free[i], free[j]];
      free[Math.max(i, j)] = free[n - 1];
      free[Math.min(i, j)] = free[n - 2];
      free.length -= 2;
      for (const tile of move) {
        const before = freeIn(game);
        game.taken.push(tile);
        free.push(...freeIn(game).filter((other) => !before.includes(other)));
      }
    }
  }
  return game.taken;
}

const suit = (letter, from, to) => Array.from({ length: to - from + 1 }, (_, i) => `${from + i}${letter}`);
const plain = [...suit('m', 1, 9), ...suit('p', 1, 9), ...suit('s', 1, 9), ...suit('z', 1, 7)];

function deal(tiles, deck, seed) {
  const chance = stream(seed, hash(JSON.stringify(tiles)));
  const order = empty(tiles, chance);
  const singles = deck === 'blitz' ? [...plain.slice(27), ...plain.slice(0, 27)] : plain;
  const groups = [...singles.map((face) => [face]), ...(deck === 'standard' ? [suit('f', 1, 4), suit('f', 5, 8)] : [])];
  const [P, G, F, turns, counts] = [
    tiles.length / 2,
    groups.length,
    deck === 'blitz' ? 1 : 2,
    [...groups.keys()],
    groups.map(() => 0),
  ];
  const remaining = () => P - counts.reduce((a, b) => a + b);
  let share = F;
  if (deck === 'blitz' || P >= G * F) {
    counts.fill(Math.floor(P / G));
    if (deck !== 'blitz' && remaining() > 0) chance.shuffle(turns, singles.length);
    share = 1;
  } else if (deck === 'standard') {
    chance.shuffle(turns, singles.length);
    if (2 * P >= G * F) counts.fill(F, singles.length);
  } else {
    chance.shuffle(turns);
  }
  for (const group of turns) counts[group] += Math.min(share, remaining());
  const pairs = groups.flatMap((faces, g) =>
    Array.from({ length: counts[g] }, (_, k) => [faces[(2 * k) % faces.length], faces[(2 * k + 1) % faces.length]]),
  );
  const laid = chance.shuffle(pairs).flat();
  return tiles.map((_, tile) => laid[order.indexOf(tile)]);
}

test('the dealer can be written again from its page', () => {
  writeFileSync('tower.toml', `[[layer]]\ngrid = '${'[].'.repeat(7)}'\n${"[[layer]]\ngrid = '[]'\n".repeat(5)}`);
  writeFileSync('large.toml', `[[layer]]\ngrid = '''\n${'[][][][][][][][][][]\n'.repeat(17)}'''`);
  for (const deck of ['standard', 'no-bonus', 'blitz']) {
    const pack = JSON.parse(
      run(`deal turtle key blitz tower.toml large.toml --deck ${deck} --seed words --count 2 --blitz`),
    );
    pack.deals.forEach(({ board, faces, refills }, k) => {
      const seed = hash('words') + BigInt(k % 2);
      const { below } = stream(seed, hash('refills'));
      assert.deepEqual(deal(pack.boards.find(({ id }) => id === board).tiles, deck, seed), faces, `${board}, ${deck}`);
      assert.deepEqual(
        Array.from({ length: 512 }, () => plain[below(34)]),
        refills,
      );
    });
  }
  assert.ok(steered > 0);
  const { hands, live, dead } = JSON.parse(run('wall --seed 5').split('\n')[1]);
  assert.deepEqual(stream(5n, hash('wall')).shuffle(plain.flatMap((face) => Array(4).fill(face))), [
    ...hands.flat(),
    ...live,
    ...dead,
  ]);
});
