// A campaign of the project: its curve and its levels.

import { $, fill, h, plural } from '../shared/dom.js';
import { dealCard, follow, playAddress, realRate } from '../shared/shipped.js';
/** @import { DealCard } from '../shared/shipped.js' */

/**
 * @typedef {{ names: string[], curve: string, levels: DealCard[], art: string, fit: string,
 *   furthest_off: number[] | null, retune_command: string }} View
 */

/** @param {View} view */
function furthestOff({ levels, furthest_off: numbers, retune_command: command }) {
  if (!numbers) return false;
  const rows = numbers.map((number) => {
    const card = levels[number - 1];
    const link = h('a', { href: playAddress(card) }, `${number}. ${card.name}`);
    const cells = [link, `${card.aim}%`, realRate(card), `${card.real?.attempts}`];
    return h('tr', {}, ...cells.map((cell) => h('td', {}, cell)));
  });
  const head = h('tr', {}, ...['Level', 'Aim', 'Real players', 'Attempts'].map((name) => h('th', {}, name)));
  return h(
    'section',
    { class: 'furthest' },
    h('h2', {}, 'Furthest from their aim'),
    h('table', {}, head, ...rows),
    h('p', {}, 'To deal them again on the same boards, run ', h('code', {}, command)),
  );
}

/** @param {View} view */
function draw(view) {
  const { names, curve, levels, art, fit } = view;
  const plot = new DOMParser().parseFromString(curve, 'image/svg+xml').documentElement;
  plot.querySelectorAll('a').forEach((point, i) => point.setAttribute('href', playAddress(levels[i])));
  const others = names.map((name, i) => h('a', { class: 'button', href: `?campaign=${i}` }, name));
  fill($('#summary'), `${plural(levels.length, 'level')} in ${names[levels[0].deal.campaign ?? 0]}`);
  fill($('nav'), ...(names.length > 1 ? others : []));
  fill(
    $('main'),
    plot,
    h('p', { class: 'quiet' }, fit && `Real results: ${fit}. `, 'Click a level to play it.'),
    furthestOff(view),
    h('div', { class: 'levels' }, ...levels.map((card) => dealCard(card, `${card.deal.level}. ${card.name}`, art))),
  );
}

follow('campaign', draw);
