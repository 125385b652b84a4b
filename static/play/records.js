// What the player has chosen and achieved, and the game that this tab is in the middle of.
import { stored } from '../lib/storage.js';
import { DEFAULT_OPTIONS } from './plans.js';
/** @import { Best, SavedSession } from './types.js' */

export const savedSession = stored(
  'sessionStorage',
  'sitting',
  /** @type {SavedSession | null} */ (null),
);
export const options = stored('localStorage', 'options', DEFAULT_OPTIONS);
export const bests = stored('localStorage', 'bests', /** @type {Record<string, Best>} */ ({}));
