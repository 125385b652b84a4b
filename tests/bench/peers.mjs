// Durable moves beside other servers that only give a constant reply. Each is used if it is on PATH.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

import { launch, succeeds, tempFolder } from '../support/server.mjs';
import {
  actReply,
  besideBench,
  figure,
  makeGames,
  printTable,
  startPinned,
  startProduct,
  toAndFro,
} from './rig.mjs';
import { measureRates } from './wrk.mjs';

const PEERS = [
  {
    name: 'Bun',
    asking: ['bun', '--version'],
    command: () => ['bun', besideBench('peers/bun.mjs')],
  },
  {
    name: "Go's `net/http`",
    asking: ['go', 'env', 'GOVERSION'],
    async command() {
      const program = join(tempFolder(), 'server');
      await succeeds(launch('go', ['build', '-o', program, besideBench('peers/server.go')]));
      return [program];
    },
  },
];

export async function peers() {
  const product = await startProduct();
  const ids = await makeGames(product, 1024);
  const reply = await actReply(product);
  const loads = [{ name: 'act, durable', server: product }];
  for (const { name, asking, command } of PEERS) {
    const version = spawnSync(asking[0], asking.slice(1), { encoding: 'utf8' }).stdout?.trim();
    if (version) {
      const server = await startPinned(...(await command()), reply);
      loads.push({ name: `${name} (${version}), constant reply`, server });
    } else {
      console.log(`\n${name} is left out, since ${asking[0]} is not on PATH.`);
    }
  }
  const results = await measureRates(loads.map((load) => ({ ...load, ids, requests: toAndFro() })));
  printTable(
    ['load', 'a second', 'act is x this', 'p99 ms', 'server µs each'],
    results.map(({ name, rate, p99, cpu }) => [
      name,
      ...[rate, results[0].rate / rate, p99, cpu * 1e6].map(figure),
    ]),
  );
  await Promise.all(loads.map(({ server }) => server.kill()));
}
