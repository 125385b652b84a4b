// What lies on the water: wakes, a route and the cursor.
import { cellsIn } from './camera.js';
import { SQUARE, lines, stamp } from './pen.js';
import { STEPS, beside } from './scene.js';
/** @import { Cell } from '../lib/types.js' */
/** @import { Camera } from './camera.js' */
/** @import { Pen } from './pen.js' */
/** @import { Scene, Trail } from './scene.js' */

const BOLD_BELOW_PIXELS = 14;
const RIVAL_LANE = 0.17;

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Camera} camera
 */
export function drawTracks(pen, scene, { area, cell }) {
  const { trail, rivalTrail, route, cursor } = scene;
  const cells = trail.size > 0 ? cellsIn(area) : [];
  const rivalWake = stamp(wake(scene, rivalTrail, cells), [[RIVAL_LANE, RIVAL_LANE]]);
  const course = lines([route]);
  const bold = Math.max(1, BOLD_BELOW_PIXELS / cell);
  pen.stroke('rival', 0.06 * bold, rivalWake, [0.25, 0.25]);
  pen.stroke('player', 0.14 * bold, wake(scene, trail, cells), [0, 1 / 3]);
  pen.stroke('route-edge', 0.3 * bold, course);
  pen.stroke('gold', 0.2 * bold, course);
  if (cursor) {
    pen.stroke('ink', 0.12 * bold, stamp(SQUARE, [cursor]));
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
