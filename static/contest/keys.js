// The keys and tokens that this browser holds. The server keeps only their hashes.
import { stored } from '../lib/storage.js';
/** @import { Entrant } from '../lib/types.js' */

/** @typedef {{name: string, hostKey: string, entrants: Entrant[]}} Hosting */

/**
 * @template T
 * @param {'localStorage' | 'sessionStorage'} area
 * @param {string} name
 */
export function byContest(area, name) {
  const all = stored(area, name, /** @type {Record<string, T | undefined>} */ ({}));
  return {
    all: all.get,
    /** @param {string} id */
    get: (id) => all.get()[id],
    /**
     * @param {string} id
     * @param {T | undefined} value
     */
    set: (id, value) => all.set({ ...all.get(), [id]: value }),
  };
}

export const hostings = /** @type {typeof byContest<Hosting>} */ (byContest)(
  'localStorage',
  'hostings',
);
