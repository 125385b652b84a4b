// Games that outgrow memory: making them, touching them, and starting again.
import { statSync } from 'node:fs';
import { join } from 'node:path';

import { range } from '../support/mazes.mjs';
import { tempFolder } from '../support/server.mjs';
import {
  call,
  figure,
  median,
  percentile,
  printTable,
  residentBytes,
  startPinned,
  timedCall,
} from './rig.mjs';

const GAMES = Number(process.env.BENCH_GAMES ?? 1_000_000);
const AT_ONCE = 1000;
const MIB = 1 << 20;

const start = (data) =>
  startPinned(
    process.env.TREASURE_MAZE_BIN,
    ...['--port', '0', '--data', data, '--create-rate', '0', '--max-memory', '256M'],
  );

const packed = (ids) =>
  Buffer.concat([
    Buffer.from(ids.join('').replaceAll('-', ''), 'hex'),
    Buffer.alloc(ids.length, 3),
  ]);

async function makeAndPlay(server) {
  const [firsts, batches] = [[], []];
  for (let made = 0; made < GAMES; made += AT_ONCE) {
    const { ids } = await call(server, 'POST', '/api/games', { count: AT_ONCE });
    batches.push((await timedCall(server, 'POST', '/api/batch/packed', packed(ids))).ms);
    firsts.push(ids[0]);
  }
  return { firsts, batches };
}

async function lookAtEach(server, ids) {
  const times = [];
  for (const id of ids) {
    times.push((await timedCall(server, 'GET', `/api/games/${id}`)).ms);
  }
  return median(times);
}

export async function storage() {
  const data = join(tempFolder(), 'games.db');
  const server = await start(data);
  let began = performance.now();
  const { firsts, batches } = await makeAndPlay(server);
  const rate = (1000 * GAMES) / (performance.now() - began);
  const resident = residentBytes(server);
  await server.kill();

  began = performance.now();
  const restarted = await start(data);
  await timedCall(restarted, 'GET', `/api/games/${firsts.pop()}`);
  const restartMs = performance.now() - began;
  const idle = range(Math.min(500, firsts.length >> 1)).map((index) => firsts[index]);
  const [cold, warm] = [await lookAtEach(restarted, idle), await lookAtEach(restarted, idle)];
  await restarted.stop();

  const rows = [
    ['made and played, games a second', rate],
    [`a batch of ${figure(AT_ONCE)} meanwhile, median ms`, median(batches)],
    ['the same, p99 ms', percentile(batches, 99)],
    ['resident memory, MiB', resident / MIB],
    ['bytes on disk for each', statSync(data).size / GAMES],
    ['from a start after `kill -9` to the first snapshot, ms', restartMs],
    ['a snapshot of an idle game, over one in memory', cold / warm],
  ];
  printTable(
    [`${figure(GAMES)} played games of 8x8, under \`--max-memory 256M\``, ''],
    rows.map(([name, value]) => [name, figure(value)]),
  );
}
