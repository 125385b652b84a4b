// The daily maze: one for everyone, with its streak and a result to paste into a chat.
import { byId, element } from '../lib/dom.js';
import { share } from '../lib/notice.js';
import { counted, duration } from '../lib/words.js';
import { starsOf } from './awards.js';
import { WEEK } from './levels.js';
import { gameFields } from './plans.js';
import { bests } from './records.js';
/** @import { Plan, SavedSession } from './types.js' */

const DAY_MS = 86400000;

/** Days are counted in UTC, so that everyone has the same one. */
function day(daysAgo = 0) {
  return new Date(Date.now() - daysAgo * DAY_MS).toISOString().slice(0, 10);
}

/**
 * @param {string} date
 * @param {Intl.DateTimeFormatOptions} parts
 */
function named(date, parts) {
  return new Date(date).toLocaleDateString('en', { ...parts, timeZone: 'UTC' });
}

/** @param {string} date */
function recipeOf(date) {
  return WEEK[new Date(date).getUTCDay()];
}

/** @returns {Plan} */
export function planOf() {
  const today = day();
  const game = gameFields(recipeOf(today), Number(today.replaceAll('-', '')));
  const title = `Daily: ${named(today, { month: 'short', day: 'numeric' })}`;
  return { kind: 'daily', title, game, mode: 'race', record: today };
}

/** Daily mazes won in a row. Today's may still be to come. */
function streak() {
  const won = bests.get();
  const first = won[day()] ? 0 : 1;
  let days = 0;
  while (won[day(first + days)]) {
    days += 1;
  }
  return days;
}

export function drawPanel() {
  const [today, tomorrow] = [0, -1].map((daysAgo) => recipeOf(day(daysAgo)).name);
  const words = `Everyone sails the same maze today: ${today}. Next, at midnight UTC: ${tomorrow}.`;
  byId('records').replaceChildren(
    element('h2', { id: 'streak' }, `Streak: ${counted(streak(), 'day')}`),
    element('p', { class: 'soft' }, words),
    element('ul', { id: 'week' }, ...WEEK.map((_, daysAgo) => dayRow(daysAgo))),
  );
}

/** @param {number} daysAgo */
function dayRow(daysAgo) {
  const date = day(daysAgo);
  const time = bests.get()[date]?.time;
  const name = daysAgo ? named(date, { weekday: 'long' }) : 'Today';
  return element('li', {}, name, element('i', {}, time ? duration(time) : ''), starsOf(date));
}

/**
 * It tells nothing of the maze or the route.
 * @param {SavedSession} saved
 */
export function shareResult({ plan, award, elapsed = 0 }) {
  const stars = '★'.repeat(award?.stars ?? 0).padEnd(3, '☆');
  const time = award?.helped ? 'with help' : `in ${duration(elapsed)}`;
  const days = streak() > 1 ? `, ${streak()} days in a row` : '';
  const words = `Treasure Maze ${plan.title} ${stars} ${time}${days}.`;
  const field = byId('share-link', HTMLInputElement);
  share('Your result, to paste into a chat', '#/daily');
  field.value = `${words} ${field.value}`;
  field.select();
}
