/**
 * In the editor, a marked tile carries its mark as JSON, so that the mark goes wherever the tile does.
 * @typedef {readonly [x: number, y: number, z: number, mark?: string]} Tile
 */

/** @param {Tile} tile */
export const keyOf = (tile) => `${tile[0]},${tile[1]},${tile[2]}`;

/**
 * The same tile at another place.
 * @param {Tile} tile
 * @param {number} x
 * @param {number} y
 * @param {number} z
 * @returns {Tile}
 */
export const placedAt = (tile, x, y, z) => (tile[3] ? [x, y, z, tile[3]] : [x, y, z]);

/**
 * @param {Tile} tile
 * @param {string} [mark]
 * @returns {Tile}
 */
export const markedWith = ([x, y, z], mark) => (mark ? [x, y, z, mark] : [x, y, z]);
