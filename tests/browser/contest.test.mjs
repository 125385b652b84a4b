import assert from 'node:assert/strict';
import { SCREENS, eventually, suite } from './support.mjs';

const MARKUP_NAME = '<img src=x onerror=alert(1)>';

/** Joins by name in a browser of their own. */
async function joinRace(open, host, name) {
  const link = await host.page.getByLabel('Send this link').inputValue();
  const friend = await open(new URL(link).hash, { screen: SCREENS.phone });
  await friend.page.getByLabel('Your name').fill(name);
  await friend.button('Join').click();
  await host.sees('#headline', '2 racers aboard');
  return friend;
}

async function hostRace(open, fog) {
  const host = await open('#/race');
  await host.page.getByLabel('Your name').fill('Anne');
  await host.page.getByLabel('Size').selectOption('Small');
  await host.page.getByLabel('Fog').selectOption(fog);
  await host.button('Get a link').click();
  await host.sees('#headline', '1 racer aboard');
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

async function routeThrough(api, { maze }) {
  const { id } = await api('POST', 'games', { maze });
  const { actions, path } = await api('GET', `games/${id}/solution`);
  return { letters: actions.map((action) => 'LURD'[action]), path };
}

suite('contests', (test) => {
  test('two browsers race, see each other, get a ranking and have a rematch', async ({
    open,
    api,
  }) => {
    const host = await hostRace(open, 'Clear');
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
    await host.button('Rematch').click();
    await friend.sees('#advice', 'Waiting for the host to start.');
    const [, rematch] = await startRace(host, friend);
    assert.notDeepEqual(rematch.maze, game.maze);
  });

  test('under fog friends see only turns, and a reload keeps the seat', async ({ open }) => {
    const host = await hostRace(open, 'Thick');
    const friend = await joinRace(open, host, 'Grace');
    await startRace(host, friend);
    await friend.press('LL');
    await host.sees('#crew', /Grace\s+2 turns/);
    await host.seesShipAt('', 'rival');
    await friend.page.reload();
    await friend.sees('#whereabouts', /^Wall/);
    await friend.press('L');
    await host.sees('#crew', /Grace\s+3 turns/);
  });

  test('a host runs a roster from tokens to CSV, seeds and replays', async ({ open, api, url }) => {
    const host = await open('#/host');
    const { page } = host;
    await page.getByLabel('Contest name').fill('<b>Finals</b>');
    await page.getByLabel('Mazes').fill('1');
    await page.getByLabel('Sight in fog').fill('');
    await page.getByLabel('Entrants').fill(`Zoë\n\n=1+1\n${MARKUP_NAME}\n`);
    await host.button('Create the contest').click();
    await host.sees('#title', '<b>Finals</b>');
    const id = page.url().split('/').at(-1);
    const tokenOfZoe = async () =>
      /"Zoë",([^,]+),/.exec(await host.download(host.button('Download')))[1];
    const lost = await tokenOfZoe();
    assert.match(await host.download(host.button('Download')), /\n"'=1\+1",/);
    await host.button('Replace the token of Zoë').click();
    await host.sees('#notice', 'Zoë has a new token.');
    const token = await tokenOfZoe();
    await page.emulateMedia({ media: 'print' });
    await host.sees(
      '#slips',
      new RegExp(`Zoë.*\\s+URL +${url}/#/contest/${id}\\s+Token +${token}`),
    );
    await page.emulateMedia({ media: 'screen' });

    const projector = await open(`#/contest/${id}`);
    await host.button('Start').click();
    await projector.sees('#state', 'Running');
    await assert.rejects(api('POST', `contests/${id}/games`, {}, lost), /unauthorized/);
    const game = await api('POST', `contests/${id}/games`, {}, token);
    await projector.sees('#standings', /Zoë.*On maze 1/s);
    const { letters } = await routeThrough(api, game);
    await api('POST', `games/${game.id}/act`, { actions: letters.join('') });
    await projector.sees('#standings .rank', '1\n2\n2');
    await projector.sees('#standings', new RegExp(MARKUP_NAME.replace(/[()]/g, '\\$&')));

    page.once('dialog', (dialog) => dialog.accept());
    await host.button('Close the contest').click();
    const csv = await projector.download(
      projector.page.getByRole('link', { name: 'Download CSV' }),
    );
    assert.match(csv, new RegExp(`1,"?Zoë"?,1,${letters.length},`));
    await projector.page.getByText('Seeds and replays').click();
    await projector.sees('#seeds', String((await api('GET', `contests/${id}/runs`)).seeds[0]));
    await projector.page.getByRole('link', { name: `Maze 1: ${letters.length} turns` }).click();
    await projector.page.getByLabel('Position').press('End');
    await projector.sees('#state', 'Treasure found!');
  });

  test('a person on a roster plays every maze with their token', async ({ open, api }) => {
    const fields = { mazes: 2, entrants: ['Ada', 'Zoë'], game: { maze: ['S.G', '...'] } };
    const { id, hostKey, entrants } = await api('POST', 'contests', fields);
    const person = await open(`#/contest/${id}`);
    const signIn = async (token) => {
      await person.page.getByLabel('Your token').fill(token);
      await person.button('Come aboard').click();
    };
    await person.page.getByRole('link', { name: 'Play in the browser' }).click();
    await signIn('0'.repeat(32));
    await person.sees('#problem', /token/);
    await signIn(` ${entrants[1].token} `);
    await person.sees('#advice', 'Waiting for the host to start.');
    await api('POST', `contests/${id}/start`, {}, hostKey);
    await person.sees('#whereabouts', /row 0, column 0/);
    await person.press('RR');
    await person.button('Next maze').click();
    await person.sees('#whereabouts', /row 0, column 0/);
    await person.press('DRRU');
    await person.sees('#headline', 'You are number 1 so far');
    await person.sees('#advice', '2 mazes solved in 6 turns.');
    await person.sees('#crew', /^1\s+Zoë\s+6 turns/);
  });

  test('open entry carries the honour warning, and a closing time is kept', async ({
    open,
    api,
  }) => {
    const host = await open('#/host', { timezoneId: 'Asia/Tokyo' });
    const closing = new Date(Date.now() + 2 * 86400000).toISOString().slice(0, 10);
    await host.button('Open entry').click();
    await host.sees('#honour', /rests on honour/);
    await host.page.getByLabel('Closing time').fill(`${closing}T18:00`);
    await host.button('Create the contest').click();
    await host.sees('#state', /Waiting to start, closes/);
    const { entry, closesAt } = await api('GET', `contests/${host.page.url().split('/').at(-1)}`);
    assert.deepEqual([entry, closesAt], ['open', `${closing}T09:00:00.000Z`]);
  });

  test('a contest made with curl is run from the page with its key, and no other', async ({
    open,
    api,
  }) => {
    const { id, hostKey } = await api('POST', 'contests', { entrants: ['Ada'] });
    const host = await open(`#/host/${id}`);
    const startWith = async (key) => {
      await host.page.getByLabel('Host key').fill(key);
      await host.button('Unlock').click();
      await host.button('Start').click();
    };
    await startWith('wrong');
    await host.sees('#problem', /key/);
    await startWith(hostKey);
    await host.sees('#state', 'Running');
  });
});
