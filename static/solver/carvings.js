// How each of the server's generators carves a maze.
import { Scene } from '../board/scene.js';
import { OPEN, WALL } from '../board/tiles.js';
import { callWithRetry } from '../lib/api.js';
import { counted } from '../lib/words.js';
/** @import { Layout } from '../lib/types.js' */
/** @import { Show, Topic } from './types.js' */

/** @typedef {{startsOpen: boolean, steps: [row: number, col: number, tile: number][]}} Carving */

const SIDE = 21;

/** @type {Topic['choices']} */
const GENERATORS = {
  backtracker: [
    'Backtracker',
    'The backtracker digs on at random until it is stuck, then goes back to where it can dig again.',
  ],
  prim: [
    'Prim',
    'Prim’s method grows outwards from the middle, adding one random neighbour at a time.',
  ],
  kruskal: [
    'Kruskal',
    'Kruskal’s method opens channels anywhere, unless one would make a loop, until all are joined.',
  ],
  wilson: [
    'Wilson',
    'Wilson’s method wanders until it meets the maze, and keeps that walk without its loops.',
  ],
  division: [
    'Division',
    'Division splits open water by a wall with one gap, and then does the same to each part.',
  ],
  rooms: ['Rooms', 'Rooms are made by division that stops while the parts are still roomy.'],
  caves: [
    'Caves',
    'Caves begin as noise. Each cell follows its neighbours a few times over, and tunnels join the hollows.',
  ],
  classic: [
    'Classic',
    'The classic method finds one winding route, fills the rest with dead ends, and trims them back.',
  ],
};

/**
 * @param {AbortSignal} signal
 * @returns {Topic}
 */
export function carvings(signal) {
  return {
    title: 'How a computer makes a maze',
    choices: GENERATORS,
    chosen: ['backtracker', 'prim'],
    load: async (generator) => {
      const path = `maze?generator=${generator}&rows=${SIDE}&cols=${SIDE}&carving=true`;
      return showOf(await callWithRetry('GET', path, { signal }));
    },
  };
}

/**
 * @param {Layout & {carving: Carving}} maze
 * @returns {Show}
 */
function showOf(maze) {
  const scene = new Scene(maze);
  const { startsOpen, steps } = maze.carving;
  const seek = (/** @type {number} */ step) => {
    scene.cells.fill(startsOpen ? OPEN : WALL);
    scene.cursor = null;
    for (const [row, col, tile] of steps.slice(0, step)) {
      scene.cells[scene.indexOf([row, col])] = tile;
      scene.cursor = step < steps.length ? [row, col] : null;
    }
    const open = counted(scene.cells.filter((tile) => tile === OPEN).length, 'cell');
    return `${open} of water.${step === steps.length ? ' Finished.' : ''}`;
  };
  return { scene, length: steps.length, seek };
}
