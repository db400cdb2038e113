// A deal may be a position from the middle of a game, with tiles in its tray.

import { kindsOf } from './lists.js';
/** @import { Deal, Mark, Rules } from '../mahsmith.js' */

/**
 * Gives each face in the tray a tile that has left the board. Without a list of them, the tray holds what each kind
 * lacks of a whole number of matches.
 * @param {Deal} deal
 * @param {Deal['faces']} groups
 * @param {Rules | undefined} rules
 * @param {Mark[]} marks
 * @returns {{ faces: Deal['faces'], held: number[] }}
 */
export function startOf(deal, groups, rules, marks) {
  const tiles = [...groups.keys()];
  const gone = tiles.filter((tile) => !groups[tile]);
  if (!rules || gone.length === 0) return { faces: deal.faces, held: [] };
  const standing = tiles.filter((tile) => groups[tile]);
  const lacking = kindsOf(standing, groups).flatMap((kind) =>
    Array((rules.match - (kind.length % rules.match)) % rules.match).fill(deal.faces[kind[0]]),
  );
  const faces = [...deal.faces];
  const held = (deal.tray ?? lacking).map((face) => {
    const vacant = gone.filter((tile) => !faces[tile]);
    const withFace = vacant.find((tile) => marks.some((mark) => mark.tile === tile && mark.face === face));
    const plain = vacant.find((tile) => !marks.some((mark) => mark.tile === tile && (mark.face || mark.goal)));
    const tile = withFace ?? plain ?? vacant[0];
    if (tile === undefined) throw new Error('The tray holds more tiles than have left the board.');
    faces[tile] = face;
    return tile;
  });
  return { faces, held };
}
