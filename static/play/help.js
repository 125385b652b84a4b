// A win after seeing the route, or with moves that were not timed, sets no personal best.
import { stored } from '../lib/storage.js';
import { savedSession } from './records.js';
/** @import { SavedSession } from './types.js' */

/** The daily can be left and opened afresh, in any tab, so its help outlasts the session. */
const helpedDaily = stored('localStorage', 'helped-daily', '');

/** @param {SavedSession | null} [saved] */
export function noteHelp(saved = savedSession.get()) {
  if (saved?.plan.kind === 'daily') {
    helpedDaily.set(saved.plan.record);
  }
  savedSession.set(saved && Object.assign(saved, { helped: true }));
}

/** @param {SavedSession} saved */
export function hadHelp({ helped, plan }) {
  return helped || plan.record === helpedDaily.get();
}
