// Live news that outlives a dropped connection or a restarted server, in any number of tabs.
import { callWithRetry, sleep } from './api.js';
import { StreamSlot } from './stream-slot.js';

const REOPEN_MS = 500;
const POLL_MS = 1000;
const HIDDEN_POLL_MS = 4000;
/** A tab waits this many times as long as its last poll took, so a huge maze is fetched seldom. */
const POLL_REST = 5;

/** @typedef {Record<string, (data: any) => void>} Listeners */

/**
 * Passes each event of `path`/events to the listener of its name. The first listener is for the
 * whole state, with which every stream opens; a tab that may not stream polls `path` for that one.
 * It never returns: it throws once the resource is gone or refused.
 * @param {string} path
 * @param {Listeners} listeners
 * @param {AbortSignal} signal
 */
export async function follow(path, listeners, signal) {
  const [onState] = Object.values(listeners);
  const slot = new StreamSlot(signal);
  for (;;) {
    // A stream begins with a poll too: an EventSource cannot say why it failed, and a call can.
    const began = performance.now();
    onState(await callWithRetry('GET', `${path}?observe=false`, { signal }));
    if (slot.held) {
      await listen(`api/${path}/events?observe=false`, listeners, slot);
      await sleep(REOPEN_MS, signal);
    } else {
      const least = document.hidden ? HIDDEN_POLL_MS : POLL_MS;
      const rest = Math.min(POLL_REST * (performance.now() - began), 10 * least);
      await until(slot, true, (stop) => setTimeout(stop, Math.max(least, rest)));
    }
  }
}

/**
 * Listens until the stream breaks or the slot is lost.
 * @param {string} url
 * @param {Listeners} listeners
 * @param {StreamSlot} slot
 */
async function listen(url, listeners, slot) {
  const source = new EventSource(url);
  for (const [name, listener] of Object.entries(listeners)) {
    source.addEventListener(name, ({ data }) => listener(JSON.parse(data)));
  }
  await until(slot, false, (stop) => source.addEventListener('error', stop));
  source.close();
}

/**
 * Waits until the slot is held, or is not, or until `stop` is called.
 * @param {StreamSlot} slot
 * @param {boolean} held
 * @param {(stop: () => void) => unknown} arrange
 */
async function until(slot, held, arrange) {
  const waiting = new AbortController();
  await new Promise((resolve) => {
    const stop = () => resolve(null);
    slot.addEventListener('change', () => slot.held === held && stop(), { signal: waiting.signal });
    arrange(stop);
  });
  waiting.abort();
}
