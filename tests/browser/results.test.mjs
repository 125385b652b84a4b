// A result is never better than the truth, and what is shared of it stays as it was.
import assert from 'node:assert/strict';
import { ALONE, FROZEN, HARD, ORIGINAL_ROUTE, challenge, eventually, suite } from './support.mjs';

const DAY_MS = 86400000;

/** Steers with a fixed time between one key and the next. */
async function sail(player, letters, gap) {
  for (const [index, letter] of [...letters].entries()) {
    await player.page.clock.runFor(index && gap);
    await player.press(letter);
  }
}

/** Fails every call to the API until the returned function is called. */
async function cutNetwork({ page }) {
  await page.route('**/api/**', (route) => route.abort());
  return async () => {
    await page.unrouteAll();
    await page.clock.resume();
  };
}

async function challengeLink(player, button = 'Challenge link') {
  await player.button(button).click();
  const link = await player.sharedLink();
  await player.button('Close').click();
  return link.slice(link.indexOf('#'));
}

/** The daily may be foggy, so its route comes from a clear copy. */
async function winDaily(player) {
  await player.ready();
  const fields = (await challengeLink(player)).split('?')[1];
  const clear = fields.replace(/&(sight|mode|beat|ghost)=\w+/g, '');
  const twin = await player.api('POST', `games?${clear}`);
  const { actions } = await player.api('GET', `games/${twin.id}/solution`);
  await sail(
    player,
    actions.map((action) => 'LURD'[action]),
    20,
  );
  await player.sees('#result-title', 'Treasure found!');
}

suite('a result', (test) => {
  test('counts the time that was sailed without a network', async ({ open }) => {
    const player = await open(ALONE, FROZEN);
    await player.ready();
    const reconnect = await cutNetwork(player);
    await sail(player, ORIGINAL_ROUTE, 300);
    await player.sees('#notice', /Connection lost/);
    await player.page.clock.runFor(5000);
    await reconnect();
    await player.sees('#result dd', '6.9 s\n6.9 s\n24 / 24');
  });

  test('is a loss if the pirate would have won while the network was cut', async ({ open }) => {
    const player = await open(HARD, FROZEN);
    await player.ready();
    const reconnect = await cutNetwork(player);
    await sail(player, ORIGINAL_ROUTE, 600);
    await reconnect();
    await player.sees('#result-title', 'The pirate got there first');
  });

  test('is not spoilt by waiting for the network, which pauses the race', async ({ open }) => {
    const player = await open(HARD, FROZEN);
    await player.ready();
    await cutNetwork(player);
    await player.press('D');
    await player.sees('#notice', /Connection lost/);
    await player.page.clock.runFor(20000);
    await player.sees('#paused', /Paused/);
    await player.sees('#time', '2.1 s');
  });

  test('keeps its time and its hint when the tab is discarded unwarned', async ({ open }) => {
    const player = await open(ALONE, FROZEN);
    await player.ready();
    await sail(player, 'DDR', 700);
    await player.sees('#steps', '3');
    await player.page.keyboard.press('h');
    await player.sees('#notice', /Hint/);
    const kept = await player.page.evaluate(() => ({ ...sessionStorage }));
    const restore = (page) => page.addInitScript((all) => Object.assign(sessionStorage, all), kept);
    const again = await open('', { ...FROZEN, prepare: restore });
    await again.sees('#time', '1.4 s');
    await again.win();
    await again.sees('#result-best', 'none');
  });

  test('sets no best when moves were made elsewhere', async ({ open, api }) => {
    const player = await open(ALONE);
    const { id } = await player.game();
    await api('POST', `games/${id}/act`, { actions: ORIGINAL_ROUTE.slice(0, 20) });
    await player.page.reload();
    await player.win();
    await player.sees('#result-best', 'none');
  });

  test('stays unaided when the route is looked at afterwards', async ({ open }) => {
    const player = await open(ALONE);
    await player.win();
    await player.page.getByRole('link', { name: 'Solver' }).click();
    await player.sees('#progress', /\S/);
    await player.page.goBack();
    await player.sees('#result-remark', /^A personal best/);
  });

  test('is the time to beat, until the records are cleared', async ({ open }) => {
    const player = await open(ALONE, FROZEN);
    await player.ready();
    await sail(player, ORIGINAL_ROUTE, 100);
    await player.button('Play again').click();
    await player.ready();
    await player.sees('#to-beat', '2.3 s');
    player.page.once('dialog', (dialog) => dialog.accept());
    await player.button('Clear records').click();
    await player.sees('#to-beat', '–');
    assert.doesNotMatch(await challengeLink(player), /beat|ghost/);
  });

  test('keeps its replay, with the time on the card, after Play again', async ({ open, api }) => {
    const player = await open(ALONE, FROZEN);
    const { watchId } = await player.game();
    await sail(player, ORIGINAL_ROUTE, 100);
    const link = await player.page.getByRole('link', { name: 'Replay' }).getAttribute('href');
    assert.equal(link, `#/replay/${watchId}?time=2300`);
    await player.button('Play again').click();
    assert.notEqual((await player.game()).watchId, watchId);
    assert.equal((await api('GET', `watch/${watchId}/replay`)).moves.length, 24);
    await player.page.goto(new URL(link, player.page.url()).href);
    await player.sees('#turns', '0');
    const { moves } = JSON.parse(await player.download(player.button('Download')));
    assert.equal(moves.at(-1).time, 2300);
  });
});

suite('a challenge link', (test) => {
  test('carries no time that had a hint', async ({ open }) => {
    const player = await open(ALONE);
    await player.ready();
    await player.page.keyboard.press('h');
    await player.sees('#notice', /Hint/);
    await player.win();
    assert.doesNotMatch(await challengeLink(player, 'Challenge a friend'), /beat|ghost/);
  });

  test('remembers its hint when it is opened again in another tab', async ({ open }) => {
    const first = await open(ALONE);
    await first.ready();
    await first.page.keyboard.press('h');
    await first.sees('#notice', /Hint/);
    const second = await first.newTab(ALONE);
    await second.win();
    await second.sees('#result-remark', /You had help/);
  });

  test('leads to the same maze though the first link had no seed', async ({ open }) => {
    const sender = await open(challenge({ rows: 15, cols: 15 }));
    const { maze } = await sender.game();
    const friend = await sender.newTab(await challengeLink(sender));
    assert.deepEqual((await friend.game()).maze, maze);
  });

  test("races the sender's best run, move for move", async ({ open }) => {
    const sender = await open(ALONE, FROZEN);
    await sender.ready();
    await sail(sender, `DR${ORIGINAL_ROUTE.slice(1)}`, 200);
    await sender.button('Play again').click();
    await sender.ready();
    const friend = await open(await challengeLink(sender), FROZEN);
    await friend.sees('#to-beat', '4.8 s');
    await friend.seesShipAt([0, 0], 'ghost');
    await friend.press('D');
    // The sender's second key hit a wall.
    for (const cell of [
      [1, 0],
      [1, 0],
      [2, 0],
      [2, 1],
    ]) {
      await friend.seesShipAt(cell, 'ghost');
      await friend.page.clock.runFor(200);
    }
    await friend.press(ORIGINAL_ROUTE.slice(1));
    await friend.sees('#result-remark', '4.0 s faster than the challenge.');
  });

  test('keeps its ghost when keys were pressed past the chest', async ({ open }) => {
    const world = JSON.stringify({ tiles: ['S.G..', '#####'], slip: 0.001, seed: 1 });
    const sender = await open(challenge({ world, mode: 'solo' }), FROZEN);
    await sender.ready();
    const reconnect = await cutNetwork(sender);
    await sender.press('RRRR');
    await reconnect();
    assert.match(await challengeLink(sender, 'Challenge a friend'), /ghost=R0R\d+$/);
  });

  test('opens one playable game, whatever reply its fields ask for', async ({ open }) => {
    const player = await open(`${ALONE}&format=text&count=2`);
    await player.win();
  });

  test('that is cut short says so, and leads on', async ({ open }) => {
    const player = await open(challenge({ world: '{"tiles":["S.' }));
    await player.sees('#failure-reason', /cut short/);
    await player.button('Start a new game').click();
    await player.win();
  });

  test('survives the fields that mail and chat programs add', async ({ open }) => {
    const player = await open(`?utm_source=mail${ALONE}&utm_source=chat&fbclid=1`);
    assert.equal((await player.game()).shortestRoute, 24);
    assert.doesNotMatch(player.page.url(), /utm/);
  });
});

suite('the daily maze', (test) => {
  test("is the new day's when Play again comes after midnight", async ({ open }) => {
    const player = await open('#/daily', FROZEN);
    await winDaily(player);
    await player.page.clock.setSystemTime(Date.parse(FROZEN.frozenAt) + DAY_MS);
    await player.button('Play again').click();
    await player.sees('#title', 'Daily: May 18');
  });

  test('remembers a hint after a visit to another maze', async ({ open }) => {
    const player = await open('#/daily', { frozenAt: '2030-05-13T12:00:00Z' });
    await player.ready();
    await player.page.keyboard.press('h');
    await player.sees('#notice', /Hint/);
    await player.button('Quick').click();
    await player.sees('#title', 'Quick race');
    await player.button('Daily').click();
    await winDaily(player);
    await player.sees('#result-remark', /You had help/);
  });

  test('earns its streak through a link, and has a result with no spoiler', async ({ open }) => {
    const sender = await open('#/daily', FROZEN);
    await sender.ready();
    const friend = await open(await challengeLink(sender), FROZEN);
    await winDaily(friend);
    await friend.sees('#streak', 'Streak: 1 day');
    await friend.button('Share result').click();
    const words = /^Treasure Maze Daily: May 17 ★[★☆]{2} in \d\.\d s\. http\S+\/#\/daily$/;
    await eventually(async () => assert.match(await friend.sharedLink(), words));
  });
});
