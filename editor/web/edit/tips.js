// The line under the board that says what the tool does.

import { $, fill } from '../shared/dom.js';
import { chosenLayer } from './state.js';
/** @import { State } from './state.js' */

/**
 * @param {State} state
 * @param {boolean} touch
 */
function tip(state, touch) {
  const { tool } = state.tools;
  const layer = chosenLayer(state);
  const press = touch ? 'Tap' : 'Click';
  if (tool === 'select')
    return `Drag a box around tiles to select them, and drag those to move them.${touch ? '' : ' Shift adds.'}`;
  if (tool === 'erase') return `${press} or drag to erase.`;
  if (tool === 'mark') return `${press} a tile to mark it, and again to take that off. Choose a layer to reach under.`;
  if (tool === 'pan') return 'Drag to move the view.';
  const verb = tool === 'draw' ? `${press} or drag to lay tiles` : 'Drag to fill a rectangle';
  if (layer !== undefined) return `${verb} on layer ${layer + 1}.${touch ? '' : ' T goes back to stacking.'}`;
  const more = touch ? 'Two fingers pan and zoom.' : 'Right-click erases.';
  return `${verb}. Start on a tile to build on top of it. ${more}`;
}

/** @param {State} state */
export function drawTip(state) {
  fill($('#tip'), tip(state, state.tools.byTouch ?? matchMedia('(pointer: coarse)').matches));
}
