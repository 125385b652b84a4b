// What a player in a race or a contest is told.
import { reachWarning } from '../lib/notice.js';
import { counted, duration, ending } from '../lib/words.js';
import { dateAndTime } from './words.js';
/** @import { Contest, Snapshot, Standing } from '../lib/types.js' */
/** @import { FriendlyRace } from './friends-race.js' */

/** Friends are warned of bumps only when the danger is near. */
const FEW_BUMPS = 15;

/**
 * Which maze this is, when the contest closes, and what can end a run.
 * @param {FriendlyRace} race
 * @param {Contest} contest
 */
export function termsFor({ session, entrant, state, amongFriends }, contest) {
  const { mazes, attempts } = contest;
  const at = session?.game.contest;
  const closesAt = entrant?.closesAt ?? contest.closesAt;
  const sentences = [
    mazes > 1 && (at ? `Maze ${at.maze + 1} of ${mazes}` : counted(mazes, 'maze')),
    attempts > 1 &&
      (at ? `Attempt ${at.attempt + 1} of ${attempts}` : counted(attempts, 'attempt')),
    closesAt && `Closes ${dateAndTime(closesAt)}`,
    session?.over === false
      ? bumpsLeft(session.game, amongFriends ? FEW_BUMPS : Infinity)
      : !amongFriends && contest.game.minReward !== null && 'Too many bumps into land end a run',
  ];
  return state === 'closed' ? '' : sentences.flatMap((text) => (text ? `${text}.` : [])).join(' ');
}

/**
 * @param {Snapshot} game
 * @param {number} most With more left than this, nothing is said.
 */
function bumpsLeft({ totalReward, minReward, rewards, maxTurns, turn }, most) {
  const affordable =
    minReward === null || rewards.wall >= 0 ? Infinity : (minReward - totalReward) / rewards.wall;
  const left = Math.min(Math.floor(affordable) + 1, maxTurns - turn);
  return left <= most && `${counted(left, 'more bump')} would end this run`;
}

/**
 * The card's headline, and the advice below it.
 * @param {FriendlyRace} race
 * @param {Contest} contest
 */
export function cardWords(race, contest) {
  const { seat, standing, session, hostKey, state } = race;
  const { entry, entrantCount } = contest;
  if (standing?.finished || (standing?.solved && state === 'closed')) {
    return [
      placeOf(standing, contest),
      `${resultOf(standing, contest)} ${rematchNote(race)}`.trim(),
    ];
  }
  if (state === 'closed') {
    return [race.amongFriends ? 'The race is over' : 'The contest has closed', rematchNote(race)];
  }
  if (!seat) {
    return ['Join the race', entry === 'open' ? '' : 'Your host has a token for each entrant.'];
  }
  if (state === 'waiting') {
    return [
      `${counted(entrantCount, 'racer')} aboard`,
      hostKey ? reachWarning() : 'Waiting for the host to start.',
    ];
  }
  return [session ? ending(session.game) : 'Ready when you are', ''];
}

/**
 * Until the last extension has ended, the only certain place is one by time with every maze solved.
 * @param {Standing} standing
 * @param {Contest} contest
 */
function placeOf({ rank, solved }, { revealed, rankBy, mazes, attempts }) {
  const certain = revealed || (rankBy === 'time' && solved === mazes && attempts === 1);
  if (solved === 0) {
    return 'No treasure this time';
  }
  if (!certain) {
    return `You are number ${rank} so far`;
  }
  return rank === 1 ? 'You won!' : `You came in at number ${rank}`;
}

/**
 * @param {Standing} standing
 * @param {Contest} contest
 */
function resultOf({ solved, turns, time }, { rankBy, mazes }) {
  if (time === null) {
    return '';
  }
  const cost =
    rankBy === 'time' ? `${duration(time)} by the server's clock` : counted(turns, 'turn');
  return mazes === 1 ? `${cost}.` : `${counted(solved, 'maze')} solved in ${cost}.`;
}

/** @param {FriendlyRace} race */
function rematchNote({ amongFriends, hostKey, contest }) {
  if (!hostKey) {
    return amongFriends ? 'The host can call a rematch.' : '';
  }
  return contest?.state === 'closed' ? '' : 'A rematch ends the race for anyone still sailing.';
}
