// What a second shard gains, and what the proxy costs. Shard K runs on core K, and HAProxy shares
// core 1 with the client.

import { range } from '../support/mazes.mjs';
import { binary, launch, serving } from '../support/server.mjs';
import { shardOptions, startProxy } from '../support/shards.mjs';
import { figure, makeGames, newDataFile, printTable, rawRequest, toAndFro } from './rig.mjs';
import { measureRates } from './wrk.mjs';

const GAMES = 256;

function startPinnedShard(shard) {
  const command = ['-c', String(shard), binary(), ...shardOptions(shard)];
  const data = newDataFile();
  return serving(
    launch('taskset', [...command, '--port', '0', '--create-rate', '0', '--data', data]),
  );
}

const killAll = (servers) => Promise.all(servers.map((server) => server.kill()));

export async function shards() {
  const servers = await Promise.all([0, 1].map(startPinnedShard));
  const front = await startProxy(servers);
  // Each reset generates and saves a maze, which is heavy for a shard and light for its client.
  const options = { rows: 401, cols: 401, generator: 'wilson', newMaze: true };
  const [first, second] = await Promise.all(
    servers.map((server) => makeGames(server, GAMES, options)),
  );
  const load = {
    server: front,
    requests: [rawRequest('POST', '/api/games/{id}/reset', 'format=report')],
  };
  const results = await measureRates([
    { ...load, name: 'proxy, one shard', ids: first },
    { ...load, name: 'one shard, directly', ids: first, server: servers[0] },
    { ...load, name: 'proxy, two shards', ids: first.flatMap((id, index) => [id, second[index]]) },
  ]);
  printTable(
    ['resets to a new 401x401 maze', 'a second', 'x one shard', 'µs each in what was called'],
    results.map(({ name, rate, cpu }) => [
      name,
      ...[rate, rate / results[0].rate, cpu * 1e6].map(figure),
    ]),
  );
  await killAll([front, ...servers]);
}

export async function proxy() {
  const shard = await startPinnedShard(0);
  const front = await startProxy([shard]);
  const ids = await makeGames(shard, GAMES);
  const batchOf = (action) =>
    rawRequest('POST', '/api/batch', {
      ids,
      actions: Array(GAMES).fill(action),
      observe: false,
      columns: true,
    });
  const loads = [
    { name: 'act', ids, requests: toAndFro(), per: 1 },
    { name: `batch of ${GAMES}`, requests: [3, 1].map(batchOf), per: GAMES },
  ];
  const results = await measureRates(
    loads.flatMap((load) => [shard, front].map((server) => ({ ...load, server }))),
  );
  printTable(
    ['load', 'moves a second, direct', 'through the proxy', 'shard µs a call', 'proxy µs a call'],
    range(loads.length).map((index) => {
      const [direct, proxied] = results.slice(2 * index);
      const rates = [direct, proxied].map(({ rate, per }) => rate * per);
      return [direct.name, ...[...rates, direct.cpu * 1e6, proxied.cpu * 1e6].map(figure)];
    }),
  );
  await killAll([front, shard]);
}
