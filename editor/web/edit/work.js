// A tab's unsaved work. The server has its text, where it outlives the tab and the port, under an id that is this
// tab's alone. The tab's own storage carries the history over a reload or a play-test.

import { call } from '../shared/api.js';
import { toast } from '../shared/dom.js';
import { heldWork, hold } from '../shared/holding.js';
import { addressOf, queryOf } from '../shared/place.js';
import { aboutBoard } from './checker.js';
import { hasOwnWork, isDirty, resumed, withFile } from './disk.js';
import { packSteps, unpackSteps } from './history.js';
import { question } from './state.js';
import { current, dispatch, subscribe } from './store.js';
/** @import { Draft, Opened } from './disk.js' */
/** @import { Packed } from './history.js' */
/** @import { State } from './state.js' */

/**
 * What a tab leaves for itself. While the page is open, that is only the id.
 * @typedef {object} Copy
 * @property {string} id
 * @property {number} serial
 * @property {boolean} [wasKept] the server had all of it
 * @property {Omit<State, 'past' | 'future' | 'tools'> & { past: Packed[], future: Packed[] }} [state]
 */

const copyKey = () => `work ${queryOf(current().file.base.place)}`;

/** The unsaved work as a string, to compare with what the server has. It is empty if there is none. */
function wanted() {
  const state = current();
  return hasOwnWork(state)
    ? JSON.stringify([state.file.base.place, state.file.base.version, question(state).sheet])
    : '';
}

export class Work {
  id = `work-${crypto.randomUUID()}`;
  /** How many times the server has taken the work. */
  receipts = 0;
  #serial = 0;
  /** @type {string | undefined} */
  #kept = '';
  #safe = true; // the last word from the server was that it keeps work on the disk
  #turn = Promise.resolve();

  /**
   * Goes on with this tab's own work, or with the work that the address names, or with the latest that a closed
   * tab left on this very version. Any other is only offered.
   * @param {Opened} disk
   */
  async begin(disk) {
    /** @type {Copy | null} */
    const copy = JSON.parse(sessionStorage.getItem(copyKey()) ?? 'null');
    const named = new URLSearchParams(location.search).get('work');
    const own = copy && (named ?? copy.id) === copy.id && !disk.discarded?.includes(copy.id) ? copy : undefined;
    const draft = disk.drafts?.find(({ id }) => id === own?.id);
    // A duplicated tab may have continued the work. Our copy is then stale, unless the server never had all of it.
    const isOvertaken = own?.state && draft && draft.serial > own.serial;
    if (isOvertaken && own.wasKept) own.state = undefined;
    // If the id has no draft here, its work may have moved to another file. An open duplicate tab holds its lock.
    const isStillHere = (draft || own?.wasKept === false) && !(isOvertaken && !own.wasKept);
    if (own && isStillHere && (await hold(own.id))) {
      this.id = own.id;
      this.#serial = own.serial;
    } else {
      await hold(this.id);
    }
    const hadWork = own && this.#restore(own, draft, disk);
    if (!hadWork) await this.#adopt(disk, named);
    this.#kept = hadWork || draft ? undefined : '';
  }

  /**
   * Returns whether there is unsaved work now.
   * @param {Copy} copy
   * @param {Draft | undefined} draft
   * @param {Opened} disk
   */
  #restore({ state, wasKept }, draft, disk) {
    this.#serial = Math.max(this.#serial, draft?.serial ?? 0);
    if (!state) {
      if (draft) dispatch(resumed, draft);
      return draft !== undefined;
    }
    const whole = {
      ...current(),
      ...state,
      past: unpackSteps(state.past, state),
      future: unpackSteps(state.future, state),
    };
    // Work that the server had and has no more was discarded, or has gone on elsewhere.
    const isWork = isDirty(whole) || Boolean(disk.gone);
    if (isWork ? wasKept && !draft : whole.file.base.version !== disk.version) return false;
    dispatch(() => withFile(whole, { base: { ...whole.file.base, since: disk.since }, gone: Boolean(disk.gone) }));
    return isWork;
  }

  /**
   * @param {Opened} disk
   * @param {string | null} named
   */
  async #adopt(disk, named) {
    const fitting = (await this.#left(disk)).find(({ base }) => base === disk.version || !disk.editable || disk.gone);
    const id = named ?? fitting?.id;
    if (!id) return;
    try {
      dispatch(resumed, await call('POST', `drafts/${encodeURIComponent(id)}/take`, { work: this.id }));
      toast('Your unsaved work is back.');
    } catch {
      if (named) toast('That unsaved work has been saved, discarded or opened elsewhere.');
    }
  }

  /**
   * The work on this board that no tab has open.
   * @param {Opened} disk
   */
  async #left({ drafts = [] }) {
    const held = drafts.length ? await heldWork() : new Set();
    return drafts.filter(({ id }) => !held.has(id));
  }

  /**
   * @param {Opened} disk
   * @param {number} receipts when the disk was asked; work that the server took since may be missing from its answer
   */
  async see(disk, receipts) {
    dispatch(withFile, { others: await this.#left(disk) });
    const isMissing = receipts === this.receipts && !disk.drafts?.some(({ id }) => id === this.id);
    if (this.#kept && isMissing) this.#kept = undefined;
    await this.keep();
  }

  /** Brings the server's draft up to date. */
  keep() {
    const sent = this.#turn.then(() => this.#send());
    this.#turn = sent.catch(() => {
      this.#safe = false;
    });
    return sent;
  }

  /** @param {RequestInit} [options] */
  async #send(options) {
    const state = current();
    const now = wanted();
    if (now === this.#kept) return;
    const { place, version, since } = state.file.base;
    this.#serial++;
    const body = now ? aboutBoard({ ...question(state).sheet, base: version, serial: this.#serial }) : null;
    const { lasting } = await call(
      'PUT',
      addressOf('boards', place, { work: this.id, since }, '/draft'),
      body,
      options,
    );
    this.receipts++;
    this.#kept = now;
    this.#safe = lasting;
  }

  /** Whether closing the tab now could lose anything. */
  #isAtRisk() {
    const largestLastRequest = 30_000;
    const now = wanted();
    const canStillSend = !document.body.classList.contains('offline') && now.length < largestLastRequest;
    return now !== '' && (!this.#safe || (now !== this.#kept && !canStillSend));
  }

  #leaveID() {
    sessionStorage.setItem(copyKey(), JSON.stringify({ id: this.id, serial: this.#serial }));
  }

  /** Saves the state in the tab's storage. If that is full it drops the oldest undo steps; Revert still works. */
  #leaveCopy() {
    const { board, selection, axes, past, future, hidden, chosen, layersMade, origin, file } = current();
    const present = { board: { ...board, checked: undefined }, selection, axes };
    const steps = { past: packSteps(past, present), future: packSteps(future, present) };
    const rest = { ...present, hidden, chosen, layersMade, origin, file: { base: file.base, gone: false, others: [] } };
    const copy = { id: this.id, serial: this.#serial + 1, wasKept: this.#safe && wanted() === this.#kept };
    for (let depth = past.length + future.length + 1; depth > 0; depth >>= 1) {
      const state = { ...rest, past: steps.past.slice(-depth), future: steps.future.slice(-depth) };
      try {
        sessionStorage.setItem(copyKey(), JSON.stringify({ ...copy, state }));
        return;
      } catch {
        // Too large: try with half of it.
      }
    }
  }

  keepFromNowOn() {
    let timer = 0;
    /** @param {number} delay */
    const keepIn = (delay) => {
      clearTimeout(timer);
      // A request that got no answer is repeated. The offline bar says if the server stays away.
      timer = setTimeout(() => this.keep().catch((error) => error.status === 0 && keepIn(1000)), delay);
    };
    subscribe(({ board, file }, before) => {
      if (board !== before.board || file.base !== before.file.base || file.gone !== before.file.gone) keepIn(100);
      if (file.base !== before.file.base) this.#leaveID();
    });
    addEventListener('beforeunload', (event) => this.#isAtRisk() && event.preventDefault());
    addEventListener('pagehide', () => {
      this.#leaveCopy();
      this.#send({ keepalive: true }).catch(() => {}); // the tab's storage has the work too
    });
    addEventListener('pageshow', (event) => event.persisted && location.reload());
    this.#leaveID();
  }
}
