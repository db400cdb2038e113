// Loads the game so that no old file from the browser's cache is mixed with a new one, on any static server.
// It is a plain script, since an import map must come before the first module.

/**
 * An address that changes whenever the file does.
 * @param {string} name
 */
async function newestOf(name) {
  const { headers } = await fetch(name, { method: 'HEAD', cache: 'no-store' });
  const version = ['etag', 'last-modified', 'content-length'].map((header) => headers.get(header));
  return `${name}?${new URLSearchParams({ v: version.join('') })}`;
}

async function start() {
  if (location.protocol === 'file:') {
    throw new Error('This game needs a web server. Run "python3 -m http.server" in its folder, and open that.');
  }
  const response = await fetch(location.pathname, { cache: 'no-store' }); // this page may be an old one too
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  const names = (page.querySelector('meta[name="files"]')?.getAttribute('content') ?? '').split(' ');
  const pairs = await Promise.all(names.map(async (name) => [`./${name}`, await newestOf(`./${name}`)]));
  const imports = Object.fromEntries(pairs);
  const style = Object.assign(document.createElement('link'), { rel: 'stylesheet', href: imports['./game.css'] });
  const map = Object.assign(document.createElement('script'), { type: 'importmap' });
  map.textContent = JSON.stringify({ imports });
  await new Promise((resolve, reject) => {
    Object.assign(style, { onload: resolve, onerror: () => reject(new Error('game.css is missing.')) });
    document.head.append(map, style);
  });
  document.body.replaceChildren(...page.body.children);
  await import('./game.js');
}

start().catch((error) => {
  const message = Object.assign(document.createElement('p'), { id: 'news', textContent: error.message });
  message.style.cssText = 'padding: 2em; font: 18px sans-serif; text-align: center';
  document.body.replaceChildren(message);
});
