// Contests of 500, 2,000 and 5,000 entrants. BENCH_MAZES=100 makes the last as large as one attempt
// can be, which takes a minute or so to play.
import { pipeline } from '../support/bulk.mjs';
import { range } from '../support/mazes.mjs';
import { head } from '../support/wire.mjs';
import { bearer, call, figure, medianMs, printTable, startProduct, timedCall } from './rig.mjs';

const GAME = { tiles: ['SG', '..'] };
const SIZES = [
  [500, 10],
  [2000, 1],
  [5000, Number(process.env.BENCH_MAZES ?? 20)],
];

/** Asks for each entrant's next game, and gives their ids. */
function nextGames(server, { id, entrants }) {
  const request = ({ token }) =>
    head('POST', `/api/contests/${id}/games?format=text`, `Authorization: Bearer ${token}`);
  return pipeline(server, entrants.map(request), 201);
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
    results[name] = await medianMs(job, name.startsWith('grades') ? 5 : 41);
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
