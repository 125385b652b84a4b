// The ships and the treasure.
import { picture } from './art.js';
import { clamp } from './camera.js';
import { disc, stamp } from './pen.js';
/** @import { Cell } from '../lib/types.js' */
/** @import { Area } from './camera.js' */
/** @import { Pen } from './pen.js' */

const GLIDE_MS = 45;
const LONGEST_GLIDE = 6;
const COINS = 28;
/** How far the pointer to a treasure out of view reaches, in sizes of a piece. */
const POINTER = 1.5;
const ARROW = new Path2D('M.85-.4L1.4 0L.85.4z');

/** Where a piece is drawn while it catches up with its cell. */
export class Glide {
  facing = 1;
  moving = false;

  /** @param {Cell} cell */
  constructor(cell) {
    /** @type {Cell} */
    this.at = cell;
  }

  /**
   * @param {Cell} goal
   * @param {number} milliseconds Since the last frame; Infinity jumps.
   */
  approach(goal, milliseconds) {
    const [down, across] = [goal[0] - this.at[0], goal[1] - this.at[1]];
    const gap = Math.hypot(down, across);
    const left = gap < 0.01 || gap > LONGEST_GLIDE ? 0 : Math.exp(-milliseconds / GLIDE_MS);
    this.at = [goal[0] - down * left, goal[1] - across * left];
    this.facing = Math.abs(across) > 0.5 ? Math.sign(across) : this.facing;
    this.moving = left > 0;
  }
}

/**
 * @param {Pen} pen
 * @param {string} name
 * @param {{at: Cell, facing?: number}} pose
 * @param {number} size In cells.
 */
export function drawPiece({ context }, name, { at, facing = 1 }, size) {
  const image = picture(name);
  if (image) {
    context.save();
    context.transform(size * facing, 0, 0, size, at[1], at[0]);
    context.drawImage(image, -0.5, -0.5, 1, 1);
    context.restore();
  }
}

/**
 * Draws the treasure, or when it is out of view a pointer to it at the edge.
 * @param {Pen} pen
 * @param {Cell} target
 * @param {Area} view The canvas, in fractions of cells.
 * @param {number} size
 */
export function drawTreasure(pen, target, { top, left, bottom, right }, size) {
  const [row, col] = target;
  const reach = POINTER * size;
  const inView = row > top && row < bottom && col > left && col < right;
  /** @type {Cell} */
  const at = inView
    ? target
    : [clamp(row, top + reach, bottom - reach), clamp(col, left + reach, right - reach)];
  if (inView) {
    pen.fill('glow', stamp(disc(0.72), [at]));
  } else {
    const arrow = new Path2D();
    arrow.addPath(
      ARROW,
      new DOMMatrix()
        .translate(at[1], at[0])
        .rotateFromVector(col - at[1], row - at[0])
        .scale(size),
    );
    pen.stroke('route-edge', 0.12, arrow);
    pen.fill('gold', arrow);
  }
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
