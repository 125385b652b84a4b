import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import Ajv from 'ajv/dist/2020.js';
import { assertHas, serverForSuite, serverForTest } from '../support/client.mjs';
import { ORIGINAL_ROUTE } from '../support/mazes.mjs';
import { launch, succeeds, tempFolder } from '../support/server.mjs';
import { checkSchema, spec } from '../support/spec.mjs';

const STATELESS = '2026-07-28';
const VERSION = 'io.modelcontextprotocol/protocolVersion';
const CAPABILITIES = 'io.modelcontextprotocol/clientCapabilities';
const INFO = { name: 'tests', version: '1' };
const skip = parseInt(process.versions.node) < 20 && 'the official packages need Node 20';

const CLIENTS = {
  async 'the client that initializes'(url, options) {
    const { Client } = await import('@modelcontextprotocol/sdk/client/index.js');
    const { StreamableHTTPClientTransport } =
      await import('@modelcontextprotocol/sdk/client/streamableHttp.js');
    const client = new Client(INFO);
    await client.connect(new StreamableHTTPClientTransport(url, options));
    return client;
  },
  async 'the stateless client'(url, options) {
    const { Client, StreamableHTTPClientTransport } = await import('@modelcontextprotocol/client');
    const client = new Client(INFO, { versionNegotiation: { mode: 'auto' } });
    await client.connect(new StreamableHTTPClientTransport(url, options));
    assert.equal(client.getNegotiatedProtocolVersion(), STATELESS);
    return client;
  },
};

for (const [title, connect] of Object.entries(CLIENTS)) {
  describe(`MCP, with ${title}`, { skip }, () => {
    const api = serverForSuite();

    async function open(t, options) {
      const client = await connect(new URL('/mcp', api.url), options);
      t.after(() => client.close());
      const call = async (name, fields) => {
        const { content, structuredContent, isError } = await client.callTool({
          name,
          arguments: fields,
        });
        return { text: content[0].text, json: structuredContent, isError };
      };
      return { client, call };
    }

    it('lists five tools, whose schemas take what the server takes', async (t) => {
      const { client } = await open(t);
      const { tools } = await client.listTools();
      const schemas = Object.fromEntries(tools.map((tool) => [tool.name, tool.inputSchema]));
      assert.deepEqual(Object.keys(schemas), [
        'new_game',
        'look',
        'move',
        'reset',
        'next_contest_game',
      ]);
      const fits = (name, fields) => new Ajv().validate(schemas[name], fields);
      assert.ok(fits('new_game', { maze: 'cliff', slip: 0.5, minReward: 'none', start: [0, 0] }));
      assert.ok(!fits('new_game', { rows: 1 }));
      assert.ok(!fits('move', { id: 'x' }));
      assert.ok(fits('reset', { id: 'x', start: 'random' }));
      assert.match(client.getInstructions(), /treasure/);
    });

    it('wins a game, with the report as text and the JSON reply beside it', async (t) => {
      const { call } = await open(t);
      const { text, json: game } = await call('new_game', { maze: 'original' });
      assert.deepEqual(game, await api.snapshot(game));
      assert.ok(text.includes(game.id));
      assert.ok(text.includes(`${api.url}/#/watch/${game.watchId}`));

      const bumped = await call('move', { id: game.id, actions: 'right' });
      assertHas(bumped.json, { bumps: 1, turn: 1 });
      checkSchema(spec.components.schemas.Result, bumped.json, 'a move');
      assertHas(await call('look', { id: game.id }), {
        text: await api.snapshot(game, { format: 'report' }),
      });
      assertHas((await call('reset', { id: game.id })).json, { episode: 1, turn: 0 });
      const won = await call('move', { id: game.id, actions: ORIGINAL_ROUTE });
      assertHas(won.json, { status: 'win', totalReward: 0.08 });
      assertHas(await api.snapshot(game), { status: 'win' });
    });

    it('gives a mistake back as a tool error that says how to fix it', async (t) => {
      const { call } = await open(t);
      const { id } = (await call('new_game', { maze: ['SG', '..'] })).json;
      const fails = async (name, fields, text) =>
        assertHas(await call(name, fields), { isError: true, text });
      await fails('look', {}, /^id is missing/);
      await fails('look', { id: 'mine' }, /call new_game/);
      await fails('move', { id }, /^actions is missing.*down down right/);
      await fails('move', { id, actions: 'down forward' }, /"forward".*left, up, right, down/);
      await fails('new_game', { rows: 1 }, /^rows must be a whole number from 2/);
      await fails('new_game', { size: 9 }, /"size" is not a field.*rows, cols/);
      // The distance to the treasure would spell out the route.
      await fails('look', { id, distance: true }, /"distance" is not a field/);
      await fails('look', { id, format: 'png' }, /"format" is not a field/);
      await call('move', { id, actions: 'east' });
      await fails('move', { id, actions: 'west' }, /Call reset/);
      await assert.rejects(call('solve', { id }), { code: -32602 });
    });

    it('enters a contest with a token, and is scored like anyone else', async (t) => {
      const contest = await api.newContest({
        entrants: ['Model'],
        mazes: 2,
        game: { maze: 'original' },
      });
      const [{ token }] = contest.entrants;
      const { call } = await open(t);
      const next = (fields) => call('next_contest_game', { contest: contest.id, ...fields });
      assertHas(await next({ token }), { isError: true, text: /has not started/ });
      await api.host(contest, 'start');
      assertHas(await next(), { isError: true, text: /^token is missing/ });
      const { id } = (await next({ token })).json;
      assert.ok((await next({ token })).text.includes(id), 'an unfinished game comes with its id');
      await call('move', { id, actions: ORIGINAL_ROUTE });

      const bearer = await open(t, {
        requestInit: { headers: { authorization: `Bearer ${token}` } },
      });
      const second = await bearer.call('next_contest_game', { contest: contest.id });
      await call('move', { id: second.json.id, actions: ORIGINAL_ROUTE });
      assertHas(await next({ token }), { isError: true, text: /played every maze/ });
      assertHas((await api.contest(contest)).standings[0], { name: 'Model', solved: 2, turns: 48 });
    });
  });
}

/** Sends one message as it is, and gives the status with the members of the reply. */
async function send(api, body, headers) {
  const response = await fetch(`${api.url}/mcp`, {
    method: 'POST',
    headers,
    body: typeof body === 'string' ? body : JSON.stringify({ jsonrpc: '2.0', ...body }),
  });
  const text = await response.text();
  const reply = text ? JSON.parse(text) : {};
  return { code: reply.error?.code, ...reply, status: response.status };
}

const callTool = async (api, name, fields) =>
  (await send(api, { id: 1, method: 'tools/call', params: { name, arguments: fields } })).result;

describe('MCP on the wire', () => {
  const api = serverForSuite();
  const stateless = (method, { meta, params, headers } = {}) =>
    send(
      api,
      {
        id: 'a"b',
        method,
        params: { ...params, _meta: { [VERSION]: STATELESS, [CAPABILITIES]: {}, ...meta } },
      },
      { 'mcp-protocol-version': STATELESS, 'mcp-method': method, ...headers },
    );

  it('holds a stateless message to its headers and metadata', async () => {
    const { id, result } = await stateless('server/discover');
    assert.equal(id, 'a"b');
    assertHas(result, {
      resultType: 'complete',
      cacheScope: 'public',
      capabilities: { tools: {} },
    });
    const mismatch = { status: 400, code: -32020 };
    assertHas(await stateless('tools/list', { headers: { 'mcp-method': 'ping' } }), mismatch);
    assertHas(
      await stateless('tools/list', { headers: { 'mcp-protocol-version': '2025-11-25' } }),
      mismatch,
    );
    const params = { name: 'new_game' };
    assertHas(await stateless('tools/call', { params }), mismatch);
    const headers = { 'mcp-name': `=?base64?${btoa('new_game')}?=` };
    assertHas((await stateless('tools/call', { params, headers })).result, { isError: false });
    assertHas(await stateless('tools/list', { meta: { [CAPABILITIES]: undefined } }), {
      status: 400,
      code: -32602,
    });
    assertHas(await stateless('ping'), { status: 404, code: -32601 });
  });

  it('names the versions that it speaks, and agrees on one', async () => {
    const meta = { [VERSION]: '2099-01-01' };
    const reply = await stateless('tools/list', {
      meta,
      headers: { 'mcp-protocol-version': '2099-01-01' },
    });
    assertHas(reply, { status: 400, code: -32022 });
    assertHas(reply.error.data, {
      requested: '2099-01-01',
      supported: [STATELESS, '2025-11-25', '2025-06-18', '2025-03-26'],
    });
    assertHas(await send(api, { id: 1, method: 'ping' }, { 'mcp-protocol-version': '\xff' }), {
      code: -32022,
    });
    for (const [protocolVersion, agreed] of [
      ['2025-03-26', '2025-03-26'],
      [STATELESS, '2025-11-25'],
      [7, '2025-11-25'],
    ]) {
      const { result } = await send(api, {
        id: 1,
        method: 'initialize',
        params: { protocolVersion },
      });
      assert.equal(result.protocolVersion, agreed);
    }
  });

  it('refuses what is not one request, and takes a notification in silence', async () => {
    for (const body of ['', '{"jsonrpc"']) {
      assertHas(await send(api, body), { status: 400, code: -32700 });
    }
    for (const body of [
      '[]',
      '{"id": 1, "method": "ping"}',
      { id: null, method: 'ping' },
      { id: 1 },
    ]) {
      assertHas(await send(api, body), { status: 400, code: -32600 });
    }
    assertHas(await send(api, { id: 1, method: 'resources/list' }), { status: 200, code: -32601 });
    assertHas(await send(api, { method: 'notifications/initialized' }), { status: 202 });
    assertHas(await fetch(`${api.url}/mcp`), { status: 405 });
  });

  it('has the same origin check and metrics as the rest', async () => {
    const ping = { id: 1, method: 'ping' };
    assertHas(await send(api, ping, { origin: 'http://elsewhere.test' }), {
      status: 403,
      code: 'forbidden',
    });
    await send(api, ping);
    assert.match(
      await api.get('/metrics'),
      /requests_total\{method="POST",route="\/mcp",status="200"\} \d/,
    );
  });

  it('keeps an acknowledged move through a kill', async (t) => {
    const data = join(tempFolder(), 'games.db');
    const before = await serverForTest(t, { data });
    const game = (await callTool(before, 'new_game', { maze: 'original' })).structuredContent;
    await callTool(before, 'move', { id: game.id, actions: 'south south' });
    await before.server.kill();
    assertHas(await (await serverForTest(t, { data })).snapshot(game), { player: [2, 0] });
  });

  it('says how long to wait for a contest, and how to begin its next attempt', async () => {
    const make = () => api.newContest({ entrants: ['Model'], attempts: 2, game: { maxTurns: 1 } });
    const next = ({ id, entrants }, more) =>
      callTool(api, 'next_contest_game', { contest: id, token: entrants[0].token, ...more });
    const [later, now] = [await make(), await make()];
    await api.host(later, 'start', { countdown: 600 });
    assert.match((await next(later)).content[0].text, /Wait (5\d\d|600) s first/);
    await api.host(now, 'start');
    await callTool(api, 'move', { id: (await next(now)).structuredContent.id, actions: 'up' });
    assert.match((await next(now)).content[0].text, /send its number as attempt/);
    assertHas((await next(now, { attempt: 1 })).structuredContent.contest, { attempt: 1 });
  });

  it('has the same limit on memory', async (t) => {
    const small = await serverForTest(t, { args: ['--max-memory', '16M'] });
    const result = await callTool(small, 'new_game', { rows: 2048, cols: 2048 });
    assert.equal(result.isError, true);
    assert.match(result.content[0].text, /--max-memory/);
  });

  // The suite's other scenarios call tools, prompts and resources of its own example server.
  for (const scenario of ['server-initialize', 'ping', 'tools-list', 'dns-rebinding-protection']) {
    it(`passes the conformance scenario ${scenario}`, { skip }, async () => {
      const suite = fileURLToPath(new URL('../support/conformance.mjs', import.meta.url));
      const args = [suite, 'server', '--url', `${api.url}/mcp`, '--scenario', scenario];
      assert.match(
        await succeeds(launch(process.execPath, args, { cwd: tempFolder() })),
        /Passed: ([1-9])\/\1, 0 failed/,
      );
    });
  }
});
