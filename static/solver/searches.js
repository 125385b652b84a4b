// The server's searches of one maze.
import { Scene } from '../board/scene.js';
import { MUD, hasTile } from '../board/tiles.js';
import { callWithRetry } from '../lib/api.js';
import { tableRow } from '../lib/forms.js';
import { counted } from '../lib/words.js';
import { overlayOf } from './marks.js';
/** @import { Snapshot, Solution } from '../lib/types.js' */
/** @import { Show, Topic } from './types.js' */

/** In a longer search the cursor would jump about too fast to follow. */
const LONGEST_FOLLOWED = 2000;

/** @type {Topic['choices']} */
const SOLVERS = {
  bfs: [
    'BFS',
    'Breadth-first search spreads evenly from the start, so the first route it finds is a shortest one.',
  ],
  astar: [
    'A*',
    'A* tries first the cells that promise the cheapest route, and finds one with less looking.',
  ],
  dfs: [
    'Backtracking',
    'Backtracking follows one channel to its end, then abandons it and returns to the last fork.',
  ],
  dijkstra: [
    'Dijkstra',
    'Dijkstra’s search spreads like BFS, but five times slower through shallows, so it finds the cheapest route.',
  ],
  greedy: [
    'Greedy',
    'Greedy search always tries the cell nearest the treasure. It is often quick, but its route may be long.',
  ],
  bidirectional: [
    'Both ends',
    'Bidirectional search spreads from the start and from the treasure, and stops where the two meet.',
  ],
  'wall-follower': [
    'Wall follower',
    'The wall follower keeps its right hand on the shore. It needs no map, but an island can send it in circles.',
  ],
  'dead-end-fill': [
    'Dead-end filling',
    'Dead-end filling closes off every dead end, back to its fork. What is left holds the route.',
  ],
};

/**
 * @param {Snapshot} game
 * @param {AbortSignal} signal
 * @returns {Topic}
 */
export function searchesOf(game, signal) {
  return {
    title: 'How a computer finds the way',
    choices: SOLVERS,
    chosen: ['bfs', 'astar'],
    load: async (algorithm) => showOf(game, algorithm, await solve(game, algorithm, true, signal)),
  };
}

/**
 * A table row for every solver.
 * @param {Snapshot} game
 * @param {AbortSignal} signal
 */
export function comparisonRows(game, signal) {
  return Promise.all(
    Object.entries(SOLVERS).map(async ([algorithm, [name]]) => {
      const solution = await solve(game, algorithm, false, signal);
      const { explored, solvable, actions, cost } = solution;
      const failure = solvable ? 'circles' : 'none';
      const route = cost === null ? failure : counted(actions.length, 'step');
      const costs = hasTile(game, MUD) ? [cost?.toLocaleString('en') ?? ''] : [];
      return tableRow(name, explored.toLocaleString('en'), route, ...costs);
    }),
  );
}

/**
 * @param {Snapshot} game
 * @param {string} algorithm
 * @param {boolean} trace
 * @param {AbortSignal} signal
 * @returns {Promise<Solution>}
 */
function solve({ id, start }, algorithm, trace, signal) {
  const query = `algorithm=${algorithm}&from=${start}&hasKey=false&trace=${trace}`;
  return callWithRetry('GET', `games/${id}/solution?${query}`, { signal });
}

/**
 * @param {Snapshot} game
 * @param {string} algorithm
 * @param {Solution} solution
 * @returns {Show}
 */
function showOf(game, algorithm, solution) {
  const scene = new Scene(game);
  const { length } = solution.trace;
  const seek = (/** @type {number} */ step) => {
    const steps = solution.trace.slice(0, step);
    const [row, col] = steps.at(-1) ?? scene.player;
    scene.overlay = overlayOf(scene, steps);
    scene.cursor = length > LONGEST_FOLLOWED ? null : [row, col];
    scene.route = step === length ? solution.path : [];
    return step === length
      ? `${tally(algorithm, steps)} ${outcome(solution)}`
      : tally(algorithm, steps);
  };
  return { scene, length, seek };
}

/**
 * @param {string} algorithm
 * @param {Solution['trace']} steps
 */
function tally(algorithm, steps) {
  const retreats = steps.filter(([, , kind]) => kind === 'retreat').length;
  const visits = counted(steps.length - retreats, 'cell');
  if (algorithm === 'wall-follower') {
    return `Sailed ${counted(Math.max(steps.length - 1, 0), 'step')}.`;
  }
  if (algorithm === 'dead-end-fill') {
    return `Filled ${counted(retreats, 'cell')}, looked at ${visits}.`;
  }
  return `Looked at ${visits}${retreats ? `, abandoned ${retreats.toLocaleString('en')}` : ''}.`;
}

/** @param {Solution} solution */
function lengthOf({ actions, cost }) {
  const steps = counted(actions.length, 'step');
  return cost === actions.length ? steps : `${steps}, costing ${cost?.toLocaleString('en')}`;
}

/** @param {Solution} solution */
function outcome(solution) {
  const failure = solution.solvable ? 'It is going in circles.' : 'There is no route.';
  const found = solution.cost === null ? failure : `Found a route of ${lengthOf(solution)}.`;
  return solution.traceTruncated ? `The rest of the search is too long to show. ${found}` : found;
}
