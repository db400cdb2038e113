// Brings other games' layouts into the folder.

import { base64, call } from '../shared/api.js';
import { $, ask, attempt, choice, field, fill, h, pickFiles, plural, sentence, toast } from '../shared/dom.js';

/** @typedef {{ file: File, path: string }} Upload the path has slashes if the file came in a folder */

/** @typedef {{ columns: string, unit: string, marks: string, answered: boolean }} Reading */

/** @param {string} path */
const stem = (path) => path.replace(/\.[^./]*$/, '').toLowerCase();

/** @param {Upload} upload */
const isDesktop = ({ path }) => /\.desktop$/i.test(path);

/** @param {Upload} upload */
const isHidden = ({ path }) => path.includes('/') && /(^|\/)(\.|node_modules\/)|~$/.test(path);

/**
 * @param {Upload} upload
 * @param {Upload | undefined} desktop
 * @param {Reading} [reading]
 * @returns {Promise<{ ids?: string[], faults?: string[], question?: string }>}
 */
async function importOne({ file, path }, desktop, reading) {
  const optional = path.includes('/');
  if (optional && file.size > 6e6) return {};
  try {
    return await call('POST', 'import', {
      name: path,
      optional,
      ...reading,
      data: await base64(file),
      desktop: desktop && (await base64(desktop.file)),
    });
  } catch (error) {
    return { faults: [`${path}: ${sentence(error)}`] };
  }
}

/**
 * Resolves to how to read a level file that does not say, or to null if it is to be skipped.
 * @param {string} path
 * @param {string} question
 * @returns {Promise<Reading | null>}
 */
async function askReading(path, question) {
  const orders = ['x,y,z', 'z,x,y', 'y,x,z', 'z,y,x', 'x,z,y', 'y,z,x', 'x,y', 'y,x'];
  const columns = choice([...orders, ['grid', 'They are a grid of heights'], ['', 'As the file names them']]);
  if (!/no names|taken for y/.test(question)) columns.value = '';
  const likely = /is likely (\S+)$/.exec(question)?.[1] ?? '';
  const unit = h('input', { value: likely, placeholder: '96, 4x6, half or whole' });
  const marks = h('input', { placeholder: 'face=type,down=hidden' });
  const about = h(
    'p',
    {},
    `${sentence(question)}. Say what its numbers are; z is the layer. The answer holds for the other files too.`,
  );
  const answer = await ask(
    `How is ${path} written?`,
    [about, field('Columns', columns), field('Size of a tile', unit), field('Keep as marks', marks)],
    ['Import'],
    'Skip',
  );
  return answer ? { columns: columns.value, unit: unit.value, marks: marks.value, answered: true } : null;
}

/** @param {Upload[]} uploads */
async function importAll(uploads) {
  const desktops = new Map(uploads.filter(isDesktop).map((upload) => [stem(upload.path), upload]));
  const stems = new Set(uploads.filter((upload) => !isDesktop(upload)).map(({ path }) => stem(path)));
  const layouts = uploads.filter((upload) => !isHidden(upload) && !(isDesktop(upload) && stems.has(stem(upload.path))));
  const progress = $('#progress');
  const faults = [];
  /** @type {Reading | null | undefined} */
  let reading;
  let count = 0;
  let skipped = 0;
  for (const [done, upload] of layouts.entries()) {
    fill(
      progress,
      h('progress', { value: done, max: layouts.length }),
      `Importing ${done + 1} of ${layouts.length}: ${upload.path}`,
    );
    let made = await importOne(upload, desktops.get(stem(upload.path)));
    if (made.question && reading === undefined) reading = await askReading(upload.path, made.question);
    if (made.question && reading) made = await importOne(upload, undefined, reading);
    count += made.ids?.length ?? 0;
    faults.push(...(made.faults ?? []));
    if (!made.ids && !made.faults) skipped++;
  }
  fill(progress);
  const summary = `Imported ${plural(count, 'board')}${skipped ? ` and skipped ${plural(skipped, 'other file')}` : ''}`;
  if (faults.length === 0) return toast(`${summary}.`);
  const lines = faults.map((fault) => h('p', { class: 'bad' }, fault));
  await ask(`${summary}; ${faults.length} failed`, lines, [], 'Close');
}

/** @param {boolean} folder */
export async function chooseImports(folder) {
  const files = await pickFiles('', { multiple: true, webkitdirectory: folder });
  await importAll(files.map((file) => ({ file, path: file.webkitRelativePath || file.name })));
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Upload[]>}
 */
async function uploadsIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const uploads = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const children = await new Promise((...ends) => reader.readEntries(...ends));
    if (children.length === 0) return uploads;
    for (const child of children) uploads.push(...(await uploadsIn(child)));
  }
}

/** @param {DataTransferItem} item */
function uploadsOf(item) {
  const entry = item.webkitGetAsEntry();
  const file = item.getAsFile();
  if (entry?.isDirectory) return uploadsIn(entry);
  return file ? [{ file, path: file.name }] : [];
}

export function acceptDrops() {
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    document.body.classList.add('dropping');
  });
  addEventListener('dragleave', () => document.body.classList.remove('dropping'));
  addEventListener('drop', (event) => {
    event.preventDefault();
    document.body.classList.remove('dropping');
    const found = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === 'file').map(uploadsOf);
    if (found.length) attempt(async () => importAll((await Promise.all(found)).flat()));
  });
}
