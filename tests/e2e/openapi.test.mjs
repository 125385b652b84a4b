import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, serverForSuite } from '../support/client.mjs';
import {
  checkAccepted,
  checkHead,
  checkSchema,
  follow,
  operations,
  spec,
} from '../support/spec.mjs';

/** The properties of a schema, with nested ones under dotted names. */
function propertiesOf(schema, prefix = '') {
  const { properties = {}, allOf = [] } = follow(schema) ?? {};
  return Object.entries(properties)
    .flatMap(([name, property]) => {
      const members = propertiesOf(property, `${prefix}${name}.`);
      return members.length > 0 ? members : [[prefix + name, follow(property)]];
    })
    .concat(allOf.flatMap((part) => propertiesOf(part, prefix)));
}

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

  it('takes exactly the fields that the description has, in each operation', async () => {
    for (const { method, path, parameters, requestBody } of operations) {
      const target = `${path.replace(/\{\w+\}/, 'x')}?nonesuch=1`;
      const { code, detail } = await (
        await fetch(api.url + target, { method })
      )
        .json()
        .catch(() => ({}));
      if (code !== 'unknown_field') {
        assert.doesNotMatch(path, /^\/api\/(?!openapi)/);
        continue;
      }
      const described = [
        ...parameters.filter((parameter) => parameter.in === 'query').map(({ name }) => name),
        ...propertiesOf(follow(requestBody)?.content['application/json']?.schema).map(
          ([name]) => name,
        ),
      ];
      // Every call takes observe, and a contest knows game.seed only to say why it is refused.
      const tidy = (names) =>
        [...new Set(names)].filter((name) => !['observe', 'game.seed'].includes(name)).sort();
      const taken = /It takes: (.*)\.$/.exec(detail)[1].split(', ');
      // This one lets a game's rules pass, so that the same fields can be sent to both.
      const listed = taken.filter((name) => path !== '/api/maze' || described.includes(name));
      assert.deepEqual(tidy(described), tidy(listed), `${method} ${path}`);
    }
  });

  it("gives a new game's fields the types and ranges that the core's table does", async () => {
    const { result } = await api.post('/mcp', { jsonrpc: '2.0', id: 1, method: 'tools/list' });
    const fromTable = result.tools.find(({ name }) => name === 'new_game').inputSchema.properties;
    const described = new Map(propertiesOf(spec.components.schemas.NewGame));
    const limits = (schema) => {
      const {
        type,
        minimum,
        maximum,
        enum: words,
      } = (schema.oneOf ?? schema.anyOf ?? [schema]).map(follow).find((choice) => choice.type);
      return { type, minimum, maximum, words };
    };
    const single = Object.keys(fromTable).filter(
      (name) => !/^(maze|wall|legend|lines)/.test(name) && fromTable[name].type !== 'array',
    );
    assert.ok(single.includes('rewards.coin'));
    for (const name of single) {
      assert.deepEqual(limits(described.get(name)), limits(fromTable[name]), name);
    }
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

  it('gives each new game its own Location, and no other reply one', async () => {
    for (let round = 0; round < 3; round++) {
      const json = { maze: 'original', seed: 1 };
      const { body: game, headers } = await api.call('POST', '/api/games', { json });
      assert.equal(headers.location, `/api/games/${game.id}`);
      // This has the same length, so the server sends it in the same response.
      const look = await api.call('GET', `/api/games/${game.id}`);
      assertHas(look.headers, { location: undefined, 'content-length': headers['content-length'] });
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
