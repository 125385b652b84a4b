import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { startServer } from '../support/server.mjs';
import { ALONE, FROZEN, challenge, suite } from './support.mjs';

/** A proxy on loopback that serves `target` below /maze, and nothing else. */
async function prefixProxy(target) {
  const proxy = createServer((incoming, outgoing) => {
    if (!incoming.url.startsWith('/maze/')) {
      outgoing.writeHead(404).end();
      return;
    }
    const { method, headers } = incoming;
    const forwarded = request(
      target + incoming.url.slice('/maze'.length),
      { method, headers },
      (reply) => reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    forwarded.on('error', () => outgoing.destroy());
    outgoing.on('close', () => forwarded.destroy());
    incoming.pipe(forwarded);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return proxy;
}

suite('the page recovers', (test) => {
  test('after a reload, with the same game and time, paused', async ({ open }) => {
    const player = await open(ALONE, FROZEN);
    const { id } = await player.game();
    await player.press('DDR');
    await player.sees('#steps', '3');
    await player.page.clock.runFor(1500);
    await player.page.reload();
    await player.sees('#paused', /Paused/);
    await player.sees('#time', '1.5 s');
    await player.press('R');
    await player.seesShipAt([2, 2]);
    assert.equal((await player.game()).id, id);
  });

  test('from a lost reply without playing the move twice', async ({ open }) => {
    const player = await open(ALONE);
    await player.ready();
    await player.page.route('**/act', (route) => route.fetch().then(() => route.abort()), {
      times: 1,
    });
    await player.press('DDR');
    await player.sees('#steps', '3');
    const game = await player.game();
    assert.deepEqual([game.player, game.turn], [[2, 1], 3]);
  });

  test('from a server restart, saying so meanwhile and keeping the keys', async ({ open }) => {
    let server = await startServer();
    try {
      const player = await open(ALONE, { url: server.url });
      const watcher = await open(`#/watch/${(await player.game()).watchId}`, { url: server.url });
      await player.press('D');
      await watcher.seesShipAt([1, 0]);
      await server.kill();
      await player.press('DR');
      await player.sees('#notice', 'Connection lost. Trying again…');
      await watcher.sees('#notice', 'Connection lost. Trying again…');
      server = await startServer({ data: server.dataFile, port: server.port });
      await player.sees('#steps', '3');
      await player.sees('#notice', '');
      await watcher.seesShipAt([2, 1]);
      assert.equal((await player.game()).turn, 3);
    } finally {
      await server.kill();
    }
  });

  test('from an expired game by offering a new one', async ({ open, api }) => {
    const player = await open();
    const { id } = await player.game();
    await api('DELETE', `games/${id}`);
    await player.press('D');
    await player.sees('#failure-reason', /expired/);
    await player.page.keyboard.press('Enter');
    await player.sees('#failure', '');
    assert.notEqual((await player.game()).id, id);
  });

  test('from a mangled link by saying what is wrong with it', async ({ open }) => {
    const player = await open(challenge({ rows: 'many' }));
    await player.sees('#failure-reason', /rows/i);
    await player.button('Start a new game').click();
    await player.sees('#title', 'Quick race');
    await player.page.goto(player.page.url().replace(/#.*/, '#/watch/nothing'));
    await player.sees('h2', 'Off the map');
  });

  test('from a part of itself that failed to load, by a reload', async ({ open }) => {
    const player = await open(ALONE);
    await player.ready();
    await player.page.route('**/result.js', (route) => route.abort(), { times: 1 });
    await player.press('D');
    await player.button('Reload').click();
    await player.sees('#paused', /Paused/);
    await player.win();
  });

  test('from storage that is forbidden', async ({ open }) => {
    const forbid = () => {
      Storage.prototype.getItem = Storage.prototype.setItem = () => {
        throw new DOMException('denied', 'SecurityError');
      };
    };
    const player = await open(challenge({ maze: 'S.\n#G', mode: 'solo' }), {
      prepare: (page) => page.addInitScript(forbid),
    });
    await player.ready();
    await player.press('RD');
    await player.sees('#result-title', 'Treasure found!');
  });
});

suite('the page loads', (test) => {
  test('under a path prefix behind a proxy', async ({ open, url }) => {
    const proxy = await prefixProxy(url);
    const prefixed = `http://127.0.0.1:${proxy.address().port}/maze`;
    try {
      const player = await open(ALONE, { url: prefixed });
      await player.win();
      await player.page.getByRole('link', { name: 'Play this with curl' }).click();
      await player.sees('#state', 'Treasure found!');
      await player.sees('#commands', new RegExp(`${prefixed}/api/games/`));
    } finally {
      proxy.close();
      proxy.closeAllConnections();
    }
  });

  test('in under 100 KB, with validators and without the other views', async ({ open }) => {
    const responses = [];
    const prepare = (page) => page.on('response', (response) => responses.push(response));
    const player = await open('', { prepare });
    await player.ready();
    await player.page.waitForLoadState('networkidle');
    const bodies = await Promise.all(responses.map((response) => response.body()));
    const bytes = bodies.reduce((sum, body) => sum + body.length, 0);
    const files = responses.filter((response) => !response.url().includes('/api/'));
    assert.ok(files.length > 10 && bytes < 100000, `${files.length} files of ${bytes} bytes`);
    for (const file of files) {
      assert.ok(file.headers().etag, file.url());
      assert.doesNotMatch(file.url(), /\/(editor|solver|watch|contest)\//);
    }
  });
});
