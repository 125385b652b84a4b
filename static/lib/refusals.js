// The server's refusals in words for people. Its own are written for someone who is using curl.
/** @import { Problem } from './types.js' */

/** @type {Record<string, string>} */
const BY_CODE = {
  unauthorized: 'That key or token is wrong, or has been replaced.',
  hidden: 'This stays secret until the game or its contest is over.',
  not_found: 'There is nothing here. It may have expired, or the link may be incomplete.',
  game_over: 'This game has ended.',
  turn_conflict: 'This game was played from somewhere else.',
  contest_not_started: 'The contest has not started.',
  no_games_left: 'You have played every maze.',
  rate_limited: 'Your network is asking too much of the server. Wait a moment.',
  server_full: 'The server is full just now.',
  storage_failed: 'The server has trouble with its disk.',
};

/** @type {Record<string, string>} Other fields' names are only parted into words. */
const FIELDS = { closesAt: 'the closing time', maxTurns: 'the turn limit', cols: 'columns' };
const FIELD_NAME = /(?<!["'“])\b(?:game\.)?([a-z]+[A-Z]\w+|cols)\b|\bgame\./g;
const FOR_CURL = /curl|Bearer|\/api|\b(GET|POST)\b|(^|[ (])--?[a-z]|\w=\w|RFC|UTC|query/;
/** Only a link can make the page send one. The list of every field that follows is no help. */
const UNKNOWN_FIELD = / is not a field of this call\..*/s;

/** @param {Problem} problem */
export function wordsFor(problem) {
  return BY_CODE[problem.code ?? ''] ?? reworded(problem);
}

/**
 * Keeps what the server says is wrong, and drops its advice on how to make the call.
 * @param {Problem} problem
 */
function reworded({ detail, field }) {
  const kept = detail
    .replace(UNKNOWN_FIELD, ' is not a setting that the game knows. Check the link.')
    .split(/(?<=[.;:]) /)
    .filter((clause) => !FOR_CURL.test(clause));
  const fallback = field ? `Check ${field}.` : 'The server could not accept that.';
  return (kept.join(' ') || fallback)
    .replace(FIELD_NAME, (_, name = '') => FIELDS[name] ?? parted(name))
    .replace(/^./, (first) => first.toUpperCase())
    .replace(/[;:]$/, '.');
}

/** @param {string} name In camel case. */
function parted(name) {
  return name.replace(/[A-Z]/g, ' $&').toLowerCase();
}
