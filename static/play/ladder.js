// The ladder: which level to play, and its panel of chapters, stars and times.
import { byId, element } from '../lib/dom.js';
import { duration } from '../lib/words.js';
import { starsOf } from './awards.js';
import { CHAPTERS, LEVELS } from './levels.js';
import { gameFields } from './plans.js';
import { bests } from './records.js';
/** @import { Plan } from './types.js' */

/** Whether each level has been won. */
function wins() {
  const records = bests.get();
  return LEVELS.map(({ record }) => record in records);
}

/**
 * @param {string | number} chosen A level's place from 0, or '' for the first that is not yet won.
 * @returns {Plan}
 */
export function planOf(chosen) {
  const place = chosen === '' ? wins().indexOf(false) : Number(chosen);
  const level = LEVELS[place] ?? LEVELS[LEVELS.length - 1];
  const { name, pace, record } = level;
  const title = `Level ${LEVELS.indexOf(level) + 1}: ${name}`;
  const last = level === LEVELS.at(-1);
  return { kind: 'ladder', title, game: gameFields(level), mode: 'race', record, pace, last };
}

/**
 * @param {Plan} plan
 * @param {boolean} advance
 */
export function planAfter(plan, advance) {
  return planOf(LEVELS.findIndex(({ record }) => record === plan.record) + Number(advance));
}

/** @param {Plan} plan */
export function drawPanel(plan) {
  const highest = wins().lastIndexOf(true) + 1;
  const sections = CHAPTERS.flatMap(({ title, levels }) => [
    element('h3', {}, title),
    ...levels.map((level) => {
      const place = LEVELS.indexOf(level);
      const button = levelButton(place, level.record === plan.record);
      button.disabled = place > highest;
      return button;
    }),
  ]);
  const stars = LEVELS.reduce((sum, { record }) => sum + (bests.get()[record]?.stars ?? 0), 0);
  const focused = byId('records').contains(document.activeElement);
  const list = element('div', { id: 'levels', role: 'group', 'aria-label': 'Levels' }, ...sections);
  const total = element('h2', {}, `${stars} of ${3 * LEVELS.length} stars`);
  byId('records').replaceChildren(total, list);
  const current = list.querySelector('button[aria-pressed=true]');
  if (current instanceof HTMLElement) {
    const reveal = () => (list.scrollTop = current.offsetTop - list.clientHeight / 2);
    // On a phone the list has no size until Options is opened.
    new ResizeObserver(reveal).observe(list);
    if (focused) {
      current.focus({ preventScroll: true });
    }
  }
}

/**
 * @param {number} place
 * @param {boolean} current
 */
function levelButton(place, current) {
  const { name, record } = LEVELS[place];
  const time = bests.get()[record]?.time;
  return element(
    'button',
    { 'data-intent': 'level', value: `${place}`, 'aria-pressed': `${current}` },
    element('b', {}, `${place + 1}`),
    ` ${name} `,
    element('i', {}, time ? `${duration(time)} ` : ''),
    starsOf(record),
  );
}
