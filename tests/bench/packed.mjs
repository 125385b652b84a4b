// Training over HTTP: 1,024 games of 19x19 with sight=3, windows and random actions.
import { fileURLToPath } from 'node:url';

import { randomSource, range } from '../support/mazes.mjs';
import { packBatch } from '../support/packed.mjs';
import {
  call,
  figure,
  printTable,
  rawRequest,
  startPinned,
  startProduct,
  timedCall,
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
  const { id } = await call(server, 'POST', '/api/games', {});
  const { bytes } = await timedCall(server, 'POST', `/api/games/${id}/act`, 'action=3');
  const script = fileURLToPath(new URL('baseline.mjs', import.meta.url));
  const node = await startPinned('node', script, String(bytes));
  const making = (name, fields) => ({
    name,
    startServer: startProduct,
    requests: [rawRequest('POST', '/api/games', fields)],
    per: COUNT,
    connections: 2,
    seconds: 1,
  });
  const results = await measureRates([
    {
      name: "Node's `http`, constant reply",
      server: node,
      requests: [rawRequest('POST', `/api/games/${id}/act`, { action: 'down' })],
    },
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
  await Promise.all([server.kill(), node.kill()]);
}
