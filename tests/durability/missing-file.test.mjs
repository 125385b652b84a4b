// A data file that is taken away, in whole or in part.
import assert from 'node:assert/strict';
import { copyFileSync, existsSync, readFileSync, renameSync, rmSync, truncateSync } from 'node:fs';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForTest } from '../support/client.mjs';
import { until } from '../support/probes.mjs';
import { launchBinary } from '../support/server.mjs';
import { noSmallDisk, smallDisk } from '../support/small-disk.mjs';

describe('while the server runs', { concurrency: true }, () => {
  const mishaps = {
    'is removed': (file) => rmSync(file),
    'loses its WAL': (file) => rmSync(`${file}-wal`),
    'is replaced by a copy': (file) => {
      copyFileSync(file, `${file}.copy`);
      renameSync(`${file}.copy`, file);
    },
  };
  for (const [name, mishap] of Object.entries(mishaps)) {
    it(`no change is acknowledged once the file ${name}`, async (t) => {
      const api = await serverForTest(t);
      const game = await api.newGame();
      mishap(api.server.dataFile);
      await refused(api.play(game, 'D'), 'storage_failed');
      await refused(api.newGame(), 'storage_failed');
      assert.deepEqual(await api.snapshot(game), game);
      await until('the operator is told', () =>
        /removed, renamed or replaced/.test(api.server.output()),
      );
    });
  }

  it('a file that was renamed works again when it is put back', async (t) => {
    const api = await serverForTest(t);
    const { dataFile } = api.server;
    const game = await api.newGame();
    renameSync(dataFile, `${dataFile}.moved`);
    await refused(api.play(game, 'D'), 'storage_failed');
    renameSync(`${dataFile}.moved`, dataFile);
    assertHas(await api.play(game, 'D'), { turn: 1 });
  });

  it('a file that was renamed has every change after a stop', async (t) => {
    const api = await serverForTest(t);
    const game = await api.newGame();
    const data = `${api.server.dataFile}.moved`;
    renameSync(api.server.dataFile, data);
    await api.server.stop();
    assert.deepEqual(await (await serverForTest(t, { data })).snapshot(game), game);
  });
});

describe('at the start', { concurrency: true }, () => {
  for (const [name, mishap] of Object.entries({ emptied: truncateSync, removed: rmSync })) {
    it(`a file that was ${name} beside its WAL is refused, and the WAL is kept`, async (t) => {
      const api = await serverForTest(t);
      const { dataFile } = api.server;
      await api.newGame();
      await api.server.kill();
      const wal = readFileSync(`${dataFile}-wal`);
      mishap(dataFile);
      assertHas(await launchBinary(['--port', '0', '--data', dataFile]).exited, {
        code: 1,
        stderr: /missing or empty.*games\.db-wal/,
      });
      assert.deepEqual(readFileSync(`${dataFile}-wal`), wal);
      assert.equal(existsSync(dataFile), name === 'emptied');
    });
  }

  for (const file of ['new', 'old']) {
    it(
      `a full disk is named as the cause, with a ${file} file`,
      { skip: noSmallDisk },
      async (t) => {
        const disk = await smallDisk(t, 1 << 20);
        if (file === 'old') {
          await (await disk.serve()).server.stop();
        }
        disk.fill();
        assertHas(await disk.launch('--port', '0').exited, { code: 1, stderr: /disk is full/ });
      },
    );
  }
});
