// The campaign's levels as cards, and all that can be done to one.

import { previewBuild } from '../shared/build.js';
import { ask, attempt, button, fill, h, onEnter, plural, set } from '../shared/dom.js';
import { addressOf } from '../shared/place.js';
import { mayChangeShipped, pickBoard, revise } from '../shared/revise.js';
import { pictureOf, playAddress } from '../shared/shipped.js';
/** @import { View } from './main.js' */

/**
 * A line of the level list. Its deal is the shipped level that it gives, if there is one.
 * @typedef {import('../shared/shipped.js').DealCard & {
 *   number: number, aim: number | null, real?: { attempts: number, wins: number }, pin: boolean,
 *   board: import('../shared/place.js').Place | null, drifted: boolean, is_off: boolean, by_hand: boolean,
 * }} Level
 */

/** @param {Level} level */
export const isChanged = ({ deal, number }) => deal.level !== number;

/** @param {Level} level */
export const realRate = ({ real }) => (real ? `${Math.round((100 * real.wins) / real.attempts)}%` : '');

/** @param {Level} level */
function factsOf(level) {
  const { count, depth, aim, win_rate: winRate, deal } = level;
  const change = deal.level ? `was level ${deal.level}` : 'dealt at the next build';
  const rates = [aim !== null && `aim ${aim}%`, winRate !== null && `won ${winRate}%`];
  return [
    count > 0 && h('small', { class: 'quiet' }, plural(count, 'tile'), depth !== null && ` · fair, depth ${depth}`),
    h('small', {}, rates.filter(Boolean).join(' · ')),
    level.real && h('small', { class: 'real' }, `real players ${realRate(level)}`),
    level.pin && h('small', { class: 'good' }, 'pinned'),
    level.by_hand && h('small', { class: 'quiet', title: 'Retuning leaves it alone.' }, 'set by hand'),
    isChanged(level) && h('small', { class: 'warning' }, change),
    level.drifted && h('small', { class: 'bad' }, 'its board has been edited'),
  ];
}

/**
 * @param {View} view
 * @param {Level} level
 * @param {object} revision
 */
async function change({ number: campaign, version }, level, revision) {
  const title = `Level ${level.number} has shipped`;
  const mayGoOn =
    isChanged(level) || (await mayChangeShipped(title, 'Your players will get another level in its place.'));
  if (mayGoOn) await revise({ campaign, version, level: level.number, ...revision });
}

/**
 * @param {View} view
 * @param {number} from
 * @param {number} to
 */
async function move({ number: campaign, version }, from, to) {
  const title = `Levels ${Math.min(from, to)} to ${Math.max(from, to)} have shipped`;
  if (
    from === to ||
    !(await mayChangeShipped(title, 'They keep their deals, and your players get them in a new order.'))
  ) {
    return;
  }
  await revise({ do: 'move', campaign, version, level: from, value: to });
}

/**
 * @param {View} view
 * @param {Level} level
 */
export function openLevel(view, level) {
  const { number, board, pin } = level;
  const actions = h('div', { class: 'actions' });
  /**
   * @param {string} label
   * @param {() => Promise<unknown>} act
   */
  const action = (label, act) =>
    button(label, () => {
      actions.closest('dialog')?.close();
      return act();
    });
  /**
   * @param {string} label
   * @param {{ min: number, max: number, value: number | undefined }} range
   * @param {(value: number) => Promise<unknown>} act
   */
  function numberAction(label, range, act) {
    const input = h('input', { type: 'number', required: true, 'aria-label': label, ...range });
    const go = action(label, () => act(input.valueAsNumber));
    go.addEventListener('click', (event) => input.reportValidity() || event.stopImmediatePropagation(), true);
    onEnter(input, () => go.click());
    return h('div', { class: 'row' }, go, input);
  }
  async function chooseBoard() {
    const others = view.levels.filter((other) => other !== level);
    const levelOf = new Map(others.map((other) => [other.shape, other.number]));
    const card = await pickBoard(`A board for level ${number}`, view.tile_step, levelOf);
    if (card) await change(view, level, { do: 'board', board: card.place });
  }
  async function followRamp() {
    await revise({ do: 'release', campaign: view.number, version: view.version, level: number });
    await previewBuild({ campaign: view.name, retunes: [number] });
  }
  const togglePin = () =>
    revise({ do: pin ? 'unpin' : 'pin', campaign: view.number, version: view.version, level: number });
  fill(
    actions,
    Boolean(level.deal.level) && h('a', { class: 'button', href: playAddress(level) }, 'Play it'),
    board !== null && h('a', { class: 'button', href: addressOf('/edit', board) }, 'Edit its board'),
    level.drifted && action('Ship the edited board', () => change(view, level, { do: 'board', board })),
    action('Deal again', () => change(view, level, { do: 'deal' })),
    level.by_hand && !isChanged(level) && !pin && action('Follow the ramp…', followRamp),
    action('Choose another board…', chooseBoard),
    action('Invent a board', () => change(view, level, { do: 'invent' })),
    numberAction('Aim at this win rate', { min: 0, max: 100, value: level.aim ?? undefined }, (value) =>
      change(view, level, { do: 'aim', value }),
    ),
    numberAction('Move to level', { min: 1, max: view.levels.length, value: number }, (to) => move(view, number, to)),
    set(action(pin ? 'Unpin its board' : 'Pin its board', togglePin), {
      title: 'A pinned board stays when all the levels are made again.',
    }),
  );
  const about = h(
    'div',
    { class: 'deal', tabindex: -1, autofocus: true },
    pictureOf(level, view.art),
    ...factsOf(level),
  );
  return ask(`Level ${number}: ${level.name}`, [h('div', { class: 'level' }, about, actions)], [], 'Close');
}

/** @param {View} view */
export function levelGrid(view) {
  let dragged = 0;
  /** @param {Level} level */
  function cardOf(level) {
    const { number } = level;
    const title = h('b', {}, `${number}. ${level.name}`);
    const card = h('div', { class: 'deal', id: `level-${number}`, role: 'button', tabindex: 0, draggable: 'true' });
    const open = () => openLevel(view, level);
    set(card, { 'data-changed': isChanged(level), 'data-off': level.is_off, onclick: open });
    onEnter(card, open);
    card.ondragstart = (event) => {
      dragged = number;
      event.dataTransfer?.setData('text/plain', `Level ${number}`);
    };
    card.ondragover = (event) => {
      event.preventDefault();
      set(card, { 'data-drop': dragged < number ? 'after' : 'before' });
    };
    card.ondragleave = () => set(card, { 'data-drop': false });
    card.ondragend = () => (dragged = 0);
    card.ondrop = (event) => {
      const from = dragged;
      event.preventDefault();
      set(card, { 'data-drop': false });
      if (from) attempt(() => move(view, from, number));
    };
    return fill(card, pictureOf(level, view.art), title, ...factsOf(level));
  }
  return h('div', { class: 'levels' }, ...view.levels.map(cardOf));
}
