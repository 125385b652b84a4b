import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { serverForSuite, serverForTest } from '../support/client.mjs';
import { metric } from '../support/probes.mjs';
import { assertRefusal, exchange, request } from '../support/wire.mjs';

const SCHOOL = 'https://school.example';

const create = (server, ...headers) => request(server, 'POST', '/api/games', { headers });
const askAs = (server, host, ...headers) =>
  exchange(server, ['GET /health HTTP/1.1', `Host: ${host}`, ...headers, '', ''].join('\r\n'));

describe('a change from a page of another origin', () => {
  const api = serverForSuite();

  it('is refused, by Sec-Fetch-Site or else by Origin, and changes nothing', async () => {
    const game = await api.newGame();
    for (const headers of [
      ['Sec-Fetch-Site: cross-site', `Origin: ${SCHOOL}`],
      ['Sec-Fetch-Site: same-site', 'Origin: http://localhost:3000'],
      ['Sec-Fetch-Site: cross-site'],
      [`Origin: ${SCHOOL}`],
      ['Origin: http://localhost:3000'],
      ['Origin: null'],
    ]) {
      for (const [method, path] of [
        ['POST', '/api/games'],
        ['POST', '/api/contests'],
        ['POST', `/api/games/${game.id}/act?action=down`],
        ['DELETE', `/api/games/${game.id}`],
      ]) {
        const reply = await request(api.server, method, path, { headers });
        assertRefusal(reply, 403, 'forbidden', /--cors-origin/);
      }
    }
    assert.equal(await metric(api.server, 'games'), 1);
    assert.deepEqual(await api.snapshot(game), game);
  });

  it("is told apart from curl's and from the page's own", async () => {
    for (const headers of [
      [],
      ['Origin: http://localhost'],
      ['Origin: https://LOCALHOST'],
      ['Sec-Fetch-Site: none'],
      // A proxy that rewrites Host.
      ['Sec-Fetch-Site: same-origin', `Origin: ${SCHOOL}`],
    ]) {
      assert.equal((await create(api.server, ...headers)).status, 201, headers.join());
    }
  });

  it('does not include following a link', async () => {
    const headers = ['Sec-Fetch-Site: cross-site'];
    assert.equal((await request(api.server, 'GET', '/', { headers })).status, 200);
  });

  it('is accepted from an origin that --cors-origin names, and no other', async (t) => {
    const { server } = await serverForTest(t, { args: ['--cors-origin', SCHOOL] });
    const from = (origin) => create(server, 'Sec-Fetch-Site: cross-site', `Origin: ${origin}`);
    assert.equal((await from(SCHOOL)).status, 201);
    assertRefusal(await from(`${SCHOOL}.org`), 403, 'forbidden');
  });
});

describe('the Host header', () => {
  const assertServed = async (...asking) =>
    assert.equal((await askAs(...asking)).status, 200, asking[1]);
  const assertRefused = async (...asking) =>
    assertRefusal(await askAs(...asking), 403, 'forbidden', /--allowed-host/);

  it('on loopback must be localhost or an address', async (t) => {
    const { server } = await serverForTest(t);
    for (const host of ['localhost:1', 'LocalHost.', 'a.localhost', '127.0.0.1:80', '[::1]:80']) {
      await assertServed(server, host);
    }
    for (const host of [
      'school.example',
      'localhost.example',
      'mylocalhost',
      '127.0.0.1.example',
    ]) {
      await assertRefused(server, host);
    }
    await assertRefused(server, 'school.example', 'X-Forwarded-For: 127.0.0.5');
  });

  it('may be a name that --allowed-host gives', async (t) => {
    const { server } = await serverForTest(t, { args: ['--allowed-host', 'a.example,b.example'] });
    await assertServed(server, 'B.example:8080');
    await assertServed(server, 'localhost');
    await assertRefused(server, 'c.b.example');
    const any = await serverForTest(t, { args: ['--allowed-host', '*'] });
    await assertServed(any.server, 'school.example');
  });

  it("is a trusted proxy's own business", async (t) => {
    const { server } = await serverForTest(t, { args: ['--trusted-proxy', '127.0.0.1'] });
    await assertServed(server, 'school.example', 'X-Forwarded-For: 127.0.0.5');
    await assertRefused(server, 'school.example');
  });

  it('on other addresses is checked only if --allowed-host is given', async (t) => {
    const args = ['--host', '0.0.0.0'];
    await assertServed((await serverForTest(t, { args })).server, 'school.example');
    const strict = await serverForTest(t, { args: [...args, '--allowed-host', 'localhost'] });
    await assertRefused(strict.server, 'school.example');
  });
});
