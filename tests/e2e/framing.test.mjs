import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite } from '../support/client.mjs';
import { metric } from '../support/probes.mjs';
import { assertRefusal, chunk, exchange, head, request, Wire } from '../support/wire.mjs';

const CHUNKED = 'Transfer-Encoding: chunked';
const NO_CHUNKS = chunk('');

// Each is a request's headers and then its body. A proxy and the server could disagree on its end.
const UNCLEAR = {
  'two lengths': ['Content-Length: 0', 'Content-Length: 6', 'rows=3'],
  'the same length twice': ['Content-Length: 6', 'content-length: 6', 'rows=3'],
  'a length and chunks': ['Content-Length: 5', CHUNKED, NO_CHUNKS],
  'chunks twice': [CHUNKED, CHUNKED, NO_CHUNKS],
  'a gzip encoding': ['Transfer-Encoding: gzip', ''],
  'gzip within chunks': ['Transfer-Encoding: gzip, chunked', NO_CHUNKS],
  'a space before a colon': ['Content-Length : 6', 'rows=3'],
  'a negative length': ['Content-Length: -1', ''],
  'a list of lengths': ['Content-Length: 6, 6', 'rows=3'],
  'a length that is not a number': ['Content-Length: 6x', 'rows=3'],
  'a chunk without a size': [CHUNKED, `zz\r\nrows=3\r\n${NO_CHUNKS}`],
  'a chunk longer than its size': [CHUNKED, `3\r\nrows=3\r\n${NO_CHUNKS}`],
};

// libmicrohttpd 1.0 unfolds these, as RFC 9112 allows; 0.9 would miss the body.
const FOLDED = {
  'a length': ['Content-Length:', ' 6', 'rows=3'],
  'an encoding': ['Transfer-Encoding:', ' chunked', chunk('rows=3') + NO_CHUNKS],
};

describe('framing', () => {
  const api = serverForSuite();

  for (const [name, parts] of Object.entries(UNCLEAR)) {
    it(`a request with ${name} is refused, and nothing after it is run`, async () => {
      const games = await metric(api.server, 'games');
      const wire = await Wire.open(api.server);
      wire.write(head('POST', '/api/games', ...parts.slice(0, -1)) + parts.at(-1));
      wire.write(head('POST', '/api/games', 'Connection: close'));
      // libmicrohttpd 1.0 refuses an unknown encoding itself, with 501.
      assert.match(
        await wire.rest(),
        /gzip/.test(name) ? /^HTTP\/1\.1 (400|501) / : /^HTTP\/1\.1 400 /,
      );
      assert.equal(await metric(api.server, 'games'), games);
    });
  }

  for (const [name, parts] of Object.entries(FOLDED)) {
    it(`${name} folded onto its own line is refused or understood, never ignored`, async () => {
      const text = head('POST', '/api/games', ...parts.slice(0, -1)) + parts.at(-1);
      const { status, body } = await exchange(api.server, text);
      assertHas(body, status === 201 ? { rows: 3 } : { code: 'malformed_body' });
    });
  }

  it('the refusal says how to frame a body', async () => {
    const reply = await exchange(
      api.server,
      head('POST', '/api/games', 'Content-Length: 0', 'Content-Length: 0'),
    );
    assertRefusal(reply, 400, 'malformed_body', /one Content-Length/);
  });

  it('a head may fill most of 16 KiB, but no more', async () => {
    const statusOf = async (...parts) => (await exchange(api.server, head('GET', ...parts))).status;
    assert.equal(await statusOf('/health', `X-Filler: ${'a'.repeat(12_000)}`), 200);
    assert.equal(await statusOf('/health', `X-Filler: ${'a'.repeat(17_000)}`), 431);
    assert.equal(await statusOf(`/${'a'.repeat(17_000)}`), 414);
  });

  it('requests sent without waiting are answered in order', async () => {
    const { id } = await api.newGame({ maze: 'original' });
    const act = head('POST', `/api/games/${id}/act`, CHUNKED) + chunk('action=down') + NO_CHUNKS;
    const wire = await Wire.open(api.server);
    wire.write(act + head('GET', `/api/games/${id}`) + act);
    for (const turn of [1, 1, 2]) {
      assertHas((await wire.reply()).body, { turn });
    }
    wire.close();
  });

  it('a HEAD of a stream leaves no stray chunk to spoil the next reply', async () => {
    const { watchId } = await api.newGame();
    const wire = await Wire.open(api.server);
    wire.write(head('HEAD', `/api/watch/${watchId}/events`) + head('GET', '/health'));
    assertHas((await wire.reply()).headers, {
      connection: 'close',
      'content-type': /event-stream/,
    });
    assert.doesNotMatch(await wire.rest(), /HTTP/);
  });
});

describe('URLs', () => {
  const api = serverForSuite();

  it('an escape or a dot in a path never makes it another path', async () => {
    const { id } = await api.newGame();
    for (const path of [
      '/health%00x',
      '/health%0a',
      '/%ff',
      '/\xff',
      '/api%2Fopenapi.json',
      '/api/../health',
      '//health',
      `/api/games/${id}%00`,
      `/api/games/${id}%2Fsolution`,
      '/static/index.html%00.js',
      '/static/../server/rest/openapi.json',
      '/static/%2e%2e/server/rest/openapi.json',
      '/static/../games.db',
    ]) {
      const reply = await request(api.server, 'GET', path);
      // libmicrohttpd 1.0 refuses an escaped NUL itself, with 400.
      if (!(path.includes('%00') && reply.status === 400)) {
        assertRefusal(reply, 404, 'not_found');
      }
    }
  });

  it('an odd query is refused by name, in well-formed JSON', async () => {
    const create = (query) => api.post(`/api/games?${query}`);
    await refused(create('rows'), 'invalid_field', { field: 'rows' });
    await refused(create('rows=3%00'), 'invalid_field', { field: 'rows' });
    await refused(create('maze=original%00x'), 'invalid_maze');
    for (const query of ['q', 'rows%00x=3', '%ff=3', '%0d%0aSet-Cookie:x=3', '%=%']) {
      await refused(create(query), 'unknown_field');
    }
  });
});
