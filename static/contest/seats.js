// Who is playing in this tab. A tab has one seat in a contest, so two people can share a computer.
import { call, callWithRetry } from '../lib/api.js';
import { stored } from '../lib/storage.js';
import { byContest } from './keys.js';
/** @import { Contest, Entrant } from '../lib/types.js' */

/**
 * A guarded seat outlasts a reload in mid-attempt and nothing else, since the next to sit down may
 * be a classmate.
 * @typedef {Entrant & {guarded?: boolean}} Seat
 */

const NAMES_KEPT = 50;
const TOKEN_BYTES = 16;

export const seats = /** @type {typeof byContest<Seat>} */ (byContest)('sessionStorage', 'seats');

/** The races among friends that were set up here, and by whom. */
export const raceHosts = /** @type {typeof byContest<{name: string, hostKey: string}>} */ (
  byContest
)('localStorage', 'race-hosts');

/** The names that have joined from this browser, newest first. A roster's tokens are never here. */
const joiners = stored('localStorage', 'joiners', /** @type {Entrant[]} */ ([]));

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType('navigation')
);
if (arrival?.type !== 'reload') {
  Object.keys(seats.all()).forEach(leaveGuardedSeat);
}

/** @param {string} id */
export function leaveGuardedSeat(id) {
  if (seats.get(id)?.guarded) {
    seats.set(id, undefined);
  }
}

/** @param {Contest} contest */
export function isAmongFriends({ entry, mazes, attempts, rankBy, standingsShown }) {
  const oneRun = mazes === 1 && attempts === 1;
  return entry === 'open' && oneRun && rankBy === 'time' && standingsShown === 'named';
}

export function namesUsedHere() {
  return joiners.get().map(({ name }) => name);
}

/** @param {string} name */
function joinerNamed(name) {
  const fold = (/** @type {string} */ text) => text.trim().normalize('NFKC').toLowerCase();
  return joiners.get().find((joiner) => fold(joiner.name) === fold(name));
}

/**
 * Two classmates may share a name, and the second must not sail as the first.
 * @param {string} name
 */
export function confirmName(name) {
  const known = joinerNamed(name);
  if (known && !confirm(`${known.name} has played on this computer before. Was that you?`)) {
    throw new Error('Add your surname or an initial, to have a seat of your own.');
  }
}

/**
 * The page picks a name's token and keeps it before asking. So joining again, after a lost reply,
 * from another tab or in a rematch, gives the same seat.
 * @param {string} id
 * @param {string} name
 * @param {AbortSignal} signal
 * @returns {Promise<Entrant>}
 */
export function join(id, name, signal) {
  const json = { name: name.trim(), token: joinerNamed(name)?.token ?? randomToken() };
  const others = joiners.get().filter(({ token }) => token !== json.token);
  joiners.set([json, ...others].slice(0, NAMES_KEPT));
  return callWithRetry('POST', `contests/${id}/join`, { json, signal });
}

/**
 * @param {string} id
 * @param {string} token From the host.
 * @param {AbortSignal} signal
 * @returns {Promise<Entrant>}
 */
export async function signIn(id, token, signal) {
  const { name } = await call('GET', `contests/${id}/entrant`, { key: token, signal });
  return { name, token };
}

function randomToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(TOKEN_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
