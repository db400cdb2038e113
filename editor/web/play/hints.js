// What a hint says, and how long it stays.

import { plural } from '../shared/dom.js';
import { nameOfFace } from '../shared/marks.js';
import { FACE_DOWN } from './game.js';
/** @import { Game, Losing } from './game.js' */

/**
 * @typedef {{ moves: number[][], depth: number }} Step
 * @typedef {{ moves: number[][], isNumbered?: boolean, words: string }} Advice
 */

const together = new Intl.ListFormat('en-GB');
const either = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/**
 * Names a kind so that "tiles" can follow: red dragon, flower, or rose or lily.
 * @param {Game} game
 * @param {string} face
 */
function kindName({ match }, face) {
  const names = (match?.find((list) => list.includes(face)) ?? [face]).map(nameOfFace);
  const lastWord = nameOfFace(face).split(' ').at(-1) ?? '';
  const isFamily = names.length > 1 && /^[1-8]f$/.test(face);
  // Without its quotes, "5 of characters" would be read as a count.
  return isFamily ? lastWord : either.format(names.map((name) => (/^\d/.test(name) ? `“${name}”` : name)));
}

/**
 * @param {Game} game
 * @param {string[]} faces
 * @param {number[]} tiles of one kind
 */
function theseTiles(game, faces, tiles) {
  const face = tiles.map((tile) => faces[tile]).find((each) => each !== FACE_DOWN);
  const kind = face ? kindName(game, face) : 'face-down';
  return tiles.length === 1 ? `this ${kind} tile` : `these two ${kind} tiles`;
}

/**
 * @param {Game} game
 * @param {Step} step
 * @returns {Advice}
 */
export function adviceOnStep(game, { moves, depth }) {
  const faces = moves.flat().map((tile) => game.faces[tile]);
  const kinds = new Set(faces.filter((face) => face !== FACE_DOWN).map((face) => kindName(game, face)));
  const tiles = kinds.size ? `${together.format(kinds)} tiles` : 'tiles of their kind';
  const words =
    depth === 0
      ? `Safe: these are the only ${tiles} left, and all are free. No hidden tile can need one of them.`
      : `Safe: these are the only ${tiles} left. Take them in this order, and no hidden tile can need one of them.`;
  return { moves, isNumbered: depth > 0, words };
}

/**
 * @param {Game} game
 * @param {number[]} move a pair, or a pick
 * @returns {Advice}
 */
export function adviceOnMove(game, move) {
  const peeking = game.fair ? 'No safe move is in view, so this hint looks under the tiles. ' : '';
  const verb = game.mode.refills ? 'Try' : 'The deal can still be won. Take';
  return { moves: [move], words: `${peeking}${verb} ${theseTiles(game, game.faces, move)}.` };
}

/**
 * @param {Game} game
 * @param {Losing} losing
 * @param {number[]} tiles
 */
export const wordsOnLoss = (game, losing, tiles) =>
  `This deal is lost. The losing move was taking ${theseTiles(game, losing.faces, tiles)}, ` +
  `${plural(losing.back, 'move')} ago.`;

/**
 * Advice stays until it has been followed to its end, or other tiles are taken.
 * @param {Advice} advice
 * @param {Game} game as a tap has left it
 */
export function stillHolds({ moves }, { event, faces }) {
  const taken = event?.kind === 'matched' || event?.kind === 'picked' ? event.tiles : [];
  const isFollowed = taken.length === 0 || moves.some((move) => taken.every((tile) => move.includes(tile)));
  return event !== null && !event.arrived && isFollowed && moves.flat().some((tile) => faces[tile]);
}

/** @param {Game} game */
export function wordsOnStuck({ rules, mode }) {
  if (rules.slots) return 'The tray is full. Undo, or ask for a hint to see where it went wrong.';
  const advice = mode.face_down ? 'Shuffle, or undo.' : 'Shuffle, undo, or ask for a hint to see where it went wrong.';
  return `No pair is left. ${advice}`;
}

/** @param {Game} game */
export function wordsOnRules({ rules, goals, marks }) {
  const count = rules.match === 3 ? 'Three' : 'Two';
  const tray = `Tap a tile to move it to the tray. ${count} alike leave it; a full tray loses.`;
  return [
    rules.slots > 0 && tray,
    goals > 0 && 'Match the starred tiles to win.',
    marks.some(({ lock }) => lock) && 'Take the keys to open the locks.',
    marks.some(({ down }) => down) && 'Tap a face-down tile to turn it.',
  ]
    .filter(Boolean)
    .join(' ');
}
