// One side of paper, with up to twelve pictures as large as will fit.
import { element } from '../lib/dom.js';

/** @typedef {{url: string, caption: string}} Figure */

/**
 * @param {string} heading
 * @param {string} note
 * @param {Figure[]} figures
 */
export function sheet(heading, note, figures) {
  const grid = element('div', { class: 'mazes' }, ...figures.map(figureOf));
  const columns = figures.length <= 2 ? 1 : figures.length <= 6 ? 2 : 3;
  grid.style.setProperty('--columns', String(columns));
  return element(
    'div',
    { class: 'sheet' },
    element('h3', {}, heading),
    element('p', {}, note),
    grid,
  );
}

/**
 * @param {Figure} figure
 * @param {number} index
 */
function figureOf({ url, caption }, index) {
  const picture = element('img', { src: url, alt: `Maze ${index + 1}` });
  return element('figure', {}, picture, element('figcaption', {}, caption));
}
