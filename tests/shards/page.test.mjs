import assert from 'node:assert/strict';
import { FROZEN, ORIGINAL_ROUTE, challenge, suite } from '../browser/support.mjs';
import { shardOf, startProxy, startShard } from '../support/shards.mjs';

suite('the page, through HAProxy', (it) => {
  it('plays a game to its end on a shard that is not the first', async ({ open }) => {
    const shards = await Promise.all([0, 1].map((shard) => startShard(shard)));
    const proxy = await startProxy(shards, { drained: [0] });
    try {
      const visitor = await open(challenge({ maze: 'original' }), { ...FROZEN, url: proxy.url });
      assert.equal(shardOf((await visitor.game()).id), 1);
      await visitor.press(ORIGINAL_ROUTE);
      await visitor.sees('#result-title', 'Treasure found!');
    } finally {
      await Promise.all([proxy, ...shards].map((server) => server.kill()));
    }
  });
});
