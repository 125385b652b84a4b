// A scene is everything that a board shows. Views change it; the board only reads it.
import { COIN, DOOR, KEY, OPEN, WALL, tileOf } from './tiles.js';
/** @import { Cell, Snapshot } from '../lib/types.js' */
/** @import { Camera } from './camera.js' */
/** @import { Pen } from './pen.js' */

/** Row and column steps, by action number. */
export const STEPS = [
  [0, -1],
  [-1, 0],
  [0, 1],
  [1, 0],
];

/** @typedef {Map<number, number>} Trail Each visited cell's index, and its place in the order. */

/** @typedef {{row: number, col: number, cells?: number[][], tiles?: string[] | null}} Patch */

export class Scene {
  /** @type {Cell | null} A recorded run's ship. */
  ghost = null;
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
  /** @type {Map<number, number>} The tiles that the player has taken or opened, by index. */
  #taken = new Map();

  /**
   * @param {{maze?: number[][], tiles?: string[] | null, slip?: number, start: Cell, target: Cell}} layout
   */
  constructor({ maze = [], tiles, slip, start, target }) {
    this.rows = (tiles ?? maze).length;
    this.cols = (tiles ?? maze)[0].length;
    this.choppy = !!slip;
    /** Tile codes, row by row. */
    this.cells = new Int8Array(this.rows * this.cols);
    this.reveal({ row: 0, col: 0, cells: maze, tiles });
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

  /** @param {Patch | null | undefined} seen */
  reveal(seen) {
    if (!seen) {
      return;
    }
    (seen.tiles?.map((symbols) => [...symbols].map(tileOf)) ?? seen.cells)?.forEach(
      (cells, row) => {
        this.cells.set(cells, this.indexOf([seen.row + row, seen.col]));
      },
    );
  }

  /**
   * The ship picks up what lies there, and the key opens every boom.
   * @param {Cell} cell
   */
  movePlayer(cell) {
    const tile = this.at(cell);
    this.player = cell;
    extend(this.trail, this.indexOf(cell));
    if (tile === KEY) {
      this.cells.forEach((other, index) => other === DOOR && this.#take(index));
    }
    if (tile === KEY || tile === COIN) {
      this.#take(this.indexOf(cell));
    }
  }

  /** Clears the wakes, and puts back what the ship has taken. */
  rewind() {
    this.#taken.forEach((tile, index) => (this.cells[index] = tile));
    [this.#taken, this.trail, this.rivalTrail].forEach((map) => map.clear());
  }

  /** @param {number} index */
  #take(index) {
    this.#taken.set(index, this.cells[index]);
    this.cells[index] = OPEN;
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
