// Training over HTTP: 1,024 games of 19x19 with sight=3, windows and random actions.

import { randomSource, range } from '../support/mazes.mjs';
import { packBatch } from '../support/packed.mjs';
import {
  actReply,
  call,
  figure,
  makeGames,
  nodeBaseline,
  printTable,
  rawRequest,
  startProduct,
  toAndFro,
} from './rig.mjs';
import { measureRates } from './wrk.mjs';

const COUNT = 1024;
const GAME = { rows: 19, cols: 19, sight: 3, count: COUNT, observe: false };

function packedRequest(body) {
  const head = rawRequest('POST', '/api/batch/packed?autoReset=true&view=window');
  return Buffer.concat([
    Buffer.from(`${head.trim()}\r\nContent-Length: ${body.length}\r\n\r\n`),
    body,
  ]);
}

async function stepLoad(name, server, fields) {
  const { ids } = await call(server, 'POST', '/api/games', { ...GAME, ...fields });
  const random = randomSource(1);
  const requests = range(61).map(() =>
    packedRequest(
      packBatch(
        ids,
        ids.map(() => random(4)),
      ),
    ),
  );
  return { name, server, requests, per: COUNT, connections: 2, leavesUpkeep: true };
}

export async function packed() {
  const server = await startProduct();
  const node = await nodeBaseline(await actReply(server));
  const making = (name, fields) => ({
    name,
    startServer: startProduct,
    requests: [rawRequest('POST', '/api/games', fields)],
    per: COUNT,
    connections: 2,
    seconds: 1,
  });
  const results = await measureRates([
    { ...node, ids: await makeGames(server, 1), requests: toAndFro() },
    await stepLoad('packed batch, durable, steps', server),
    await stepLoad('the same with `newMaze` and 100 turns', server, {
      newMaze: true,
      maxTurns: 100,
    }),
    making('`count=1024`, games of 19x19', GAME),
    making('`count=1024`, games of 8x8', { count: COUNT }),
  ]);
  printTable(
    ['load', 'a second', 'x Node', 'p99 ms', 'server µs each'],
    results.map(({ name, rate, per = 1, p99, cpu }) => [
      name,
      ...[rate * per, (rate * per) / results[0].rate, p99, (cpu * 1e6) / per].map(figure),
    ]),
  );
  await Promise.all([server.kill(), node.server.kill()]);
}
