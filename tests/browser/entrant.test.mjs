// A contest played by hand, with a token from a roster.
import assert from 'node:assert/strict';
import { eventually, suite } from './support.mjs';

const game = { maze: ['S.G', '...'] };

async function signIn(person, token) {
  await person.page.getByLabel('Your token').fill(token);
  await person.button('Come aboard').click();
}

async function running(api, fields) {
  const contest = await api('POST', 'contests', { entrants: ['Ada', 'Zoë'], game, ...fields });
  await api('POST', `contests/${contest.id}/start`, {}, contest.hostKey);
  return contest;
}

async function seated(open, { id, entrants }, index, options) {
  const person = await open(`#/race/${id}`, options);
  await signIn(person, entrants[index].token);
  await person.sees('#whereabouts', /row 0, column 0/);
  return person;
}

suite('an entrant', (test) => {
  test('plays every maze with their token', async ({ open, api }) => {
    const fields = { mazes: 2, entrants: ['Ada', 'Zoë'], game };
    const { id, hostKey, entrants } = await api('POST', 'contests', fields);
    const person = await open(`#/contest/${id}`);
    await person.page.getByRole('link', { name: 'Play in the browser' }).click();
    await signIn(person, '0'.repeat(32));
    await person.sees('#problem', /token/);
    await signIn(person, ` ${entrants[1].token} `);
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

  test('is told the maze, the attempt, their own closing time and the bumps left', async ({
    open,
    api,
  }) => {
    const day = (days) => new Date(Date.now() + days * 86400000).toISOString().slice(0, 10);
    const closesAt = `${day(2)}T17:00:00Z`;
    const contest = await running(api, {
      mazes: 3,
      attempts: 2,
      closesAt,
      game: { rows: 2, cols: 3 },
    });
    const extension = { closesAt: `${day(3)}T09:30:00Z` };
    await api('PATCH', `contests/${contest.id}/entrants?name=Ada`, extension, contest.hostKey);
    const ada = await seated(open, contest, 0, { timezoneId: 'UTC' });
    await ada.sees(
      '#terms',
      /^Maze 1 of 3\. Attempt 1 of 2\. Closes .*9:30\sAM\. 5 more bumps would/,
    );
    await ada.press('LLLL');
    await ada.sees('#terms', /1 more bump would end this run/);
    await ada.press('L');
    await ada.button('Next maze').click();
    await ada.sees('#terms', /^Maze 2 of 3\./);
  });

  test('with an extension plays after the close, and begins a second attempt only by choice', async ({
    open,
    api,
  }) => {
    const inDays = (days) => new Date(Date.now() + days * 86400000).toISOString();
    const contest = await running(api, { attempts: 2, closesAt: inDays(1) });
    const path = `contests/${contest.id}`;
    await api('PATCH', `${path}/entrants?name=Ada`, { closesAt: inDays(2) }, contest.hostKey);
    await eventually(() =>
      api('PATCH', path, { closesAt: new Date(Date.now() + 300).toISOString() }, contest.hostKey),
    );
    await eventually(async () => assert.equal((await api('GET', path)).state, 'closed'));
    const ada = await seated(open, contest, 0);
    await ada.press('DRRU');
    await ada.button('Begin attempt 2 of 2').click();
    await ada.sees('#terms', /^Attempt 2 of 2/);
    await ada.press('RR');
    await ada.sees('#advice', '2 turns.');
    await ada.sees('#headline', 'You are number 1 so far');
    await ada.sees('#retry', '');
  });

  test('who may yet be overtaken is not told that they won', async ({ open, api }) => {
    const contest = await running(api, { mazes: 2, rankBy: 'time' });
    const ada = await seated(open, contest, 0);
    await ada.press('RR');
    await ada.button('Next maze').click();
    await ada.sees('#terms', /^Maze 2 of 2/);
    await ada.press('LLLLL');
    await ada.sees('#headline', 'You are number 1 so far');
    for (let maze = 0; maze < 2; maze += 1) {
      const { id } = await api(
        'POST',
        `contests/${contest.id}/games`,
        {},
        contest.entrants[1].token,
      );
      await api('POST', `games/${id}/act`, { actions: 'RR' });
    }
    await api('POST', `contests/${contest.id}/close`, {}, contest.hostKey);
    await ada.sees('#headline', 'You came in at number 2');
  });

  test('whose token is replaced can enter the new one, and sails on', async ({ open, api }) => {
    const contest = await running(api, {});
    const ada = await seated(open, contest, 0);
    await ada.press('R');
    await ada.sees('#whereabouts', /row 0, column 1/);
    const { token } = await api(
      'POST',
      `contests/${contest.id}/tokens`,
      { name: 'Ada' },
      contest.hostKey,
    );
    await ada.press('D');
    await ada.sees('#problem', /token no longer works/);
    await signIn(ada, token);
    await ada.sees('#whereabouts', /row 0, column 1/);
  });

  test('keeps their seat through a reload, but the next at the computer never gets it', async ({
    open,
    api,
    url,
  }) => {
    const contest = await running(api, {});
    const [ada, zoe] = contest.entrants.map(({ token }) => token);
    const pupil = await seated(open, contest, 0);
    const { page } = pupil;
    await page.reload();
    await pupil.button('Not Ada?').click();
    assert.equal(await page.getByLabel('Your token').inputValue(), '');
    await signIn(pupil, zoe);
    await pupil.sees('#leave', 'Not Zoë?');
    for (const [elsewhere, words] of [
      [`#/contest/${contest.id}`, 'Play in the browser'],
      ['health', '"ok"'],
    ]) {
      await page.goto(`${url}/${elsewhere}`);
      await page.getByText(words).waitFor();
      await page.goto(`${url}/#/race/${contest.id}`);
      await signIn(pupil, ada);
      await pupil.sees('#leave', 'Not Ada?');
    }
    assert.doesNotMatch(
      await page.evaluate(() => JSON.stringify(localStorage)),
      RegExp(`${ada}|${zoe}`),
    );
  });

  test('who walks away leaves no seat for whoever reloads or pastes the link', async ({
    open,
    api,
  }) => {
    const contest = await running(api, { attempts: 2 });
    const pupil = await seated(open, contest, 0);
    await pupil.press('RR');
    await pupil.button('Begin attempt 2 of 2').waitFor();
    await pupil.page.reload();
    await signIn(pupil, contest.entrants[1].token);
    await pupil.sees('#leave', 'Not Zoë?');
    await pupil.page.evaluate(() => location.assign(location.href));
    await pupil.sees('#sign-in', /Your token/);
    await pupil.sees('#leave', '');
  });

  test("is asked before getting a namesake's seat", async ({ open, api }) => {
    const { id } = await api('POST', 'contests', { entry: 'open', mazes: 2, game });
    const pupil = await open(`#/race/${id}`);
    const join = async () => {
      await pupil.page.getByLabel('Your name').fill('Sam');
      await pupil.button('Join').click();
    };
    await join();
    await pupil.button('Not Sam?').click();
    pupil.page.once('dialog', (dialog) => dialog.dismiss());
    await join();
    await pupil.sees('#problem', /Add your surname/);
    pupil.page.once('dialog', (dialog) => dialog.accept());
    await join();
    await pupil.sees('#leave', 'Not Sam?');
  });

  test('sees their own place when the standings are anonymous', async ({ open, api }) => {
    const zoe = await seated(open, await running(api, { standings: 'anonymous' }), 1);
    await zoe.press('RR');
    await zoe.sees('#headline', 'You are number 1 so far');
    await zoe.sees('#crew', /Zoë\s+2 turns/);
    assert.doesNotMatch(await zoe.page.locator('#crew').innerText(), /Ada/);
  });
});
