// Opening, saving, and following the disk.

import { call, Refusal, watchFolder } from '../shared/api.js';
import { attempt, toast } from '../shared/dom.js';
import { addressOf, pageID, placeInAddress, queryOf } from '../shared/place.js';
import { checkEachEdit, settle } from './checker.js';
import { basedOn, isDirty, reverted, saved, sawDisk, withFile } from './disk.js';
import { anchored, opened } from './state.js';
import { current, dispatch, subscribe } from './store.js';
import { drawingOf } from './tiles.js';
import { Work } from './work.js';
/** @import { Opened } from './disk.js' */

const work = new Work();

/** Saving and looking at the disk take turns, so that our own save is never taken for another's. */
let turn = Promise.resolve();

/** @param {() => Promise<unknown>} task */
function inTurn(task) {
  turn = turn.then(() => attempt(task));
  return turn;
}

export async function open() {
  const id = pageID();
  /** @type {Opened} */
  const disk = await call('GET', `boards/${encodeURIComponent(id)}${queryOf(placeInAddress())}`);
  dispatch(() => opened({ ...disk, drafts: undefined }));
  dispatch(anchored, (await settle()).tiles);
  await work.begin(disk);
  await settle();
  // From here on the address names the file itself, so that a reload can't find another of that id.
  history.replaceState(null, '', `${location.pathname}${queryOf(disk.place)}`);
  subscribe(({ file }, before) => {
    const moved = queryOf(file.base.place) !== queryOf(before.file.base.place);
    if (moved) history.replaceState(null, '', addressOf('/edit', file.base.place));
  });
  checkEachEdit();
  work.keepFromNowOn();
}

export function followDisk() {
  // The offline bar says if the server is away.
  watchFolder(() => inTurn(() => look().catch((error) => error.status === 0 || Promise.reject(error))));
}

/** @param {import('../shared/place.js').Place} place */
async function look(place = current().file.base.place) {
  const { version, since } = current().file.base;
  const { receipts } = work;
  /** @type {Opened} */
  const disk = await call('GET', addressOf('boards', place, { base: version, since }));
  await settle();
  if (disk.moved_to && !isDirty(current())) {
    toast(`The file has moved to ${disk.moved_to}.`);
    await look({ file: disk.moved_to });
    return;
  }
  dispatch(sawDisk, disk);
  await work.see(disk, receipts);
}

async function followMove() {
  const { movedTo } = current().file;
  if (movedTo) await look({ file: movedTo });
}

/** Takes the unsaved work to where the file has moved. */
export const follow = () => inTurn(followMove);

async function write(mayRetry = true) {
  await followMove(); // or there would be two files with one id
  const { text, tiles, checked } = await settle();
  const { base, gone } = current().file;
  const body = { text, base: gone ? '' : base.version, tiles: checked?.readable ? drawingOf(tiles).tiles : null };
  try {
    dispatch(saved, await call('PUT', addressOf('boards', base.place, { since: base.since }), body), tiles);
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 409) || !mayRetry) throw error;
    dispatch(withFile, { rival: undefined });
    await look();
    const { file } = current();
    if (!file.rival && (!file.gone || file.movedTo) && isDirty(current())) await write(false);
  }
}

export function save() {
  dispatch(withFile, { saving: true });
  return inTurn(() => write().finally(() => dispatch(withFile, { saving: false })));
}

/**
 * Keeps one version in the file, and the other among the deleted boards.
 * @param {Opened} theirs
 * @param {boolean} keepMine
 */
export function settleConflict(theirs, keepMine) {
  return inTurn(async () => {
    const mine = await settle();
    const { place } = theirs;
    const loser = keepMine ? { whose: 'theirs', text: theirs.text } : { whose: 'mine', text: mine.text };
    await call('POST', addressOf('boards', place, {}, '/reject'), loser);
    dispatch(keepMine ? basedOn : reverted, theirs);
    await (keepMine ? write() : look());
    toast('The other version can be restored from the deleted boards on the home page.');
  });
}

export async function play() {
  await settle();
  await work.keep();
  location.href = addressOf('/play', current().file.base.place, { draft: work.id });
}

/** @param {string} id of work that another tab left */
export async function switchTo(id) {
  await work.keep();
  location.href = addressOf('/edit', current().file.base.place, { work: id });
}
