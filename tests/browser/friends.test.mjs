// Races among friends.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { LAN_HOST, MARKUP_NAME, MOVING, SCREENS, eventually, suite } from './support.mjs';

const linkOf = (racer) => new URL(racer.page.url()).hash;
const idOf = (racer) => linkOf(racer).split('/').at(-1);

async function joinAs(visitor, name) {
  await visitor.page.getByLabel('Your name').fill(name);
  await visitor.button(/^Join$/).click();
}

/** Joins by name in a browser of their own. */
async function joinRace(open, host, name) {
  const link = await host.page.getByLabel('Send this link').inputValue();
  const friend = await open(new URL(link).hash, { screen: SCREENS.phone });
  await joinAs(friend, name);
  await host.sees('#headline', '2 racers aboard');
  return friend;
}

async function hostRace(open, fog = 'Clear', { waters = [], ...options } = {}) {
  const host = await open('#/race', options);
  await host.page.getByLabel('Your name').fill('Anne');
  await host.page.getByLabel('Size').selectOption('Small');
  await host.page.getByLabel('Fog').selectOption(fog);
  await host.page.getByText('What is in the water').click();
  for (const water of waters) {
    await host.page.getByLabel(water).check();
  }
  await host.button('Get a link').click();
  await host.sees('#headline', '1 racer aboard');
  host.page.on('dialog', (dialog) => dialog.accept());
  return host;
}

/** Starts the countdown, and gives the game that each racer's page is then handed. */
async function startRace(host, ...others) {
  const games = [host, ...others].map(async (racer) => {
    const response = await racer.page.waitForResponse(
      (reply) => reply.url().includes('/games?') && reply.ok(),
    );
    await racer.sees('#whereabouts', /You are at/);
    return response.json();
  });
  await host.button('Start the countdown').click();
  return Promise.all(games);
}

/** The same with no countdown, which is three seconds of real time. */
async function startAtOnce(host, ...others) {
  const skip = (route) => route.continue({ url: route.request().url().split('?')[0] });
  await host.page.route('**/start?countdown=*', skip, { times: 1 });
  return startRace(host, ...others);
}

async function routeThrough(api, { maze, tiles, start }) {
  const { id } = await api('POST', 'games', tiles ? { tiles, start } : { maze });
  const { actions, path } = await api('GET', `games/${id}/solution`);
  return { letters: actions.map((action) => 'LURD'[action]), path };
}

suite('a race among friends', (test) => {
  test('two browsers race, see each other, get a ranking and have a rematch', async ({
    open,
    api,
  }) => {
    const host = await hostRace(open, 'Clear', MOVING);
    const friend = await joinRace(open, host, MARKUP_NAME);
    const counting = friend.page.locator('#countdown').waitFor();
    const [game, friendsGame] = await startRace(host, friend);
    await counting;
    assert.deepEqual(friendsGame.maze, game.maze);
    const { letters, path } = await routeThrough(api, game);
    await friend.press(letters.slice(0, 3));
    await host.seesShipAt(path[3], 'rival');
    await friend.press(letters.slice(3));
    await friend.sees('#headline', 'You won!');
    await host.press(letters);
    await host.sees('#headline', 'You came in at number 2');
    await host.sees('#crew bdi', `${MARKUP_NAME}\nAnne`);
    await eventually(async () =>
      assert.equal((await api('GET', `contests/${game.contest.id}`)).state, 'closed'),
    );
    for (const racer of [host, friend]) {
      await racer.page.getByRole('link', { name: 'Results and replays' }).click();
    }
    await host.page.getByRole('link', { name: 'Back to your race' }).click();
    await host.button('Rematch').click();
    await friend.sees('#advice', 'Waiting for the host to start.');
    const [, rematch] = await startAtOnce(host, friend);
    assert.notDeepEqual(rematch.maze, game.maze);
  });

  test('under fog friends see only turns, and a reload keeps the seat', async ({ open }) => {
    const host = await hostRace(open, 'Thick');
    const friend = await joinRace(open, host, 'Grace');
    await startAtOnce(host, friend);
    await friend.press('LL');
    await host.sees('#crew', /Grace\s+2 turns/);
    await host.seesShipAt('', 'rival');
    await friend.page.reload();
    await friend.sees('#whereabouts', /^Wall/);
    await friend.press('L');
    await host.sees('#crew', /Grace\s+3 turns/);
    await host.button('End the race').click();
    await friend.sees('#headline', /The race is over|No treasure/);
    await host.button('Rematch').waitFor();
  });

  test('a lost reply and a new tab keep a guest their name, and the host their buttons', async ({
    open,
  }) => {
    const host = await hostRace(open);
    const guest = await open(linkOf(host));
    await guest.page.route('**/join', (route) => route.fetch().then(() => route.abort()), {
      times: 1,
    });
    await joinAs(guest, 'Grace');
    await guest.sees('#advice', 'Waiting for the host to start.');
    const again = await guest.newTab(linkOf(host));
    await joinAs(again, 'grace ');
    await again.sees('#headline', '2 racers aboard');
    const stranger = await open(linkOf(host));
    await joinAs(stranger, 'Grace');
    await stranger.sees('#problem', /name/);

    const hostAgain = await host.newTab(linkOf(host));
    await host.page.close();
    await hostAgain.button('Rejoin as Anne').click();
    await hostAgain.button('Start the countdown').click();
    await again.page.locator('#countdown').waitFor();
  });

  test('the replays open at the last finish, though the host has gone on to the results', async ({
    open,
    api,
  }) => {
    const host = await hostRace(open);
    const { token } = await api('POST', `contests/${idOf(host)}/join`, { name: 'Slow' });
    const [game] = await startAtOnce(host);
    const { letters } = await routeThrough(api, game);
    await host.press(letters);
    await host.page.getByRole('link', { name: 'Results and replays' }).click();
    await host.sees('#state', 'Running');
    const { id } = await api('POST', `contests/${game.contest.id}/games`, {}, token);
    await api('POST', `games/${id}/act`, { actions: letters.join('') });
    await host.sees('#state', 'Closed');
  });

  test('the host removes an absent racer, and that opens the replays', async ({ open, api }) => {
    const host = await hostRace(open, 'Clear', {
      waters: ['Whirlpools', 'Key and boom', 'Doubloons'],
    });
    const idler = await joinRace(open, host, 'Idle');
    const [game] = await startAtOnce(host);
    assert.match(game.tiles.join(''), /^(?=.*O)(?=.*K)(?=.*D)(?=.*\$)/);
    await host.press((await routeThrough(api, game)).letters);
    await host.sees('#headline', 'You won!');
    await host.button('Remove Idle').click();
    await idler.sees('#problem', 'The host has removed you from this race.');
    await eventually(() => api('GET', `watch/${game.watchId}/replay`));
  });

  test('a whirlpool sends a racer back, and shallows hold them a while', async ({ open, api }) => {
    const game = { tiles: ['S.~G', '#O##'], onPit: 'restart' };
    const { id, hostKey } = await api('POST', 'contests', { rankBy: 'time', game });
    const racer = await open(`#/race/${id}`, { prepare: (page) => page.clock.install() });
    await joinAs(racer, 'Anne');
    await racer.sees('#headline', '1 racer aboard');
    await api('POST', `contests/${id}/start`, {}, hostKey);
    await racer.sees('#whereabouts', /row 0, column 0/);
    await racer.page.clock.pauseAt(Date.now() + 60000);
    await racer.press('RD');
    await racer.sees('#crew', /2 turns/);
    await racer.seesShipAt([0, 0]);
    await racer.press('RRRLL');
    await racer.sees('#whereabouts', /row 0, column 2/);
    await racer.page.clock.runFor(1000);
    await racer.press('R');
    await racer.sees('#headline', 'You won!');
    assert.equal((await api('GET', `contests/${id}`)).standings[0].turns, 5);
  });

  test("a small phone has all of the host's controls, upright and sideways", async ({
    open,
    api,
    url,
  }) => {
    const lan = url.replace('127.0.0.1', LAN_HOST);
    const host = await hostRace(open, 'Clear', { url: lan, screen: SCREENS.phone });
    const fits = async () => {
      for (const [width, height] of [
        [375, 553],
        [568, 320],
      ]) {
        await host.page.setViewportSize({ width, height });
        await eventually(async () => assert.deepEqual(await host.faultyControls('body'), []));
      }
    };
    for (const name of ['Grace', 'Edsger', 'Barbara']) {
      await api('POST', `contests/${idOf(host)}/join`, { name });
    }
    await host.sees('#headline', '4 racers aboard');
    await host.page.locator('#qr-code').waitFor();
    await fits();
    await startAtOnce(host);
    await fits();
  });

  test('a phone shows eight racers, and a code that scans as the link', async ({
    open,
    api,
    url,
  }) => {
    const lan = url.replace('127.0.0.1', LAN_HOST);
    const host = await hostRace(open, 'Clear', {
      url: lan,
      screen: SCREENS.phone,
      colorScheme: 'dark',
    });
    for (const name of 'BCDEFGH') {
      await api('POST', `contests/${idOf(host)}/join`, { name: `Racer ${name}` });
    }
    await host.sees('#headline', '8 racers aboard');
    const crew = host.page.locator('#crew');
    assert.ok(await crew.evaluate((list) => list.scrollHeight <= list.clientHeight));
    await host.page.locator('#qr-code').waitFor();
    const input = await host.page.screenshot();
    const scanned = execFileSync(
      'zbarimg',
      ['--quiet', '--nodbus', '--raw', '-Sdisable', '-Sqrcode.enable', 'png:-'],
      { input },
    );
    assert.equal(String(scanned), `${lan}/${linkOf(host)}\n`);
  });
});
