// Watching a game live, and its replay.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { ALONE, FROZEN, MOVING, ORIGINAL_ROUTE, eventually, suite } from './support.mjs';

const WORLD = { tiles: ['S.$K', 'O##D', '~..G'], onPit: 'restart' };

/** Opens a watch link, and waits until its stream is open. */
async function watching(open, watchId, options) {
  let streaming;
  const prepare = (page) => void (streaming = page.waitForResponse(/\/events/));
  const watcher = await open(`#/watch/${watchId}`, { ...options, prepare });
  await streaming;
  return watcher;
}

/** The board's picture, once its art has loaded and it has come to rest. */
async function picture({ page }) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return page.locator('#board').evaluate((board) => board.toDataURL());
}

const lookAlike = (one, other) =>
  eventually(async () => assert.ok((await picture(one)) === (await picture(other)), 'they differ'));

suite('watching', (test) => {
  test("a watch link follows a bot's moves, ending and reset, then replays them", async ({
    open,
    api,
  }) => {
    const { id, watchId } = await api('POST', 'games', {
      maze: 'original',
      sight: 1,
      difficulty: 'hard',
    });
    const watcher = await open(`#/watch/${watchId}`);
    await watcher.seesShipAt([0, 0]);
    await api('POST', `games/${id}/act`, { actions: 'DDR' });
    await watcher.seesShipAt([2, 1]);
    await api('POST', `games/${id}/reset`);
    await watcher.sees('#episode', '1');
    await api('POST', `games/${id}/agent-move`);
    await watcher.seesShipAt([1, 0], 'rival');
    await api('POST', `games/${id}/act`, { actions: ORIGINAL_ROUTE });
    await watcher.sees('#state', 'Treasure found!');
    await watcher.page.getByRole('link', { name: 'Replay this episode' }).click();
    await watcher.page.getByLabel('Position').press('End');
    await watcher.sees('#reward', '0.08');
    await watcher.page.getByLabel('Position').fill('5');
    await watcher.seesShipAt([2, 2]);
    await watcher.sees('#reward', '-0.16');
  });

  test('the curl commands on the page run, and move the ship', async ({ open }) => {
    const player = await open(ALONE);
    await player.ready();
    await player.page.getByRole('link', { name: 'Play this with curl' }).click();
    await player.sees('#episode', '0');
    const script = await player.page.locator('#commands').innerText();
    const printed = execFileSync('sh', ['-ec', script], { encoding: 'utf8', stdio: 'pipe' });
    assert.match(printed, /^P#\.{6}\n/);
    assert.doesNotMatch(printed, /"code"/);
    await player.sees('#episode', '1');
  });

  test('a run of moves is played out one by one', async ({ open, api }) => {
    const { id, watchId } = await api('POST', 'games', { maze: 'original' });
    const watcher = await watching(open, watchId, { ...FROZEN, ...MOVING });
    await api('POST', `games/${id}/act`, { actions: ORIGINAL_ROUTE });
    const shown = new Set();
    await eventually(async () => {
      shown.add(Number(await watcher.page.locator('#turns').innerText()));
      await watcher.page.clock.runFor(70);
      assert.ok(shown.has(ORIGINAL_ROUTE.length));
    });
    shown.delete(0);
    assert.equal(shown.size, ORIGINAL_ROUTE.length);
    await watcher.sees('#state', 'Treasure found!');
  });

  test("a bot's thousands of moves leave the watcher only seconds behind", async ({
    open,
    api,
  }) => {
    const rewards = { wall: 0 };
    const { id, watchId } = await api('POST', 'games', { rewards, maxTurns: 9000 });
    const watcher = await watching(open, watchId, { ...FROZEN, ...MOVING });
    await api('POST', `games/${id}/act`, { actions: 'L'.repeat(5000) });
    let runs = 0;
    await eventually(async () => {
      runs += 1;
      await watcher.page.clock.runFor(3000);
      assert.equal(await watcher.page.locator('#turns').innerText(), '5000');
    });
    assert.ok(runs < 30, 'one by one, they would take 117 runs of the clock');
  });

  test('doubloons, the key and a whirlpool are shown, and a reset puts all back', async ({
    open,
    api,
  }) => {
    const { id, watchId } = await api('POST', 'games', WORLD);
    const early = await watching(open, watchId);
    await api('POST', `games/${id}/act`, { actions: 'RRR' });
    await early.sees('#state', 'The key! The player is at row 0, column 3.');
    const late = await watching(open, watchId);
    await late.sees('#cargo', 'Aboard: the key and 1 doubloon.');
    await lookAlike(early, late);
    await api('POST', `games/${id}/act`, { actions: 'LLLD' });
    await late.sees('#state', /^A whirlpool sent the ship back\. .* row 0, column 0/);
    await api('POST', `games/${id}/reset`);
    await late.sees('#cargo', '');
    // So that every ship faces the same way.
    await api('POST', `games/${id}/act`, { action: 'right' });
    const fresh = await watching(open, watchId);
    await lookAlike(early, fresh);
    await lookAlike(late, fresh);
  });

  test('a reset onto a new maze shows that maze', async ({ open, api }) => {
    const { id, watchId } = await api('POST', 'games', { newMaze: true, ends: 'random', rows: 9 });
    const watcher = await watching(open, watchId);
    await api('POST', `games/${id}/reset`);
    await watcher.sees('#episode', '1');
    await lookAlike(watcher, await watching(open, watchId));
  });

  test('a watcher is told when the player gives the maze up', async ({ open, api }) => {
    const { id, watchId } = await api('POST', 'games');
    const watcher = await watching(open, watchId);
    await api('POST', `games/${id}/resign`);
    await watcher.sees('#state', 'The player has moved on from this maze.');
    await watcher.sees('#moved-on', /ask them for its link/);
  });

  test('a watcher is told when the game is gone, and keeps its picture', async ({ open, api }) => {
    const { id, watchId } = await api('POST', 'games', { maze: 'original' });
    const watcher = await watching(open, watchId);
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
    const viewer = await open(`#/replay/${watchId}?time=250&title=<b>Ada</b>`);
    await viewer.sees('#title', '<b>Ada</b>');
    for (const [frame, time] of Object.entries({ 5: '0.0 s', 6: '0.2 s', 24: '0.2 s' })) {
      await viewer.page.getByLabel('Position').fill(frame);
      await viewer.sees('#turns', frame);
      await viewer.sees('#time', time);
    }
  });

  test('tells of slips and cargo, and scrubbing back puts the tiles back', async ({
    open,
    api,
  }) => {
    const { id, watchId } = await api('POST', 'games', { tiles: ['#$#', '.S.', '#$G'], slip: 1 });
    const { state } = await api('POST', `games/${id}/act`, { action: 'left' });
    const viewer = await open(`#/replay/${watchId}`);
    await viewer.button('Step').click();
    await viewer.sees(
      '#state',
      `Swept sideways. A doubloon! The player is at row ${state.row}, column 1.`,
    );
    await viewer.sees('#cargo', 'Aboard: 1 doubloon.');
    await viewer.page.getByLabel('Position').press('Home');
    await viewer.sees('#cargo', '');
    await lookAlike(viewer, await open(`#/replay/${watchId}`));
  });

  test('downloads the episode on show, though the game has been reset', async ({ open, api }) => {
    const { id, watchId } = await api('POST', 'games', { maze: 'original' });
    await api('POST', `games/${id}/act`, { actions: ORIGINAL_ROUTE });
    const played = await api('GET', `watch/${watchId}/replay`);
    const viewer = await open(`#/replay/${watchId}`);
    await viewer.sees('#turns', '0');
    await api('POST', `games/${id}/reset`);
    assert.deepEqual(JSON.parse(await viewer.download(viewer.button('Download'))), played);
    await api('POST', `games/${id}/act`, { action: 'down' });
    const kept = await open(`#/replay/${watchId}?episode=0`);
    assert.deepEqual(JSON.parse(await kept.download(kept.button('Download'))), played);
    const empty = await open(`#/replay/${(await api('POST', 'games')).watchId}`);
    await empty.sees('#state', 'Nobody has moved in this game yet.');
  });
});
