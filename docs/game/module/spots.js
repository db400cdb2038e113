// What blocks what.

import { spend } from './budget.js';
/** @import { Blockers, Mark, Tile } from '../mahsmith.js' */

/**
 * What can block each tile. `--blockers` bakes these lists into a pack.
 * @param {Tile[]} tiles
 * @returns {Blockers[]}
 */
export function blockersOf(tiles) {
  return tiles.map(([x, y, z]) => {
    /** @param {(dx: number, dz: number) => boolean} blocks */
    const those = (blocks) =>
      [...tiles.keys()].filter((i) => Math.abs(tiles[i][1] - y) <= 1 && blocks(tiles[i][0] - x, tiles[i][2] - z));
    return {
      over: those((dx, dz) => dz > 0 && Math.abs(dx) <= 1),
      left: those((dx, dz) => dz === 0 && dx === -2),
      right: those((dx, dz) => dz === 0 && dx === 2),
    };
  });
}

/**
 * The blockers that count in a game. A key blocks its locks as a tile on top would, and some trays ignore sides.
 * @param {Blockers[]} blockers
 * @param {Mark[]} marks
 * @param {boolean} sides
 */
export function blockersInPlay(blockers, marks, sides) {
  const inPlay = blockers.map((each) => (sides ? each : { over: each.over, left: [], right: [] }));
  for (const { tile, lock } of marks) {
    const keys = lock ? marks.filter(({ key }) => key === lock).map((mark) => mark.tile) : [];
    inPlay[tile] = { ...inPlay[tile], over: [...new Set([...inPlay[tile].over, ...keys])] };
  }
  return inPlay;
}

/**
 * @param {Blockers} blockers of a tile
 * @param {(tile: number) => unknown} isGone
 */
export const isUnblocked = ({ over, left, right }, isGone) =>
  over.every(isGone) && (left.every(isGone) || right.every(isGone));

/**
 * Some tiles, and all that must go before them whatever their sides.
 * @param {Blockers[]} blockers
 * @param {number[]} tiles
 */
export function withCovers(blockers, tiles) {
  const all = new Set(tiles);
  for (const tile of all) {
    for (const over of blockers[tile].over) all.add(over);
  }
  return all;
}

/**
 * For each tile, the number of standing ones that wait for it.
 * @param {Blockers[]} blockers
 * @param {number[]} standing
 */
export function coverCounts(blockers, standing) {
  const counts = blockers.map(() => 0);
  for (const tile of standing) {
    for (const over of withCovers(blockers, [tile])) counts[over]++;
  }
  return counts;
}

// A tile's count packs how many tiles lie to its right, to its left and over it.
const WEIGHTS = { right: 1, left: 4, over: 16 };
/** @param {number} count */
const isOpen = (count) => count < 4 || (count < 16 && count % 4 === 0);

/** Some tiles without faces, which can be played quickly. */
export class Spots {
  /**
   * @param {Blockers[]} blockers
   * @param {number[]} tiles
   * @param {{ left: number }} budget
   */
  constructor(blockers, tiles, budget) {
    this.blockers = blockers;
    this.tiles = tiles;
    this.budget = budget;
    this.start = new Int32Array(blockers.length);
    this.counts = this.start.slice();
    this.releases = blockers.map(() => /** @type {{ tile: number, weight: number }[]} */ ([]));
    const standing = new Set(tiles);
    for (const tile of tiles) {
      for (const [side, weight] of Object.entries(WEIGHTS)) {
        for (const other of blockers[tile][/** @type {keyof Blockers} */ (side)]) {
          if (standing.has(other)) this.start[tile] += weight;
          this.releases[other].push({ tile, weight });
        }
      }
    }
    this.free = tiles.filter((tile) => isOpen(this.start[tile]));
  }

  /** Puts every tile back, and returns the free ones. */
  reset() {
    spend(this.budget, this.tiles.length);
    this.counts.set(this.start);
    return this.free.slice();
  }

  /**
   * @param {number} lifted
   * @param {number[]} freed gets the tiles that this frees
   */
  lift(lifted, freed) {
    for (const { tile, weight } of this.releases[lifted]) {
      const before = this.counts[tile];
      this.counts[tile] -= weight;
      if (isOpen(before - weight) && !isOpen(before)) freed.push(tile);
    }
  }

  /** @param {number[]} gone */
  without(gone) {
    const rest = this.tiles.filter((tile) => !gone.includes(tile));
    this.budget.left -= 50 * rest.length;
    return new Spots(this.blockers, rest, this.budget);
  }
}
