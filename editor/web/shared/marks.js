// The pictures of marks and of faces, which the editor and the play page share.

import { define } from './art.js';

/**
 * @typedef {{ face?: string, down?: boolean, goal?: boolean, lock?: string, key?: string, meta?: unknown,
 *   letter?: string }} Mark
 * @typedef {{ spoken: Record<string, string>, own?: string[], symbols?: string }} FaceArt
 */

export const COLOURS = ['red', 'blue', 'green', 'yellow', 'purple', 'orange'];

/**
 * The sprites of a mark's goal, key and lock. A single one is drawn large if the tile shows no face.
 * @param {Mark} mark
 * @param {Record<string, string>} colours of the locks whose names are not colours
 * @param {boolean} showsFace
 */
export function badgesOf({ goal, key, lock }, colours, showsFace) {
  /** @param {string} name */
  const colourOf = (name) => (COLOURS.includes(name) ? name : (colours[name] ?? COLOURS[0]));
  const badges = [goal && 'mark-goal', key && `mark-key-${colourOf(key)}`, lock && `mark-lock-${colourOf(lock)}`];
  const shown = badges.filter((badge) => typeof badge === 'string');
  return shown.length === 1 && !showsFace ? [`${shown[0]}-large`] : shown;
}

/** @param {Mark} mark */
export const wordsFor = ({ down, goal, key, lock }) =>
  [down && 'face down', goal && 'goal', key && `${key} key`, lock && `${lock} lock`].filter(Boolean).join(', ');

/** @type {FaceArt} */
let faceArt = { spoken: {} };

/** @param {FaceArt} given */
export function learnFaces(given) {
  if (given.symbols !== faceArt.symbols) {
    document.querySelector('[id^="own-"]')?.closest('svg')?.remove();
    if (given.symbols) define(given.symbols);
  }
  faceArt = given;
}

/** @param {string} face */
export function spriteOf(face) {
  const own = faceArt.own?.indexOf(face) ?? -1;
  return own < 0 ? `face-${face}` : `own-${own}`;
}

/** @param {string} face */
export const nameOfFace = (face) => faceArt.spoken[face] ?? face;
