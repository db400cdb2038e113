// Small jobs on lists.

/**
 * @template T
 * @param {T[]} list
 */
export const inPairs = (list) => list.flatMap((_, i) => (i % 2 ? [] : [list.slice(i, i + 2)]));

/**
 * @param {number[]} tiles
 * @param {unknown[]} groups
 */
export const kindsOf = (tiles, groups) =>
  [...new Set(tiles.map((tile) => groups[tile]))].map((group) => tiles.filter((tile) => groups[tile] === group));

/**
 * @param {unknown[]} list
 * @param {number} i
 * @param {number} j
 */
export function swap(list, i, j) {
  const item = list[i];
  list[i] = list[j];
  list[j] = item;
}
