// What is drawn only now and then, and loaded when it first is.
import { clamp } from './camera.js';
import { disc, stamp } from './pen.js';
import { drawPiece } from './pieces.js';
/** @import { Cell } from '../lib/types.js' */
/** @import { Area } from './camera.js' */
/** @import { Pen } from './pen.js' */

const COINS = 28;
/** How far the pointer to a treasure out of view reaches, in sizes of a piece. */
const POINTER = 1.5;
const ARROW = new Path2D('M.85-.4L1.4 0L.85.4z');

/**
 * Points from the edge of the canvas to a treasure that is out of view.
 * @param {Pen} pen
 * @param {Cell} target
 * @param {Area} view The canvas, in fractions of cells.
 * @param {number} size
 */
export function drawPointer(pen, [row, col], { top, left, bottom, right }, size) {
  const reach = POINTER * size;
  /** @type {Cell} */
  const at = [clamp(row, top + reach, bottom - reach), clamp(col, left + reach, right - reach)];
  const place = new DOMMatrix().translate(at[1], at[0]);
  const arrow = new Path2D();
  arrow.addPath(ARROW, place.rotateFromVector(col - at[1], row - at[0]).scale(size));
  pen.stroke('route-edge', 0.12, arrow);
  pen.fill('gold', arrow);
  drawPiece(pen, 'chest', { at }, size);
}

/**
 * @param {Pen} pen
 * @param {string} name
 * @param {Cell} at
 */
export function drawName({ context, theme }, name, [row, col]) {
  const { x, y } = context.getTransform().transformPoint({ x: col, y: row - 0.5 });
  context.save();
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, x, y);
  context.setLineDash([]);
  Object.assign(context, { font: 'bold 13px sans-serif', textAlign: 'center', lineWidth: 4 });
  context.strokeStyle = theme.getPropertyValue('--card');
  context.fillStyle = theme.getPropertyValue('--ink');
  context.strokeText(name, 0, 0, 120);
  context.fillText(name, 0, 0, 120);
  context.restore();
}

/**
 * A fountain of coins.
 * @param {Pen} pen
 * @param {Cell} from
 * @param {number} progress From 0 to 1.
 */
export function drawCoins(pen, [row, col], progress) {
  const coins = stamp(
    disc(0.2 * (1 - progress ** 3)),
    Array.from({ length: COINS }, (_, coin) => {
      const reach = progress * (3 + (coin % 5));
      return [
        row + Math.sin(coin * 2.4) * reach + 6 * progress * (progress - 1),
        col + Math.cos(coin * 2.4) * reach,
      ];
    }),
  );
  pen.stroke('route-edge', 0.06, coins);
  pen.fill('gold', coins);
}
