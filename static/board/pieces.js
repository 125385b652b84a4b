// The ships and the treasure.
import { picture } from './art.js';
/** @import { Cell } from '../lib/types.js' */
/** @import { Pen } from './pen.js' */

const GLIDE_MS = 45;
const LONGEST_GLIDE = 6;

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
