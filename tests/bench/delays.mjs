// The suites that measure how long others are kept waiting.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

import { range } from '../support/mazes.mjs';
import {
  call,
  ENDLESS,
  figure,
  makeGames,
  median,
  percentile,
  printTable,
  openSockets,
  startProduct,
  timedCall,
} from './rig.mjs';

const MOVES = 50;

async function watchRow(server, count) {
  const { id, watchId } = await call(server, 'POST', '/api/games', ENDLESS);
  const sockets = await openSockets(server, `/api/watch/${watchId}/events`, count);
  const delays = [];
  const replies = [];
  for (const move of range(MOVES)) {
    const arrivals = sockets.map((socket) => once(socket, 'data').then(() => performance.now()));
    const began = performance.now();
    replies.push(
      (
        await timedCall(server, 'POST', `/api/games/${id}/act`, {
          action: move % 2 ? 'up' : 'down',
        })
      ).ms,
    );
    delays.push(...(await Promise.all(arrivals)).map((arrived) => arrived - began));
    await sleep(100);
  }
  sockets.forEach((socket) => socket.destroy());
  return [count, median(replies), median(delays), percentile(delays, 99)].map(figure);
}

export async function watching() {
  const server = await startProduct();
  const rows = [];
  for (const count of [1, 100, 1000]) {
    rows.push(await watchRow(server, count));
  }
  printTable(
    ['watchers of one game', "player's reply, ms", 'move to event, median ms', 'p99 ms'],
    rows,
  );
  await server.kill();
}

/** The slowest answer to /health while `work` goes on. */
async function slowestHealth(server, work) {
  let working = true;
  let slowest = 0;
  const done = work().finally(() => (working = false));
  while (working) {
    slowest = Math.max(slowest, (await timedCall(server, 'GET', '/health')).ms);
    await sleep(2);
  }
  await done;
  return slowest;
}

function heavyJobs(server, matrix) {
  const largest = { rows: 2048, cols: 2048, format: 'text' };
  const eightAtOnce = (job) => () => Promise.all(range(8).map(job));
  const ids = [];
  const onEach = (method, route, body) =>
    eightAtOnce((index) => timedCall(server, method, `/api/games/${ids[index]}${route}`, body));
  return [
    [
      'generating',
      async () =>
        ids.push(
          ...(await makeGames(server, 16, { ...largest, sight: 2048, rewards: ENDLESS.rewards })),
        ),
    ],
    [
      'reading JSON matrices',
      eightAtOnce(() => timedCall(server, 'POST', '/api/games?format=text', matrix)),
    ],
    ['snapshots', onEach('GET', '')],
    ["a fogged agent's first move", onEach('POST', '/agent-move')],
    [
      'a million moves in one call',
      onEach('POST', '/act?observe=false', { actions: 'LU'.repeat(500_000) }),
    ],
    [
      'making and playing 200,000 small games',
      async () => {
        const small = await makeGames(server, 200_000);
        for (const index of range(2500)) {
          const group = small.slice((index % 50) * 4000, ((index % 50) + 1) * 4000);
          await timedCall(server, 'POST', '/api/batch?observe=false', {
            ids: group,
            actions: 'D'.repeat(4000),
          });
        }
      },
    ],
  ];
}

export async function health() {
  const server = await startProduct();
  const matrix = Buffer.from(JSON.stringify({ maze: range(2048).map(() => Array(2048).fill(1)) }));
  const rows = [];
  for (const [name, work] of heavyJobs(server, matrix)) {
    rows.push([name, figure(await slowestHealth(server, work))]);
  }
  printTable(['during (2048x2048, eight or more at once)', 'slowest `/health`, ms'], rows);
  await server.kill();
}
