// Animates the server's searches on the current maze.
import { Board } from '../board/board.js';
import { Scene } from '../board/scene.js';
import { callWithRetry } from '../lib/api.js';
import { byId, markChosen, onIntent, setTexts, showIf } from '../lib/dom.js';
import { tableRow } from '../lib/forms.js';
import { Playback } from '../lib/playback.js';
import { counted } from '../lib/words.js';
import { currentGame, noteHelp } from '../play/current.js';
import { DEFAULT_OPTIONS, gameFields } from '../play/plans.js';
import { createGame } from '../play/game-session.js';
import { overlayOf } from './marks.js';
/** @import { Snapshot, Solution, Visit } from '../lib/types.js' */

const SMALLEST_CELL = 1;
/** In a longer search the cursor would jump about too fast to follow. */
const LONGEST_FOLLOWED = 2000;
const SLOWEST_STEP_MS = 90;
const LONGEST_SEARCH_MS = 20000;

const ALGORITHMS = [
  {
    id: 'bfs',
    name: 'BFS',
    method:
      'Breadth-first search spreads evenly from the start, so the first route it finds is a shortest one.',
  },
  {
    id: 'astar',
    name: 'A*',
    method:
      'A* tries first the cells that promise the shortest route, and finds one with less looking.',
  },
  {
    id: 'dfs',
    name: 'Backtracking',
    method:
      'Backtracking follows one channel to its end, then abandons it and returns to the last fork.',
  },
];

/** @param {Visit} visit */
export async function mount({ signal }) {
  const game = await gameToSolve(signal);
  const solutions = await Promise.all(ALGORITHMS.map(({ id }) => solve(game, id, signal)));
  const board = new Board(signal, SMALLEST_CELL);
  const scene = new Scene(game);
  // One pace for all three, so that a search that looks at less ends sooner.
  const longest = Math.max(...solutions.map(({ trace }) => trace.length));
  const stepMs = Math.min(SLOWEST_STEP_MS, LONGEST_SEARCH_MS / longest);
  let [shown] = solutions;
  const playback = new Playback((frame) => {
    drawSearch(scene, shown, frame);
    board.show(scene);
  }, signal);
  /** @param {string} algorithm */
  const choose = (algorithm) => {
    const index = ALGORITHMS.findIndex(({ id }) => id === algorithm);
    shown = solutions[index];
    markChosen({ algorithm });
    setTexts({ method: ALGORITHMS[index].method });
    playback.load(shown.trace.map((_, step) => (step + 1) * stepMs));
  };
  byId('comparison').append(...solutions.map(comparisonRow));
  onIntent({ algorithm: choose }, signal);
  choose('bfs');
}

/** @param {AbortSignal} signal */
async function gameToSolve(signal) {
  const game = await currentGame(signal);
  if (game.sight && game.status === 'not_over') {
    showIf({ 'stand-in': true });
    return createGame(gameFields({ ...DEFAULT_OPTIONS, size: 21 }), signal);
  }
  noteHelp();
  return game;
}

/**
 * @param {Snapshot} game
 * @param {string} algorithm
 * @param {AbortSignal} signal
 * @returns {Promise<Solution>}
 */
function solve({ id, start }, algorithm, signal) {
  return callWithRetry(
    'GET',
    `games/${id}/solution?algorithm=${algorithm}&from=${start}&trace=true`,
    {
      signal,
    },
  );
}

/**
 * @param {Solution} solution
 * @param {number} index
 */
function comparisonRow({ explored, solvable, actions }, index) {
  const route = solvable ? counted(actions.length, 'step') : 'none';
  return tableRow(ALGORITHMS[index].name, explored.toLocaleString('en'), route);
}

/**
 * @param {Scene} scene
 * @param {Solution} solution
 * @param {number} frame
 */
function drawSearch(scene, solution, frame) {
  const steps = solution.trace.slice(0, frame);
  const done = frame === solution.trace.length;

  const [row, col] = steps.at(-1) ?? scene.player;
  scene.overlay = overlayOf(scene, steps);
  scene.cursor = solution.trace.length > LONGEST_FOLLOWED ? null : [row, col];
  scene.route = done ? solution.path : [];
  const retreats = steps.filter(([, , kind]) => kind === 'retreat').length;
  const tally = `Looked at ${counted(frame - retreats, 'cell')}${retreats ? `, abandoned ${retreats.toLocaleString('en')}` : ''}.`;
  setTexts({ progress: done ? `${tally} ${outcome(solution)}` : tally });
}

/** @param {Solution} solution */
function outcome({ solvable, actions, traceTruncated }) {
  const found = solvable
    ? `Found a route of ${counted(actions.length, 'step')}.`
    : 'There is no route.';
  return traceTruncated ? `The rest of the search is too long to show. ${found}` : found;
}
