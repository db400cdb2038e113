// A campaign of the project: its curve and its levels.

import { $, fill, h, plural } from '../shared/dom.js';
import { dealCard, follow, playAddress } from '../shared/shipped.js';
/** @import { DealCard } from '../shared/shipped.js' */

/** @param {{ names: string[], player: string, curve: string, levels: DealCard[], art: string }} view */
function draw({ names, player, curve, levels, art }) {
  const plot = new DOMParser().parseFromString(curve, 'image/svg+xml').documentElement;
  plot.querySelectorAll('a').forEach((point, i) => point.setAttribute('href', playAddress(levels[i])));
  const others = names.map((name, i) => h('a', { class: 'button', href: `?campaign=${i}` }, name));
  fill($('#summary'), `${plural(levels.length, 'level')} in ${names[levels[0].deal.campaign ?? 0]}`);
  fill($('nav'), ...(names.length > 1 ? others : []));
  fill(
    $('main'),
    h(
      'p',
      { class: 'quiet' },
      `A point is how often the ${player} player won a level, and the line is what was aimed at. `,
      'The shaded steps count tiles, on the right. Click a level to play it.',
    ),
    plot,
    h('div', { class: 'levels' }, ...levels.map((card) => dealCard(card, `${card.deal.level}. ${card.name}`, art))),
  );
}

follow('campaign', draw);
