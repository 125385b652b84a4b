// Draws the panel beside the board: a quick race's options, the ladder, or the week's daily mazes.
import { byId, element, markChosen, setTexts, showIf } from '../lib/dom.js';
import { counted, duration } from '../lib/words.js';
import { LEVELS } from './levels.js';
import { day, levelRecord } from './plans.js';
import { bests, highestLevel, options, streak } from './records.js';
/** @import { Plan } from './plans.js' */

/** @param {Plan} plan */
export function drawSetup({ kind, level, mode }) {
  const { size, generator, loops, sight } = options.get();
  showIf({
    recipe: kind === 'quick' || kind === 'given',
    ladder: kind === 'ladder',
    daily: kind === 'daily',
  });
  byId('levels').replaceChildren(...LEVELS.map((_, index) => levelButton(index)));
  byId('week').replaceChildren(...[0, 1, 2, 3, 4, 5, 6].map(dayRow));
  setTexts({ streak: `Streak: ${counted(streak(), 'day')}` });
  const recipe = Object.entries({ size, generator, loops, sight });
  markChosen(
    Object.fromEntries(recipe.map(([name, value]) => [name, kind === 'quick' ? value : ''])),
  );
  markChosen({ quick: kind, ladder: kind, daily: kind, level, mode });
}

/** @param {string} record */
function stars(record) {
  const count = bests.get()[record]?.stars ?? 0;
  return element('span', {
    class: 'stars',
    role: 'img',
    'data-stars': `${count}`,
    'aria-label': counted(count, 'star'),
  });
}

/** @param {number} level */
function levelButton(level) {
  const number = element('b', {}, `${level + 1}`);
  const attributes = { 'data-intent': 'level', value: `${level}` };
  const button = element(
    'button',
    attributes,
    number,
    ` ${LEVELS[level].name} `,
    stars(levelRecord(level)),
  );
  button.disabled = level > highestLevel();
  return button;
}

/** @param {number} daysAgo */
function dayRow(daysAgo) {
  const date = day(daysAgo);
  const time = bests.get()[date]?.time;
  const name = daysAgo
    ? new Date(date).toLocaleDateString('en', { weekday: 'long', timeZone: 'UTC' })
    : 'Today';
  return element('li', {}, name, element('b', {}, time ? duration(time) : ''), stars(date));
}
