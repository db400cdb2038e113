// Talks to the server.

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if there was no answer
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

// Leaving a page cuts off its requests, which is nothing to report.
let isLeaving = false;
addEventListener('pagehide', () => (isLeaving = true));
addEventListener('pageshow', () => (isLeaving = false));

/**
 * @param {string} method
 * @param {string} path under /api/
 * @param {unknown} [body]
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function call(method, path, body, options = {}) {
  const request = { method, body: JSON.stringify(body), signal: AbortSignal.timeout(60_000), ...options };
  const response = await fetch(`/api/${path}`, request).catch(async () => {
    if (isLeaving) await new Promise((resolve) => addEventListener('pageshow', resolve, { once: true }));
    throw new Refusal('the server does not answer; it may have to be started again', 0);
  });
  const answer = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw new Refusal(answer.error, response.status);
  return answer;
}

/**
 * Calls `changed` when the folder may have changed. A browser allows only six connections to one server, so of all
 * the visible pages one listens, and tells the rest.
 * @param {() => unknown} changed
 */
export function watchFolder(changed) {
  const pages = new BroadcastChannel('folder');
  /** @param {'changed' | 'offline'} news */
  const hear = (news) => {
    document.body.classList.toggle('offline', news === 'offline');
    if (news === 'changed' && !document.hidden) changed();
  };
  /** @param {'changed' | 'offline'} news */
  const tell = (news) => {
    pages.postMessage(news);
    hear(news);
  };
  let turn = new AbortController();
  const takeTurn = () => {
    turn.abort();
    if (document.hidden) return;
    turn = new AbortController();
    const { signal } = turn;
    navigator.locks.request('listening', { signal }, () => listen(tell, signal)).catch(() => {}); // hidden meanwhile
    changed();
  };
  pages.onmessage = (event) => hear(event.data);
  document.addEventListener('visibilitychange', takeTurn);
  addEventListener('pagehide', () => turn.abort());
  addEventListener('pageshow', (event) => event.persisted && takeTurn());
  takeTurn();
}

/**
 * @param {(news: 'changed' | 'offline') => void} tell
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function listen(tell, signal) {
  if (signal.aborted) return;
  const events = new EventSource('/api/events');
  events.onmessage = () => tell('changed');
  events.onerror = () => tell('offline');
  await new Promise((resolve) => signal.addEventListener('abort', resolve));
  events.close();
}

/**
 * A file's bytes as the server takes them.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export function base64(file) {
  if (file.size > 6e6) return Promise.reject(new Error('the file is too large for the editor'));
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result).split(',')[1] ?? '');
    reader.onerror = () => reject(new Error('the file can’t be read'));
  });
}
