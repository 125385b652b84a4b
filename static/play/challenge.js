// Links to a race: a challenge on the same maze, and an invitation to watch.
import { call } from '../lib/api.js';
import { notify, share } from '../lib/notice.js';
import { duration } from '../lib/words.js';
import { bestRun } from './awards.js';
import { planOf as dailyPlan } from './daily.js';
import { isAllText } from './game-session.js';
import { writeGhost } from './ghost.js';
import { givenPlan, randomSeed } from './plans.js';
import { bests } from './records.js';
/** @import { Plan } from './types.js' */
/** @import { Play } from './play.js' */

const LONGEST_LINK = 8000;
/** These would change the server's reply into one that the page cannot play. */
const REPLY_FIELDS = ['count', 'format', 'observe', 'scale', 'style', 'view'];

/** @param {Play} play */
export function shareWatch({ race }) {
  if (race) {
    race.saved.watched = true;
    race.pause(true);
    share('Anyone with this link can watch', `#/watch/${race.session.game.watchId}`);
  }
}

/**
 * The link carries the player's fastest unaided win on this maze, if there is one.
 * @param {Play} play
 */
export async function shareChallenge({ race, saved: { plan } }) {
  race?.pause(true);
  const { game, mode, pace, kind, record } = plan;
  const fields = isAllText(game) ? game : { world: JSON.stringify(game) };
  const query = new URLSearchParams({ ...fields, mode });
  const run = bestRun(plan);
  const oneMaze = kind === 'daily' || kind === 'given';
  const beat = run?.time ?? (oneMaze ? bests.get()[record]?.time : undefined);
  for (const [name, value] of Object.entries({ pace, beat })) {
    if (value) {
      query.set(name, `${Math.floor(value)}`);
    }
  }
  // Once its replay has expired, a run leaves only its time.
  const replay = run && (await call('GET', `watch/${run.watchId}/replay`).catch(console.warn));
  const ghost = run && replay?.result.turn === run.times.length && writeGhost(replay, run.times);
  const links = [...(ghost ? [`${query}&ghost=${ghost}`] : []), `${query}`];
  const link = links.find(({ length }) => length <= LONGEST_LINK);
  if (link) {
    const title = beat
      ? `Dare a friend to beat ${duration(beat)}`
      : 'This link opens the same maze';
    share(title, `#/challenge?${link}`);
  } else {
    notify('This maze is too large for a link. Send its file instead.');
  }
}

/**
 * The server judges the game's fields, so a mangled link gets its explanation.
 * @param {URLSearchParams} query
 * @returns {Plan}
 */
export function planOf(query) {
  const { mode, pace, beat, ghost, world, ...fields } = Object.fromEntries(query);
  const positive = (/** @type {string} */ text) =>
    /^[1-9]\d{1,8}$/.test(text) ? Number(text) : undefined;
  const game = world ? readWorld(world) : fields;
  REPLY_FIELDS.forEach((name) => delete game[name]);
  if (!game.maze && !game.tiles) {
    // Records, help and links are of one maze, so the server may not draw another each time.
    game.seed ??= isAllText(game) ? `${randomSeed()}` : randomSeed();
  }
  const plan = {
    ...givenPlan('Challenge', game),
    mode: ['turns', 'solo'].includes(mode) ? mode : 'race',
    pace: positive(pace),
  };
  const daily = dailyPlan();
  const terms = (/** @type {Plan} */ of) => JSON.stringify([of.game, of.mode, of.pace]);
  return { ...(terms(plan) === terms(daily) ? daily : plan), timeToBeat: positive(beat), ghost };
}

/** @param {string} text */
function readWorld(text) {
  try {
    return { ...JSON.parse(text) };
  } catch {
    throw new Error('This link is cut short. Ask for it again.');
  }
}
