// Games that outgrow memory: making them, touching them, and starting again.
import { statSync } from 'node:fs';

import { packBatch } from '../support/packed.mjs';
import { MIB, residentBytes } from '../support/probes.mjs';
import {
  call,
  figure,
  median,
  medianMs,
  newDataFile,
  percentile,
  printTable,
  startProduct,
  timedCall,
} from './rig.mjs';

const GAMES = Number(process.env.BENCH_GAMES ?? 1_000_000);
const AT_ONCE = 1000;
const MEMORY = '256M';

async function makeAndPlay(server) {
  const [firsts, batches] = [[], []];
  for (let made = 0; made < GAMES; made += AT_ONCE) {
    const { ids } = await call(server, 'POST', '/api/games', { count: AT_ONCE });
    const body = packBatch(ids, Array(ids.length).fill(3));
    batches.push((await timedCall(server, 'POST', '/api/batch/packed', body)).ms);
    firsts.push(ids[0]);
  }
  return { firsts, batches };
}

const lookAtEach = (server, ids) =>
  medianMs((index) => timedCall(server, 'GET', `/api/games/${ids[index]}`), ids.length);

export async function storage() {
  const data = newDataFile();
  const server = await startProduct(data, MEMORY);
  let began = performance.now();
  const { firsts, batches } = await makeAndPlay(server);
  const rate = (1000 * GAMES) / (performance.now() - began);
  const resident = residentBytes(server);
  await server.kill();

  began = performance.now();
  const restarted = await startProduct(data, MEMORY);
  await timedCall(restarted, 'GET', `/api/games/${firsts.pop()}`);
  const restartMs = performance.now() - began;
  const idle = firsts.slice(0, Math.min(500, firsts.length >> 1));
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
    [`${figure(GAMES)} played games of 8x8, under \`--max-memory ${MEMORY}\``, ''],
    rows.map(([name, value]) => [name, figure(value)]),
  );
}
