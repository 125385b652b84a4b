// The suites that measure requests a second, each beside the two baselines.

import { range } from '../support/mazes.mjs';
import {
  actReply,
  bearer,
  call,
  ENDLESS,
  figure,
  makeGames,
  nodeBaseline,
  printTable,
  rawRequest,
  startPinned,
  startProduct,
  toAndFro,
} from './rig.mjs';
import { measureRates } from './wrk.mjs';

const GAMES = 1024;
const CROWD = { connections: 10_000, seconds: 10 };
const post = (route, json) => rawRequest('POST', `/api/games/{id}/${route}`, json);

async function startBaselines(product) {
  const reply = await actReply(product);
  const load = { ids: await makeGames(product, GAMES), requests: toAndFro() };
  return {
    node: { ...(await nodeBaseline(reply)), ...load },
    ceiling: {
      name: 'libmicrohttpd, constant reply',
      server: await startPinned(process.env.BENCH_CEILING, reply),
      ...load,
    },
  };
}

/** Makes a suite from a function that gives its loads. `per` counts the steps in one request. */
const suite = (makeLoads) => async () => {
  const server = await startProduct();
  const { node, ceiling } = await startBaselines(server);
  const loads = (await makeLoads(server, node, ceiling)).map((load) =>
    load.startServer ? load : { server, ...load },
  );
  const results = await measureRates([node, ceiling, ...loads]);
  const rowOf = ({ name, rate, per = 1, p99, cpu }) => [
    name,
    figure(rate * per),
    figure((rate * per) / results[0].rate),
    per === 1 ? `${Math.round((100 * rate) / results[1].rate)}%` : '',
    figure(p99),
    figure((cpu * 1e6) / per),
  ];
  printTable(
    ['load', 'a second', 'x Node', 'of ceiling', 'p99 ms', 'server µs each'],
    results.map(rowOf),
  );
  await Promise.all([...new Set(results.map((load) => load.server))].map((used) => used?.kill()));
};

async function actLoad(name, server, count = GAMES) {
  return { name, server, ids: await makeGames(server, count), requests: toAndFro() };
}

export const act = suite(async (server, node) => [
  await actLoad('act, durable', server),
  {
    ...(await actLoad('act with `actions`, whose body is parsed every time', server)),
    requests: ['down', 'up'].map((actions) => post('act', { actions })),
  },
  await actLoad('act, `--data none`', await startProduct('none')),
  { ...node, name: "Node's `http`, one connection", connections: 1 },
  { ...(await actLoad('act, durable, one connection', server)), connections: 1 },
]);

export const scale = suite(async (server, node, ceiling) => [
  await actLoad('act, durable', server),
  {
    ...(await actLoad('act, a million games', await startProduct(), 1_000_000)),
    seconds: 10,
    leavesUpkeep: true,
  },
  { ...(await actLoad('act, beside 10,000 idle connections', server)), idle: 10_000 },
  { ...(await actLoad('act, 10,000 busy connections', server)), ...CROWD },
  { ...ceiling, name: 'libmicrohttpd, 10,000 busy connections', ...CROWD },
]);

const BATCH_FORMS = {
  JSON: (ids, actions) => ({ ids, actions }),
  pairs: (ids, actions) => `ids=${ids}&actions=${actions}`,
};

async function batchLoad(server, size, form = 'JSON') {
  const ids = await makeGames(server, Math.max(GAMES, size));
  const groups = range(ids.length / size).map((index) =>
    ids.slice(index * size, (index + 1) * size),
  );
  const step = (action) => (group) =>
    rawRequest('POST', '/api/batch', BATCH_FORMS[form](group, Array(size).fill(action)));
  return {
    name: `batch of ${figure(size)} as ${form}, steps`,
    per: size,
    requests: [...groups.map(step(3)), ...groups.map(step(1))],
  };
}

async function longActionsLoad(server, name, actions) {
  // The reset keeps each game short of its million turns.
  const requests = [post('reset', {}), ...range(50).map(() => post('act', { actions }))];
  return { name, per: (actions.length * 50) / 51, ids: await makeGames(server, 128), requests };
}

export const batch = suite(async (server) => [
  ...(await Promise.all([1, 16, 256, 4096].map((size) => batchLoad(server, size)))),
  await batchLoad(server, 256, 'pairs'),
  await longActionsLoad(server, '`actions` of 10,000 letters, moves', 'DU'.repeat(5000)),
  await longActionsLoad(
    server,
    '`actions` of 10,000 numbers, moves',
    range(10_000).map((index) => (index % 2 ? 1 : 3)),
  ),
]);

async function standingsLoad(server) {
  const entrants = range(2000).map((index) => `Entrant ${index}`);
  const contest = await call(server, 'POST', '/api/contests', {
    entrants,
    mazes: 10,
    game: { maze: ['SG', '..'] },
  });
  const path = `/api/contests/${contest.id}`;
  await call(server, 'POST', `${path}/start`, '', bearer(contest.hostKey));
  const play = async ({ token }, index) => {
    for (let maze = 0; maze <= index % 10; maze++) {
      const { id } = await call(server, 'POST', `${path}/games`, '', bearer(token));
      await call(server, 'POST', `/api/games/${id}/act`, { actions: `${'L'.repeat(index % 3)}R` });
    }
  };
  for (const [index, entrant] of contest.entrants.entries()) {
    await play(entrant, index);
  }
  return { name: 'standings, 2,000 entrants', requests: [rawRequest('GET', path)] };
}

export const routes = suite(async (server) => {
  const ids = await makeGames(server, GAMES, {});
  const original = await makeGames(server, GAMES);
  const fogged = await makeGames(server, GAMES, { ...ENDLESS, sight: 2 });
  const get = (path) => [rawRequest('GET', path)];
  // The agent needs 24 moves to win, so a reset after 20 keeps it playing.
  const agentMoves = [post('reset', {}), ...range(20).map(() => post('agent-move'))];
  return [
    {
      name: 'new 8x8 game',
      startServer: startProduct,
      requests: [rawRequest('POST', '/api/games', {})],
    },
    { name: 'snapshot', ids, requests: get('/api/games/{id}') },
    { name: 'agent-move (1 in 21 a reset)', ids: original, requests: agentMoves },
    { name: 'agent-move under fog (likewise)', ids: fogged, requests: agentMoves },
    { name: 'act under fog', ids: fogged, requests: toAndFro() },
    { name: 'reset', ids, requests: [post('reset', { start: 'random' })] },
    { name: 'solution', ids, requests: get('/api/games/{id}/solution') },
    { name: 'the page', requests: get('/') },
    await standingsLoad(server),
  ];
});

async function sizedLoads(server, side) {
  // Two open cells for the player, and one corridor that winds through the rest for the agent.
  const row = (index) =>
    index % 2 === 0
      ? '.'.repeat(side)
      : index % 4 === 1
        ? `${'#'.repeat(side - 1)}.`
        : `.${'#'.repeat(side - 1)}`;
  const options = {
    ...ENDLESS,
    maze: range(side).map(row),
    target: [side - 2, 0],
    difficulty: 'hard',
  };
  const ids = await makeGames(server, 64, options);
  const moves = ['right', 'left'].map((action) => post('act', { action, observe: false }));
  const reset = side === 8 ? [post('reset', { format: 'text' })] : [];
  return [
    { name: `act, ${side}x${side}, \`observe=false\``, ids, requests: moves },
    {
      name: `agent-move, ${side}x${side}`,
      ids: await makeGames(server, side === 8 ? GAMES : 64, options),
      requests: [...reset, ...range(20).map(() => post('agent-move'))],
    },
  ];
}

export const sizes = suite(async (server) => [
  ...(await sizedLoads(server, 8)),
  ...(await sizedLoads(server, 1024)),
]);
