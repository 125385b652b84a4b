import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite, serverForTest } from '../support/client.mjs';
import { asHost, runningContest } from '../support/contests.mjs';
import { eventually } from '../support/retry.mjs';
import { launchBinary } from '../support/server.mjs';

const KEY = 'a-key-for-the-operator';
const ARGS = ['--operator-key', KEY, '--trusted-proxy', '127.0.0.1'];

const from = (address) => ({ headers: { 'x-forwarded-for': address } });
const operate = async (api, method, path, query, key = KEY) =>
  (await api.call(method, `/api/operator/${path}`, { key, query })).body;

describe('the operator', () => {
  const api = serverForSuite({ args: ARGS });

  it('is the only one who may make these calls, and only with --operator-key', async (t) => {
    const plain = await serverForTest(t);
    const { id, hostKey } = await api.newContest();
    const calls = [
      ['GET', 'contests'],
      ['GET', 'addresses'],
      ['DELETE', 'games', { address: '127.0.0.1' }],
      ['DELETE', `contests/${id}`],
      ['POST', `contests/${id}/host-key`],
    ];
    for (const [method, path, query] of calls) {
      for (const key of ['', hostKey, KEY.slice(1)]) {
        await refused(operate(api, method, path, query, key), 'unauthorized');
      }
      await refused(operate(plain, method, path, query), 'not_found', { detail: /--operator-key/ });
    }
    await refused(api.host({ id, hostKey: KEY }, 'close'), 'unauthorized');
  });

  it('must have a key that is hard to guess, which a refusal does not print', async () => {
    const { code, stderr } = await launchBinary(['--operator-key', 'hunter2']).exited;
    assert.notEqual(code, 0);
    assert.match(stderr, /--operator-key .*16/);
    assert.doesNotMatch(stderr, /hunter2/);
  });

  it("finds the heaviest address and purges its games, but not its neighbours' or its contests'", async () => {
    const heavy = from('2001:db8::7');
    const junk = await api.post('/api/games', { rows: 400, cols: 400 }, heavy);
    const contest = await api.post('/api/contests', { entrants: ['Ada'] }, heavy);
    await api.host(contest, 'start');
    const entered = await api.post(`/api/contests/${contest.id}/games`, undefined, {
      ...heavy,
      key: contest.entrants[0].token,
    });
    const neighbours = await api.post('/api/games', {}, from('192.0.2.1'));
    const { addresses } = await operate(api, 'GET', 'addresses', { limit: 1 });
    assert.equal(addresses.length, 1);
    await refused(operate(api, 'GET', 'addresses', { limit: 1001 }), 'invalid_field');
    assertHas(addresses[0], { address: '2001:db8::', games: 1, contests: 1 });
    await refused(operate(api, 'DELETE', 'games', { address: '192.0.2.0/24' }), 'invalid_field');
    assertHas(await operate(api, 'DELETE', 'games', { address: '2001:db8::9' }), { games: 1 });
    await refused(api.snapshot(junk), 'not_found');
    await api.snapshot(entered);
    await api.snapshot(neighbours);
  });

  it('lists contests, newest first, and deletes one with its games', async () => {
    const maker = from('192.0.2.9');
    const older = await api.post('/api/contests', { name: 'Older', entrants: ['Ada'] }, maker);
    await api.post('/api/contests', { name: 'Newer' }, maker);
    const listed = async () =>
      (await operate(api, 'GET', 'contests', { address: '192.0.2.9' })).contests.map(
        ({ name, entrants }) => `${name} ${entrants}`,
      );
    assert.deepEqual(await listed(), ['Newer 0', 'Older 1']);
    await api.host(older, 'start');
    const game = await api.enter(older, older.entrants[0]);
    const games = await api.metric('games');
    await operate(api, 'DELETE', `contests/${older.id}`);
    await refused(api.snapshot(game), 'not_found');
    assert.deepEqual(await listed(), ['Newer 0']);
    await eventually(async () => assert.ok((await api.metric('games')) < games));
  });

  it('replaces a lost host key for good, and the tokens go on working', async (t) => {
    const own = await serverForTest(t, { args: ARGS });
    const contest = await runningContest(own);
    const found = await operate(own, 'POST', `contests/${contest.id}/host-key`);
    await own.server.kill();
    const next = await serverForTest(t, { data: own.server.dataFile });
    await refused(next.host(contest, 'close'), 'unauthorized');
    await next.enter(contest, contest.entrants[0]);
    assertHas((await asHost(next, found).get('grades')).grades[0], { status: 'unfinished' });
  });
});
