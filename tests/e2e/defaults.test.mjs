import assert from 'node:assert/strict';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { describe, it } from 'node:test';
import { assertHas, serverForSuite, serverForTest } from '../support/client.mjs';
import { runningContest } from '../support/contests.mjs';
import { createMany } from '../support/bulk.mjs';
import { metric } from '../support/probes.mjs';
import { noStrace, serveTraced } from '../support/strace.mjs';
import { assertRefusal, exchange, head, request, untilRefused } from '../support/wire.mjs';

const SCHOOL = 'https://school.example';
const ASKING = [
  'Access-Control-Request-Method: DELETE',
  'Access-Control-Request-Headers: authorization',
];

/** The addresses that a process listens on, in the kernel's hexadecimal. */
function listeningAddresses(pid) {
  const files = readdirSync(`/proc/${pid}/fd`).map((fd) => readlinkSync(`/proc/${pid}/fd/${fd}`));
  return readdirSync(`/proc/${pid}/net`)
    .filter((table) => /^tcp6?$/.test(table))
    .flatMap((table) => readFileSync(`/proc/${pid}/net/${table}`, 'utf8').split('\n'))
    .map((line) => line.trim().split(/\s+/))
    .filter((columns) => columns[3] === '0A' && files.includes(`socket:[${columns[9]}]`))
    .map((columns) => columns[1].split(':')[0]);
}

const callFrom = (server, origin, method, path, ...headers) =>
  request(server, method, path, { headers: [`Origin: ${origin}`, ...headers] });
const grants = ({ headers }) =>
  Object.keys(headers).filter((name) => name.startsWith('access-control-'));

describe('with no options', () => {
  const api = serverForSuite();

  it('the server listens on 127.0.0.1 and nowhere else', () => {
    assert.match(listeningAddresses(api.server.pid).join(), /^(0100007F|7F000001)$/);
  });

  it('no other origin is let in, by a reply or by a preflight', async () => {
    assert.deepEqual(grants(await callFrom(api.server, SCHOOL, 'POST', '/api/games')), []);
    assert.deepEqual(
      grants(await callFrom(api.server, SCHOOL, 'OPTIONS', '/api/games', ...ASKING)),
      [],
    );
  });

  it('the page may load only its own files, cannot be framed, and sends no referrer', async () => {
    for (const path of ['/', '/static/index.html']) {
      const { headers } = await request(api.server, 'GET', path);
      assertHas(headers, { 'x-content-type-options': 'nosniff', 'referrer-policy': 'no-referrer' });
      const policy = headers['content-security-policy'].split('; ');
      for (const name of ['default-src', 'base-uri', 'frame-ancestors']) {
        assert.ok(policy.includes(`${name} 'none'`), name);
      }
      for (const directive of policy) {
        assert.match(directive, /^([a-z-]+ '(self|none)'|img-src 'self' data:)$/);
      }
    }
  });

  it('a reply, which may hold a key, is neither cached nor sniffed', async () => {
    for (const path of ['/api/games', '/api/games?format=text', '/api/contests', '/nowhere']) {
      const { headers } = await request(api.server, 'POST', path);
      assertHas(headers, { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' });
    }
  });

  it('ids are version 4 UUIDs in which every other bit varies', async () => {
    const ids = await createMany(api.server, 200);
    const numbers = ids.map((id) => BigInt(`0x${id.replaceAll('-', '')}`));
    assert.equal(
      numbers.reduce((a, b) => a & b),
      0x00000000_0000_4000_8000_000000000000n,
    );
    assert.equal(
      numbers.reduce((a, b) => a | b),
      0xffffffff_ffff_4fff_bfff_ffffffffffffn,
    );
  });

  it('no id or key is made up when the random source fails', { skip: noStrace }, async (t) => {
    const server = await serveTraced(t, 'getrandom', 'error=ENOSYS');
    for (const path of ['/api/games?seed=1', '/api/contests']) {
      assertRefusal(await request(server, 'POST', path), 503, 'server_full');
    }
    assert.equal(await metric(server, 'games'), 0);
  });
});

describe('--cors-origin', () => {
  const api = serverForSuite({ args: ['--cors-origin', `http://localhost:3000,${SCHOOL}`] });

  it('passes the preflight of a named origin, for each method and header that the API uses', async () => {
    const { status, headers } = await callFrom(
      api.server,
      SCHOOL,
      'OPTIONS',
      '/api/games/any',
      ...ASKING,
    );
    assert.equal(status, 204);
    assertHas(headers, {
      'access-control-allow-origin': SCHOOL,
      'access-control-allow-methods': /GET.*POST.*DELETE/,
      'access-control-allow-headers': /Authorization.*Content-Type.*Last-Event-ID/,
      'access-control-allow-credentials': undefined,
      vary: 'Origin',
    });
  });

  it('lets that origin read replies, errors and streams', async () => {
    const { watchId } = await api.newGame();
    for (const call of [
      ['POST', '/api/games'],
      ['GET', '/nowhere'],
      ['GET', `/api/watch/${watchId}/events`],
    ]) {
      assertHas((await callFrom(api.server, SCHOOL, ...call)).headers, {
        'access-control-allow-origin': SCHOOL,
        'access-control-expose-headers': 'Location, Retry-After',
      });
    }
  });

  it('lets in no origin that only resembles it', async () => {
    for (const origin of [
      `${SCHOOL}.test`,
      `${SCHOOL}:8443`,
      SCHOOL.slice(0, -1),
      'http://school.example',
      'null',
      '*',
    ]) {
      for (const method of ['OPTIONS', 'POST']) {
        const reply = await callFrom(api.server, origin, method, '/api/games', ...ASKING);
        assert.deepEqual([grants(reply), reply.headers.vary], [[], 'Origin']);
      }
    }
  });

  it('with * lets in any', async (t) => {
    const { server } = await serverForTest(t, { args: ['--cors-origin', '*'] });
    const { headers } = await callFrom(server, SCHOOL, 'OPTIONS', '/api/games', ...ASKING);
    assertHas(headers, { 'access-control-allow-origin': '*' });
  });
});

describe('keys', () => {
  it('reach neither the log nor the metrics, wherever in a request they stand', async (t) => {
    const api = await serverForTest(t, {
      args: ['--access-log', '-', '--trusted-proxy', '127.0.0.1'],
    });
    const contest = await runningContest(api, { secret: '5ec2e7'.repeat(5) + '00' });
    const game = await api.enter(contest, contest.entrants[0]);
    const keys = [game.id, game.watchId, contest.hostKey, contest.entrants[0].token, '5ec2e7'];
    for (const key of keys) {
      const headers = ['Authorization: Bearer', 'Referer:', 'X-Forwarded-For:'].map(
        (name) => `${name} ${key}`,
      );
      for (const text of [
        head('GET', `/api/games/${key}`, ...headers),
        head('PUT', `/api/games/${key}/act?${key}=${key}`),
        head('GET', `/${key}`),
        head('GET', `/static/${key}`),
        head(key, '/health'),
        head('POST', `/api/games/${key}/act`, `Content-Length: ${key}`),
        head('GET', `/api/games/${key}/${'a'.repeat(20_000)}`),
      ]) {
        assert.ok(await exchange(api.server, text));
      }
    }
    const metrics = await api.get('/metrics');
    await api.server.stop();
    const written = api.server.output() + metrics;
    assert.match(written, /GET \/api\/games\/\{id\} 200/);
    assert.deepEqual(
      keys.filter((key) => written.includes(key.slice(0, 7))),
      [],
    );
  });
});

// The forwarded addresses are only ever text in a header, from the ranges kept for documentation.
describe('--trusted-proxy', () => {
  const forwarding = (from, ...lists) => ({
    from,
    headers: lists.map((list) => `X-Forwarded-For: ${list}`),
  });

  async function clientsLogged(t, args, calls) {
    const { server } = await serverForTest(t, { args: ['--access-log', '-', ...args] });
    for (const call of calls) {
      await request(server, 'GET', '/health', forwarding(...call));
    }
    await server.stop();
    return server.output().match(/\S+(?= GET)/g);
  }

  it('is needed before X-Forwarded-For is believed', async (t) => {
    assert.deepEqual(await clientsLogged(t, [], [['127.0.0.1', '192.0.2.1']]), ['127.0.0.1']);
  });

  it('makes the last untrusted address the client, but only if a proxy says so', async (t) => {
    const cases = [
      ['192.0.2.1', '127.0.0.2', '192.0.2.1'],
      ['192.0.2.1', '127.0.0.2', '192.0.2.66, 192.0.2.1, 127.0.1.7'],
      ['192.0.2.1', '127.0.1.200', '192.0.2.66', '192.0.2.1'],
      ['2001:db8::1', '127.0.0.2', '2001:DB8:0::1'],
      ['127.0.0.2', '127.0.0.2', '192.0.2.66, unknown'],
      ['127.0.0.2', '127.0.0.2'],
      ['127.0.0.3', '127.0.0.3', '192.0.2.66'],
    ];
    const args = ['--trusted-proxy', '127.0.0.2,127.0.1.0/24'];
    const logged = await clientsLogged(
      t,
      args,
      cases.map((each) => each.slice(1)),
    );
    assert.deepEqual(
      logged,
      cases.map(([client]) => client),
    );
  });

  it("gives each client its own rate, and counts an IPv6 network's /64 as one client", async (t) => {
    const { server } = await serverForTest(t, {
      args: ['--trusted-proxy', '127.0.0.1', '--create-rate', '1'],
    });
    const create = (client) =>
      request(server, 'POST', '/api/games', forwarding('127.0.0.1', client));
    let host = 1;
    const { refusal } = await untilRefused(() => create(`2001:db8::${host++}`), 200);
    assertRefusal(refusal, 429, 'rate_limited');
    assert.equal((await create('2001:db8:0:1::1')).status, 201);
    assert.equal((await create('192.0.2.1')).status, 201);
  });
});
