// The end of a race: its close and its rematch, which go on while racers look at the results.
import { callWithRetry } from '../lib/api.js';
import { element } from '../lib/dom.js';
import { follow } from '../lib/stream.js';
import { raceHosts, seats } from './seats.js';
/** @import { Contest } from '../lib/types.js' */

const AFTERMATH = /^#\/(contest|replay)\//;

/** @type {Set<string>} */
const closing = new Set();

/**
 * Closing opens the replays, so the host's page does it once everyone has finished.
 * @param {Contest} contest
 * @param {string | undefined} hostKey
 */
export function closeIfAllFinished({ id, state, standings }, hostKey) {
  const due = state === 'running' && standings.every(({ finished }) => finished);
  if (due && hostKey && !closing.has(id)) {
    closing.add(id);
    // It outlasts the view, so that a host who moves on at once still closes the race.
    callWithRetry('POST', `contests/${id}/close`, {
      key: hostKey,
      signal: new AbortController().signal,
    });
  }
}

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
 * @param {string | undefined} hostKey
 */
export function followFromResults(id, hostKey) {
  if (!AFTERMATH.test(location.hash)) {
    return;
  }
  const waiting = new AbortController();
  const { signal } = waiting;
  const back = element('a', { class: 'button primary', href: `#/race/${id}` }, 'Back to your race');
  const bar = element('nav', { class: 'way-back', 'aria-label': 'Your race' }, back);
  const onContest = (/** @type {Contest} */ contest) =>
    contest.next ? goToRematch(id, contest.next) : closeIfAllFinished(contest, hostKey);
  document.body.append(bar);
  signal.addEventListener('abort', () => bar.remove());
  addEventListener('hashchange', () => AFTERMATH.test(location.hash) || waiting.abort(), {
    signal,
  });
  follow(`contests/${id}`, { contest: onContest }, signal).catch(() => waiting.abort());
}
