// What only some charts have: choppy water, fog and tiles. It is loaded for the first that does.
import { picture } from './art.js';
import { clamp } from './camera.js';
import { disc, stamp } from './pen.js';
import { scatter } from './scatter.js';
import { DOOR, OPEN, TILE_NAMES, UNSEEN } from './tiles.js';
/** @import { Cell } from '../lib/types.js' */
/** @import { Pen } from './pen.js' */
/** @import { Scene } from './scene.js' */

const CHOP = new Path2D(
  'M-.3-.1l.15-.15l.15.15l.15-.15l.15.15M-.3.25l.15-.15l.15.15l.15-.15l.15.15',
);
const CLOUD = new Path2D(
  'M-.7.2h1.3a.24.24 0 0 0-.1-.45a.36.36 0 0 0-.66-.13a.26.26 0 0 0-.42.2a.2.2 0 0 0-.12.38',
);

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Cell[]} cells
 * @param {boolean} detailed
 */
export function paintFeatures(pen, scene, cells, detailed) {
  if (detailed && scene.choppy) {
    pen.stroke(
      'chop',
      0.06,
      stamp(
        CHOP,
        cells.filter((at) => scene.at(at) === OPEN),
      ),
    );
  }
  if (detailed) {
    paintFog(
      pen,
      cells.filter((at) => scene.at(nearestInside(scene, at)) === UNSEEN),
    );
  }
  cells.forEach((at) => paintTile(pen, scene, at));
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Cell} at
 */
function paintTile({ context }, scene, [row, col]) {
  const code = scene.at([row, col]);
  const image = code > OPEN && picture(TILE_NAMES[code]);
  if (image) {
    // A boom lies across its channel.
    const upright = code === DOOR && scene.at([row, col - 1]) && scene.at([row, col + 1]);
    context.save();
    context.translate(col, row);
    context.rotate(upright ? Math.PI / 2 : 0);
    context.drawImage(image, -0.5, -0.5, 1, 1);
    context.restore();
  }
}

/**
 * @param {Pen} pen
 * @param {Cell[]} unseen
 */
function paintFog(pen, unseen) {
  pen.fill('fog-edge', stamp(disc(0.76), unseen));
  pen.fill('fog', stamp(disc(0.72), unseen));
  const clouds = stamp(
    CLOUD,
    scatter(
      unseen.filter(([row, col]) => row % 2 && (col + row) % 3 === 0),
      0,
      0.6,
    ),
  );
  pen.stroke('fog-edge', 0.06, clouds);
  pen.fill('cloud', clouds);
}

/**
 * @param {Scene} scene
 * @param {Cell} cell
 * @returns {Cell}
 */
function nearestInside({ rows, cols }, [row, col]) {
  return [clamp(row, 0, rows - 1), clamp(col, 0, cols - 1)];
}
