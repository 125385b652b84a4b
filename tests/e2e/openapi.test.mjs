import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, serverForSuite } from '../support/client.mjs';
import { checkAccepted, checkHead, checkSchema, operations, spec } from '../support/spec.mjs';

describe('what the server says about itself', () => {
  const api = serverForSuite();

  it('serves the OpenAPI description that these tests check against', async () => {
    assert.deepEqual(await api.get('/api/openapi.json'), spec);
  });

  it('has exactly the routes that the description has', async () => {
    const listed = [...(await api.get('/api')).matchAll(/^ {2}([A-Z]+) +(\/\S*) {2,}\S/gm)];
    assert.deepEqual(
      listed.map(([, method, path]) => `${method} ${path}`).sort(),
      operations.map(({ method, path }) => `${method} ${path}`).sort(),
    );
  });

  it('accepts the example request for a new game and for a new contest', async () => {
    for (const path of ['/api/games', '/api/contests']) {
      const json = spec.paths[path].post.requestBody.content['application/json'].example;
      assertHas(await api.call('POST', path, { json }), { status: 201 });
    }
  });

  it('is held to the description strictly', async () => {
    const game = await api.newGame();
    const headers = { 'content-type': 'application/json' };
    const schema = checkHead('GET', `/api/games/${game.id}`, { status: 200, headers });
    assert.throws(() => checkSchema(schema, { ...game, extra: 1 }), /does not fit/);
    assert.throws(() => checkSchema(schema, { ...game, turn: undefined }), /does not fit/);
    assert.throws(() => checkSchema(spec.components.schemas.WatchSnapshot, game), /does not fit/);
    assert.throws(
      () => checkHead('GET', '/api/undescribed', { status: 200, headers }),
      /not in openapi/,
    );
    assert.throws(
      () => checkAccepted('POST', '/api/games', { json: { extra: 1 } }),
      /does not fit/,
    );
  });

  it('serves the page and the files that it names, each with an ETag', async () => {
    const page = await api.call('GET', '/');
    assert.match(page.headers['content-security-policy'], /default-src 'none'/);
    const files = [...page.text.matchAll(/(?:src|href)="(?:\.\/)?(static\/[^"]+)"/g)].map(
      ([, file]) => `/${file}`,
    );
    assert.ok(files.some((file) => file.endsWith('.js')));
    for (const path of ['/', ...files]) {
      const { headers } = await api.call('GET', path);
      assertHas(await api.call('GET', path, { headers: { 'if-none-match': headers.etag } }), {
        status: 304,
        text: '',
      });
    }
  });

  it('answers HEAD like GET, without the body', async () => {
    const game = await api.newGame();
    for (const path of ['/', '/api', '/health', `/api/games/${game.id}`]) {
      const [head, { headers }] = [await api.call('HEAD', path), await api.call('GET', path)];
      assertHas(head.headers, {
        'content-type': headers['content-type'],
        'content-length': headers['content-length'],
      });
      assert.equal(head.text, '');
    }
  });
});
