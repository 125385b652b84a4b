// Irregularity that is the same at every drawing.
/** @import { Cell } from '../lib/types.js' */

/**
 * A number from 0 to 1 that looks random but is always the same for a cell.
 * @param {Cell} cell
 */
function noise([row, col]) {
  return Math.abs(Math.sin(row * 91.7 + col * 47.3 + 1) * 9871) % 1;
}

/**
 * @param {Cell[]} cells
 * @param {number} from
 * @param {number} to
 */
export function scatter(cells, from, to) {
  return cells.filter((cell) => noise(cell) >= from && noise(cell) < to).map(wobbled);
}

/**
 * A point a little off the cell's centre, so that coasts look drawn by hand.
 * @param {Cell} cell
 * @returns {Cell}
 */
export function wobbled(cell) {
  const angle = noise(cell) * 100;
  return [cell[0] + Math.sin(angle) * 0.05, cell[1] + Math.cos(angle) * 0.05];
}
