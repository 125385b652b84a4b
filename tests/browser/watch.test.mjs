// Watching a game live, and its replay.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { FROZEN, ORIGINAL_ROUTE, eventually, suite } from './support.mjs';

const CALM = { reducedMotion: 'reduce' };

/** Opens a watch link, and waits until its stream is open. */
async function watching(open, watchId, options) {
  let streaming;
  const prepare = (page) => void (streaming = page.waitForResponse(/\/events/));
  const watcher = await open(`#/watch/${watchId}`, { ...options, prepare });
  await streaming;
  return watcher;
}

suite('watching', (test) => {
  test('a run of moves is played out one by one', async ({ open, api }) => {
    const { id, watchId } = await api('POST', 'games', { maze: 'original' });
    const watcher = await watching(open, watchId, FROZEN);
    await api('POST', `games/${id}/act`, { actions: ORIGINAL_ROUTE });
    await watcher.sees('#turns', '1');
    const shown = new Set();
    await eventually(async () => {
      shown.add(Number(await watcher.page.locator('#turns').innerText()));
      await watcher.page.clock.runFor(70);
      assert.ok(shown.has(ORIGINAL_ROUTE.length));
    });
    assert.equal(shown.size, ORIGINAL_ROUTE.length);
    await watcher.sees('#state', 'Treasure found!');
  });

  test("a bot's thousands of moves leave the watcher only seconds behind", async ({
    open,
    api,
  }) => {
    const rewards = { wall: 0 };
    const { id, watchId } = await api('POST', 'games', { rewards, maxTurns: 9000 });
    const watcher = await watching(open, watchId, FROZEN);
    await api('POST', `games/${id}/act`, { actions: 'L'.repeat(5000) });
    let runs = 0;
    await eventually(async () => {
      runs += 1;
      await watcher.page.clock.runFor(3000);
      assert.equal(await watcher.page.locator('#turns').innerText(), '5000');
    });
    assert.ok(runs < 30, 'one by one, they would take 117 runs of the clock');
  });

  test('a watcher is told when the game is gone, and keeps its picture', async ({ open, api }) => {
    const { id, watchId } = await api('POST', 'games', { maze: 'original' });
    const watcher = await watching(open, watchId, CALM);
    await api('POST', `games/${id}/act`, { actions: 'DD' });
    await watcher.seesShipAt([2, 0]);
    await api('DELETE', `games/${id}`);
    await watcher.sees('#state', 'The player has moved on from this maze.');
    await watcher.sees('#replay', '');
    await watcher.seesShipAt([2, 0]);
  });
});

suite('a replay', (test) => {
  test("leaves out a pause, to end on the result's time", async ({ open, api }) => {
    const { id, watchId } = await api('POST', 'games', { maze: 'original' });
    await api('POST', `games/${id}/act`, { actions: ORIGINAL_ROUTE.slice(0, 5) });
    await sleep(600);
    await api('POST', `games/${id}/act`, { actions: ORIGINAL_ROUTE.slice(5) });
    const viewer = await open(`#/replay/${watchId}?time=250&title=<b>Ada</b>`, CALM);
    await viewer.sees('#title', '<b>Ada</b>');
    for (const [frame, time] of Object.entries({ 5: '0.0 s', 6: '0.2 s', 24: '0.2 s' })) {
      await viewer.page.getByLabel('Position').fill(frame);
      await viewer.sees('#turns', frame);
      await viewer.sees('#time', time);
    }
  });

  test('downloads the episode on show, though the game has been reset', async ({ open, api }) => {
    const { id, watchId } = await api('POST', 'games', { maze: 'original' });
    await api('POST', `games/${id}/act`, { actions: ORIGINAL_ROUTE });
    const played = await api('GET', `watch/${watchId}/replay`);
    const viewer = await open(`#/replay/${watchId}`, CALM);
    await viewer.sees('#turns', '0');
    await api('POST', `games/${id}/reset`);
    assert.deepEqual(JSON.parse(await viewer.download(viewer.button('Download'))), played);
    await viewer.page.reload();
    await viewer.sees('#state', 'Nobody has moved in this game yet.');
  });
});
