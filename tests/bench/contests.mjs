// Contests of 500, 2,000 and 5,000 entrants. BENCH_MAZES=100 makes the last as large as one attempt
// can be, which takes a minute or so to play.
import assert from 'node:assert/strict';
import { connect } from 'node:net';

import { range } from '../support/mazes.mjs';
import { call, figure, median, printTable, startProduct, timedCall } from './rig.mjs';

const GAME = { tiles: ['SG', '..'] };
const SIZES = [
  [500, 10],
  [2000, 1],
  [5000, Number(process.env.BENCH_MAZES ?? 20)],
];

const bearer = (key) => ({ authorization: `Bearer ${key}` });

/** Asks for each entrant's next game, many at a time on each socket, and gives their ids. */
async function nextGames({ port }, { id, entrants }) {
  const request = ({ token }) =>
    `POST /api/contests/${id}/games?format=text HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${token}\r\n\r\n`;
  const share = async (some) => {
    const socket = connect(port, '127.0.0.1').setEncoding('latin1');
    socket.write(some.map(request).join(''));
    let text = '';
    for await (const chunk of socket) {
      text += chunk;
      assert.doesNotMatch(chunk, /^HTTP\/1.1 (?!201)\d{3}/m);
      const ids = text.length > 150 * some.length && text.match(/(?<=games\/)[\w-]{36}/g);
      if (ids?.length === some.length) {
        return ids;
      }
    }
    throw new Error('The server hung up.');
  };
  const shares = range(entrants.length / 50).map((n) => entrants.slice(50 * n, 50 * n + 50));
  return (await Promise.all(shares.map(share))).flat();
}

async function playedContest(server, count, mazes) {
  const entrants = range(count).map((index) => `Student number ${index}`);
  const fields = { entrants, mazes, game: GAME, attempts: 2 };
  const contest = await call(server, 'POST', '/api/contests', fields);
  const path = `/api/contests/${contest.id}`;
  await timedCall(server, 'POST', `${path}/start`, '', bearer(contest.hostKey));
  for (let maze = 0; maze < mazes; maze++) {
    for (const ids = await nextGames(server, contest); ids.length > 0;) {
      const some = ids.splice(0, 2500);
      const batch = { ids: some, actions: 'R'.repeat(some.length), observe: false, columns: true };
      await timedCall(server, 'POST', '/api/batch', batch);
    }
  }
  return { ...contest, path };
}

/** The median milliseconds of each kind of call. */
async function timeCalls(server, { path, hostKey, entrants }) {
  const get = (route, key) => timedCall(server, 'GET', path + route, '', key && bearer(key));
  const enter = (n) =>
    timedCall(server, 'POST', `${path}/games?attempt=1`, '', bearer(entrants[n].token));
  const jobs = {
    '`/health`, for scale': () => timedCall(server, 'GET', '/health'),
    "an entrant's next game": enter,
    "an entrant's own row": (n) => get('/entrant', entrants[n].token),
    'standings, the first 20': () => get('?limit=20'),
    'standings, unchanged': () => get(''),
    'standings, after a change': (n) => enter(100 + n).then(() => get('')),
    "one entrant's runs": (n) => get(`/runs?place=${n}`, hostKey),
    'the entrants, with tokens': () => get('/entrants?tokens=true', hostKey),
    'grades as CSV': () => get('/grades?format=csv', hostKey),
  };
  const results = {};
  for (const [name, job] of Object.entries(jobs)) {
    const times = [];
    for (const n of range(name.startsWith('grades') ? 5 : 41)) {
      times.push((await job(n)).ms);
    }
    results[name] = median(times);
  }
  return results;
}

export async function contests() {
  const columns = [];
  for (const [count, mazes] of SIZES) {
    const server = await startProduct();
    const contest = await playedContest(server, count, mazes);
    const results = await timeCalls(server, contest);
    await server.stop();
    const began = performance.now();
    const restarted = await startProduct(server.data);
    await timedCall(restarted, 'GET', `${contest.path}?limit=20`);
    columns.push({ ...results, 'a restart, and reading it back': performance.now() - began });
    await restarted.kill();
  }
  printTable(
    ['ms for', ...SIZES.map(([count, mazes]) => `${figure(count)} entrants x ${mazes}`)],
    Object.keys(columns[0]).map((name) => [name, ...columns.map((column) => figure(column[name]))]),
  );
}
