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
});
