// The campaign's chart, with handles on the points of its two ramps.

import { ask, attempt, field, h, onEnter, set, svg } from '../shared/dom.js';
import { revise } from '../shared/revise.js';
import { playAddress } from '../shared/shipped.js';
/** @import { View } from './main.js' */

/** @typedef {{ level: number, value: number }} Point */

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

class Ramp {
  /**
   * @param {View} view
   * @param {SVGSVGElement} chart
   * @param {string} key
   */
  constructor(view, chart, key) {
    const [left, top, width, height] = (chart.dataset.plot ?? '').split(' ').map(Number);
    const isTiles = key === 'tiles';
    this.view = view;
    this.chart = chart;
    this.key = key;
    this.plot = { left, top, width, height };
    this.length = Math.max(view.length, view.levels.length);
    this.scale = isTiles
      ? { name: 'Tiles', unit: ' tiles', step: 2 * view.tile_step, least: 2 * view.tile_step, most: view.most_tiles }
      : { name: 'Win rate', unit: '%', step: 1, least: 1, most: 100 };
    this.points = view.ramps[key].map((point) => ({ ...point }));
    this.line = svg('polyline', { class: 'line' });
    this.reach = svg('polyline', { class: 'reach' });
    this.handles = this.points.map((_, i) => this.#handle(i));
    this.reach.addEventListener('click', (event) => attempt(() => this.#add(event)));
    this.#draw();
  }

  /** @param {Point} point */
  #placeOf({ level, value }) {
    const { left, top, width, height } = this.plot;
    const x = left + ((Math.min(level, this.length) - 0.5) * width) / this.length;
    return [x, top + height - (value * height) / this.scale.most];
  }

  /** @param {MouseEvent} event */
  #pointAt({ clientX, clientY }) {
    const { left, top, width, height } = this.plot;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.chart.getScreenCTM()?.inverse());
    const { step, least, most } = this.scale;
    const value = step * Math.round((((top + height - y) / height) * most) / step);
    const level = clamp(Math.ceil(((x - left) / width) * this.length), 1, this.length);
    return { level, value: clamp(value, least, most - (most % step)) };
  }

  #draw() {
    const { points } = this;
    const ends = [{ ...points[0], level: 1 }, ...points, { ...points[points.length - 1], level: this.length }];
    for (const line of [this.line, this.reach]) set(line, { points: ends.map((p) => this.#placeOf(p)).join(' ') });
    this.handles.forEach((handle, i) => {
      const words = `${points[i].value}${this.scale.unit}`;
      set(handle, { transform: `translate(${this.#placeOf(points[i])})` });
      set(handle, { 'aria-label': `${this.scale.name} at level ${points[i].level}: ${words}` });
      handle.lastChild?.replaceWith(svg('text', { y: this.key === 'tiles' ? 26 : -15 }, words));
    });
  }

  /** @param {number} i */
  #handle(i) {
    const attributes = { class: 'handle', id: `${this.key}-${i}`, tabindex: 0, role: 'button' };
    const handle = svg('g', attributes, svg('circle', { r: 9 }), svg('text'));
    handle.addEventListener('pointerdown', (press) => this.#drag(i, press));
    onEnter(handle, () => this.#type(i));
    return handle;
  }

  /**
   * @param {number} i
   * @param {PointerEvent} press
   */
  #drag(i, press) {
    const tremor = 4;
    const handle = this.handles[i];
    const { points } = this;
    const isBeyond = points[i].level > this.length;
    const [least, most] = [(points[i - 1]?.level ?? 0) + 1, (points[i + 1]?.level ?? Infinity) - 1];
    let hasMoved = false;
    handle.setPointerCapture(press.pointerId);
    handle.onpointermove = (event) => {
      hasMoved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > tremor;
      if (!hasMoved) return;
      const { level, value } = this.#pointAt(event);
      points[i] = { level: isBeyond ? points[i].level : clamp(level, least, most), value };
      this.#draw();
    };
    handle.onlostpointercapture = () => {
      handle.onpointermove = null;
      attempt(() => (hasMoved ? this.#save(points) : this.#type(i)));
    };
  }

  /** @param {MouseEvent} event */
  async #add(event) {
    const point = this.#pointAt(event);
    if (!this.points.some(({ level }) => level === point.level)) await this.#save([...this.points, point]);
  }

  /** @param {number} i */
  async #type(i) {
    const { name, step, least } = this.scale;
    const others = this.points.toSpliced(i, 1);
    const level = h('input', { type: 'number', min: 1, required: true, value: this.points[i].level });
    const value = h('input', { type: 'number', min: least, required: true, value: this.points[i].value });
    set(value, { autofocus: true, step: Math.max(step / 2, 1) });
    const answers = others.length > 0 ? ['Set', 'Remove the point'] : ['Set'];
    const answer = await ask('A point of the ramp', [field('Level', level), field(name, value)], answers);
    if (answer === 'Set') await this.#save([...others, { level: level.valueAsNumber, value: value.valueAsNumber }]);
    else if (answer) await this.#save(others);
  }

  /** @param {Point[]} points */
  async #save(points) {
    const { number, version, ramps } = this.view;
    try {
      await revise({ do: 'ramp', campaign: number, version, key: this.key, points });
    } finally {
      this.points = ramps[this.key].map((point) => ({ ...point })); // this chart stays if the edit was refused
      this.#draw();
    }
  }
}

/** @param {View} view */
export function rampChart(view) {
  const parsed = new DOMParser().parseFromString(view.curve, 'image/svg+xml');
  const chart = document.importNode(/** @type {SVGSVGElement} */ (parsed.firstElementChild), true);
  const links = [...chart.querySelectorAll('a')];
  links.forEach((link, i) => set(link, { href: playAddress({ deal: { level: i + 1, campaign: view.number } }) }));
  for (const key of ['tiles', 'win_rate']) {
    const ramp = new Ramp(view, chart, key);
    chart.insertBefore(svg('g', { class: `ramp ${key}` }, ramp.line, ramp.reach), links[0] ?? null);
    chart.append(svg('g', { class: `ramp ${key}` }, ...ramp.handles));
  }
  return chart;
}
