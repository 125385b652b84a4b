// The suites that time one large job at a time, through HTTP.
import { statSync } from 'node:fs';

import { range } from '../support/mazes.mjs';
import { residentBytes } from '../support/probes.mjs';
import {
  call,
  ENDLESS,
  figure,
  makeGames,
  medianMs,
  printTable,
  ROUNDS,
  startProduct,
  timedCall,
} from './rig.mjs';

// The second has ten times the cells of the first.
const SIDES = [324, 1024, 512, 2048];

/** Each job by name, for mazes of one size. Every round has a maze of its own. */
async function mazeJobs(server, side) {
  const size = { rows: side, cols: side, format: 'text' };
  const time = (...args) => timedCall(server, ...args);
  const files = [];
  const ids = [];
  for (const seed of range(ROUNDS)) {
    const options = { ...size, generator: 'backtracker', loops: 0.1, seed: Date.now() + seed };
    files.push((await timedCall(server, 'POST', '/api/games', options)).bytes);
    ids.push((await call(server, 'POST', '/api/games/import?observe=false', files[seed])).id);
  }
  const rowsOf = (round) => String(files[round]).trim().split('\n');
  const matrixOf = (round) =>
    rowsOf(round).map((row) => [...row].map((symbol) => Number(symbol !== '#')));
  const generate = (generator) => [
    `generate, \`${generator}\``,
    () => time('POST', '/api/games', { ...size, generator }),
  ];
  const solve = (algorithm) => [
    `solution, \`${algorithm}\``,
    (round) => time('GET', `/api/games/${ids[round]}/solution?algorithm=${algorithm}`),
  ];
  return [
    ...['classic', 'backtracker', 'wilson', 'prim', 'kruskal', 'division', 'rooms', 'caves'].map(
      generate,
    ),
    ['read and solve a character grid', (round) => time('POST', '/api/solve', files[round])],
    [
      'read and solve a CSV matrix',
      (round) => time('POST', '/api/solve?wall=0', matrixOf(round).join('\n')),
    ],
    [
      'import a character grid',
      (round) => time('POST', '/api/games/import?format=text', files[round]),
    ],
    [
      'new game from a JSON matrix',
      (round) => time('POST', '/api/games?format=text', JSON.stringify({ maze: matrixOf(round) })),
    ],
    ...[
      'bfs',
      'astar',
      'dfs',
      'dijkstra',
      'greedy',
      'bidirectional',
      'wall-follower',
      'dead-end-fill',
    ].map(solve),
    [
      'solution with `trace`',
      (round) => time('GET', `/api/games/${ids[round]}/solution?trace=true`),
    ],
    ['snapshot', (round) => time('GET', `/api/games/${ids[round]}`)],
  ];
}

export async function mazes() {
  const times = new Map();
  for (const side of SIDES) {
    const server = await startProduct();
    for (const [name, job] of await mazeJobs(server, side)) {
      times.set(name, { ...times.get(name), [side]: await medianMs(job) });
    }
    await server.kill();
  }
  const ordered = [...SIDES].sort((a, b) => a - b);
  printTable(
    ['ms for one', ...ordered.map((side) => `${side}x${side}`), 'cost of 10x the cells'],
    [...times].map(([name, ms]) => [
      name,
      ...ordered.map((side) => figure(ms[side])),
      `${figure(ms[SIDES[1]] / ms[SIDES[0]])}x`,
    ]),
  );
}

export async function replay() {
  const server = await startProduct();
  const rows = [];
  for (const moves of [100, 100_000, 1_000_000]) {
    const { id, watchId } = await call(server, 'POST', '/api/games', ENDLESS);
    await call(server, 'POST', `/api/games/${id}/act`, { actions: 'DU'.repeat(moves / 2) });
    const ms = await medianMs(() => timedCall(server, 'GET', `/api/watch/${watchId}/replay`));
    rows.push([figure(moves), figure(ms)]);
  }
  printTable(['moves in a replay', 'ms'], rows);
  await server.kill();
}

async function playEveryGame(server, ids) {
  for (let first = 0; first < ids.length; first += 4000) {
    const group = ids.slice(first, first + 4000);
    await timedCall(server, 'POST', '/api/batch?observe=false', {
      ids: group,
      actions: 'D'.repeat(group.length),
    });
  }
}

export async function restart() {
  const rows = [];
  for (const count of [100_000, 1_000_000]) {
    let server = await startProduct();
    const empty = residentBytes(server);
    const ids = await makeGames(server, count, {});
    for (let move = 0; move < 10; move++) {
      await playEveryGame(server, ids);
    }
    const bytes = (residentBytes(server) - empty) / count;
    const ms = await medianMs(async () => {
      await server.kill();
      const began = performance.now();
      server = await startProduct(server.data);
      await call(server, 'GET', `/api/games/${ids.at(-1)}`);
      return { ms: performance.now() - began };
    });
    await server.stop();
    rows.push([count, bytes, statSync(server.data).size / count, ms].map(figure));
  }
  printTable(
    [
      '8x8 games, 10 moves each',
      'bytes of memory each',
      'bytes on disk each',
      'ms from `kill -9` to serving',
    ],
    rows,
  );
}
