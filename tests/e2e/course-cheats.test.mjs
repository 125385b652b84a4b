// More ways to win unfairly: by rematches, shared secrets, old tokens and the rules of scoring.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite, serverForTest } from '../support/client.mjs';
import { asHost, fromNow, runningContest } from '../support/contests.mjs';
import { playOut, range } from '../support/mazes.mjs';

const FOGGED = { rows: 13, cols: 13, generator: 'wilson', sight: 1 };

describe('a student cannot', () => {
  const api = serverForSuite();
  const ranking = async (contest) => (await api.contest(contest)).standings.map(({ name }) => name);
  const ownMaze = async () => (await api.newGame({ ...FOGGED, sight: undefined })).maze;

  async function assertSealed(contest, game) {
    assertHas(await api.contest(contest), { revealed: false });
    await refused(api.runs(contest), 'hidden');
    await Promise.all(
      [api.solution, api.watch, api.events, api.replay].map((see) => refused(see(game), 'hidden')),
    );
    const { seed, maze } = await api.snapshot(game);
    assert.deepEqual([seed, maze.flat().includes(-1)], [null, true]);
  }

  it("read the host's maze from the contest before its rematch", async () => {
    const maze = await ownMaze();
    const contest = await runningContest(api, { game: { maze, sight: 1, maxTurns: 500 } });
    const next = { ...contest, id: (await api.host(contest, 'rematch')).id };
    await api.host(next, 'start');
    const game = await api.enter(next, contest.entrants[0]);
    assertHas(game, { sight: 1, maxTurns: 500 });
    await api.host(next, 'close');
    const played = (await api.snapshot(game)).maze;
    assert.equal(played.length, 13);
    assert.notDeepEqual(played, maze);
  });

  it("meet the contest's maze in practice", async () => {
    const maze = await ownMaze();
    for (const game of [FOGGED, { maze, sight: 1 }]) {
      const contest = await runningContest(api, { game });
      const key = contest.entrants[0].token;
      const practice = await api.post(`/api/contests/${contest.id}/practice`, undefined, { key });
      await playOut(api, practice);
      const real = await api.enter(contest, contest.entrants[0]);
      await api.host(contest, 'close');
      assert.notDeepEqual((await api.snapshot(practice)).maze, (await api.snapshot(real)).maze);
    }
  });

  it("learn a later section's mazes from the close of an earlier one", async () => {
    const monday = await runningContest(api, { game: FOGGED });
    const { secret } = await asHost(api, monday).get('runs');
    const game = await api.enter(monday, monday.entrants[0]);
    const tuesday = await runningContest(api, { game: FOGGED, secret });
    await api.host(monday, 'close');
    await assertSealed(monday, game);
    const friday = await api.newContest({ game: FOGGED, secret });
    await api.host(tuesday, 'close');
    await assertSealed(monday, game);
    await api.host(friday, 'close');
    assertHas(await api.runs(monday), { secret });
  });

  it('hide a published contest again by making another with its secret', async () => {
    const contest = await api.newContest();
    await api.host(contest, 'close');
    await api.newContest({ secret: (await api.runs(contest)).secret, reveal: false });
    assertHas(await api.contest(contest), { revealed: true });
  });

  it("take next year's mazes from a contest that keeps them private", async () => {
    const contest = await runningContest(api, { game: FOGGED, reveal: false });
    const game = await api.enter(contest, contest.entrants[0]);
    await api.play(game, 'L');
    await api.host(contest, 'close');
    await assertSealed(contest, game);
  });

  it('study the replays during an extension', async () => {
    const contest = await runningContest(api, { game: FOGGED });
    const game = await api.enter(contest, contest.entrants[0]);
    await asHost(api, contest).extend('Bo', fromNow(3600000));
    await api.host(contest, 'rematch');
    await assertSealed(contest, game);
  });

  it("go on with a rival's game once their stolen token is replaced", async () => {
    const contest = await runningContest(api, { game: FOGGED });
    const stolen = await api.enter(contest, contest.entrants[0]);
    await api.play(stolen, 'L');
    const ada = await api.host(contest, 'tokens', { name: 'Ada' });
    await refused(api.play(stolen, 'L'), 'not_found');
    await refused(api.snapshot(stolen), 'not_found');
    await refused(api.post(`/api/games/${stolen.id}/resign`), 'not_found');
    assertHas((await api.batch({ ids: [stolen.id], actions: 'L' }))[0].error, {
      code: 'not_found',
    });
    assertHas(await api.play(await api.enter(contest, ada), 'L'), { turn: 2 });
  });

  it('open a replay or the runs with a token, or with the key of another contest', async () => {
    const contest = await runningContest(api, { game: FOGGED });
    const game = await api.enter(contest, contest.entrants[0]);
    for (const key of [contest.entrants[0].token, (await api.newContest()).hostKey]) {
      for (const path of ['', '/replay', '/events']) {
        await refused(api.get(`/api/watch/${game.watchId}${path}`, {}, { key }), 'hidden');
      }
      await refused(api.get(`/api/contests/${contest.id}/runs`, {}, { key }), 'hidden');
    }
  });

  it('extend, add, remove or grade anyone', async () => {
    const contest = await runningContest(api);
    const host = asHost(api, { ...contest, hostKey: contest.entrants[0].token });
    const calls = [
      () => host.extend('Ada', fromNow(3600000)),
      () => host.add({ name: 'Ada again' }),
      () => host.remove('Bo'),
      () => host.change({ closesAt: 'none' }),
      ...['grades', 'entrants', 'host'].map((path) => () => host.get(path)),
    ];
    for (const call of calls) {
      await refused(call(), 'forbidden');
    }
  });

  it('top a ranking by reward by resigning, stalling or staying away', async () => {
    const entrants = ['Resigns', 'Stalls', 'Absent', 'Loses', 'Wins'];
    const game = { maze: 'cliff', maxTurns: 20 };
    const contest = await runningContest(api, { entrants, game, rankBy: 'reward' });
    const [resigns, stalls, , loses, wins] = contest.entrants;
    await api.post(`/api/games/${(await api.enter(contest, resigns)).id}/resign`);
    await api.play(await api.enter(contest, stalls), 'U');
    await api.play(await api.enter(contest, loses), 'R'.repeat(19) + 'U');
    await api.play(await api.enter(contest, wins), `U${'R'.repeat(11)}D`);
    const { standings } = await api.host(contest, 'close');
    assert.deepEqual(
      standings.map(({ name, reward }) => `${name} ${reward}`),
      ['Wins -13', 'Loses -1901', 'Resigns -2000', 'Stalls -2000', 'Absent -2000'],
    );
  });

  it('score above a perfect run by taking a nearer chest', async () => {
    const game = { tiles: ['CS..G', '#####'] };
    const contest = await runningContest(api, { game, rankBy: 'score' });
    await api.play(await api.enter(contest, contest.entrants[0]), 'L');
    await api.play(await api.enter(contest, contest.entrants[1]), 'URRR');
    assert.deepEqual(await ranking(contest), ['Bo', 'Ada']);
  });

  it('score above a perfect run, or spoil the saved grades, by riding a pit home', async (t) => {
    const own = await serverForTest(t);
    const game = { tiles: ['GDS...KO', '########'], onPit: 'restart' };
    const contest = await runningContest(own, { game, rankBy: 'score' });
    await own.play(await own.enter(contest, contest.entrants[0]), 'RRRRRLL');
    const before = await asHost(own, contest).get('runs');
    assertHas(before.runs[0], { shortestRoute: 10, turns: 7, score: 1 });
    await own.server.kill();
    const next = await serverForTest(t, { data: own.server.dataFile });
    assert.deepEqual(await asHost(next, contest).get('runs'), before);
    await next.server.stop();
  });

  it('tell who is who in anonymous standings', async () => {
    const entrants = range(30).map((index) => `Student ${index}`);
    const contest = await runningContest(api, { entrants, standings: 'anonymous' });
    const namesSeenBy = async (key) => {
      const { standings } = await api.get(`/api/contests/${contest.id}`, {}, { key });
      return standings.map(({ name }) => name).filter(Boolean);
    };
    await api.enter(contest, contest.entrants[3]);
    const hosts = await namesSeenBy(contest.hostKey);
    assert.deepEqual([...hosts].sort(), [...entrants].sort());
    assert.notDeepEqual(hosts, entrants, 'the order of ties is not the order of the roster');
    assert.deepEqual(await namesSeenBy(contest.entrants[3].token), ['Student 3']);
    await api.host(contest, 'close');
    const open = [
      await api.contest(contest),
      await api.contest(contest, { format: 'csv' }),
      await (await api.contestEvents(contest)).next(),
      await api.runs(contest),
    ];
    assert.doesNotMatch(JSON.stringify(open), /Student/);
    await refused(api.get(`/api/contests/${contest.id}/runs`, { name: 'Student 3' }), 'forbidden');
  });
});
