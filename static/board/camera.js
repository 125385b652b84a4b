// Which part of a maze is on the canvas, and how large. Lengths are in device pixels.
/** @import { Cell } from '../lib/types.js' */
/** @import { Scene } from './scene.js' */

/** How much shore shows round the maze, in cells. */
export const SHORE = 0.6;
export const LARGEST_CELL = 84;

/** @typedef {{top: number, left: number, bottom: number, right: number}} Area Cells, inclusive. */
/**
 * (x, y) is the maze's corner, and `fitting` the size of cell that shows the whole maze.
 * @typedef {{cell: number, x: number, y: number, area: Area, fitting: number}} Camera
 */

/**
 * Shows the whole maze if its cells would be `smallest` or more; otherwise closes in on `focus`.
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 * @param {Cell} focus May lie between cells.
 * @param {number} smallest In CSS pixels.
 * @param {number} [chosen] A size of cell that the visitor has zoomed to.
 * @returns {Camera}
 */
export function aim({ width, height }, { rows, cols }, focus, smallest, chosen) {
  const fitting = Math.min(width / (cols + 2 * SHORE), height / (rows + 2 * SHORE));
  const least = Math.ceil(smallest * devicePixelRatio);
  const wanted = chosen ?? (fitting >= least ? fitting : 2 * least);
  const cell = Math.floor(clamp(wanted, 1, LARGEST_CELL * devicePixelRatio));
  const [x, left, right] = frameAxis(width, cols, cell, focus[1]);
  const [y, top, bottom] = frameAxis(height, rows, cell, focus[0]);
  return { cell, x, y, area: { top, left, bottom, right }, fitting };
}

/**
 * The maze's offset along one axis, then the first and last cell in view.
 * @param {number} length
 * @param {number} count
 * @param {number} cell
 * @param {number} focus
 */
function frameAxis(length, count, cell, focus) {
  const spare = length - count * cell;
  const centred = length / 2 - (focus + 0.5) * cell;
  const shore = SHORE * cell;
  const offset = Math.round(spare >= 2 * shore ? spare / 2 : clamp(centred, spare - shore, shore));
  const cellAt = (/** @type {number} */ at) => clamp(Math.floor((at - offset) / cell), -1, count);
  return [offset, cellAt(0), cellAt(length)];
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * @param {Area} area
 * @returns {Cell[]}
 */
export function cellsIn({ top, left, bottom, right }) {
  const width = right - left + 1;
  return Array.from({ length: width * (bottom - top + 1) }, (_, index) => [
    top + Math.floor(index / width),
    left + (index % width),
  ]);
}
