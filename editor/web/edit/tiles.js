// Edits as pure functions from tiles to tiles. They never put two tiles in one space.

import { keyOf, markedWith, placedAt } from '../shared/tile.js';
/** @import { Tile } from '../shared/tile.js' */
/** @typedef {readonly Tile[]} Tiles */

/**
 * In the order that gives a tile its index.
 * @param {Tiles} tiles
 */
export const sorted = (tiles) => tiles.toSorted((a, b) => a[2] - b[2] || a[1] - b[1] || a[0] - b[0]);

/**
 * Whether two tiles share ground, on whatever layers.
 * @param {Tile} a
 * @param {Tile} b
 * @returns {boolean}
 */
export function aligned(a, b) {
  return Math.abs(a[0] - b[0]) < 2 && Math.abs(a[1] - b[1]) < 2;
}

/**
 * @param {Tiles} tiles
 * @param {number} dx
 * @param {number} dy
 * @param {number} [dz]
 * @returns {Tile[]}
 */
export function moved(tiles, dx, dy, dz = 0) {
  return tiles.map((tile) => placedAt(tile, tile[0] + dx, tile[1] + dy, tile[2] + dz));
}

/** @typedef {{ tiles: Tile[], marks?: Record<number, string> }} Drawing tiles as the server takes and gives them */

/**
 * @param {Tiles} tiles
 * @returns {Drawing}
 */
export function drawingOf(tiles) {
  const marks = tiles.flatMap((tile, index) => (tile[3] ? [[index, tile[3]]] : []));
  return { tiles: tiles.map((tile) => markedWith(tile)), marks: Object.fromEntries(marks) };
}

/** @param {Drawing} drawing */
export const tilesOf = ({ tiles, marks = {} }) => tiles.map((tile, index) => markedWith(tile, marks[index]));

/** @param {Tiles} tiles */
export const layerCount = (tiles) => tiles.reduce((count, tile) => Math.max(count, tile[2] + 1), 0);

/**
 * The least and the greatest x, y and z.
 * @param {Tiles} tiles
 */
export function bounds(tiles) {
  const [x, y, z] = tiles[0] ?? [0, 0, 0];
  const low = [x, y, z];
  const high = [...low];
  for (const tile of tiles) {
    for (const axis of /** @type {const} */ ([0, 1, 2])) {
      low[axis] = Math.min(low[axis], tile[axis]);
      high[axis] = Math.max(high[axis], tile[axis]);
    }
  }
  return { low, high };
}

/**
 * A tile's four quarters, as numbers.
 * @param {Tile} tile
 */
function quarters([x, y, z]) {
  const corner = (z * 8192 + y + 4096) * 8192 + x + 4096;
  return [corner, corner + 1, corner + 8192, corner + 8193];
}

/**
 * Adds those of `more` that have room.
 * @param {Tiles} tiles
 * @param {Tiles} more
 * @returns {Tiles}
 */
export function added(tiles, more) {
  const { low, high } = bounds(more);
  /** @param {Tile} tile */
  const isNear = (tile) =>
    tile[0] > low[0] - 2 && tile[0] < high[0] + 2 && tile[1] > low[1] - 2 && tile[1] < high[1] + 2;
  const taken = new Set(tiles.filter(isNear).flatMap(quarters));
  const fitting = more.filter((tile) => {
    const fits = tile[2] >= 0 && !quarters(tile).some((quarter) => taken.has(quarter));
    if (fits) quarters(tile).forEach((quarter) => taken.add(quarter));
    return fits;
  });
  return fitting.length ? [...tiles, ...fitting] : tiles;
}

/**
 * @param {Tiles} tiles
 * @param {Tiles} gone
 * @returns {Tiles}
 */
export function without(tiles, gone) {
  const keys = new Set(gone.map(keyOf));
  const rest = tiles.filter((tile) => !keys.has(keyOf(tile)));
  return rest.length < tiles.length ? rest : tiles;
}

/**
 * Swaps some tiles for others, if all of those have room.
 * @param {Tiles} tiles
 * @param {Tiles} old
 * @param {Tiles} fresh
 * @returns {Tiles | undefined}
 */
export function replaced(tiles, old, fresh) {
  const rest = without(tiles, old);
  const result = added(rest, fresh);
  return result.length === rest.length + fresh.length ? result : undefined;
}

/**
 * Reflects along an axis, 0 or 1, so that each coordinate and its image add up to `sum`.
 * @param {Tiles} tiles
 * @param {number} axis
 * @param {number} sum
 * @returns {Tile[]}
 */
export function reflected(tiles, axis, sum) {
  return tiles.map((tile) => {
    const [x, y, z] = tile;
    return axis === 0 ? placedAt(tile, sum - x, y, z) : placedAt(tile, x, sum - y, z);
  });
}

/**
 * The sum that reflects tiles about their own middle.
 * @param {Tiles} tiles
 * @param {number} axis
 * @returns {number}
 */
export function middle(tiles, axis) {
  const { low, high } = bounds(tiles);
  return low[axis] + high[axis];
}

/**
 * The lowest layer that is above all the tiles under some spots.
 * @param {Tiles} tiles
 * @param {Tiles} spots
 * @returns {number}
 */
export function heightAt(tiles, spots) {
  const ground = new Set(spots.flatMap(([x, y]) => quarters([x, y, 0])));
  return layerCount(tiles.filter(([x, y]) => quarters([x, y, 0]).some((quarter) => ground.has(quarter))));
}

/**
 * Fills a rectangle with tiles on the first corner's layer and lattice.
 * @param {Tile} from
 * @param {Tile} to
 * @returns {Tile[]}
 */
export function rectangle([x, y, z], [endX, endY]) {
  /**
   * @param {number} start
   * @param {number} end
   * @returns {number[]}
   */
  const steps = (start, end) =>
    Array.from(
      { length: Math.min(Math.floor(Math.abs(end - start) / 2) + 1, 64) },
      (_, i) => start + 2 * i * Math.sign(end - start),
    );
  return steps(y, endY).flatMap((row) => steps(x, endX).map((column) => /** @type {Tile} */ ([column, row, z])));
}

/**
 * Fills each layer with the tiles of the one that `from` names for it.
 * @param {Tiles} tiles
 * @param {number[]} from
 * @returns {Tile[]}
 */
export function relayered(tiles, from) {
  return from.flatMap((source, z) =>
    moved(
      tiles.filter((tile) => tile[2] === source),
      0,
      0,
      z - source,
    ),
  );
}
