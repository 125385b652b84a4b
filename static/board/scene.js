// A scene is everything that a board shows. Views change it; the board only reads it.
/** @import { Cell, Layout, Seen, Snapshot } from '../lib/types.js' */
/** @import { Camera } from './camera.js' */
/** @import { Pen } from './pen.js' */

export const UNSEEN = -1;
export const WALL = 0;
export const OPEN = 1;

/** Row and column steps, by action number. */
export const STEPS = [
  [0, -1],
  [-1, 0],
  [0, 1],
  [1, 0],
];

/** @typedef {Map<number, number>} Trail Each visited cell's index, and its place in the order. */

export class Scene {
  /** @type {Cell | null} */
  rival = null;
  /** @type {{name: string, position: Cell}[]} */
  friends = [];
  /** @type {Trail} */
  trail = new Map();
  /** @type {Trail} */
  rivalTrail = new Map();
  /** @type {Cell[]} A hint or a solution. */
  route = [];
  /** @type {((pen: Pen, camera: Camera) => void) | null} A view's own drawing on the water. */
  overlay = null;
  /** @type {Cell | null} Outlined, and followed in place of the player. */
  cursor = null;
  won = false;

  /** @param {Layout} layout */
  constructor({ maze, start, target }) {
    this.rows = maze.length;
    this.cols = maze[0].length;
    this.cells = new Int8Array(this.rows * this.cols);
    this.reveal({ row: 0, col: 0, cells: maze });
    this.target = target;
    this.player = start;
  }

  /** @param {Snapshot} game */
  static of(game) {
    const scene = new Scene(game);
    [...game.visited, game.player].forEach((cell) => scene.movePlayer(cell));
    game.agent?.trail?.forEach((cell) => scene.moveRival(cell));
    scene.moveRival(game.agent?.position ?? null);
    scene.won = game.status === 'win';
    return scene;
  }

  /** @param {Cell} cell */
  indexOf([row, col]) {
    return row * this.cols + col;
  }

  /** @param {Cell} cell */
  contains([row, col]) {
    return row >= 0 && row < this.rows && col >= 0 && col < this.cols;
  }

  /** @param {Cell} cell */
  at(cell) {
    return this.contains(cell) ? this.cells[this.indexOf(cell)] : WALL;
  }

  /** @param {Seen | null | undefined} seen */
  reveal(seen) {
    seen?.cells.forEach((cells, row) => {
      this.cells.set(cells, this.indexOf([seen.row + row, seen.col]));
    });
  }

  /** @param {Cell} cell */
  movePlayer(cell) {
    this.player = cell;
    extend(this.trail, this.indexOf(cell));
  }

  /** @param {Cell | null} cell */
  moveRival(cell) {
    this.rival = cell;
    if (cell) {
      extend(this.rivalTrail, this.indexOf(cell));
    }
  }
}

/**
 * @param {Trail} trail
 * @param {number} index
 */
function extend(trail, index) {
  if (!trail.has(index)) {
    trail.set(index, trail.size);
  }
}

/**
 * @param {Cell} cell
 * @param {number} action
 * @returns {Cell}
 */
export function beside([row, col], action) {
  return [row + STEPS[action][0], col + STEPS[action][1]];
}

/**
 * @param {Cell} one
 * @param {Cell} other
 */
export function sameCell(one, other) {
  return one[0] === other[0] && one[1] === other[1];
}
