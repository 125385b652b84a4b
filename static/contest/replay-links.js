// Links to an entrant's replays, for the board and for the host's desk.
import { element } from '../lib/dom.js';
import { counted } from '../lib/words.js';
/** @import { Contest } from '../lib/types.js' */

/** @typedef {{maze: number, attempt: number, watchId: string, reason: string | null, turns: number}} Run */

/**
 * @param {Contest | null} contest
 * @param {string} name
 * @param {Run[]} runs
 */
export function replayLinks(contest, name, runs) {
  if (!contest || runs.length === 0) {
    return ['No games were played.'];
  }
  return runs.map(({ maze, attempt, watchId, reason, turns }) => {
    const which = `${maze + 1}${contest.attempts > 1 ? `, attempt ${attempt + 1}` : ''}`;
    const unsolved = reason ? 'not solved' : 'unfinished';
    const query = new URLSearchParams({ contest: contest.id, title: `${name}, maze ${which}` });
    return element(
      'a',
      { class: 'button', href: `#/replay/${watchId}?${query}` },
      `Maze ${which}: ${reason === 'treasure' ? counted(turns, 'turn') : unsolved}`,
    );
  });
}
