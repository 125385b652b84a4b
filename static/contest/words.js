// A contest in words.
import { counted } from '../lib/words.js';
/** @import { Contest } from '../lib/types.js' */

const RANKINGS = {
  turns: 'mazes solved, then fewest turns',
  time: 'mazes solved, then least time',
  score: 'score: the shortest route ÷ the turns taken',
  reward: 'total reward',
};

/** @param {Contest} contest */
export function termsOf({ mazes, attempts, game, games, rankBy, standings }) {
  const fog = game.sight ? `, in fog with a sight of ${game.sight}` : '';
  const kind = games ? '' : ` of ${game.rows}×${game.cols}${fog}`;
  const best = attempts > 1 ? ` The best of ${attempts} attempts counts.` : '';
  return `${counted(standings.length, 'entrant')} on ${counted(mazes, 'maze')}${kind}. Ranked by ${RANKINGS[rankBy]}.${best}`;
}

/** @param {Contest} contest */
export function stateOf({ state, closesAt }) {
  if (state === 'closed') {
    return 'Closed';
  }
  const now = state === 'waiting' ? 'Waiting to start' : 'Running';
  return closesAt ? `${now}, closes ${dateAndTime(closesAt)}` : now;
}

/** @param {string} time */
export function dateAndTime(time) {
  return new Date(time).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' });
}
