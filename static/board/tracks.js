// What lies on the water: wakes, a search's marks, a route and the cursor.
import { cellsIn } from './camera.js';
import { SQUARE, lines, stamp } from './pen.js';
import { ABANDONED, SEARCHED, STEPS, beside } from './scene.js';
/** @import { Cell } from '../lib/types.js' */
/** @import { Area } from './camera.js' */
/** @import { Pen } from './pen.js' */
/** @import { Scene, Trail } from './scene.js' */

const PATCH = new Path2D('M-.3-.3h.6v.6h-.6z');
const CROSS = new Path2D('M-.17-.17l.34.34m0-.34l-.34.34');
const RIVAL_LANE = 0.17;

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Area} area
 */
export function drawTracks(pen, scene, area) {
  const { marks, route, cursor } = scene;
  const cells = cellsIn(area).filter((cell) => scene.contains(cell));
  if (marks) {
    const marked = (/** @type {number} */ mark) =>
      cells.filter((at) => marks[scene.indexOf(at)] === mark);
    pen.fill('searched', stamp(PATCH, marked(SEARCHED)));
    pen.stroke('player', 0.1, stamp(CROSS, marked(ABANDONED)));
  }
  const rivalWake = stamp(wake(scene, scene.rivalTrail, cells), [[RIVAL_LANE, RIVAL_LANE]]);
  pen.stroke('rival', 0.06, rivalWake, [0.25, 0.25]);
  pen.stroke('player', 0.14, wake(scene, scene.trail, cells), [0, 1 / 3]);
  const course = lines([route]);
  pen.stroke('route-edge', 0.3, course);
  pen.stroke('gold', 0.2, course);
  if (cursor) {
    pen.stroke('ink', 0.12, stamp(SQUARE, [cursor]));
  }
}

/**
 * A trail is only an order of first visits, so each cell is joined to its latest earlier neighbour.
 * @param {Scene} scene
 * @param {Trail} trail
 * @param {Cell[]} cells
 */
function wake(scene, trail, cells) {
  const order = (/** @type {Cell} */ at) =>
    (scene.contains(at) ? trail.get(scene.indexOf(at)) : NaN) ?? NaN;
  return lines(
    cells
      .filter((cell) => order(cell) > 0)
      .map((cell) => {
        const earlier = STEPS.map((_, action) => beside(cell, action)).filter(
          (at) => order(at) < order(cell),
        );
        return [...earlier.sort((a, b) => order(a) - order(b)).slice(-1), cell];
      }),
  );
}
