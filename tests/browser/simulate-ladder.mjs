// Races modelled players against the real server's agent on every level of the ladder, and prints
// the table in docs/playing.md. `--tune` prints the paces that would meet the wanted win rates.
//
//   TREASURE_MAZE_BIN=build/treasure-maze node tests/browser/simulate-ladder.mjs [--tune]
import { readFileSync } from 'node:fs';
import { startServer } from '../support/server.mjs';
import { apiOf } from './support.mjs';

const RACES = 200;
const STEPS = [
  [0, -1],
  [-1, 0],
  [0, 1],
  [1, 0],
];

// Milliseconds for a step straight on, extra for a turn and at a fork, and the chance of taking
// the wrong way at a fork. These are assumptions, not measurements of people.
const PLAYERS = {
  novice: { step: 400, turn: 200, fork: 250, slip: 0.1 },
  regular: { step: 260, turn: 130, fork: 140, slip: 0.05 },
  expert: { step: 160, turn: 80, fork: 70, slip: 0.02 },
};
const SLIP_STEPS = 2;
const FOG_CAUTION = 1.2;

/** The share of races that a climber should win on the first level, and on the last. */
const [FIRST_WIN_RATE, LAST_WIN_RATE] = [0.9, 0.5];

// Node would take a .js file outside this package for CommonJS.
const levelsSource = readFileSync(new URL('../../static/play/levels.js', import.meta.url));
const { LEVELS } = await import(`data:text/javascript;base64,${levelsSource.toString('base64')}`);

/** The value at a level, on an even slope from the first level's to the last's. */
function along(first, last, index) {
  return first + ((last - first) * index) / (LEVELS.length - 1);
}

/** The player that a level is made for: a novice at the bottom, and an expert at the top. */
function climberAt(index) {
  const { novice, expert } = PLAYERS;
  return Object.fromEntries(
    Object.keys(novice).map((trait) => [trait, along(novice[trait], expert[trait], index)]),
  );
}

function randomFrom(seed) {
  let state = seed * 7919 + 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** The neighbours of a cell that are not known to be walls, as [action, row, col]. */
function exits(maze, [row, col]) {
  return STEPS.map(([down, across], action) => [action, row + down, col + across]).filter(
    ([, r, c]) => maze[r]?.[c],
  );
}

/** The first action of a shortest route, taking unseen cells for open. */
function hopefulAction({ maze, player, target }) {
  const reached = new Set([String(target)]);
  const queue = [target];
  for (const cell of queue) {
    for (const [action, ...next] of exits(maze, cell)) {
      if (String(next) === String(player)) {
        return (action + 2) % 4;
      }
      if (!reached.has(String(next))) {
        reached.add(String(next));
        queue.push(next);
      }
    }
  }
  throw new Error('the maze has no route');
}

/** Plays a game to its end, and notes for each step whether it turned and whether it left a fork. */
async function sail(api, game) {
  const steps = [];
  for (let status = game.status, heading; status === 'not_over';) {
    const action = hopefulAction(game);
    steps.push({ turned: action !== heading, fork: exits(game.maze, game.player).length > 2 });
    const { state, seen, ...result } = await api('POST', `games/${game.id}/act`, {
      action,
      seen: true,
      observe: false,
    });
    seen?.cells.forEach((cells, row) =>
      game.maze[seen.row + row].splice(seen.col, cells.length, ...cells),
    );
    game.player = [state.row, state.col];
    heading = action;
    ({ status } = result);
  }
  return steps;
}

async function agentMovesToWin(api, { id }) {
  for (;;) {
    const { agent, status } = await api('POST', `games/${id}/agent-move`);
    if (status !== 'not_over') {
      return agent.turn;
    }
  }
}

/** The clock starts at the first step. A player's form varies by a tenth either way between races. */
function timeOf(steps, { step, turn, fork, slip }, foggy, random) {
  const slipTime = 2 * SLIP_STEPS * step + 3 * turn;
  const times = steps
    .slice(1)
    .map(
      (made) =>
        step + (made.turned ? turn : 0) + (made.fork ? fork + (random() < slip ? slipTime : 0) : 0),
    );
  return (
    times.reduce((sum, time) => sum + time, 0) * (foggy ? FOG_CAUTION : 1) * (0.9 + 0.2 * random())
  );
}

/** The two ships never meet, so each sails its own copy of the game and their times are compared. */
async function race(api, index, seed) {
  const { size, generator, loops, sight, difficulty } = LEVELS[index];
  const fields = {
    rows: size,
    cols: size,
    generator,
    loops,
    sight: sight || null,
    difficulty,
    seed,
  };
  const game = await api('POST', 'games', fields);
  const steps = await sail(api, game);
  const agentMoves = await agentMovesToWin(api, await api('POST', 'games', fields));
  const random = randomFrom(seed);
  const times = Object.entries({ ...PLAYERS, climber: climberAt(index) }).map(([name, player]) => [
    name,
    timeOf(steps, player, sight, random),
  ]);
  return { ...Object.fromEntries(times), agentMoves, startDelay: game.agent.startDelay };
}

function quantile(values, share) {
  return [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}

function tunedPace(races, index) {
  const winRate = along(FIRST_WIN_RATE, LAST_WIN_RATE, index);
  const deadHeats = races.map(
    ({ climber, agentMoves, startDelay }) => (climber - startDelay) / (agentMoves - 1),
  );
  return Math.ceil(quantile(deadHeats, winRate) / 5) * 5;
}

function tableRow(races, { size, loops, sight, pace }, index) {
  const margins = (player) =>
    races.map((run) => run.startDelay + (run.agentMoves - 1) * pace - run[player]);
  const wins = [...Object.keys(PLAYERS), 'climber'].map(
    (player) =>
      `${Math.round((100 * margins(player).filter((margin) => margin > 0).length) / races.length)}%`,
  );
  const seconds = (values) => `${(quantile(values, 0.5) / 1000).toFixed(1)} s`;
  const closeness = [
    seconds(races.map(({ climber }) => climber)),
    seconds(margins('climber').map(Math.abs)),
  ];
  return `| ${[index + 1, size, loops, sight || '', pace, ...wins, ...closeness].join(' | ')} |`;
}

const server = await startServer({ args: ['--create-rate', '0'] });
const api = apiOf(server.url);
// Tuning and reporting use different mazes, so that the table is not fitted to its own sample.
const tuning = process.argv.includes('--tune');
for (const [index, level] of LEVELS.entries()) {
  const races = [];
  for (let run = 0; run < RACES; run += 1) {
    races.push(await race(api, index, run + (tuning ? RACES : 0)));
  }
  console.log(tuning ? `${level.name}: ${tunedPace(races, index)}` : tableRow(races, level, index));
}
await server.stop();
