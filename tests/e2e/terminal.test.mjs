import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { serverForSuite, serverForTest } from '../support/client.mjs';
import { runningContest } from '../support/contests.mjs';
import { openGrid, ORIGINAL_ROUTE } from '../support/mazes.mjs';
import { launch, succeeds } from '../support/server.mjs';
import { request } from '../support/wire.mjs';

const ARROWS = { U: '\x1b[A', D: '\x1b[B', R: '\x1b[C', L: '\x1bOD' };

describe('a report', () => {
  const api = serverForSuite();
  const reportOf = (game, actions) => api.act(game, { actions, format: 'report' });

  it('is enough to make a game and win it, with one call a turn', async () => {
    const first = await api.newGame({ maze: ['S.', '#G'], format: 'report' });
    const [, id, watchId] = /id is (\S+)\nWatch it at \S+\/#\/watch\/(\S+)\n/.exec(first);
    assert.ok(first.includes(` ${api.url}/#/watch/`));
    assert.equal((await api.snapshot({ id })).watchId, watchId);
    assert.match(first, /^P\.\n#G\n\n# wall {3}\. open {3}G treasure {3}P player\n\n/);
    assert.match(first, /\nWays open: right\.\n$/);
    assert.match(
      await reportOf({ id }, 'D'),
      /You tried down and found the way shut\. Reward -0.75/,
    );
    assert.match(await reportOf({ id }, 'R'), /You moved right\. .*\nYou are at row 0, column 1\./);
    const last = await reportOf({ id }, 'UDL');
    assert.match(last, /ended after 2 of your 3 moves, with 1 bump\. Last, you moved down\./);
    assert.match(last, /Total reward -0\.54\.\nThe game is won: the treasure is found\.\n$/);
    assert.match(await api.reset({ id }, { format: 'report' }), /just begun[^]*Turn 0 /);
  });

  it('tells of each tile, and of a slip', async () => {
    const game = await api.newGame({ tiles: ['S~$KDO', '#####G'], onPit: 'restart' });
    for (const words of [
      /right into mud\. /,
      /right and took a coin\. [^]* 1 coin\.\n/,
      /took the key, which opens every door\. [^]*The key is held/,
      /^A~\.\.PO\n[^]*You moved right\. /,
      /into a pit, and are back at the start\. Reward -1\.\nYou are at row 0, column 0/,
    ]) {
      assert.match(await reportOf(game, 'R'), words);
    }
    const ice = await api.newGame({ maze: openGrid(3, 3), start: [1, 1], slip: 1 });
    assert.match(
      await reportOf(ice, 'U'),
      /chose up, but slipped (left|right)\.[^]* 100% of moves/,
    );
  });

  it("gives an entrant their game's id, and no link that the contest would refuse", async () => {
    const contest = await runningContest(api);
    const ask = (path) =>
      api.post(`/api/contests/${contest.id}/${path}`, undefined, {
        key: contest.entrants[0].token,
        query: { format: 'report' },
      });
    const [, id] = /\nA new game: .* id is (\S+)\nYou are at /.exec(await ask('games'));
    assert.match(await ask('games'), RegExp(`\nYour unfinished game: .* id is ${id}\nYou are at `));
    assert.match(await ask('practice'), /\nWatch it at /);
    assert.match(await api.newGame({ sight: 1, format: 'report' }), /\nWatch it at /);
  });

  it('does not say that a game has just begun once it has ended', async () => {
    const { id } = await api.newGame();
    const report = await api.post(`/api/games/${id}/resign`, { format: 'report' });
    assert.match(report, /player\n\nYou are at [^]*The game is lost: resigned/);
  });

  it('in colour is the same, but for escape sequences', async () => {
    const game = await api.newGame({ sight: 2 });
    const coloured = await api.snapshot(game, { format: 'ansi' });
    const plain = await api.snapshot(game, { format: 'report' });
    assert.notEqual(coloured, plain);
    assert.equal(stripVTControlCharacters(coloured), plain);
  });

  it('shows the part of a large maze that is around the player', async () => {
    const game = await api.newGame({ maze: openGrid(150, 300), start: [140, 120] });
    const report = await api.snapshot(game, { format: 'report' });
    const board = report.split('\n\n')[0].split('\n');
    assert.deepEqual([board.length, board[0].length, board[91].indexOf('P')], [101, 101, 50]);
    assert.match(report, /shows rows 49 to 149 and columns 70 to 170 of 150 by 300\./);
  });

  it("links to the site as a trusted proxy names it, and to none that is not a URL's", async (t) => {
    const { server } = await serverForTest(t, { args: ['--trusted-proxy', '127.0.0.1'] });
    const linkOf = async (prefix, from) => {
      const headers = ['X-Forwarded-Proto: https', `X-Forwarded-Prefix: ${prefix}`];
      const { text } = await request(server, 'POST', '/api/games?format=report', { headers, from });
      return /Watch it at (.*)\/#/.exec(text)[1];
    };
    assert.equal(await linkOf('/maze/'), 'https://localhost/maze');
    assert.equal(await linkOf('/maze/', '127.0.0.2'), 'http://localhost');
    assert.equal(await linkOf('/a b'), '');
    assert.equal(await linkOf('/a'.repeat(100)), '');
  });
});

describe('in a terminal', () => {
  const api = serverForSuite();

  for (const route of ['', '/events']) {
    it(`curl -N on a watch link${route} shows each change, until the game is deleted`, async () => {
      const game = await api.newGame({ maze: 'original' });
      const curl = launch('curl', [
        '-sSN',
        `${api.url}/api/watch/${game.watchId}${route}?format=ansi`,
      ]);
      await curl.printed(/player is at row 0, column 0/);
      await api.play(game, 'D');
      await curl.printed(/player is at row 1, column 0/);
      await api.play(game, ORIGINAL_ROUTE.slice(1));
      await curl.printed(/The game is won/);
      await api.reset(game);
      await curl.printed(/is won[^]*just begun/);
      await api.remove(game);
      const shown = await succeeds(curl);
      assert.equal(shown.split('\x1b[H\x1b[J').length - 1, 4);
      assert.ok(shown.endsWith('The game is gone.\n') && !shown.includes(game.id));
    });
  }

  it('the arrow-key example restarts, skips other keys, and wins', () => {
    const script = fileURLToPath(new URL('../../docs/examples/arrow_keys.sh', import.meta.url));
    const input = `${ARROWS.U}rx\n${[...ORIGINAL_ROUTE].map((key) => ARROWS[key]).join('')}`;
    const { status, stdout } = spawnSync(script, ['maze=original', api.url], { input });
    assert.equal(status, 0);
    assert.match(String(stdout), /Total reward 0\.08\.\n.*The game is won/);
  });
});
