// Request rates under wrk. Loads take turns, so that a slow minute falls on all of them alike.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import { launch, succeeds, tempFolder } from '../support/server.mjs';
import { besideBench, median, openSockets, ROUNDS, SECONDS } from './rig.mjs';

const SCRIPT = besideBench('load.lua');

function cpuSeconds({ pid }) {
  const ofThread = (id) =>
    parseInt(readFileSync(`/proc/${pid}/task/${id}/schedstat`, 'utf8')) / 1e9;
  return readdirSync(`/proc/${pid}/task`).reduce((sum, id) => sum + ofThread(id), 0);
}

/** Waits until a server has finished the upkeep that its last load left, since all share a core. */
async function settle(server) {
  for (let tries = 0; tries < 100; tries++) {
    const before = cpuSeconds(server);
    await sleep(200);
    if (cpuSeconds(server) - before < 0.005) {
      return;
    }
  }
}

function writeInputs({ ids = [], requests }) {
  const folder = tempFolder();
  return [ids.join(''), ...requests].map((text, index) => {
    writeFileSync(join(folder, String(index)), text);
    return join(folder, String(index));
  });
}

async function runOnce(load) {
  const { connections = 64, seconds = SECONDS } = load;
  const server = load.server ?? (await load.startServer());
  const options = ['-t1', `-c${connections}`, `-d${seconds}s`, '--timeout', '10s', '-s', SCRIPT];
  const idle = await openSockets(server, '/health', load.idle ?? 0);
  const cpuBefore = cpuSeconds(server);
  const output = await succeeds(launch('wrk', [...options, server.url, '--', ...load.inputs]));
  const cpu = cpuSeconds(server) - cpuBefore;
  idle.forEach((socket) => socket.destroy());
  const result = JSON.parse(output.trim().split('\n').pop());
  assert.equal(result.errors, 0, `${load.name} had errors:\n${output}`);
  if (!load.server) {
    await server.kill();
  } else {
    // The calls that wrk left in flight are still served, and the next load must not wait for them.
    await sleep(load.leavesUpkeep ? 2500 : 0).then(() => settle(server));
  }
  return { rate: result.requests / result.seconds, p99: result.p99, cpu: cpu / result.requests };
}

/**
 * A load has a `server`, or `startServer` for a fresh one each round, and `requests` to send in turn
 * for each of its `ids`. Gives the medians: requests a second, p99 in ms, server seconds a request.
 */
export async function measureRates(loads) {
  const prepared = loads.map((load) => ({ ...load, inputs: writeInputs(load), runs: [] }));
  // Node is slow until its compiler has seen the load.
  await runOnce(prepared[0]);
  for (let round = 0; round < ROUNDS; round++) {
    for (const load of prepared) {
      load.runs.push(await runOnce(load));
    }
  }
  return prepared.map(({ runs, ...load }) => {
    const middle = (key) => median(runs.map((run) => run[key]));
    return { ...load, rate: middle('rate'), p99: middle('p99'), cpu: middle('cpu') };
  });
}
