// The gallery of invented boards. The server keeps it, so that no idea is lost until it is cleared.

import { call, watchFolder } from '../shared/api.js';
import { art } from '../shared/art.js';
import { $, ask, attempt, button, fill, h, plural, sentence, set } from '../shared/dom.js';
import { drawHeader } from '../shared/header.js';
import { PICTURE_TYPES, readPicture } from '../shared/picture.js';
import { addressOf, queryOf } from '../shared/place.js';

/**
 * @typedef {{ tiles: number, family: string, letters: string, frame: string, rules: string }} Wish
 * @typedef {{ id: string, name: string, shape: string, count: number, layers: number, kept: string,
 *   breaks: string, outside: boolean }} Idea
 * @typedef {{ wish: Wish, like: string, ideas: Idea[] }} Batch
 * @typedef {{ start: Wish, batches: Batch[], art: string }} Gallery
 */

const form = $('#wish', HTMLFormElement);
const names = ['tiles', 'frame', 'rules', 'family', 'letters', 'picture'];
const inputs = Object.fromEntries(names.map((name) => [name, $(`[name="${name}"]`, HTMLInputElement)]));
let shown = '';

/**
 * @param {Idea} idea
 * @param {string} artKey
 */
function cardOf({ id, name, shape, count, layers, kept, breaks, outside }, artKey) {
  const add = () => call('POST', 'revise', { do: 'add', board: { file: kept } });
  const keep = () => call('POST', `ideas/${id}/keep`, {}).then(refresh);
  const open = h('a', { class: 'button', href: addressOf('/edit', { file: kept }), title: kept }, '✓ Kept: edit it');
  return h(
    'article',
    { class: 'idea', 'data-kept': kept !== '' },
    h('img', { alt: '', loading: 'lazy', src: `/api/shipped/thumbnail${queryOf({}, { shape, art: artKey })}` }),
    h(
      'div',
      { class: 'row' },
      h('b', {}, name),
      h('small', {}, `${plural(count, 'tile')}, ${plural(layers, 'layer')}`),
    ),
    breaks !== '' && h('small', { class: 'warning' }, sentence(breaks)),
    outside && h('div', { class: 'row warning' }, 'Not in the build', button('Add it', add)),
    h(
      'div',
      { class: 'row', 'data-once': true },
      kept ? open : button('Keep', keep),
      button('More like this', () => invent(async () => ({ like: id }))),
    ),
  );
}

/** @param {Batch} batch */
function titleOf({ like, wish: { tiles, frame, family, rules } }) {
  if (like) return `Like ${like}`;
  return [plural(tiles, 'tile'), frame, family, rules !== 'classic' && rules].filter(Boolean).join(' · ');
}

/** @param {Gallery} gallery */
function draw(gallery) {
  if (JSON.stringify(gallery) === shown) return;
  shown = JSON.stringify(gallery);
  $('#clear').hidden = gallery.batches.length === 0;
  fill(
    $('main'),
    h('p', { class: 'quiet' }, 'Keep as many as you like; each becomes one of your boards. The rest stay here.'),
    ...gallery.batches.flatMap((batch) => [
      h('h2', {}, titleOf(batch)),
      h('div', { class: 'ideas' }, ...batch.ideas.map((idea) => cardOf(idea, gallery.art))),
    ]),
  );
}

let turn = Promise.resolve();
const refresh = () => (turn = turn.then(() => attempt(async () => draw(await call('GET', 'ideas')))));

async function wishInForm() {
  const { tiles, frame, rules, family, letters, picture } = inputs;
  const file = picture.files?.[0];
  if (!picture.hidden && !file) throw new Error('choose a picture with a clear or plain background');
  return {
    tiles: Math.round(Number(tiles.value)),
    frame: frame.value,
    rules: rules.value,
    family: picture.hidden ? family.value : '',
    letters: letters.hidden ? '' : letters.value,
    picture: file && !picture.hidden ? (await readPicture(file)).split(',')[1] : undefined,
  };
}

/** @param {() => Promise<object>} request */
async function invent(request) {
  if ($('main').ariaBusy === 'true') return;
  set($('main'), { 'aria-busy': 'true' });
  $('#fault').hidden = true;
  try {
    await call('POST', 'ideas', await request());
    await refresh();
  } catch (error) {
    set(fill($('#fault'), sentence(error)), { hidden: false });
  }
  set($('main'), { 'aria-busy': 'false' });
  scrollTo({ top: 0 });
}

async function clear() {
  const warning = h('p', {}, 'The boards that you have kept stay. The other ideas can’t be brought back.');
  if (await ask('Clear the gallery?', [warning], ['Clear'])) await call('DELETE', 'ideas');
}

function showFamilysFields() {
  inputs.letters.hidden = inputs.family.value !== 'letters';
  inputs.picture.hidden = inputs.family.value !== 'picture';
}

drawHeader();
/** @type {Gallery} */
const first = await call('GET', 'ideas');
inputs.family.append(...art.families.map((family) => h('option', {}, family)));
for (const [name, value] of Object.entries(first.start)) inputs[name].value = String(value);
set(inputs.family, { onchange: showFamilysFields });
set(inputs.picture, { accept: PICTURE_TYPES, onchange: () => invent(wishInForm) });
set($('#clear'), { onclick: clear });
set($('#more'), { disabled: false });
form.addEventListener('submit', (event) => {
  event.preventDefault();
  invent(wishInForm);
});
draw(first);
watchFolder(refresh);
if (first.batches.length === 0) invent(wishInForm);
