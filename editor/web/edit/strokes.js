// What each tool does between a press and a release.

import { art } from '../shared/art.js';
import { keyOf } from '../shared/tile.js';
import { pan, toScene } from './camera.js';
import { erase, paint, select, swap } from './edits.js';
import { hasBrush, paintMarks } from './marking.js';
import { chosenLayer, selected, withTools } from './state.js';
import { current, dispatch } from './store.js';
import { moved, replaced, without } from './tiles.js';
import { boxBetween, closeRectangle, placeAt, placeOn, stepOf, tileAt } from './tools.js';
/** @import { Point } from './camera.js' */

/** @typedef {{ move: (point: Point, event: PointerEvent) => void, end?: (event: PointerEvent) => void }} Stroke */

/**
 * @param {Point} a
 * @param {Point} b
 */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** A pointer movement shorter than this does not count as a drag. */
const tremor = art.halfWidth / 2;

/**
 * Interpolates points between pointer events, so that a quick stroke has no holes.
 * @param {Point} from
 * @param {(points: Point[]) => void} visit
 * @returns {Stroke}
 */
function tracing(from, visit) {
  return {
    move(to) {
      const steps = Math.min(Math.ceil(distance(from, to) / art.halfWidth), 200);
      const points = Array.from({ length: steps }, (_, i) => ({
        x: from.x + ((to.x - from.x) * (i + 1)) / steps,
        y: from.y + ((to.y - from.y) * (i + 1)) / steps,
      }));
      from = to;
      visit(points);
    },
  };
}

/**
 * @param {Point} start
 * @param {unknown} gesture
 */
function painting(start, gesture) {
  const first = placeAt(current(), start);
  dispatch(paint, [first], gesture);
  return tracing(start, (points) => {
    const away = points.filter((point) => distance(point, start) > tremor);
    dispatch(
      paint,
      away.map((point) => placeOn(current(), point, first[2], first)),
      gesture,
    );
  });
}

/**
 * A stroke erases on the layer where it first meets a tile, so that it doesn't dig.
 * @param {Point} start
 * @param {unknown} gesture
 */
function erasing(start, gesture) {
  /** @type {number | undefined} */
  let layer;
  /** @param {Point[]} points */
  const eraseAt = (points) => {
    const hits = points.map((point) => tileAt(current(), point)).filter((hit) => hit !== undefined);
    layer ??= hits[0]?.[2];
    if (hits.length)
      dispatch(
        erase,
        hits.filter((hit) => hit[2] === layer),
        gesture,
      );
  };
  eraseAt([start]);
  return tracing(start, eraseAt);
}

/**
 * The first tile that a stroke meets decides whether it puts the mark on or takes it off.
 * @param {Point} start
 * @param {PointerEvent} gesture
 */
function marking(start, gesture) {
  /** @type {boolean | undefined} */
  let takesOff = gesture.button === 2 || undefined;
  /** @param {Point[]} points */
  const markAt = (points) => {
    const hits = points.map((point) => tileAt(current(), point)).filter((hit) => hit !== undefined);
    if (hits.length === 0) return;
    takesOff ??= hasBrush(hits[0], current().tools.brush);
    dispatch(paintMarks, hits, takesOff, gesture);
  };
  markAt([start]);
  return tracing(start, markAt);
}

/**
 * @param {Point} start
 * @returns {Stroke}
 */
function spanning(start) {
  const anchor = placeAt(current(), start);
  dispatch(withTools, { anchor, cursor: anchor });
  return {
    move: (point) => dispatch(withTools, { cursor: placeOn(current(), point, anchor[2], anchor) }),
    end: () => dispatch(closeRectangle, false),
  };
}

/**
 * A drag draws a box, even from on top of a tile. A click takes the one tile.
 * @param {Point} start
 * @returns {Stroke}
 */
function boxing(start) {
  return {
    move(point) {
      const begun = current().tools.marquee || distance(point, start) > tremor;
      if (begun) dispatch(withTools, { marquee: boxBetween(start, point) });
    },
    end({ shiftKey }) {
      const state = current();
      if (state.tools.marquee) return dispatch(closeRectangle, shiftKey);
      const hit = tileAt(state, start);
      const others = shiftKey ? selected(state) : [];
      const rest = without(others, hit ? [hit] : []);
      dispatch(select, hit && rest === others ? [...others, hit] : rest);
    },
  };
}

/**
 * @param {Point} start
 * @param {unknown} gesture
 * @returns {Stroke}
 */
function dragging(start, gesture) {
  const held = selected(current());
  const step = stepOf(current());
  let now = held;
  return {
    move(point) {
      const dx = step * Math.round((point.x - start.x) / art.halfWidth / step);
      const dy = step * Math.round((point.y - start.y) / art.halfHeight / step);
      const next = moved(held, dx, dy);
      if (keyOf(next[0]) === keyOf(now[0]) || !replaced(current().board.tiles, now, next)) return;
      dispatch(swap, now, next, gesture);
      now = next;
    },
  };
}

/**
 * @param {PointerEvent} last
 * @returns {Stroke}
 */
function panning(last) {
  return {
    move(_, event) {
      pan(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    },
  };
}

/**
 * @param {PointerEvent} event which also stands for the gesture
 * @returns {Stroke}
 */
export function beginStroke(event) {
  const state = current();
  const { tool } = state.tools;
  const point = toScene(event);
  const hit = tileAt(state, point);
  if (event.button === 1 || tool === 'pan') return panning(event);
  if (tool === 'mark') return marking(point, event);
  if (event.button === 2 || tool === 'erase') return erasing(point, event);
  if (tool === 'select')
    return hit && !event.shiftKey && selected(state).includes(hit) ? dragging(point, event) : boxing(point);
  if (tool === 'rectangle' || event.shiftKey) return spanning(point);
  // On a chosen layer there is nothing to stack on, so a tile that is there goes.
  return hit && chosenLayer(state) !== undefined ? erasing(point, event) : painting(point, event);
}
