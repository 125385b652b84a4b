// A maze in the making, and its form as text.
import { OPEN, WALL, sameCell } from '../board/scene.js';
/** @import { Scene } from '../board/scene.js' */
/** @import { Cell, Layout } from '../lib/types.js' */

/**
 * @param {number} rows
 * @param {number} cols
 * @returns {Layout}
 */
export function openSea(rows, cols) {
  const maze = Array.from({ length: rows }, () => Array(cols).fill(OPEN));
  return { maze, start: [0, 0], target: [rows - 1, cols - 1] };
}

/**
 * @param {Scene} scene
 * @returns {Layout}
 */
export function layoutOf({ rows, cols, cells, player, target }) {
  const maze = Array.from({ length: rows }, (_, row) => [
    ...cells.subarray(row * cols, (row + 1) * cols),
  ]);
  return { maze, start: player, target };
}

/** @param {Scene} scene */
export function textOf(scene) {
  const { maze, start, target } = layoutOf(scene);
  const symbols = maze.map((cells) => cells.map((cell) => String(cell === WALL ? '#' : '.')));
  symbols[start[0]][start[1]] = 'S';
  symbols[target[0]][target[1]] = 'G';
  return symbols.map((row) => `${row.join('')}\n`).join('');
}

/**
 * What a stroke that begins on `cell` lays down: land on water, water on land.
 * @param {Scene} scene
 * @param {Cell} cell
 */
export function oppositeOf(scene, cell) {
  return scene.at(cell) === WALL ? OPEN : WALL;
}

/**
 * Applies a tool to a cell. The two ends always stay on water, and apart.
 * @param {Scene} scene
 * @param {Cell} cell
 * @param {string} tool `land`, `start` or `target`.
 * @param {number} ground What the land tool lays down.
 */
export function apply(scene, cell, tool, ground) {
  if (!scene.contains(cell) || sameCell(cell, scene.player) || sameCell(cell, scene.target)) {
    return;
  }
  scene.cells[scene.indexOf(cell)] = tool === 'land' ? ground : OPEN;
  if (tool === 'start') {
    scene.player = cell;
  } else if (tool === 'target') {
    scene.target = cell;
  }
}

/**
 * The cells from one to another, so that a fast drag leaves no gaps.
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell[]}
 */
export function between(from, to) {
  const [down, across] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.max(Math.abs(down), Math.abs(across), 1);
  return Array.from({ length }, (_, step) => [
    from[0] + Math.round((down * (step + 1)) / length),
    from[1] + Math.round((across * (step + 1)) / length),
  ]);
}
