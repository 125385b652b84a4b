// Drawing in maze units: a cell is 1 wide, and the centre of [row, col] is at (col, row).
/** @import { Cell } from '../lib/types.js' */

export class Pen {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {CSSStyleDeclaration} theme Colours are its custom properties.
   * @param {{cell: number, x: number, y: number}} camera
   */
  constructor(canvas, theme, { cell, x, y }) {
    this.theme = theme;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    this.context.setTransform(cell, 0, 0, cell, x + cell / 2, y + cell / 2);
    this.context.lineCap = this.context.lineJoin = 'round';
  }

  /**
   * @param {string} colour
   * @param {Path2D} path
   */
  fill(colour, path) {
    this.context.fillStyle = this.theme.getPropertyValue(`--${colour}`);
    this.context.fill(path);
  }

  /**
   * @param {string} colour
   * @param {number} width
   * @param {Path2D} path
   * @param {number[]} [dashes]
   */
  stroke(colour, width, path, dashes = []) {
    this.context.strokeStyle = this.theme.getPropertyValue(`--${colour}`);
    this.context.lineWidth = width;
    this.context.setLineDash(dashes);
    this.context.stroke(path);
  }
}

/**
 * One path with a copy of `shape` at each cell.
 * @param {Path2D} shape
 * @param {Cell[]} cells
 */
export function stamp(shape, cells) {
  const path = new Path2D();
  cells.forEach(([row, col]) => path.addPath(shape, { e: col, f: row }));
  return path;
}

/** @param {number} radius */
export function disc(radius) {
  const path = new Path2D();
  path.arc(0, 0, radius, 0, 2 * Math.PI);
  return path;
}

/** @param {Cell[][]} runs Each is drawn as one line. */
export function lines(runs) {
  const path = new Path2D();
  for (const run of runs) {
    run.forEach(([row, col], index) => (index ? path.lineTo(col, row) : path.moveTo(col, row)));
  }
  return path;
}

export const SQUARE = new Path2D('M-.5-.5h1v1h-1z');
