// The four-player game. The server sends only what this seat can see, and says what is legal.

import { $, button, fill, h, sentence } from '../shared/dom.js';
import { offerSound } from '../shared/sound.js';
import { another, playAlone } from './alone.js';
import { playTogether } from './together.js';

const code = new URLSearchParams(location.search).get('code')?.trim().toUpperCase();

offerSound();
try {
  await (code ? playTogether(code) : playAlone());
} catch (error) {
  $('#news').className = 'ending';
  fill($('#news'), h('h2', {}, 'This game can’t be played'), h('p', { role: 'alert' }, sentence(error)));
  fill(
    $('#actions'),
    code
      ? h('a', { class: 'button primary', href: '/' }, 'Back to the lobby')
      : button('New game', another, { class: 'primary' }),
  );
}
