// Copying and pasting. The browser's storage lets tiles travel from one board to another.

import { extentOf } from '../shared/art.js';
import { middleCell, reveal } from './camera.js';
import { removeSelected, swap } from './edits.js';
import { chosenLayer, selected, withTools } from './state.js';
import { current, dispatch } from './store.js';
import { bounds, heightAt, moved, replaced } from './tiles.js';
/** @import { Tiles } from './tiles.js' */

export function copy() {
  const tiles = selected(current());
  const { low } = bounds(tiles);
  if (tiles.length) localStorage.setItem('copied', JSON.stringify(moved(tiles, -low[0], -low[1], -low[2])));
}

export function cut() {
  copy();
  dispatch(removeSelected);
}

/** Pastes at the cursor if there is room, and else beside the board. */
export function paste() {
  /** @type {Tiles} */
  const copied = JSON.parse(localStorage.getItem('copied') ?? '[]');
  if (copied.length === 0) throw new Error('select some tiles and copy them first.');
  const state = current();
  const { tiles } = state.board;
  const { low, high } = bounds(tiles);
  /** @param {readonly number[] | Tiles[number]} at */
  const laidAt = ([x, y]) => moved(copied, x, y, chosenLayer(state) ?? heightAt(tiles, moved(copied, x, y)));
  const atCursor = state.tools.cursor && laidAt(state.tools.cursor);
  const fresh =
    atCursor && replaced(tiles, [], atCursor) ? atCursor : laidAt(tiles.length ? [high[0] + 4, low[1]] : middleCell());
  dispatch(swap, [], fresh);
  dispatch(withTools, { tool: 'select' });
  reveal(extentOf(fresh, 20));
}
