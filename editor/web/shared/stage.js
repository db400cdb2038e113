// Keeps one element for each tile, back to front, and touches only those that change.

import { backToFront, behind, stamp } from './art.js';
import { set, svg } from './dom.js';
import { keyOf } from './tile.js';
/** @import { Tile } from './art.js' */

export class Stage {
  /** @type {Map<string, SVGElement>} */
  #elements = new Map();
  /** @type {SVGGElement[]} */
  layers = [];

  /**
   * @param {SVGElement} root
   * @param {(tile: Tile) => SVGElement} make
   */
  constructor(root, make) {
    this.root = root;
    this.make = make;
  }

  /** Forgets the elements, for when places are no longer drawn where they were. */
  clear() {
    this.draw([]);
  }

  /**
   * Returns the tiles' elements, in the order given.
   * @param {readonly Tile[]} tiles
   * @param {(tile: Tile) => string[]} [onTop] the sprites that go over a tile's own element
   */
  draw(tiles, onTop = () => []) {
    /** @type {Map<string, SVGElement>} */
    const kept = new Map();
    /**
     * @param {string} key
     * @param {() => SVGElement} make
     * @returns {SVGElement}
     */
    const keep = (key, make) => {
      const element = kept.get(key) ?? this.#elements.get(key) ?? make();
      kept.set(key, element);
      return element;
    };
    const elements = tiles.map((tile) => keep(keyOf(tile), () => this.make(tile)));
    /** @type {{ halos: SVGElement[], tiles: SVGElement[] }[]} */
    const wanted = this.layers.map(() => ({ halos: [], tiles: [] }));
    for (const tile of tiles.toSorted(backToFront)) {
      const z = tile[2];
      while (wanted.length <= z) {
        wanted.push({ halos: [], tiles: [] });
        this.layers.push(this.root.appendChild(svg('g')));
      }
      wanted[z].tiles.push(keep(keyOf(tile), () => this.make(tile)));
      wanted[z].tiles.push(...onTop(tile).map((id) => keep(`${id} ${keyOf(tile)}`, () => decal(id, tile))));
      if (z > 0 && !behind(tile).every((place) => kept.has(keyOf(place)))) {
        wanted[z].halos.push(keep(`halo ${keyOf(tile)}`, () => stamp('halo', tile)));
      }
    }
    for (const [key, element] of this.#elements) if (!kept.has(key)) element.remove();
    wanted.forEach((layer, z) => arrange(this.layers[z], new Set([...layer.halos, ...layer.tiles])));
    this.#elements = kept;
    return elements;
  }
}

/**
 * @param {string} id
 * @param {Tile} tile
 */
const decal = (id, tile) => set(stamp(id, tile), { 'pointer-events': 'none' });

/**
 * @param {Element} parent
 * @param {Iterable<Element>} children
 */
function arrange(parent, children) {
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}
