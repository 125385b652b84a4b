import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { serverForTest } from '../support/client.mjs';
import { launchBinary, serving, tempFolder } from '../support/server.mjs';
import { spec } from '../support/spec.mjs';

// For each option that has a variable, a value that it must refuse.
const BAD_VALUES = {
  port: '65536',
  'game-ttl': 'soon',
  'max-memory': 'lots',
  'create-rate': '-1',
  'max-connections': '0',
  'request-timeout': '5 fortnights',
  'allowed-host': 'https://maze.example.org',
  'trusted-proxy': '127.0.0.1/99',
};

const variableOf = (option) => `TREASURE_MAZE_${option.toUpperCase().replaceAll('-', '_')}`;
const run = (args, env) => launchBinary(args, { env }).exited;

async function serve(t, args, options) {
  const server = await serving(launchBinary(args, options));
  t.after(() => server.kill());
  return server;
}

describe('the program', () => {
  it('--help names every option', async () => {
    const { code, stdout } = await run(['--help']);
    assert.equal(code, 0);
    const others = [
      'host',
      'data',
      'cors-origin',
      'access-log',
      'healthcheck',
      'backup',
      'version',
    ];
    for (const option of [...Object.keys(BAD_VALUES), ...others]) {
      assert.ok(stdout.includes(`--${option}`), option);
    }
  });

  it('--version agrees with the OpenAPI description', async () => {
    const { code, stdout } = await run(['--version']);
    assert.deepEqual([code, stdout], [0, `treasure-maze ${spec.info.version}\n`]);
  });

  it('an unknown option, a stray word or a missing value exits with 2 and names it', async () => {
    for (const word of ['--colour', 'serve', '--port']) {
      const { code, stdout, stderr } = await run([word]);
      assert.deepEqual([code, stdout], [2, '']);
      assert.ok(stderr.includes(word), stderr);
    }
  });

  for (const [option, value] of Object.entries(BAD_VALUES)) {
    it(`a bad --${option} exits with 2, naming the flag or the variable that it came from`, async () => {
      const variable = variableOf(option);
      for (const [source, ending] of [
        [`--${option}`, await run([`--${option}=${value}`])],
        [variable, await run([], { [variable]: value })],
      ]) {
        assert.equal(ending.code, 2);
        assert.ok(ending.stderr.includes(source), ending.stderr);
      }
    });
  }

  it('by default it listens on loopback and keeps treasure-maze.db in the working folder', async (t) => {
    const cwd = tempFolder();
    const server = await serve(t, ['--port', '0'], { cwd });
    assert.match(server.url, /^http:\/\/127\.0\.0\.1:[1-9]\d*$/);
    await server.stop();
    assert.ok(existsSync(join(cwd, 'treasure-maze.db')));
  });

  it('variables set options, and a flag wins over its variable', async (t) => {
    const cwd = tempFolder();
    const env = {
      TREASURE_MAZE_HOST: '127.0.0.2',
      TREASURE_MAZE_PORT: '0',
      TREASURE_MAZE_DATA: 'unused.db',
    };
    const server = await serve(t, ['--data', 'none'], { env, cwd });
    assert.match(server.url, /^http:\/\/127\.0\.0\.2:/);
    assert.equal((await fetch(`${server.url}/api/games`, { method: 'POST' })).status, 201);
    await server.stop();
    assert.deepEqual(readdirSync(cwd), []);
  });

  it("PORT is used if no other port is given, and Kubernetes' tcp:// value is none", async (t) => {
    const taken = String((await serverForTest(t)).server.port);
    for (const env of [{}, { TREASURE_MAZE_PORT: 'tcp://127.0.0.1:80' }]) {
      assert.equal((await run(['--healthcheck'], { ...env, PORT: taken })).code, 0);
    }
    await serve(t, ['--port', '0'], { env: { PORT: taken } });
    await serve(t, [], { env: { PORT: taken, TREASURE_MAZE_PORT: '0' } });
    assert.match((await run([], { PORT: 'http' })).stderr, / PORT is "http"/);
  });

  it('a port that is taken exits with 1 and says so, and its owner serves on', async (t) => {
    const api = await serverForTest(t);
    const { code, stderr } = await run(['--port', String(api.server.port)]);
    assert.equal(code, 1);
    assert.match(stderr, new RegExp(`${api.server.port}.*(in use|taken)`, 's'));
    assert.deepEqual(await api.get('/health'), { status: 'ok' });
    await api.server.stop();
  });

  it('a data file that cannot be opened exits with 1 and names it', async () => {
    const { code, stderr } = await run(['--port', '0', '--data', 'missing/games.db']);
    assert.equal(code, 1);
    assert.match(stderr, /missing\/games\.db/);
  });

  it('--healthcheck exits with 0 while the server runs and 1 once it has stopped', async (t) => {
    const { server } = await serverForTest(t);
    const check = async () => (await run(['--healthcheck', '--port', String(server.port)])).code;
    assert.equal(await check(), 0);
    await server.stop();
    assert.equal(await check(), 1);
  });

  for (const signal of ['SIGINT', 'SIGTERM']) {
    it(`${signal} stops it cleanly, with a connection open, and its games are there next time`, async (t) => {
      const api = await serverForTest(t);
      const game = await api.newGame();
      await api.server.stop(signal);
      const next = await serverForTest(t, { data: api.server.dataFile });
      assert.deepEqual(await next.snapshot(game), game);
      await next.server.stop();
    });
  }
});
