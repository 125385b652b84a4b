import assert from 'node:assert/strict';
import { ALONE, MOVING, ORIGINAL_ROUTE, SCREENS, holdBack, suite } from './support.mjs';

async function swipe(page, right, down) {
  const touch = await page.context().newCDPSession(page);
  const at = (share) => [{ x: 200 + right * share, y: 400 + down * share }];
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: at(0) });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: at(1) });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

suite('steering', (test) => {
  test('shows steps before the server answers, and loses none of them', async ({ open }) => {
    const player = await open(ALONE, MOVING);
    await player.ready();
    const release = await holdBack(player.page, '**/act');
    await player.press(`R${ORIGINAL_ROUTE.slice(0, 11)}`);
    await player.seesShipAt([0, 7]);
    await player.press(ORIGINAL_ROUTE.slice(11));
    assert.equal((await player.game()).turn, 0);
    release();
    await player.sees('#result-title', 'Treasure found!');
    const { turn, totalReward } = await player.game();
    assert.deepEqual([turn, totalReward], [25, -0.67]);
  });

  test('keeps keys that are pressed while the maze loads', async ({ open }) => {
    let release;
    const prepare = async (page) => (release = await holdBack(page, '**/api/games?*'));
    const player = await open(ALONE, { prepare });
    await player.press('DDR');
    release();
    await player.seesShipAt([2, 1]);
  });

  test('stops a held key at the wall without a penalty', async ({ open }) => {
    const player = await open(ALONE);
    await player.ready();
    for (let repeats = 0; repeats < 11; repeats += 1) {
      await player.page.keyboard.down('ArrowDown');
      await player.page.waitForTimeout(110);
    }
    await player.press('R');
    await player.sees('#steps', '8');
    assert.equal((await player.game()).totalReward, -0.32);
  });

  test('takes WASD, and leaves Ctrl shortcuts and keys in fields to the browser', async ({
    open,
  }) => {
    const player = await open(ALONE);
    await player.ready();
    await player.page.keyboard.press('Control+a');
    await player.button('Watch link').click();
    await player.sharedLink();
    await player.page.keyboard.type('sn');
    await player.press('D');
    await player.page.keyboard.press('Escape');
    await player.page.keyboard.type('ssdaw');
    await player.sees('#steps', '5');
    const game = await player.game();
    assert.deepEqual([game.player, game.turn], [[1, 0], 5]);
  });

  test('takes swipes and the pad on a phone, one step each', async ({ open }) => {
    const player = await open(ALONE, { screen: SCREENS.phone });
    await player.ready();
    await swipe(player.page, 5, 60);
    await swipe(player.page, -5, 60);
    await swipe(player.page, 60, 0);
    await player.seesShipAt([2, 1]);
    await player.button('Move right').tap();
    await player.button('Move up').press('Enter');
    await player.sees('#steps', '5');
    assert.deepEqual((await player.game()).player, [1, 2]);
  });
});
