// Names the frames of the atlas that show a tile's marks.

/** @import { Game, Mark } from './mahsmith.js' */

const COLOURS = ['red', 'blue', 'green', 'yellow', 'purple', 'orange'];

/**
 * A lock that is called by a colour has it, and the others share out the rest, as in Mahsmith's own pictures.
 * @param {Mark[]} marks
 * @param {string} name
 */
function colourOf(marks, name) {
  if (COLOURS.includes(name)) return name;
  const names = [...new Set(marks.flatMap(({ key, lock }) => [key, lock]))];
  const spare = [...COLOURS.filter((colour) => !names.includes(colour)), ...COLOURS];
  const others = names.filter((other) => other && !COLOURS.includes(other));
  return spare[others.indexOf(name) % spare.length];
}

/**
 * The frames that go over a tile's face, from the lowest up.
 * @param {Game} game
 * @param {number} tile
 */
export function markFramesOf(game, tile) {
  const { goal, key, lock = '' } = game.markOf(tile) ?? {};
  const frames = [];
  if (game.isDown(tile)) frames.push('mark-down');
  if (goal) frames.push('mark-goal');
  if (key) frames.push(`mark-key-${colourOf(game.marks, key)}`);
  if (game.isLocked(tile)) frames.push(`mark-lock-${colourOf(game.marks, lock)}`);
  return frames;
}
