// Brings a racer along to the rematch, even from the results or a replay.
import { element } from '../lib/dom.js';
import { follow } from '../lib/stream.js';
import { raceHosts, seats } from './seats.js';
/** @import { Contest } from '../lib/types.js' */

const AFTERMATH = /^#\/(contest|replay)\//;

/**
 * Tokens and the host's key hold in a rematch too.
 * @param {string} id
 * @param {string} next
 */
export function goToRematch(id, next) {
  seats.set(next, seats.get(next) ?? seats.get(id));
  raceHosts.set(next, raceHosts.get(id));
  location.replace(`#/race/${next}`);
}

/**
 * For a racer who has just left the race's view. While they look at its results and replays, they
 * have a way back, and are fetched when the host calls a rematch.
 * @param {string} id
 */
export function waitNearby(id) {
  if (!AFTERMATH.test(location.hash)) {
    return;
  }
  const waiting = new AbortController();
  const { signal } = waiting;
  const back = element('a', { class: 'button primary', href: `#/race/${id}` }, 'Back to your race');
  const bar = element('nav', { class: 'way-back', 'aria-label': 'Your race' }, back);
  const onContest = (/** @type {Contest} */ { next }) => next && goToRematch(id, next);
  document.body.append(bar);
  signal.addEventListener('abort', () => bar.remove());
  addEventListener('hashchange', () => AFTERMATH.test(location.hash) || waiting.abort(), {
    signal,
  });
  follow(`contests/${id}`, { contest: onContest }, signal).catch(() => waiting.abort());
}
