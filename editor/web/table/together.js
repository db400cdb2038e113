// A seat at a shared table. Moves go to the server, and every change comes back as an event.

import { call } from '../shared/api.js';
import { $, ask, button, fill, h, set } from '../shared/dom.js';
import { WINDS } from './draw.js';
import { Screen } from './screen.js';
/** @import { Shared, View } from './draw.js' */

/** @param {string} code */
export async function playTogether(code) {
  /** @param {Record<string, unknown>} request */
  const send = (request) => call('POST', `tables/${encodeURIComponent(code)}`, request);
  const screen = new Screen(
    (action, view) => send({ do: 'act', action, turn: view.played }),
    () => h('a', { class: 'button primary', href: '/' }, 'Back to the lobby'),
  );
  let deadline = 0;
  let trouble = '';
  const showTime = () => {
    const seconds = Math.ceil((deadline - performance.now()) / 1000);
    const note = trouble || (seconds > 0 && `${seconds} s to decide`);
    const about = fill($('#about'), note && `${note} · `, `Table ${code}`);
    about.classList.toggle('bad', trouble !== '' || (seconds > 0 && seconds <= 5));
  };
  const address = `/api/tables/${encodeURIComponent(code)}/events`;

  function listen() {
    const events = new EventSource(address);
    events.onmessage = ({ data }) => {
      /** @type {View & { shared: Shared }} */
      const view = JSON.parse(data);
      trouble = '';
      deadline = performance.now() + 1000 * view.shared.seconds;
      showTime();
      $('#new').hidden = !view.shared.started || view.outcome !== null;
      if (view.shared.started) screen.show(view);
      else showWaiting(view, send);
    };
    events.onerror = async () => {
      trouble ||= 'reconnecting…';
      if (events.readyState !== EventSource.CLOSED) return;
      trouble = (await refusalAt(address)) ?? 'reconnecting…';
      setTimeout(listen, 3000); // an EventSource stops retrying after an HTTP error
    };
  }

  async function leave() {
    const warning = h(
      'p',
      {},
      'The computer plays your seat, and the game still counts for your rating. ',
      `To come back, choose Table ${code} in the lobby.`,
    );
    if (await ask('Leave this game?', [warning], ['Leave'], 'Stay', () => send({ do: 'leave' }))) location.assign('/');
  }

  set(fill($('#new'), 'Leave…'), { hidden: true, onclick: leave });
  await send({ do: 'join' });
  setInterval(showTime, 250);
  listen();
}

/**
 * Asks why the server refuses a stream, which an EventSource does not tell.
 * @param {string} address
 * @returns {Promise<string | undefined>}
 */
async function refusalAt(address) {
  try {
    const response = await fetch(address);
    return response.ok ? await response.body?.cancel().then(() => undefined) : (await response.json()).error;
  } catch {
    return undefined;
  }
}

/**
 * @param {View & { shared: Shared }} view
 * @param {(request: Record<string, unknown>) => Promise<unknown>} send
 */
function showWaiting({ seat, shared: { code, names } }, send) {
  const rows = WINDS.map((wind, i) =>
    h('tr', {}, h('td', {}, wind), h('td', {}, h('bdi', {}, names[i] ?? 'the computer'), i === seat && ' (you)')),
  );
  const leave = () => send({ do: 'leave' }).then(() => location.assign('/'));
  $('#news').className = 'ending';
  fill(
    $('#news'),
    h('p', {}, 'Others join from the lobby with this code:'),
    h('h2', { id: 'code' }, code),
    h('table', {}, ...rows),
  );
  fill(
    $('#actions'),
    button('Start', () => send({ do: 'start' }), { id: 'start', class: 'primary', disabled: names.length < 2 }),
    button('Leave', leave),
  );
}
