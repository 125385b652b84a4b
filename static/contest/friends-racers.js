// The list of racers. Standings change many times a second, so rows are kept and only rewritten:
// a button that was replaced under a finger could not be pressed.
import { byId, element } from '../lib/dom.js';
import { isolated } from '../lib/forms.js';
import { counted, duration } from '../lib/words.js';
/** @import { Contest, Standing } from '../lib/types.js' */
/** @import { FriendlyRace } from './friends-race.js' */

/** Past this many, only the leaders and the player are listed. */
const MOST_ROWS = 60;

/**
 * @param {FriendlyRace} race
 * @param {Contest} contest
 */
export function drawRacers({ standing: own, hostKey, underWay }, contest) {
  const list = byId('crew');
  const rows = new Map([...list.querySelectorAll('li')].map((row) => [row.dataset.name, row]));
  const leaders = contest.standings.filter(({ name }) => name).slice(0, MOST_ROWS);
  const shown = !own || leaders.some(({ name }) => name === own.name) ? leaders : [...leaders, own];
  // While the host is sailing, a small screen has no room for these buttons.
  const removing = hostKey && !underWay && contest.state !== 'closed';
  shown.forEach((standing, index) => {
    const name = standing.name ?? '';
    const row = rows.get(name) ?? newRow(name);
    const [badge, , progress, remove] = /** @type {Iterable<HTMLElement>} */ (row.children);
    const isOwn = standing.name === own?.name;
    badge.replaceChildren(badgeOf(standing, isOwn));
    progress.textContent = progressOf(standing, contest);
    remove.hidden = !removing || isOwn || standing.finished;
    rows.delete(name);
    if (list.children[index] !== row) {
      list.insertBefore(row, list.children[index] ?? null);
    }
  });
  rows.forEach((row) => row.remove());
}

/** @param {string} name */
function newRow(name) {
  const remove = { 'data-intent': 'remove', value: name, 'aria-label': `Remove ${name}` };
  return element(
    'li',
    { 'data-name': name },
    element('span', {}),
    isolated(name),
    element('b', {}),
    element('button', remove, '×'),
  );
}

/**
 * @param {Standing} standing
 * @param {boolean} own
 */
function badgeOf({ solved, rank }, own) {
  return solved
    ? element('span', { class: 'rank', 'data-place': `${rank}` }, `${rank}`)
    : element('img', { src: `static/art/${own ? 'ship' : 'rival'}.svg`, alt: own ? 'You:' : '' });
}

/**
 * @param {Standing} standing
 * @param {Contest} contest
 */
function progressOf({ finished, time, turn, turns }, { state, rankBy }) {
  if (!finished && state !== 'closed') {
    const idle = state === 'waiting' ? '' : 'Away';
    return turn === null ? idle : counted(turn, 'turn');
  }
  if (time === null) {
    return 'Did not finish';
  }
  return rankBy === 'time' ? duration(time) : counted(turns, 'turn');
}
