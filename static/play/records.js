// What the player has chosen and achieved, and the game that this tab is in the middle of.
import { stored } from '../lib/storage.js';
import { LEVELS } from './levels.js';
import { DEFAULT_OPTIONS, day, levelRecord } from './plans.js';
/** @import { Snapshot } from '../lib/types.js' */
/** @import { Plan } from './plans.js' */

/** @typedef {{time?: number, stars: number}} Best */
/** @typedef {{stars: number, newBest: boolean}} Award */

/**
 * @typedef {object} SavedSession
 * @property {Plan} plan
 * @property {string} [id] The game, once it is made.
 * @property {number} [elapsed]
 * @property {boolean} [helped] The player has seen a hint or a solution.
 * @property {Award} [award] Set when the episode ends.
 */

export const savedSession = stored(
  'sessionStorage',
  'sitting',
  /** @type {SavedSession | null} */ (null),
);
export const options = stored('localStorage', 'options', DEFAULT_OPTIONS);
export const bests = stored('localStorage', 'bests', /** @type {Record<string, Best>} */ ({}));

const NEAR_BEST_ROUTE = 1.25;

/**
 * Judges an ended episode and keeps what it has earned. With help it earns one star and no time.
 * @param {SavedSession} played
 * @param {Snapshot} game
 * @returns {Award}
 */
export function award({ plan, helped, elapsed }, { status, steps, shortestRoute }) {
  if (status !== 'win') {
    return { stars: 0, newBest: false };
  }
  const detour = steps / (shortestRoute ?? steps);
  const stars = helped ? 1 : 1 + Number(detour <= NEAR_BEST_ROUTE) + Number(detour <= 1);
  const best = bests.get()[plan.record] ?? { stars };
  const newBest = !helped && !!elapsed && elapsed < (best.time ?? Infinity);
  const kept = { time: newBest ? elapsed : best.time, stars: Math.max(stars, best.stars) };
  bests.set({ ...bests.get(), [plan.record]: kept });
  return { stars, newBest };
}

/** The first level not yet won, or the last. */
export function highestLevel() {
  const won = bests.get();
  return LEVELS.findIndex((_, level) => !won[levelRecord(level)] || level === LEVELS.length - 1);
}

/** Daily mazes won in a row. Today's may still be to come. */
export function streak() {
  const won = bests.get();
  const first = won[day()] ? 0 : 1;
  let days = 0;
  while (won[day(first + days)]) {
    days += 1;
  }
  return days;
}
