// A contest's room in the data file and in memory.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForTest } from '../support/client.mjs';
import { asHost, runningContest } from '../support/contests.mjs';
import { playOut, range } from '../support/mazes.mjs';
import { eventually } from '../support/retry.mjs';

const names = (count) => range(count).map((index) => `Student ${index}`);

describe("a contest's room", () => {
  it('is reserved, so a bot that fills the share of its address locks nobody out', async (t) => {
    const api = await serverForTest(t, { args: ['--max-data', '2M'] });
    const game = { rows: 20, cols: 20 };
    const contest = await runningContest(api, { game, mazes: 5, entrants: names(4) });
    const open = await runningContest(api, { game, entrants: undefined });
    for (const side of [500, 100, 8]) {
      const fill = async () => {
        for (;;) {
          await api.newGame({ rows: side, cols: side, format: 'text' });
        }
      };
      await refused(fill(), 'rate_limited');
    }
    for (const entrant of contest.entrants.flatMap((one) => Array(5).fill(one))) {
      await playOut(api, await api.enter(contest, entrant));
    }
    assert.ok((await api.contest(contest)).standings.every(({ finished }) => finished));
    for (const name of names(3)) {
      await playOut(api, await api.enter(open, await api.join(open, name)));
    }
    await api.enter(contest, await asHost(api, contest).add({ name: 'Late' }));
  });

  it('is still there when other games have grown to fill the file', async (t) => {
    const api = await serverForTest(t, { args: ['--max-data', '2M', '--create-rate', '0'] });
    const fields = { game: { rows: 100, cols: 100 }, mazes: 20 };
    const contest = await runningContest(api, fields);
    const endless = { maze: 'original', maxTurns: 1000000, minReward: 'none' };
    const others = await Promise.all(range(20).map(() => api.newGame(endless)));
    for (const length of [200000, 20000, 2000, 200]) {
      const grow = async () => {
        for (const turn of range(500)) {
          await api.play(others[turn % others.length], 'L'.repeat(length));
        }
      };
      await refused(grow(), 'server_full');
    }
    const game = await api.enter(contest, contest.entrants[0]);
    assertHas(await api.play(game, 'LU'.repeat(2500)), { turn: 5000 });
  });

  it('is refused at once if it is not there, and comes back at the close', async (t) => {
    const api = await serverForTest(t, { args: ['--max-data', '8M'] });
    const fields = { game: { rows: 100, cols: 100 }, mazes: 10, entrants: names(10) };
    await refused(api.newContest({ ...fields, attempts: 2 }), 'too_large');
    const first = await api.newContest(fields);
    await refused(api.newContest(fields), 'rate_limited');
    await api.host(first, 'close');
    await api.newContest(fields);
  });

  it("spends none of an address's creations on joins and games", async (t) => {
    const api = await serverForTest(t, { args: ['--create-rate', '1'] });
    const contest = await runningContest(api, { entrants: undefined });
    for (const name of names(60)) {
      assertHas(await api.enter(contest, await api.join(contest, name)), { turn: 0 });
    }
  });

  it('is given up in memory while it is idle, and nobody can tell', async (t) => {
    const api = await serverForTest(t, { args: ['--max-memory', '1M'] });
    const fields = { entrants: names(300), game: { rows: 9 }, mazes: 2 };
    const contest = await runningContest(api, fields);
    const [ada, bo] = contest.entrants;
    await playOut(api, await api.enter(contest, ada));
    const game = await api.enter(contest, bo);
    await api.play(game, 'L');
    const { standings } = await api.contest(contest);
    for (const name of names(12)) {
      await api.newContest({ ...fields, name });
    }
    await eventually(async () => assert.ok((await api.metric('memory_bytes')) <= 2 ** 20));
    assertHas(await api.contest(contest), { standings });
    assertHas(await api.play(game, 'L'), { turn: 2 });
    assertHas(await api.enter(contest, bo), { id: game.id });
  });
});
