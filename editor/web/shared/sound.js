// Short sounds, made from a few notes each, and the switch for them.

import { $, set } from './dom.js';

/** Each is the shape of its wave, the seconds between its notes, and their pitches in hertz. */
const SOUNDS = /** @type {Record<string, [OscillatorType, number, ...number[]]>} */ ({
  chose: ['triangle', 0.03, 900],
  picked: ['triangle', 0.03, 750],
  'let-go': ['triangle', 0.03, 600],
  blocked: ['square', 0.04, 110],
  mismatched: ['triangle', 0.07, 330, 247],
  matched: ['sine', 0.06, 659, 988],
  discard: ['triangle', 0.025, 520],
  claim: ['sine', 0.07, 523, 784],
  turn: ['sine', 0.08, 880],
  won: ['sine', 0.11, 523, 659, 784, 1047],
  ended: ['triangle', 0.16, 440, 349, 262],
});

/** @type {AudioContext | undefined} */
let audio;
let isOn = true;
try {
  isOn = localStorage.getItem('sound') !== 'off';
} catch {
  // The browser forbids storage, so the switch lasts as long as the page.
}

/** @param {string} name */
export function sound(name) {
  if (!isOn || !SOUNDS[name] || navigator.userActivation?.hasBeenActive === false) return;
  const [type, gap, ...pitches] = SOUNDS[name];
  audio ??= new AudioContext();
  audio.resume(); // a phone suspends it with the screen
  for (const [i, frequency] of pitches.entries()) {
    const start = audio.currentTime + i * gap;
    const end = start + 3 * gap;
    const tone = new OscillatorNode(audio, { type, frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(type === 'square' ? 0.04 : 0.12, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}

export function offerSound() {
  const show = () => set($('#sound'), { 'aria-pressed': String(isOn) });
  const flip = () => {
    isOn = !isOn;
    show();
    sound('chose');
    localStorage.setItem('sound', isOn ? 'on' : 'off');
  };
  set(show(), { onclick: flip });
}
