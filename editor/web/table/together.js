// A seat at a shared table. Moves go to the server, and every change comes back as an event.

import { call } from '../shared/api.js';
import { $, button, fill, h } from '../shared/dom.js';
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
  let isOffline = false;
  const showTime = () => {
    const seconds = Math.ceil((deadline - performance.now()) / 1000);
    const note = (isOffline && ' · reconnecting…') || (seconds > 0 && ` · ${seconds} s to decide`) || '';
    fill($('#about'), `Table ${code}${note}`).classList.toggle('bad', isOffline || (seconds > 0 && seconds <= 5));
  };

  function listen() {
    const events = new EventSource(`/api/tables/${encodeURIComponent(code)}/events`);
    events.onmessage = ({ data }) => {
      /** @type {View & { shared: Shared }} */
      const view = JSON.parse(data);
      isOffline = false;
      deadline = performance.now() + 1000 * view.shared.seconds;
      if (view.shared.started) screen.show(view);
      else showWaiting(view, send);
    };
    events.onerror = () => {
      isOffline = true;
      if (events.readyState === EventSource.CLOSED) setTimeout(listen, 3000); // a proxy's error ends its own tries
    };
  }

  $('#new').hidden = true;
  await send({ do: 'join' });
  setInterval(showTime, 250);
  listen();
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
