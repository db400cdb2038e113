// Has the server write each edit into the text, and judge it.

import { call, Refusal } from '../shared/api.js';
import { sentence, toast } from '../shared/dom.js';
import { idOf } from '../shared/place.js';
import { answered, LARGE, question, refused } from './state.js';
import { current, dispatch, subscribe } from './store.js';

/**
 * Adds the board's id and place, which every request about it needs.
 * @template {{ text: string }} Sheet
 * @param {Sheet} sheet
 */
export function aboutBoard(sheet) {
  const { place } = current().file.base;
  return { id: idOf(place), place, ...sheet };
}

async function check() {
  const asked = question(current());
  try {
    dispatch(answered, asked, await call('POST', 'check', aboutBoard(asked.sheet)));
  } catch (error) {
    if (!(error instanceof Refusal) || error.status === 0 || current().past.length === 0) throw error;
    toast(sentence(error));
    dispatch(refused, asked);
  }
}

/** @type {Promise<void> | undefined} */
let checking;

/** Waits until the server has written and checked the latest edit, and resolves to the board. */
export async function settle() {
  while (!current().board.checked) {
    checking ??= check().finally(() => (checking = undefined));
    await checking;
  }
  return current().board;
}

export function checkEachEdit() {
  let timer = 0;
  const ask = () => settle().catch(() => askIn(1000));
  /** @param {number} delay */
  const askIn = (delay) => {
    clearTimeout(timer);
    timer = setTimeout(ask, delay);
  };
  subscribe(({ board }, before) => {
    if (board === before.board || board.checked) return;
    // On a large board the check waits for a pause, so that it does not slow a stroke down.
    if (board.ahead && board.tiles.length > LARGE) askIn(100);
    else ask();
  });
}
