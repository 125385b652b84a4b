import assert from 'node:assert/strict';
import { once } from 'node:events';
import { get } from 'node:http';
import { describe, it } from 'node:test';
import { assertHas, serverForTest } from '../support/client.mjs';
import { range } from '../support/mazes.mjs';
import { MIB, until } from '../support/probes.mjs';

// Each watcher's snapshot is 4 MB, and the address has room for about twenty.
const SMALL_SERVER = { args: ['--max-memory', '64M'] };
const LARGE_GAME = { rows: 1000, cols: 1000, generator: 'backtracker' };

describe('watchers who join a large game together', () => {
  /** A stream that nobody reads yet. */
  async function join(t, api, game) {
    const request = get(`${api.url}/api/watch/${game.watchId}/events`);
    t.after(() => request.destroy());
    return (await once(request, 'response'))[0];
  }

  it('are all served, on the memory of a few, which is given back', async (t) => {
    const api = await serverForTest(t, SMALL_SERVER);
    const report = await api.newGame({ ...LARGE_GAME, format: 'report' });
    const game = { watchId: /watch\/(\S+)/.exec(report)[1] };
    const memory = () => api.metric('memory_bytes');
    const before = await memory();
    const streams = await Promise.all(range(200).map(() => join(t, api, game)));
    assert.deepEqual([...new Set(streams.map(({ statusCode }) => statusCode))], [200]);
    assert.ok((await memory()) - before < 32 * MIB);
    await api.newGame();
    const sizes = await Promise.all(
      streams.slice(-10).map(async (stream) => {
        let size = 0;
        for await (const chunk of stream) {
          size += chunk.length;
          if (chunk.includes('}\n\n')) {
            break;
          }
        }
        return size;
      }),
    );
    assert.ok(sizes.every((size) => size > 4e6 && size === sizes[0]));
    streams.forEach((stream) => stream.destroy());
    await until('the snapshot is freed', async () => (await memory()) - before < MIB);
  });

  it('miss no move that is made while they join, and see none twice', async (t) => {
    const api = await serverForTest(t, SMALL_SERVER);
    const report = await api.newGame({ ...LARGE_GAME, format: 'report' });
    const [, id, watchId] = /id is (\S+)[^]*watch\/(\S+)/.exec(report);
    await join(t, api, { watchId });
    await api.act({ id }, { actions: 'UU', observe: false });
    const late = await api.events({ watchId });
    await api.act({ id }, { action: 'U', observe: false });
    const events = await late.until(({ data }) => data.turn === 3);
    assertHas(events[0], { event: 'state' });
    assert.deepEqual(
      events.map(({ data }) => data.turn),
      range(4).slice(events[0].data.turn),
    );
    late.close();
  });
});
