// The same calls by MCP and by REST.
import { ENDLESS, figure, makeGames, printTable, rawRequest, startProduct } from './rig.mjs';
import { measureRates } from './wrk.mjs';

const tool = (name, fields) =>
  rawRequest('POST', '/mcp', {
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name, arguments: fields },
  });

// A request's length is fixed before wrk puts each id in the place of {id}.
const lengthened = (request) =>
  request.replace(/(?<=Content-Length: )\d+/, (length) => Number(length) + 36 - '{id}'.length);

export async function mcp() {
  const server = await startProduct();
  const loads = [];
  for (const side of [8, 80]) {
    const maze = Array(side).fill('.'.repeat(side));
    const ids = await makeGames(server, 256, { ...ENDLESS, maze });
    const add = (name, request) =>
      loads.push({
        name: `${name}, ${side}x${side}`,
        server,
        ids,
        requests: ['down', 'up'].map(request),
      });
    add('act by REST', (actions) => rawRequest('POST', '/api/games/{id}/act', { actions }));
    add('`move` by MCP', (actions) => lengthened(tool('move', { id: '{id}', actions })));
  }
  const results = await measureRates(loads.map((load) => ({ ...load, seconds: 1 })));
  printTable(
    ['load', 'a second', 'of REST', 'server µs each'],
    results.map(({ name, rate, cpu }, index) => [
      name,
      figure(rate),
      `${Math.round((100 * rate) / results[index - (index % 2)].rate)}%`,
      figure(cpu * 1e6),
    ]),
  );
  await server.kill();
}
