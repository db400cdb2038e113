// Draws a deal, moves between its tiles by arrow keys, and shows what a tap did.

import { art, extentOf, leanFor, stamp, topOf, viewBox } from '../shared/art.js';
import { $, fill, prefersStill, set, svg } from '../shared/dom.js';
import { badgesOf, nameOfFace, spriteOf, wordsFor } from '../shared/marks.js';
import { Stage } from '../shared/stage.js';
import { FACE_DOWN } from './game.js';
/** @import { Tile } from '../shared/art.js' */
/** @import { Mark } from '../shared/marks.js' */
/**
 * @typedef {{ tiles: Tile[], faces: string[], free: number[], chosen: number,
 *   marks?: (Mark & { tile: number })[], colours?: Record<string, string> }} Position
 */

const board = $('#board', SVGSVGElement);
const stage = new Stage($('#tiles', SVGElement), (tile) =>
  svg(
    'g',
    { role: 'button' },
    stamp('tile-0', tile),
    stamp('face-1m', tile),
    svg('g'),
    svg('rect', { rx: 7, ...topOf(tile) }),
  ),
);

/** @type {Position} */
let shown = { tiles: [], faces: [], free: [], chosen: -1 };
/** @type {Map<number, SVGElement>} */
let elements = new Map();
let focused = -1;

/** @param {Tile[]} tiles */
export function frameBoard(tiles) {
  stage.clear();
  leanFor(1 + Math.max(...tiles.map((tile) => tile[2])));
  set(board, { viewBox: viewBox(extentOf(tiles, 4)) });
}

/**
 * Each marked tile's mark, without a lock that has been opened.
 * @param {Position} position
 */
function marksIn({ marks = [], faces }) {
  const keysLeft = new Set(marks.filter(({ tile }) => faces[tile]).map(({ key }) => key));
  return new Map(marks.map((mark) => [mark.tile, keysLeft.has(mark.lock) ? mark : { ...mark, lock: undefined }]));
}

/** @param {number} tile */
export const boxOf = (tile) => (elements.get(tile) ?? board).getBoundingClientRect();

/**
 * @param {Position} position
 * @param {{ tiles: number[], kind: string }} [highlight]
 */
export function drawPosition(position, highlight) {
  const marks = marksIn(position);
  const hadFocus = board.contains(document.activeElement) && document.activeElement?.matches(':focus-visible');
  const [{ tiles, faces, chosen }, free] = [position, new Set(position.free)];
  const indices = [...tiles.keys()].filter((index) => faces[index]);
  shown = position;
  if (!faces[focused]) focused = nearest(position.free, () => 1) ?? -1;
  elements = new Map(stage.draw(indices.map((index) => tiles[index])).map((element, i) => [indices[i], element]));
  for (const [index, element] of elements) {
    const state = free.has(index) ? 'free' : 'blocked';
    const isDown = faces[index] === FACE_DOWN;
    const mark = marks.get(index);
    const isBack = isDown && !mark?.down;
    const badges = mark ? badgesOf(mark, position.colours ?? {}, !isDown) : [];
    const face = isDown ? 'mark-down' : spriteOf(faces[index]);
    const name = [isDown ? 'face down' : nameOfFace(faces[index]), wordsFor({ ...mark, down: false })];
    const body = (isBack && '#tile-back') || (index === chosen && '#tile-chosen') || (free.has(index) && '#tile-0');
    set(element.children[0], { href: body || '#tile-blocked' });
    set(element.children[1], { href: !isBack && `#${face}` });
    fill(element.children[2], ...badges.map((id) => stamp(id, tiles[index])));
    set(element, {
      'data-tile': index,
      'data-free': free.has(index),
      'data-face': !isDown && faces[index],
      'data-down': isDown,
      class: highlight?.tiles.includes(index) && highlight.kind,
      tabindex: index === focused ? 0 : -1,
      'aria-pressed': String(index === chosen),
      'aria-label': [...name, state, `layer ${tiles[index][2] + 1}`].filter(Boolean).join(', '),
    });
  }
  fill($('#numbers'));
  if (hadFocus) elements.get(focused)?.focus();
}

/**
 * Writes on each pair its place in an order, until the position is drawn again.
 * @param {number[][]} moves
 */
export function numberMoves(moves) {
  const badges = moves.flatMap((move, i) =>
    move.flatMap((tile) => {
      if (!shown.faces[tile]) return [];
      const { x, y } = topOf(shown.tiles[tile]);
      return [svg('circle', { cx: x + 6, cy: y + 6, r: 13 }), svg('text', { x: x + 6, y: y + 13 }, String(i + 1))];
    }),
  );
  fill($('#numbers'), ...badges);
}

/**
 * The candidate nearest the focused tile, by distance times `weight`.
 * @param {number[]} candidates
 * @param {(dx: number, dy: number) => number} weight
 * @returns {number | undefined}
 */
function nearest(candidates, weight) {
  const from = topOf(shown.tiles[focused] ?? [0, 0, 0]);
  const cost = (/** @type {number} */ index) => {
    const [dx, dy] = [topOf(shown.tiles[index]).x - from.x, topOf(shown.tiles[index]).y - from.y];
    return Math.hypot(dx, dy) * weight(dx, dy);
  };
  return candidates.filter((index) => Number.isFinite(cost(index))).sort((a, b) => cost(a) - cost(b))[0];
}

/**
 * Up and down go to the nearest free tile that way. Left and right go through
 * the free tiles in reading order, so that every one of them can be reached.
 * @param {string} key
 */
export function moveFocus(key) {
  if (board.contains(document.activeElement)) {
    const sign = key === 'ArrowLeft' || key === 'ArrowUp' ? -1 : 1;
    const inOrder = [...new Set([...shown.free, focused])].sort(
      (a, b) => shown.tiles[a][1] - shown.tiles[b][1] || shown.tiles[a][0] - shown.tiles[b][0],
    );
    focused =
      (key === 'ArrowUp' || key === 'ArrowDown'
        ? nearest(shown.free, (dx, dy) => (dy * sign > art.halfHeight / 2 ? 1 + Math.abs(dx / dy) / 2 : Infinity))
        : inOrder.at((inOrder.indexOf(focused) + sign) % inOrder.length)) ?? focused;
  }
  for (const [index, element] of elements) set(element, { tabindex: index === focused ? 0 : -1 });
  elements.get(focused)?.focus();
}

/** @param {(tile: number) => void} tap */
export function onTap(tap) {
  /** @param {Event} event */
  const hit = (event) => {
    const tile = event.target instanceof Element && event.target.closest('[data-tile]');
    if (tile) tap((focused = Number(tile.getAttribute('data-tile'))));
  };
  board.addEventListener('click', hit);
  board.addEventListener('keydown', (event) => (event.key === 'Enter' || event.key === ' ') && hit(event));
}

/** @param {number} tile */
export function shake(tile) {
  const frames = prefersStill() ? { opacity: [1, 0.6, 1] } : { translate: ['0', '-6px', '6px', '-4px', '3px', '0'] };
  elements.get(tile)?.animate(frames, 280);
}

/**
 * Shows a pair leaving, face up.
 * @param {number[]} tiles
 * @param {string[]} faces
 * @param {number} points
 */
export function flyOff(tiles, faces, points) {
  const tops = tiles.map((tile) => topOf(shown.tiles[tile]));
  const [x, y] = [(tops[0].x + tops[1].x) / 2, (tops[0].y + tops[1].y) / 2];
  /**
   * @param {SVGElement} element
   * @param {PropertyIndexedKeyframes} frames
   * @param {number} duration
   */
  const launch = (element, frames, duration) => {
    $('#effects').append(element);
    element.animate(prefersStill() ? { opacity: [1, 1, 0] } : frames, { duration, easing: 'ease-out' }).onfinish = () =>
      element.remove();
  };
  tiles.forEach((tile, i) => {
    const parts = ['tile-0', spriteOf(faces[i])].map((sprite) => stamp(sprite, shown.tiles[tile]));
    if (!prefersStill())
      launch(
        svg('g', {}, ...parts),
        { translate: ['0 0', `${x - tops[i].x}px ${y - tops[i].y - 40}px`], opacity: [1, 1, 0] },
        380,
      );
  });
  launch(
    svg('text', { class: 'points', x: x + art.halfWidth, y }, `+${points}`),
    { translate: ['0 0', '0 -70px'], opacity: [0, 1, 1, 0] },
    1000,
  );
}

/** @param {number[]} tiles */
export const arrive = (tiles) => tiles.forEach((tile) => elements.get(tile)?.animate({ opacity: [0, 1] }, 250));
