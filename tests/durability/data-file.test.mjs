import assert from 'node:assert/strict';
import {
  chmodSync,
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForTest } from '../support/client.mjs';
import { runningContest } from '../support/contests.mjs';
import { ORIGINAL_ROUTE, randomSource, range } from '../support/mazes.mjs';
import { launchBinary, serving, startServer, succeeds, tempFolder } from '../support/server.mjs';
import { ENDLESS_GAME } from '../support/crowd.mjs';
import { copyOfData, sizeOf, sql } from '../support/data-files.mjs';
import { LONG, until } from '../support/probes.mjs';
import { lastingReply, narrowTo, NEVER_EXPIRE, readSample, SAMPLES } from '../support/samples.mjs';

const PAGE = 4096;
const HOUR_MS = 3_600_000;
const VERSIONS = range(readdirSync(SAMPLES).filter((name) => name.endsWith('.db')).length).map(
  (index) => index + 1,
);
const newest = readSample(VERSIONS.at(-1));

const freshPath = (name = 'games.db') => join(tempFolder(), name);
const modeOf = (file) => statSync(file).mode & 0o777;
const backUp = (data, copy) => launchBinary(['--data', data, '--backup', copy]);

async function assertAnswersAsRecorded(server, { calls }) {
  for (const { reply, ...call } of calls) {
    assert.deepEqual(narrowTo(reply, await lastingReply(server, call)), reply);
  }
}

// The -shm file is left out: it is an index of the WAL, which every reader rebuilds.
const contentsOf = (data) =>
  [data, `${data}-wal`].map((file) => existsSync(file) && [modeOf(file), readFileSync(file)]);

/** Gives a server on the file, or else the reason why not, having seen that the file is as it was. */
async function tryToServe(data) {
  const before = contentsOf(data);
  const launched = launchBinary(['--port', '0', '--data', data, ...NEVER_EXPIRE]);
  const server = await serving(launched).catch(() => undefined);
  if (server) {
    return { server };
  }
  const { code, stderr } = await launched.exited;
  assert.equal(code, 1, stderr);
  assert.match(stderr, /^treasure-maze: .*\.db.*\n$/);
  assert.deepEqual(contentsOf(data), before);
  return { reason: stderr };
}

async function assertNotServed(data, why) {
  const { server, reason } = await tryToServe(data);
  await server?.kill();
  assert.match(reason ?? 'it was served', why);
}

function flipBit(file, offset, bit) {
  const bytes = readFileSync(file);
  bytes[offset] ^= 1 << bit;
  writeFileSync(file, bytes);
}

describe('stored samples', () => {
  it('there is one for the version that the server writes', async () => {
    const server = await startServer();
    await server.stop();
    assert.equal(Number(sql(server.dataFile, 'PRAGMA user_version')), VERSIONS.at(-1));
  });

  for (const version of VERSIONS) {
    const sample = readSample(version);
    const open = (t) => serverForTest(t, { data: copyOfData(sample.file), args: NEVER_EXPIRE });

    it(`version ${version} opens, answers as it did, and plays on as it would have`, async (t) => {
      assert.equal(Number(sql(copyOfData(sample.file), 'PRAGMA user_version')), version);
      const { server } = await open(t);
      await assertAnswersAsRecorded(server, sample);
      await server.stop();
    });

    const skip =
      Date.now() - Date.parse(sample.unplayed.madeAt) < HOUR_MS && 'the sample is too new';
    it(
      `version ${version}'s game that was never played is gone after an hour`,
      { skip },
      async (t) => {
        await refused((await open(t)).snapshot(sample.unplayed), 'not_found');
      },
    );
  }
});

describe('a crashed server of version 1', () => {
  it('leaves a file and a WAL whose games and contests keep their reward floor', async (t) => {
    const sample = JSON.parse(readFileSync(`${SAMPLES}crashed/v1.json`, 'utf8'));
    const data = copyOfData(`${SAMPLES}crashed/v1.db`);
    await (await serverForTest(t, { data, args: NEVER_EXPIRE })).server.kill();
    const api = await serverForTest(t, { data, args: NEVER_EXPIRE });
    await assertAnswersAsRecorded(api.server, sample);
    const next = await api.enter(sample.contest, sample.entrant);
    assertHas(await api.play(next, ORIGINAL_ROUTE), { reason: 'out_of_reward', turn: 17 });
    await api.server.stop();
  });
});

describe('a file that is refused and left as it was', () => {
  const edits = {
    'from a newer release': [`PRAGMA user_version = ${VERSIONS.length + 1}`, /newer.*upgrade/],
    'of another program': ['PRAGMA application_id = 7', /not a Treasure Maze data file/],
    'that lacks a table': ['DROP TABLE log', /damaged/],
    'with a changed value': [
      'UPDATE games SET created_at = created_at + 1 WHERE number % 2',
      /damaged/,
    ],
    'that lacks a played game': [
      'DELETE FROM games WHERE number IN (SELECT game FROM episodes WHERE position > 0)',
      /damaged/,
    ],
    'that lacks a part of an episode': ['DELETE FROM episodes WHERE position > 0', /damaged/],
    'with a gap in its log': [
      'DELETE FROM log WHERE sequence = (SELECT min(sequence) + 2 FROM log)',
      /damaged/,
    ],
    'that lacks its contests': ['DELETE FROM contests', /damaged/],
  };
  for (const [name, [edit, why]] of Object.entries(edits)) {
    it(`is one ${name}`, async () => {
      const data = copyOfData(newest.file);
      sql(data, edit);
      await assertNotServed(data, why);
    });
  }

  it('is one from a newer release that says so only in its WAL', async () => {
    const data = copyOfData(newest.file);
    sql(data, 'PRAGMA user_version = 999', '-cmd', '.dbconfig no_ckpt_on_close on');
    assert.ok(sizeOf(`${data}-wal`) > 0);
    await assertNotServed(data, /newer/);
  });

  it("is someone's notes or database, which keep their mode and gain no files beside them", async () => {
    const makers = [
      ...['x', 'my notes\n', 'a long letter '.repeat(999)].map(
        (text) => (file) => writeFileSync(file, text),
      ),
      (file) => sql(file, 'CREATE TABLE games (name)'),
      (file) => sql(file, 'PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)'),
    ];
    for (const make of makers) {
      const data = freshPath();
      make(data);
      chmodSync(data, 0o644);
      await assertNotServed(data, /not a Treasure Maze data file/);
      assert.deepEqual(readdirSync(dirname(data)), ['games.db']);
    }
  });

  it('is one that was cut short, wherever the cut is', async () => {
    const size = sizeOf(newest.file);
    for (const length of [2, 16, 50, 100, PAGE, 3 * PAGE + 1, size >> 1, size - PAGE, size - 100]) {
      const data = copyOfData(newest.file);
      truncateSync(data, length);
      await assertNotServed(data, /damaged|not a Treasure Maze data file/);
    }
  });

  it('is one whose header says that it cannot be written', async () => {
    const data = copyOfData(newest.file);
    const writeVersionOffset = 18;
    flipBit(data, writeVersionOffset, 7);
    await assertNotServed(data, /damaged|cannot write/);
  });

  it('is one with a flipped bit, unless the bit changes no reply', async (t) => {
    const random = randomSource(1);
    const bytes = readFileSync(newest.file);
    const tries = LONG ? 2000 : 40;
    // Most of the file is one long episode or empty, so every other flip is aimed at the rest.
    const inUse = range(12 * PAGE).filter((offset) => bytes[offset] !== 0);
    let refusals = 0;
    for (const attempt of range(tries)) {
      const data = copyOfData(newest.file);
      const offset = attempt % 2 ? random(bytes.length) : inUse[random(inUse.length)];
      const bit = random(8);
      flipBit(data, offset, bit);
      const { server } = await tryToServe(data);
      if (server) {
        await assertAnswersAsRecorded(server, newest)
          .catch((cause) =>
            Promise.reject(new Error(`bit ${bit} at ${offset} went unseen`, { cause })),
          )
          .finally(server.kill);
      }
      refusals += server ? 0 : 1;
    }
    assert.ok(refusals > 0);
    t.diagnostic(`${refusals} of ${tries} flips were refused, and the rest changed no reply`);
  });

  it('is one that another server holds, under any name, and that server plays on', async (t) => {
    const api = await serverForTest(t);
    const game = await api.newGame();
    const link = freshPath('link.db');
    symlinkSync(api.server.dataFile, link);
    // Paused, so that its own upkeep does not change the file meanwhile.
    process.kill(api.server.pid, 'SIGSTOP');
    await assertNotServed(api.server.dataFile, /in use by another server/);
    await assertNotServed(link, /in use by another server/);
    process.kill(api.server.pid, 'SIGCONT');
    assertHas(await api.play(game, 'D'), { turn: 1 });
    await api.server.stop();
  });
});

describe('who can read the data', () => {
  it('only the owner can, whatever the umask and whatever mode a restored file had', async (t) => {
    const umask = process.umask(0);
    t.after(() => process.umask(umask));
    const restored = copyOfData(newest.file);
    chmodSync(restored, 0o666);
    for (const data of [freshPath(), restored]) {
      const api = await serverForTest(t, { data });
      await api.newGame();
      const backup = freshPath();
      await succeeds(backUp(data, backup));
      const modes = [data, `${data}-wal`, `${data}-shm`, backup].map((file) =>
        modeOf(file).toString(8),
      );
      assert.deepEqual(modes, ['600', '600', '600', '600']);
    }
  });

  it("the file holds no contest's host key or token", async (t) => {
    const api = await serverForTest(t);
    const contest = await runningContest(api);
    await api.server.stop();
    const bytes = readFileSync(api.server.dataFile);
    assert.ok(bytes.includes('Ada'));
    for (const key of [contest.hostKey, ...contest.entrants.map(({ token }) => token)]) {
      assert.ok(!bytes.includes(key) && !bytes.includes(Buffer.from(key, 'hex')));
    }
  });
});

describe('--backup', () => {
  it('copies one moment of a server in full play', async (t) => {
    const api = await serverForTest(t);
    const games = await Promise.all(range(50).map(() => api.newGame(ENDLESS_GAME)));
    const batch = { ids: games.map(({ id }) => id), actions: games.map(() => 2), observe: false };
    let turn = 0;
    let isPlaying = true;
    const playing = (async () => {
      while (isPlaying) {
        [{ turn }] = await api.batch(batch);
      }
    })();
    const backups = [];
    for (const file of range(3).map(() => freshPath())) {
      const least = turn + 20;
      await until('more is played', () => turn >= least);
      await succeeds(backUp(api.server.dataFile, file));
      backups.push({ file, least, most: turn + 1 });
    }
    isPlaying = false;
    await playing;
    await api.server.stop();
    for (const { file, least, most } of backups) {
      const restored = await serverForTest(t, { data: file });
      const turns = await Promise.all(
        games.map(async (game) => (await restored.snapshot(game)).turn),
      );
      assert.equal(new Set(turns).size, 1);
      assert.ok(turns[0] >= least && turns[0] <= most, `${turns[0]} is not in ${least} to ${most}`);
    }
  });

  it('is restored by copying it over a crashed file and removing the two beside it', async (t) => {
    const data = copyOfData(newest.file);
    const api = await serverForTest(t, { data, args: NEVER_EXPIRE });
    const backup = freshPath();
    await succeeds(backUp(data, backup));
    await assertAnswersAsRecorded(api.server, newest);
    const later = await api.newGame();
    await api.server.kill();
    ['-wal', '-shm'].forEach((suffix) => rmSync(data + suffix));
    copyFileSync(backup, data);
    const restored = await serverForTest(t, { data, args: NEVER_EXPIRE });
    await assertAnswersAsRecorded(restored.server, newest);
    await refused(restored.snapshot(later), 'not_found');
    await restored.server.stop();
  });

  it('of a killed server holds what was only in its WAL', async (t) => {
    const api = await serverForTest(t);
    const game = await api.newGame();
    await api.server.kill();
    const backup = freshPath();
    await succeeds(backUp(api.server.dataFile, backup));
    assert.deepEqual(await (await serverForTest(t, { data: backup })).snapshot(game), game);
  });

  it('never overwrites a file, and makes none from a missing or foreign one', async () => {
    const [notes, absent] = [freshPath(), freshPath()];
    writeFileSync(notes, 'my notes');
    for (const [data, copy, why] of [
      [copyOfData(newest.file), notes, /exists/],
      [freshPath(), absent, /cannot read/],
      [notes, absent, /cannot read/],
    ]) {
      assertHas(await backUp(data, copy).exited, { code: 1, stderr: why });
    }
    assert.equal(readFileSync(notes, 'utf8'), 'my notes');
    assert.ok(!existsSync(absent));
  });
});
