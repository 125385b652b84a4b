import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { assertHas, serverForSuite, serverForTest } from '../support/client.mjs';
import { eventually } from '../support/retry.mjs';
import { launch, succeeds } from '../support/server.mjs';

const EXAMPLES = fileURLToPath(new URL('../../docs/examples/', import.meta.url));

const example = (name, ...args) => launch(EXAMPLES + name, args);

describe('the examples', { concurrency: true }, () => {
  const api = serverForSuite();
  const linkedReplay = (output) =>
    api.replay({ watchId: /#\/(?:watch|replay)\/(\S+)/.exec(output)[1] });

  it('the curl bot wins', async () => {
    const output = await succeeds(example('curl_bot.sh', api.url));
    const { result } = await linkedReplay(output);
    assert.ok(output.endsWith(`win in ${result.turn} turns\n`), output);
  });

  it('the fog bot wins through fog without touching a wall', async () => {
    const { game, result } = await linkedReplay(await succeeds(example('fog_bot.py', api.url)));
    assert.equal(game.sight, 2);
    assertHas(result, { status: 'win', steps: result.turn });
  });

  it('the fog bot waits for a contest to start, and plays on through a crash', async (t) => {
    const own = await serverForTest(t);
    const game = { rows: 9, cols: 9, generator: 'wilson', sight: 1 };
    const contest = await own.newContest({ mazes: 3, game, entrants: ['Ada'] });
    const bot = example(
      'fog_bot.py',
      `${own.url}/#/contest/${contest.id}`,
      contest.entrants[0].token,
      '--delay',
      '0.05',
    );
    t.after(() => bot.child.kill());
    await bot.printed(/contest starts/);
    await own.host(contest, 'start');
    await eventually(async () => assert.ok((await own.contest(contest)).standings[0].turn > 0));
    await own.server.kill();
    await bot.printed(/trying again/);
    const next = await serverForTest(t, { data: own.server.dataFile, port: own.server.port });
    await succeeds(bot);
    assertHas((await next.contest(contest)).standings[0], { solved: 3, finished: true });
    await next.server.stop();
  });

  it("the fog bot stops with the server's own words when its token is wrong", async () => {
    const contest = await api.newContest({ entrants: ['Ada'] });
    const { code, stderr } = await example(
      'fog_bot.py',
      `${api.url}/api/contests/${contest.id}`,
      'wrong',
    ).exited;
    const { problem } = await api.enter(contest, { token: 'wrong' }).catch((refusal) => refusal);
    assert.deepEqual([code, stderr], [1, `${problem.detail}\n`]);
  });

  it('Q-learning learns to win the original maze from every free cell', async () => {
    assert.match(await succeeds(example('q_learning.py', api.url)), /wins from 50 of 50 cells\n$/);
  });
});
