import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { it } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { serverForTest } from '../support/client.mjs';
import { runningContest } from '../support/contests.mjs';
import { ORIGINAL_ROUTE, range } from '../support/mazes.mjs';
import { Player, randomForTest } from '../support/crowd.mjs';
import * as probes from '../support/probes.mjs';
import { head, request, Wire } from '../support/wire.mjs';

const { LONG, MIB, inMib, metric, untilMetric } = probes;
const DURATION_MS = LONG ? 600_000 : 6000;
const SAMPLES = 120;
// Games are left to expire, so the number alive would otherwise follow the machine's speed.
const PACE_MS = 10;
// A few seconds end before the allocator and SQLite's cache have reached their working size.
const ALLOWED_GROWTH = (LONG ? 4 : 24) * MIB;

async function expectStatus(statuses, call) {
  const { status, text, body } = await call;
  assert.ok(statuses.includes(status), `${status}: ${text.slice(0, 300)}`);
  return body;
}

// All that goes on beside steady play. On a stalled machine a game may expire in mid-errand.
function errands(server, contest, random) {
  const post = (path, body) =>
    request(server, 'POST', path, { body, from: `127.0.1.${random(250) + 1}` });
  const create = (body) => expectStatus([201], post('/api/games', body));
  const get = (path) => expectStatus([200, 404], request(server, 'GET', path));
  const abandon = async (text) => (await Wire.open(server)).write(text).close();
  return [
    () => create('sight=2&generator=wilson'),
    async () => {
      const game = await create('maze=original');
      const watcher = await Wire.open(server);
      await watcher.call('GET', `/api/watch/${game.watchId}/events`);
      await expectStatus(
        [200, 404],
        post(`/api/games/${game.id}/act`, `actions=${ORIGINAL_ROUTE}`),
      );
      await get(`/api/watch/${game.watchId}/replay`);
      watcher.close();
    },
    async () => {
      const game = await create(`rows=${130 + random(70)}&cols=140&observe=false`);
      await get(`/api/games/${game.id}/solution?algorithm=astar&trace=true`);
      await abandon(head('GET', `/api/games/${game.id}`));
      await expectStatus([204, 404], request(server, 'DELETE', `/api/games/${game.id}`));
    },
    () => expectStatus([200], post('/api/solve', 'S.#\n#.#\n#.G\n')),
    () => expectStatus([400], post('/api/games', '{"rows": [')),
    () => expectStatus([422], post('/api/games/import', 'not a maze')),
    () => abandon(head('POST', '/api/solve', 'Content-Length: 90000') + '.'.repeat(40_000)),
    () => abandon(head('POST', '/api/batch', `Content-Length: ${2 * MIB}`)),
    () => get(`/api/contests/${contest.id}?format=csv`),
    () => Promise.all(['/', '/metrics', '/health', '/nowhere'].map(get)),
  ];
}

async function sampleMemory(server) {
  const samples = [];
  while (samples.length < SAMPLES) {
    await pause(DURATION_MS / SAMPLES);
    samples.push(probes.residentBytes(server));
  }
  const quarter = (index) => samples.slice((index * SAMPLES) / 4, ((index + 1) * SAMPLES) / 4);
  return range(4).map((index) => quarter(index).sort((a, b) => a - b)[SAMPLES / 8]);
}

/** Repeats each task for as long as `measuring` takes, and gives how many were done. */
async function keepBusy(tasks, measuring) {
  let done = 0;
  let isOver = false;
  const repeat = async (task) => {
    for (; !isOver; done++) {
      await Promise.all([task(), pause(PACE_MS)]);
    }
  };
  await Promise.all(
    [measuring, ...tasks.map(repeat)].map((work) => work.finally(() => (isOver = true))),
  );
  return done;
}

it('a mixed soak leaves memory flat, and gives back every byte, game and descriptor', async (t) => {
  const random = randomForTest(t);
  const api = await serverForTest(t, { args: ['--game-ttl', '2s', '--access-log', '/dev/null'] });
  const { server } = api;
  const descriptors = () => readdirSync(`/proc/${server.pid}/fd`).length;
  const contest = await runningContest(api);
  const before = { bytes: await metric(server, 'memory_bytes'), descriptors: descriptors() };

  const others = errands(server, contest, random);
  const players = range(6).map(() => new Player(random));
  const measuring = sampleMemory(server);
  const tasks = [
    ...players.map((player) => () => player.change(api)),
    ...range(2).map(() => () => others[random(others.length)]()),
  ];
  const done = await keepBusy(tasks, measuring);
  const medians = await measuring;
  t.diagnostic(`${done} changes and errands; median memory by quarter: ${medians.map(inMib)}`);
  await t.test('resident memory is flat', { skip: probes.sanitized }, () => {
    assert.ok(medians[3] - medians[1] < ALLOWED_GROWTH);
  });

  api.close();
  await untilMetric(server, 'games', 0);
  await untilMetric(server, 'memory_bytes', before.bytes);
  await probes.until('every descriptor is closed', () => descriptors() <= before.descriptors);
  assert.equal(await metric(server, 'commit_failures_total'), 0);
  await server.stop();
});
