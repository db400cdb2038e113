// Builds the page from elements and text only, so that no name can become markup.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [_kind] says what the element is, for the type checker
 * @returns {T}
 */
export function $(selector, _kind) {
  const found = document.querySelector(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return /** @type {T} */ (found);
}

/** @typedef {Record<string, string | number | boolean | undefined | (() => unknown)>} Attributes */
/** @typedef {Node | string | false | undefined} Child */

/**
 * Sets attributes and `on…` listeners. False or undefined takes an attribute away.
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? '' : String(value);
    if (typeof value === 'function') element.addEventListener(name.slice(2), () => attempt(value));
    else if (value === false || value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
  return element;
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) => fill(set(document.createElement(tag), attributes), ...children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  fill(set(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes), ...children);

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 * @returns {HTMLButtonElement}
 */
export function button(label, onclick, attributes = {}) {
  return h('button', { type: 'button', onclick, ...attributes }, label);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @returns {HTMLElement}
 */
export function field(label, control) {
  return h('label', { class: 'field' }, h('span', {}, label), control);
}

/**
 * @param {(string | [value: string, label: string])[]} options
 * @returns {HTMLSelectElement}
 */
export function choice(options) {
  return h(
    'select',
    {},
    ...options.map((o) => (typeof o === 'string' ? h('option', {}, o) : h('option', { value: o[0] }, o[1]))),
  );
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** @param {number} seconds */
export const clockFace = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;

/**
 * Reads a switch in an address: there without a value it is on, and `false`, `0`, `no` or `off` turn it off.
 * @param {URLSearchParams} query
 * @param {string} name
 */
export const isOn = (query, name) => query.has(name) && !/^(false|0|no|off)$/i.test(query.get(name) ?? '');

/**
 * @param {unknown} error
 * @returns {string}
 */
export function sentence(error) {
  const text = error instanceof Error ? error.message : String(error);
  const beginsWithFile = /^\S*(\/|\.[a-z]{3,5}\b)/.test(text);
  return beginsWithFile ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {string} text
 * @param {HTMLElement} [action]
 */
export function toast(text, action) {
  const area = $('#toasts');
  if (area.lastChild?.textContent === text) return;
  const note = h('div', { class: 'toast' }, text, action);
  area.append(set(note, { onclick: () => note.remove() }));
  setTimeout(() => note.remove(), action ? 10000 : 2500 + 40 * text.length);
}

/**
 * Runs what the user asked for, and says why if it fails.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    toast(sentence(error));
  }
}

/**
 * Shows a dialog, and resolves to the answer chosen, or to '' if it is dismissed. The first answer is the default.
 * @param {string} title
 * @param {Child[]} body
 * @param {string[]} answers
 * @param {string} [dismiss]
 * @param {() => Promise<unknown>} [act] runs upon an answer; if it fails, the dialog stays and says why
 * @returns {Promise<string>}
 */
export function ask(title, body, answers, dismiss = 'Cancel', act) {
  const buttons = answers.map((value, i) => h('button', { value, class: i === 0 && 'primary' }, value));
  const dialog = h('dialog', { 'aria-label': title });
  const fault = h('p', { class: 'bad', role: 'alert', hidden: true });
  const footer = h(
    'footer',
    {},
    ...buttons,
    button(dismiss, () => dialog.close('')),
  );
  const form = h(
    'form',
    { method: 'dialog', novalidate: act !== undefined },
    h('h2', {}, title),
    ...body,
    fault,
    footer,
  );
  dialog.append(form);
  form.addEventListener('submit', async (event) => {
    if (!act) return;
    event.preventDefault();
    buttons.forEach((each) => set(each, { disabled: true }));
    try {
      await act();
      dialog.close(event.submitter?.getAttribute('value') ?? '');
    } catch (error) {
      set(fill(fault, sentence(error)), { hidden: false });
      buttons.forEach((each) => set(each, { disabled: false }));
    }
  });
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

// The second half of a double click lands on whatever has moved into the place of what the first half removed.
document.addEventListener(
  'click',
  (event) => event.detail > 1 && event.target instanceof Element && event.target.closest('[data-once]') && stop(event),
  true,
);

/** @param {Event} event */
function stop(event) {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * Whether a key press belongs to a text field or a dialog.
 * @param {Event} event
 */
export const isTyping = (event) =>
  event.target instanceof Element && event.target.closest('input, textarea, select, dialog') !== null;

/**
 * @param {string} accept
 * @param {Attributes} [attributes]
 * @returns {Promise<File[]>}
 */
export function pickFiles(accept, attributes = {}) {
  const input = h('input', { type: 'file', accept, ...attributes });
  input.click();
  return new Promise((resolve) => input.addEventListener('change', () => resolve([...(input.files ?? [])])));
}

export const prefersStill = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

/**
 * @param {string[]} headings
 * @param {(Child | number)[][]} rows
 */
export function table(headings, rows) {
  const cell = (/** @type {Child | number} */ value) => h('td', {}, typeof value === 'number' ? String(value) : value);
  const head = h('tr', {}, ...headings.map((heading) => h('th', {}, heading)));
  return h('div', { class: 'scrolls' }, h('table', {}, head, ...rows.map((row) => h('tr', {}, ...row.map(cell)))));
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {() => unknown} action for the key Enter, which then does nothing else
 */
export function onEnter(element, action) {
  element.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    attempt(action);
  };
}
