// Races modelled players against the real server's agent on every level of the ladder, and prints
// the tables in docs/ladder.md. `--tune` prints the paces that would meet the wanted win rates.
//
//   TREASURE_MAZE_BIN=build/release/treasure-maze node tests/ladder/simulate.mjs [--tune]
import { apiOf } from '../support/api.mjs';
import { importFromPage } from '../support/page-modules.mjs';
import { startServer } from '../support/server.mjs';
import { PLAYERS, sailByChart, sailBySight, timeOf } from './modelled-player.mjs';

const RACES = 200;
/** The share of races that a climber should win on the first level, and on the last. */
const [FIRST_WIN_RATE, LAST_WIN_RATE] = [0.9, 0.5];

const { LEVELS, WADE_MS } = await importFromPage('play/levels.js');
const { gameFields } = await importFromPage('play/plans.js');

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

/** Where the pirate is after each of its moves, or null while fog hides it. */
async function pirateRoute(api, { id, sight, agent: { difficulty } }) {
  if (difficulty === 'hard' && !sight) {
    return (await api('GET', `games/${id}/solution`)).path.slice(1);
  }
  const route = [];
  for (;;) {
    const { agent, status } = await api('POST', `games/${id}/agent-move`);
    route.push(agent.position);
    if (status !== 'not_over') {
      return route;
    }
  }
}

/** The two ships never meet, so each sails its own copy of the game and their times are compared. */
async function race(api, index, seed) {
  const fields = gameFields(LEVELS[index], seed);
  const create = () => api('POST', `games?${new URLSearchParams(fields)}&minReward=none`);
  const game = await create();
  const careful = !!(fields.sight || fields.slip);
  const steps = careful ? await sailBySight(api, game) : sailByChart(game, 0.5);
  const route = await pirateRoute(api, await create());
  const wades = route.map((at) =>
    Number(at ? game.tiles?.[at[0]][at[1]] === '~' : (fields.mud ?? 0)),
  );
  const conditions = { careful, wadeMs: WADE_MS, random: randomFrom(seed) };
  const players = { ...PLAYERS, climber: climberAt(index) };
  const times = Object.fromEntries(
    Object.entries(players).map(([name, player]) => [name, timeOf(steps, player, conditions)]),
  );
  if (fields.coins) {
    times.direct = timeOf(sailByChart(game, 0), players.climber, conditions);
    times.greedy = timeOf(sailByChart(game, 1), players.climber, conditions);
    times.greedyExpert = timeOf(sailByChart(game, 1), players.expert, conditions);
  }
  const delays = game.agent.startDelay + wades.reduce((sum, wade) => sum + wade * WADE_MS, 0);
  return { times, beats: route.length - 1, delays };
}

function quantile(values, share) {
  return [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}

function tunedPace(races, index) {
  const deadHeats = races.map(({ times, beats, delays }) => (times.climber - delays) / beats);
  return Math.ceil(quantile(deadHeats, along(FIRST_WIN_RATE, LAST_WIN_RATE, index)) / 5) * 5;
}

/** A row of the table of levels and, if there are doubloons, one of the table of detours. */
function tableRows(races, { size, sight, sea, pace }, index) {
  const margins = (player) => races.map((run) => run.delays + run.beats * pace - run.times[player]);
  const wins = (player) =>
    `${Math.round((100 * margins(player).filter((margin) => margin > 0).length) / races.length)}%`;
  const seconds = (values) => `${(quantile(values, 0.5) / 1000).toFixed(1)} s`;
  const row = (...cells) => `| ${[index + 1, ...cells].join(' | ')} |`;
  return [
    row(
      size,
      [...sea, sight ? `sight ${sight}` : ''].filter(Boolean).join(', '),
      pace,
      ...[...Object.keys(PLAYERS), 'climber'].map(wins),
      seconds(races.map(({ times }) => times.climber)),
      seconds(margins('climber').map(Math.abs)),
    ),
    sea.includes('coins') && row(...['direct', 'climber', 'greedy', 'greedyExpert'].map(wins)),
  ];
}

const server = await startServer({ args: ['--create-rate', '0'] });
const api = apiOf(server.url);
// Tuning and reporting use different mazes, so that the table is not fitted to its own sample.
const tuning = process.argv.includes('--tune');
const detours = [];
try {
  for (const [index, level] of LEVELS.entries()) {
    const races = [];
    for (let run = 0; run < RACES; run += 1) {
      races.push(await race(api, index, run + (tuning ? RACES : 0)));
    }
    const [row, detour] = tableRows(races, level, index);
    console.log(tuning ? `${level.name}: ${tunedPace(races, index)}` : row);
    detours.push(...(detour && !tuning ? [detour] : []));
  }
  console.log(['', ...detours].join('\n'));
} finally {
  await server.stop();
}
