import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { assertHas, serverForSuite } from '../support/client.mjs';
import { request } from '../support/wire.mjs';

describe("the page's files", () => {
  const api = serverForSuite();
  const get = (path, ...headers) => request(api.server, 'GET', path, { headers });

  it('are compressed for a client that accepts gzip, and unpack to the same bytes', async () => {
    for (const path of ['/', '/static/main.js', '/static/style/base.css']) {
      const plain = await get(path);
      const packed = await get(path, 'Accept-Encoding: br;q=0, GZIP;q=0.5, zstd');
      assertHas(plain.headers, { 'content-encoding': undefined, vary: 'Accept-Encoding' });
      assertHas(packed.headers, {
        'content-encoding': 'gzip',
        'content-type': plain.headers['content-type'],
        vary: 'Accept-Encoding',
      });
      assert.ok(packed.text.length < plain.text.length);
      assert.equal(gunzipSync(Buffer.from(packed.text, 'latin1')).toString('latin1'), plain.text);
    }
  });

  it('are plain for a client that does not', async () => {
    for (const accepted of ['identity', 'br', 'gzip;q=0', 'br, gzip; q=0.0']) {
      const { headers } = await get('/', `Accept-Encoding: ${accepted}`);
      assert.equal(headers['content-encoding'], undefined, accepted);
    }
  });

  it('include a web manifest, under its own type', async () => {
    const { headers } = await get('/static/app.webmanifest');
    assert.equal(headers['content-type'], 'application/manifest+json');
  });

  it('have an ETag for each encoding', async () => {
    const gzip = { 'accept-encoding': 'gzip' };
    const { etag } = (await api.call('GET', '/', { headers: gzip })).headers;
    const statusWith = async (headers) =>
      (await api.call('GET', '/', { headers: { ...headers, 'if-none-match': etag } })).status;
    assert.deepEqual([await statusWith(gzip), await statusWith({})], [304, 200]);
  });
});
