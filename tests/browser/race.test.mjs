import assert from 'node:assert/strict';
import {
  ALONE,
  FROZEN,
  HARD,
  MOVING,
  ORIGINAL_ROUTE,
  SCREENS,
  challenge,
  eventually,
  suite,
} from './support.mjs';

async function assertOnScreen({ page }, selectors) {
  const { width, height } = page.viewportSize();
  for (const selector of selectors) {
    const box = await page.locator(selector).boundingBox();
    const inside =
      box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
    assert.ok(inside, `${selector} is at ${JSON.stringify(box)}`);
  }
}

/** Runs the page's clock, then plays a move that queues behind any by the rival, and counts those. */
async function rivalTurnsAfter(player, milliseconds) {
  await player.page.clock.runFor(milliseconds);
  const { turn } = await player.game();
  await player.press('L');
  return eventually(async () => {
    const game = await player.game();
    assert.equal(game.turn, turn + 1);
    return game.agent.turn;
  });
}

function hasSailAtCentre(board) {
  const { data } = board
    .getContext('2d')
    .getImageData(board.width / 2 - 15, board.height / 2 - 15, 30, 30);
  return data.join().includes('211,50,28,255');
}

suite('a race', (test) => {
  for (const [name, screen] of Object.entries(SCREENS)) {
    test(`is ready at once and can be won on one screen of a ${name}`, async ({ open }) => {
      const player = await open('', { ...FROZEN, ...MOVING, screen });
      await player.win();
      await assertOnScreen(player, ['#board', '#pad', '.controls', '.score', '#result']);
      assert.equal((await player.game()).status, 'win');
    });
  }

  test('ends with time, best and steps, and Enter goes again', async ({ open }) => {
    const player = await open(ALONE, FROZEN);
    await player.ready();
    await player.press('DU');
    await player.sees('#steps', '2');
    await player.page.clock.runFor(1250);
    await player.press(ORIGINAL_ROUTE);
    await player.sees('#result dd', '1.2 s\n1.2 s\n26 / 24');
    await player.page.getByRole('img', { name: '2 of 3 stars' }).waitFor();
    await player.page.keyboard.press('Enter');
    await player.sees('#steps', '0');
    await player.ready();
    await player.press('D');
    await player.page.clock.runFor(2000);
    await player.press(ORIGINAL_ROUTE.slice(1));
    await player.sees('#result dd', '2.0 s\n1.2 s\n24 / 24');
  });

  test("starts at the first move and keeps the server's pace until the pirate wins", async ({
    open,
  }) => {
    const player = await open(HARD, FROZEN);
    await player.ready();
    assert.equal(await rivalTurnsAfter(player, 5000), 0);
    assert.equal(await rivalTurnsAfter(player, 349), 0);
    assert.equal(await rivalTurnsAfter(player, 1), 1);
    assert.equal(await rivalTurnsAfter(player, 469), 1);
    for (let moves = 1; moves < 24; moves += 1) {
      await player.sees('#lead', `The pirate leads by ${moves}`);
      await player.page.clock.runFor(470);
    }
    await player.sees('#result-title', 'The pirate got there first');
  });

  test('restarted during the head start has one timer', async ({ open }) => {
    const player = await open(HARD, FROZEN);
    await player.ready();
    await rivalTurnsAfter(player, 0);
    await player.page.clock.runFor(200);
    await player.button('Restart').click();
    assert.equal((await player.game()).episode, 1);
    assert.equal(await rivalTurnsAfter(player, 1000), 0);
    assert.equal(await rivalTurnsAfter(player, 300), 0);
    assert.equal(await rivalTurnsAfter(player, 100), 1);
  });

  for (const [cause, pause] of [
    ['P', ({ page }) => page.keyboard.press('p')],
    ['a hidden tab', (player) => player.setHidden(true)],
  ]) {
    test(`is paused by ${cause}, and goes on where it stopped`, async ({ open }) => {
      const player = await open(HARD, FROZEN);
      await player.ready();
      await rivalTurnsAfter(player, 0);
      await player.page.clock.runFor(300);
      await pause(player);
      await player.sees('#paused', /Paused/);
      assert.equal(await rivalTurnsAfter(player, 3000), 0);
      await player.sees('#time', '0.3 s');
      assert.equal(await rivalTurnsAfter(player, 50), 1);
    });
  }

  test('by turns gives the pirate one move for each of yours, and alone none', async ({ open }) => {
    const player = await open(HARD, FROZEN);
    await player.button('By turns').click();
    await player.ready();
    await player.press('DDU');
    await player.sees('#lead', 'The pirate leads by 2');
    await player.seesShipAt([2, 1], 'rival');
    await player.button('Alone').click();
    await player.seesShipAt('', 'rival');
    await rivalTurnsAfter(player, 0);
    assert.equal(await rivalTurnsAfter(player, 3000), 0);
  });

  test('takes its difficulty, size, loops and fog from one click each', async ({ open }) => {
    const player = await open('', FROZEN);
    const first = await player.game();
    await player.button('New maze').click();
    assert.notDeepEqual((await player.game()).maze, first.maze);
    for (const name of ['Hard', '21', 'Winding', 'Many', 'Thick']) {
      await player.button(name).click();
    }
    const { rows, sight, agent } = await player.game();
    assert.deepEqual([rows, sight, agent.difficulty], [21, 2, 'hard']);
  });

  test('under fog tells no leader and gives no hint, but shows each step', async ({ open }) => {
    const player = await open(challenge({ maze: 'original', sight: 1 }), FROZEN);
    await player.ready();
    await player.press(ORIGINAL_ROUTE.slice(0, 11));
    await player.seesShipAt([0, 7]);
    await player.sees('#lead', 'The fog hides the way');
    assert.ok(await player.button('Hint').isDisabled());
    await player.press(ORIGINAL_ROUTE.slice(11));
    await player.sees('#result-steps', '24 / 24');
  });

  test('won with a hint sets no personal best', async ({ open }) => {
    const player = await open(ALONE);
    await player.ready();
    await player.page.keyboard.press('h');
    await player.sees('#notice', 'Hint: down, down, right, right, up, up.');
    await player.win();
    await player.sees('#result-best', 'none');
  });

  test('announces position, exits, walls and the result', async ({ open }) => {
    const player = await open(ALONE);
    await player.sees(
      '#whereabouts',
      'You are at row 0, column 0. Exits: down. The treasure is at row 7, column 7.',
    );
    await player.press('DR');
    await player.sees('#whereabouts', 'Wall. You are at row 1, column 0. Exits: up, down.');
    await player.win();
    await player.sees('#whereabouts', 'Treasure found!');
  });

  test('on the ladder unlocks the next level, which outlasts a reload', async ({ open }) => {
    const player = await open('', FROZEN);
    await player.button('Ladder').click();
    const first = await player.game();
    assert.ok(await player.button('Gull Rocks').isDisabled());
    await player.win();
    await player.button('Next level').click();
    assert.ok((await player.game()).rows > first.rows);
    await player.page.reload();
    await player.sees('#title', 'Level 2: Gull Rocks');
    await player.button(/Calm Cove.* 3 stars/).waitFor();
  });

  test('on the daily maze is the same in every time zone, and new the next day', async ({
    open,
    api,
  }) => {
    const wholeMaze = async (options) => {
      const player = await open('', options);
      await player.button('Daily').click();
      const { id, rows, cols } = await player.game();
      await api('POST', `games/${id}/act`, { actions: 'L'.repeat(16 * rows * cols) });
      return (await api('GET', `games/${id}`)).maze;
    };
    const today = await wholeMaze({ ...FROZEN, timezoneId: 'Pacific/Kiritimati' });
    assert.deepEqual(await wholeMaze({ ...FROZEN, timezoneId: 'America/Lima' }), today);
    assert.notDeepEqual(await wholeMaze({ frozenAt: '2030-05-18T12:00:00Z' }), today);
  });

  test('won on the daily maze starts a streak', async ({ open, api }) => {
    const player = await open('', FROZEN);
    await player.button('Daily').click();
    await player.ready();
    await player.button('Challenge link').click();
    const link = await player.sharedLink();
    const recipe = link.split('?')[1].replace(/&(sight|mode)=\w+/g, '');
    const { id } = await api('POST', `games?${recipe}`);
    await player.button('Close').click();
    await player.win(id);
    await player.sees('#streak', 'Streak: 1 day');
  });

  test('on a maze too big for the screen keeps the ship in view', async ({ open, api }) => {
    const route = challenge({ rows: 101, cols: 101, generator: 'wilson', seed: 1, mode: 'solo' });
    const player = await open(route, { ...MOVING, screen: SCREENS.phone });
    const { id } = await player.game();
    const { actions, path } = await api('GET', `games/${id}/solution`);
    await api('POST', `games/${id}/act`, { actions: actions.slice(0, 100) });
    await player.page.reload();
    await player.seesShipAt(path[100]);
    await eventually(async () =>
      assert.ok(await player.page.locator('#board').evaluate(hasSailAtCentre)),
    );
  });

  test("gives a challenge link with the same maze and the winner's time", async ({ open, url }) => {
    const player = await open('', FROZEN);
    await player.ready();
    await player.press('L');
    await player.page.clock.runFor(500);
    await player.win();
    await player.button('Challenge a friend').click();
    const link = await player.sharedLink();
    const friend = await open(link.replace(`${url}/`, ''));
    assert.deepEqual((await friend.game()).maze, (await player.game()).maze);
    await friend.sees('#to-beat', '0.5 s');
  });
});
