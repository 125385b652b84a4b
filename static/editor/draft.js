// A maze in the making: what the tools do to it, and its form as text.
import { sameCell } from '../board/scene.js';
import { CHEST, KEY, OPEN, PIT, SYMBOLS } from '../board/tiles.js';
/** @import { Scene } from '../board/scene.js' */
/** @import { Cell } from '../lib/types.js' */

/** @typedef {{slip?: number, onPit?: string}} Rules */
/** @typedef {Rules & {tiles: string[], start: Cell, target: Cell}} Draft */
/** @typedef {'player' | 'target'} End The scene's names for the start and the treasure. */

/** @type {End[]} */
const ENDS = ['player', 'target'];
export const MOST_CHESTS = 16;

/** The maze reader's names for the tiles, in the order of their codes. */
const ROLES = ['wall', 'open', 'target', 'mud', 'pit', 'coin', 'key', 'door', 'chest'];
/** A query that leaves the reader nothing to guess: it could take a drawing's pits for its walls. */
export const LEGEND = new URLSearchParams([
  ['legend.start', 'S'],
  ...ROLES.map((role, tile) => [`legend.${role}`, SYMBOLS[tile]]),
]);

/**
 * @param {number} rows
 * @param {number} cols
 * @returns {Draft}
 */
export function openSea(rows, cols) {
  const tiles = Array(rows).fill('.'.repeat(cols));
  return { tiles, start: [0, 0], target: [rows - 1, cols - 1] };
}

/**
 * @param {Scene} scene
 * @param {Rules} rules
 * @returns {Draft}
 */
export function draftOf(scene, { slip, onPit }) {
  const { rows, cols, cells, player, target } = scene;
  const symbols = Array.from(cells, (tile) => SYMBOLS[tile]);
  symbols[scene.indexOf(player)] = 'S';
  symbols[scene.indexOf(target)] = 'G';
  const tiles = Array.from({ length: rows }, (_, row) =>
    symbols.slice(row * cols, (row + 1) * cols).join(''),
  );
  return { tiles, start: player, target, slip, onPit };
}

/** @param {Draft} draft */
export function textOf({ tiles }) {
  return `${tiles.join('\n')}\n`;
}

/**
 * The fields of a new game on this maze. Rules that change nothing are left out.
 * @param {Draft} draft
 * @returns {Record<string, string>}
 */
export function fieldsOf(draft) {
  const { slip, onPit } = draft;
  const text = textOf(draft);
  return {
    ...(/[^#.SG\n]/.test(text) ? { tiles: text } : { maze: text }),
    ...(slip ? { slip: String(slip) } : {}),
    ...(onPit && text.includes(SYMBOLS[PIT]) ? { onPit } : {}),
  };
}

/**
 * @param {Scene} scene
 * @param {Cell} cell
 */
export function endAt(scene, cell) {
  return ENDS.find((end) => sameCell(scene[end], cell));
}

/**
 * The ends rest only on open water, so moving one erases nothing.
 * @param {Scene} scene
 * @param {End} end
 * @param {Cell} cell
 */
export function moveEnd(scene, end, cell) {
  if (scene.at(cell) === OPEN && !endAt(scene, cell)) {
    scene[end] = cell;
  }
}

/** @param {Scene} scene */
export function hasAllChests({ cells }) {
  return cells.filter((tile) => tile === CHEST).length >= MOST_CHESTS;
}

/**
 * A maze has one key at most, so painting it moves it.
 * @param {Scene} scene
 * @param {Cell} cell
 * @param {number} tile
 */
export function paint(scene, cell, tile) {
  if (!scene.contains(cell) || endAt(scene, cell) || (tile === CHEST && hasAllChests(scene))) {
    return;
  }
  if (tile === KEY && scene.cells.includes(KEY)) {
    scene.cells[scene.cells.indexOf(KEY)] = OPEN;
  }
  scene.cells[scene.indexOf(cell)] = tile;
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
