// Parsing JSON takes many times its size, and that counts against --max-memory like all else.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { serverForTest } from '../support/client.mjs';

const MIB = 2 ** 20;
const matrix = (side, cell) => `[${Array(side).fill(`[${Array(side).fill(cell)}]`)}]`;

function peakBytes({ server }) {
  return 1024 * /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'))[1];
}

describe('large JSON', () => {
  const start = (t, limit) => serverForTest(t, { args: ['--max-memory', limit] });

  it('is refused before it is parsed, if its values would not fit', async (t) => {
    const api = await start(t, '64M');
    const before = peakBytes(api);
    const cells = matrix(1400, '"."');
    for (const [path, body] of [
      ['/api/games', `{"maze": ${cells}}`],
      ['/api/games', `maze=${cells}`],
      ['/api/solve', `{"grid": ${cells}}`],
    ]) {
      await assert.rejects(api.send(path, body), ({ problem, headers }) => {
        assert.match(problem.detail, /more than --max-memory can hold/);
        assert.equal(headers['retry-after'], undefined, 'waiting will not help');
        return true;
      });
    }
    assert.ok(peakBytes(api) - before < 100 * MIB);
    assert.ok((await api.metric('memory_bytes')) < MIB);
  });

  it('keeps a row of 0 and 1 in step with rows of larger numbers', async (t) => {
    const api = await start(t, '64M');
    const file = '{"maze": [[0, 0, 1], [10, 0, 0], [1, 1, 0]]}';
    const { read } = await api.send('/api/solve?legend.wall=1,10&start=0,0&target=2,2', file);
    assert.deepEqual([read.rows, read.cols], [3, 3]);
  });

  it('takes little memory as a matrix of 0 and 1', async (t) => {
    const api = await start(t, '128M');
    const before = peakBytes(api);
    const board = await api.send('/api/games', `{"maze": ${matrix(1400, 1)}, "format": "text"}`);
    assert.equal(board.length, 1400 * 1401);
    assert.ok(peakBytes(api) - before < 100 * MIB);
  });
});
