// A contest in words.
import { counted } from '../lib/words.js';
/** @import { Contest } from '../lib/types.js' */

/** @param {Contest} contest */
export function termsOf({ mazes, game, rankBy, standings }) {
  const fog = game.sight ? `, in fog with a sight of ${game.sight}` : '';
  const ties = rankBy === 'time' ? 'least time' : 'fewest turns';
  return `${counted(standings.length, 'entrant')} on ${counted(mazes, 'maze')} of ${game.rows}×${game.cols}${fog}. Ranked by mazes solved, then ${ties}.`;
}

/** @param {Contest} contest */
export function stateOf({ state, closesAt }) {
  if (state === 'closed') {
    return 'Closed';
  }
  const now = state === 'waiting' ? 'Waiting to start' : 'Running';
  const format = /** @type {const} */ ({ dateStyle: 'medium', timeStyle: 'short' });
  return closesAt ? `${now}, closes ${new Date(closesAt).toLocaleString('en', format)}` : now;
}
