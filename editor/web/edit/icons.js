import { svg } from '../shared/dom.js';

/**
 * Strokes on a square of 20.
 * @type {Record<string, string>}
 */
const strokes = {
  draw: 'M3 17l1-4L14 3l3 3L7 16zM12 5l3 3',
  rectangle: 'M3 4h14v12H3zM7.7 4v12M12.3 4v12M3 10h14',
  erase: 'M8 16l-5-4 9-9 5 5-8 8zM7 8l5 5M8 16h9',
  mark: 'M10 2.5l2.3 5 5.2.6-3.9 3.6 1.1 5.3-4.7-2.7L5.3 17l1.1-5.3L2.5 8.1l5.2-.6z',
  deal: 'M5 2h10v16H5zM10 5.5a1.3 1.3 0 1 0 .01 0M10 11.5a1.3 1.3 0 1 0 .01 0',
  select: 'M5 3l11 7-5 1.5L8.5 17z',
  pan: 'M10 2v16M2 10h16M8 4l2-2 2 2M8 16l2 2 2-2M4 8l-2 2 2 2M16 8l2 2-2 2',
  half: 'M3 3h9v10H3zM12 7h5v10H8v-4',
  across: 'M10 2v16M7 6l-5 8h5zM13 6l5 8h-5z',
  down: 'M2 10h16M6 7l8-5v5zM6 13l8 5v-5z',
  onion: 'M10 3l8 4-8 4-8-4zM2 10.5l8 4 8-4M2 14l8 4 8-4',
  free: 'M4 9h10v8H4zM11 9V6a3 3 0 0 1 6 0v1',
  stack: 'M3 13h14v4H3zM6 9h8v4M6 9v4M10 2v4M8 4l2 2 2-2',
  undo: 'M7 4L3 8l4 4M3 8h9a4 4 0 0 1 0 8H9',
  redo: 'M13 4l4 4-4 4M17 8H8a4 4 0 0 0 0 8h3',
  eye: 'M2 10q8-10 16 0-8 10-16 0zM10 8a2 2 0 1 0 .01 0',
  shut: 'M2 9q8 8 16 0M5 12l-2 3M10 13v3M15 12l2 3',
  plus: 'M10 4v12M4 10h12',
  minus: 'M4 10h12',
  fit: 'M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4',
  copy: 'M7 7h10v10H7zM3 13V3h10',
  raise: 'M4 3h12M10 17V7M6 11l4-4 4 4',
  lower: 'M4 17h12M10 3v10M6 9l4 4 4-4',
  bin: 'M3 5h14M8 5V3h4v2M5 5l1 12h8l1-12',
  ArrowLeft: 'M12 5l-5 5 5 5',
  ArrowRight: 'M8 5l5 5-5 5',
  ArrowUp: 'M5 12l5-5 5 5',
  ArrowDown: 'M5 8l5 5 5-5',
};

/** @param {string} name */
export const icon = (name) =>
  svg('svg', { class: 'icon', viewBox: '0 0 20 20', 'aria-hidden': 'true' }, svg('path', { d: strokes[name] }));
