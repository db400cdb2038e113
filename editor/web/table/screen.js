// Shows the other seats' turns one after another, and then takes the player's.

import { $, attempt, button, fill, h, prefersStill, set } from '../shared/dom.js';
import { sound } from '../shared/sound.js';
import { drawTable, ending, nameOf, tell, tile, tiles } from './draw.js';
/** @import { Action, Frame, View } from './draw.js' */

const TURN_MILLISECONDS = 600;

export class Screen {
  #shown = Promise.resolve();
  #behind = 0;
  #lifted = -1;
  #handKey = '';
  #deeds = -1;
  #byKeyboard = false;

  /**
   * @param {(action: Action, view: View) => Promise<unknown>} act
   * @param {() => HTMLElement} afterwards makes the button that follows a game
   */
  constructor(act, afterwards) {
    this.act = act;
    this.afterwards = afterwards;
  }

  /**
   * A page that has fallen behind, or is hidden, goes straight to the present.
   * @param {View} view
   */
  show(view) {
    this.#behind++;
    this.#shown = this.#shown.then(() => attempt(() => this.#play(view)));
  }

  /** @param {View} view */
  async #play(view) {
    this.#behind--;
    for (const frame of view.before) {
      if (this.#behind > 1 || document.hidden) break;
      this.#draw(view, frame);
      await new Promise((resolve) => setTimeout(resolve, prefersStill() ? 0 : TURN_MILLISECONDS));
    }
    this.#draw(view, view);
  }

  /**
   * @param {View} view
   * @param {Frame} frame
   */
  #draw(view, frame) {
    const { outcome, legal, last } = frame;
    const isNews = frame !== view || this.#deeds !== view.deeds;
    if (frame === view) this.#deeds = view.deeds;
    if (isNews && outcome) sound(!outcome.wash && outcome.winner === view.seat ? 'won' : 'ended');
    else if (isNews && last) sound(last.do === 'discard' ? 'discard' : 'claim');
    $('#table').classList.toggle('still', !isNews);
    drawTable(view, frame);
    set($('#news'), { class: outcome !== null && 'ending' });
    const thrown = view.shared?.thrown && `Time ran out, so the ${view.shared.thrown} was thrown for you.`;
    const lines = [h('small', {}, thrown || tell(view, frame)), h('b', {}, promptOf(view, frame))];
    fill($('#news'), ...(outcome ? ending(view, outcome) : lines));
    // Another player's coming or going must not drop a lifted tile.
    const handKey = JSON.stringify([frame.held, legal, outcome, view.played]);
    if (handKey === this.#handKey) return;
    this.#handKey = handKey;
    this.#lifted = -1;
    const claims = legal.filter((action) => action.do !== 'discard');
    fill($('#actions'), ...claims.map((action) => this.#claim(view, action)), outcome !== null && this.afterwards());
    fill($('#hand'), ...this.#hand(view, frame));
    if (this.#byKeyboard && (legal.length > 0 || outcome)) $('#actions button, #hand button:last-child').focus();
  }

  /**
   * Nothing can be chosen again until the answer comes, unless the choice never arrived.
   * @param {View} view
   * @param {Action} action
   */
  async #choose(view, action) {
    const buttons = [...document.querySelectorAll('#actions button, #hand button:enabled')];
    this.#byKeyboard = document.activeElement?.matches(':focus-visible') ?? false;
    buttons.forEach((each) => set(each, { disabled: true }));
    try {
      await this.act(action, view);
    } catch (error) {
      buttons.forEach((each) => set(each, { disabled: false }));
      throw error;
    }
  }

  /**
   * @param {View} view
   * @param {Action} action
   */
  #claim(view, action) {
    const run = [0, 1, 2].map((step) => `${Number(action.tile[0]) + step}${action.tile[1]}`);
    return fill(
      button('', () => this.#choose(view, action), { class: action.do === 'win' && 'primary', 'data-do': action.do }),
      action.do[0].toUpperCase() + action.do.slice(1),
      action.do !== 'pass' && tiles(view, action.do === 'chow' ? run : [action.tile]),
    );
  }

  /**
   * One tap lifts a tile, and a second throws it.
   * @param {View} view
   * @param {Frame} frame
   */
  #hand(view, { held, drawn, outcome, legal }) {
    const apart = drawn && !outcome && legal.length > 0 ? held.indexOf(drawn) : -1;
    const faces = apart < 0 ? held : [...held.toSpliced(apart, 1), held[apart]];
    const buttons = faces.map((face, i) => {
      const action = legal.find((each) => each.do === 'discard' && each.tile === face);
      const tap = () => {
        if (action && this.#lifted === i) return this.#choose(view, action);
        this.#lifted = i;
        buttons.forEach((each, j) => set(each, { 'aria-pressed': String(i === j) }));
        return sound('chose');
      };
      const attributes = {
        disabled: !action,
        class: apart >= 0 && i === faces.length - 1 && 'drawn',
        'aria-label': view.spoken[face],
        'aria-pressed': 'false',
      };
      return fill(button('', tap, attributes), tile(view, face));
    });
    return buttons;
  }
}

/**
 * @param {View} view
 * @param {Frame} frame
 */
function promptOf(view, { legal, offered, turn }) {
  if (legal.length === 0) return view.shared ? 'Waiting for the others…' : '';
  if (offered) return `Claim ${nameOf(view, turn)}’s ${view.spoken[offered]}?`;
  return 'Your turn: tap a tile twice to throw it.';
}
