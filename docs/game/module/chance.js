import { swap } from './lists.js';
/** @import { Seed, Tile } from '../mahsmith.js' */

/** The SplitMix64 stream of a seed on a shape. */
export class Chance {
  /**
   * @param {Seed} seed
   * @param {Tile[]} tiles
   */
  constructor(seed, tiles) {
    const text = String(seed);
    this.state = mix(/^\d+$/.test(text) ? BigInt(text) : hash(text)) ^ hash(JSON.stringify(tiles));
  }

  /** @param {number} n */
  below(n) {
    this.state = BigInt.asUintN(64, this.state + 0x9e3779b97f4a7c15n);
    return Number((mix(this.state) * BigInt(n)) >> 64n);
  }

  /**
   * @template T
   * @param {T[]} list
   */
  shuffle(list, length = list.length) {
    for (let i = length - 1; i > 0; i--) swap(list, i, this.below(i + 1));
    return list;
  }
}

/** @param {bigint} z */
function mix(z) {
  z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}

/**
 * The first 8 bytes of a SHA-256. A browser's own is asynchronous, and missing on plain HTTP.
 * @param {string} text
 */
function hash(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set([...bytes, 128]);
  const view = new DataView(padded.buffer);
  view.setUint32(padded.length - 4, 8 * bytes.length);
  /** @type {number[]} */
  const primes = [];
  for (let n = 2; primes.length < 64; n++) if (primes.every((prime) => n % prime)) primes.push(n);
  const bitsOf = (/** @type {number} */ root) => (root * 2 ** 32) | 0;
  /** @type {(x: number, ...turns: number[]) => number} */
  const turned = (x, ...turns) => turns.reduce((all, n) => all ^ (x >>> n) ^ (x << (32 - n)), 0);
  let sum = primes.slice(0, 8).map((prime) => bitsOf(Math.sqrt(prime)));
  for (let at = 0; at < padded.length; at += 64) {
    const w = Array.from({ length: 16 }, (_, i) => view.getInt32(at + 4 * i));
    let state = sum;
    for (let i = 0; i < 64; i++) {
      const [x, y] = [w[i + 1], w[i + 14]];
      w.push((w[i] + (turned(x, 7, 18) ^ (x >>> 3)) + w[i + 9] + (turned(y, 17, 19) ^ (y >>> 10))) | 0);
      const [a, b, c, d, e, f, g, h] = state;
      const t = h + turned(e, 6, 11, 25) + ((e & f) ^ (~e & g)) + bitsOf(Math.cbrt(primes[i])) + w[i];
      state = [(t + turned(a, 2, 13, 22) + ((a & b) ^ (a & c) ^ (b & c))) | 0, a, b, c, (d + t) | 0, e, f, g];
    }
    sum = sum.map((word, i) => (word + state[i]) >>> 0);
  }
  return (BigInt(sum[0]) << 32n) | BigInt(sum[1]);
}
