// Draws what a search has done with each cell.
import { cellsIn } from '../board/camera.js';
import { stamp } from '../board/pen.js';
/** @import { Camera } from '../board/camera.js' */
/** @import { Pen } from '../board/pen.js' */
/** @import { Scene } from '../board/scene.js' */
/** @import { Solution } from '../lib/types.js' */

const MARKS = { visit: 1, retreat: 2, key: 3 };
const SHAPES_FROM_PIXELS = 9;
const PATCH = new Path2D('M-.3-.3h.6v.6h-.6z');
const DIAMOND = new Path2D('M0-.36l.36.36l-.36.36l-.36-.36z');
const CROSS = new Path2D('M-.17-.17l.34.34m0-.34l-.34.34');

/**
 * @param {Scene} scene
 * @param {Solution['trace']} steps
 * @returns {Scene['overlay']}
 */
export function overlayOf(scene, steps) {
  const marks = new Uint8Array(scene.cells.length);
  for (const [row, col, kind, key] of steps) {
    marks[scene.indexOf([row, col])] = MARKS[kind === 'visit' && key ? key : kind];
  }
  return (pen, camera) =>
    (camera.cell < SHAPES_FROM_PIXELS ? drawRuns : drawShapes)(pen, scene, marks, camera);
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Uint8Array} marks
 * @param {Camera} camera
 */
function drawShapes(pen, scene, marks, { area }) {
  const cells = cellsIn(area).filter((cell) => scene.contains(cell));
  const marked = (/** @type {number} */ mark) =>
    cells.filter((cell) => marks[scene.indexOf(cell)] === mark);
  pen.fill('searched', stamp(PATCH, marked(MARKS.visit)));
  pen.fill('rival', stamp(DIAMOND, marked(MARKS.key)));
  pen.stroke('player', 0.1, stamp(CROSS, marked(MARKS.retreat)));
}

/**
 * Tiny cells are too many for a shape each, so a run of equal marks is one bar: thinner if abandoned.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Uint8Array} marks
 * @param {Camera} camera
 */
function drawRuns(pen, { rows, cols }, marks, { area }) {
  const [visited, withKey, abandoned] = [new Path2D(), new Path2D(), new Path2D()];
  for (let row = Math.max(area.top, 0); row <= Math.min(area.bottom, rows - 1); row += 1) {
    const line = marks.subarray(row * cols, (row + 1) * cols);
    for (let from = 0, to = 0; from < cols; from = to) {
      while (line[to] === line[from]) {
        to += 1;
      }
      if (line[from] === MARKS.visit) {
        visited.rect(from - 0.5, row - 0.3, to - from, 0.6);
      } else if (line[from] === MARKS.key) {
        withKey.rect(from - 0.5, row - 0.4, to - from, 0.8);
      } else if (line[from] === MARKS.retreat) {
        abandoned.rect(from - 0.5, row - 0.2, to - from, 0.4);
      }
    }
  }
  pen.fill('searched', visited);
  pen.fill('rival', withKey);
  pen.fill('player', abandoned);
}
