// Server-sent events that outlive a dropped connection or a restarted server.
import { callWithRetry, sleep } from './api.js';

const REOPEN_MS = 500;

/**
 * Passes each event of `path`/events to the listener of its name. Every stream opens with the whole
 * state, so nothing is missed. It never returns: it throws once the resource is gone or refused.
 * @param {string} path
 * @param {Record<string, (data: any) => void>} listeners
 * @param {AbortSignal} signal
 */
export async function follow(path, listeners, signal) {
  for (;;) {
    // An EventSource cannot say why it failed; an ordinary call can.
    await callWithRetry('GET', `${path}?observe=false`, { signal });
    await listenUntilBroken(`api/${path}/events?observe=false`, listeners, signal);
    await sleep(REOPEN_MS, signal);
  }
}

/**
 * @param {string} url
 * @param {Record<string, (data: any) => void>} listeners
 * @param {AbortSignal} signal
 */
async function listenUntilBroken(url, listeners, signal) {
  const source = new EventSource(url);
  for (const [name, listener] of Object.entries(listeners)) {
    source.addEventListener(name, ({ data }) => listener(JSON.parse(data)));
  }
  await new Promise((resolve) => {
    source.addEventListener('error', resolve);
    signal.addEventListener('abort', resolve);
  });
  source.close();
}
