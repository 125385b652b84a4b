// A win after seeing the route, or with moves that were not timed, sets no personal best.
import { stored } from '../lib/storage.js';
import { mazeOf } from './next-plan.js';
import { savedSession } from './records.js';
/** @import { SavedSession } from './types.js' */

const MAZES_KEPT = 200;

/** Newest first. A link or the daily can be opened afresh in any tab, so this outlasts the session. */
const helpedMazes = stored('localStorage', 'helped', /** @type {string[]} */ ([]));

/** @param {SavedSession | null} [saved] */
export function noteHelp(saved = savedSession.get()) {
  if (saved) {
    const mazes = new Set([mazeOf(saved.plan), ...helpedMazes.get()]);
    helpedMazes.set([...mazes].slice(0, MAZES_KEPT));
    savedSession.set(Object.assign(saved, { helped: true }));
  }
}

/** @param {SavedSession} saved */
export function hadHelp({ helped, plan }) {
  return helped || helpedMazes.get().includes(mazeOf(plan));
}
