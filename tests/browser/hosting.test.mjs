// The form that makes a contest, the host's desk and the board for a projector.
import assert from 'node:assert/strict';
import { MARKUP_NAME, eventually, suite, textFile } from './support.mjs';

const SHORT = { tiles: ['S.G', '...'] };
const GRADEBOOK =
  'Student,ID,SIS Login ID\r\n"    Points Possible",,\r\n' +
  '"Hopper, Grace",11,grace@example.edu\r\n"Lovelace, Ada",12,ada@example.edu\r\n';

const idOf = ({ page }) => /host\/([\w-]+)/.exec(page.url())[1];
const inDays = (days) => new Date(Date.now() + days * 86400000).toISOString().slice(0, 10);

/** Presses a button that asks first, and gives the answer. */
async function confirming(visitor, name, answer = 'accept') {
  const asked = visitor.page.waitForEvent('dialog').then((dialog) => dialog[answer]());
  await Promise.all([asked, visitor.page.getByRole('button', { name, exact: true }).click()]);
}

const dropOnRoster = (host, text) => host.drop('#roster-file', 'class.csv', text);

async function deskOf(open, api, fields, options) {
  const contest = await api('POST', 'contests', {
    entrants: ['Ada', 'Bo'],
    game: SHORT,
    ...fields,
  });
  const host = await open(`#/host/${contest.id}?key=${contest.hostKey}`, options);
  await host.sees('#attendance', /\S/);
  return { contest, host };
}

suite('hosting a contest', (test) => {
  test('a host runs a roster from tokens to CSV, seeds and replays', async ({ open, api, url }) => {
    const host = await open('#/host');
    const { page } = host;
    await page.getByLabel('Contest name').fill('<b>Finals</b>');
    await page.getByLabel('Mazes', { exact: true }).fill('1');
    await page.getByLabel('Sight in fog').fill('');
    await page.getByLabel('Entrants').fill(`Zoë\n\n=1+1\n${MARKUP_NAME}\n`);
    await host.button('Create the contest').click();
    await host.sees('#title', '<b>Finals</b>');
    await host.sees('#secret', /Save one of these now.*Host key: [\da-f]{32}/s);
    const id = idOf(host);
    const tokens = await host.download(host.button('Download tokens'));
    const [, token] = /"Zoë",([^,]+),/.exec(tokens);
    assert.match(tokens, /\n"'=1\+1",/);
    await host.button('Print tokens').click();
    await page.emulateMedia({ media: 'print' });
    await host.sees(
      '#slips',
      new RegExp(`Zoë.*\\s+URL +${url}/#/contest/${id}\\s+Token +${token}`),
    );
    await page.emulateMedia({ media: 'screen' });

    const projector = await open(`#/contest/${id}`);
    await host.button('Start').click();
    await projector.sees('#state', 'Running');
    const game = await api('POST', `contests/${id}/games`, {}, token);
    await projector.sees('#standings', /Zoë.*On maze 1/s);
    const twin = await api('POST', 'games', { maze: game.maze });
    const { actions } = await api('GET', `games/${twin.id}/solution`);
    await api('POST', `games/${game.id}/act`, { actions });
    await projector.sees('#standings .rank', '1\n2\n2');
    await projector.sees('#standings', new RegExp(MARKUP_NAME.replace(/[()]/g, '\\$&')));

    await confirming(host, 'Close the contest');
    const link = (name) => projector.page.getByRole('link', { name });
    const csv = await projector.download(link('Download CSV'));
    assert.match(csv, new RegExp(`1,"?Zoë"?,1,${actions.length},`));
    await projector.page.getByText('Seeds and replays').click();
    await projector.sees('#seeds', String((await api('GET', `contests/${id}/runs`)).seeds[0]));
    await link(`Maze 1: ${actions.length} turns`).click();
    await projector.page.getByLabel('Position').press('End');
    await projector.sees('#state', 'Treasure found!');
  });

  test('a dropped gradebook is shown as it was read, and its ids come back with the grades', async ({
    open,
  }) => {
    const host = await open('#/host');
    await host.button('Create the contest').click();
    await host.sees('#problem', 'The roster has no names.');
    await dropOnRoster(host, 'Name,ID\nAda,1\n,2\n');
    await host.sees('#reading', /Line 3 has no name/);
    await dropOnRoster(host, 'Matrikel,Vorname\n7,Ada\n');
    await host.sees('#reading', /^Choose the column that has the names/);
    await host.page.getByLabel('Names for the board').selectOption('Vorname');
    await host.sees('#read-names bdi', /^Ada\s*$/);
    await dropOnRoster(host, GRADEBOOK);
    await host.sees('#reading', /Read 2 entrants from “Student”. Left out line 2./);
    await host.page.getByLabel('Your id for each').selectOption('ID');
    await host.sees('#read-names bdi', 'Hopper, Grace\n11\nLovelace, Ada\n12');
    await host.button('Create the contest').click();
    await host.sees('#attendance', /^2 not begun/);
    assert.match(
      await host.download(host.button('Download grades')),
      /\n"Lovelace, Ada",12,absent,/,
    );
  });

  test("the host's own files become the mazes, and a bad one is named", async ({ open, api }) => {
    const host = await open('#/host');
    const files = host.page.getByLabel('Your own mazes');
    await host.button('Open entry').click();
    await host.page.getByText('Privacy, hazards').click();
    await host.page.getByLabel('Hide names').check();
    await files.setInputFiles([textFile('2.txt', 'S.\n.G'), textFile('bad.txt', 'S')]);
    await host.button('Create the contest').click();
    await host.sees('#problem', /^bad\.txt: /);
    await files.setInputFiles([textFile('10.txt', 'S..\n#.G'), textFile('2.txt', 'S.\n.G')]);
    await host.button('Create the contest').click();
    await host.sees('#terms', /2 mazes/);
    const { games, standingsShown } = await api('GET', `contests/${idOf(host)}`);
    assert.deepEqual([games.map(({ cols }) => cols), standingsShown], [[2, 3], 'anonymous']);
  });

  test('open entry carries the honour warning, and a closing time is kept and can be moved', async ({
    open,
    api,
  }) => {
    const host = await open('#/host', { timezoneId: 'Asia/Tokyo' });
    const terms = async () => {
      const { entry, closesAt } = await api('GET', `contests/${idOf(host)}`);
      return [entry, closesAt];
    };
    await host.button('Open entry').click();
    await host.sees('#honour', /rests on honour/);
    await host.page.getByLabel('Closing time').fill('2001-01-01T18:00');
    await host.button('Create the contest').click();
    await host.sees('#problem', /^Choose a closing time that is still to come/);
    await host.page.getByLabel('Closing time').fill(`${inDays(2)}T18:00`);
    await host.button('Create the contest').click();
    await host.sees('#state', /Waiting to start, closes/);
    assert.deepEqual(await terms(), ['open', `${inDays(2)}T09:00:00.000Z`]);
    await host.page.getByText('Change the name').click();
    await eventually(async () =>
      assert.equal(await host.page.inputValue('#new-close'), `${inDays(2)}T18:00`),
    );
    await host.page.fill('#new-close', `${inDays(3)}T20:00`);
    await host.page.getByRole('button', { name: 'Save', exact: true }).click();
    await host.sees('#notice', 'Saved.');
    assert.deepEqual(await terms(), ['open', `${inDays(3)}T11:00:00.000Z`]);
  });

  test('a contest made with curl is run from the page with its key, and no other', async ({
    open,
    api,
  }) => {
    const { id, hostKey, entrants } = await api('POST', 'contests', { entrants: ['Ada'] });
    const host = await open(`#/host/${id}`);
    const unlock = async (key) => {
      await host.page.getByLabel('Host key').fill(key);
      await host.button('Unlock').click();
    };
    for (const key of ['wröng', entrants[0].token, '0'.repeat(32)]) {
      await unlock(key);
      await host.sees('#problem', 'That is not the host key of this contest.');
      assert.ok(await host.page.locator('#start').isHidden());
    }
    await unlock(` ${hostKey} `);
    await host.button('Start').click();
    await host.sees('#state', 'Running');
  });

  test('a second device has the tokens as they now are, and replacing one asks first', async ({
    open,
    api,
  }) => {
    const { contest, host } = await deskOf(open, api);
    assert.ok(!host.page.url().includes(contest.hostKey));
    const other = await open(new URL(await host.page.inputValue('#desk-link')).hash);
    const adasToken = async () =>
      /"Ada",(\w+)/.exec(await other.download(other.button('Download tokens')))[1];
    await host.button('Ada').click();
    await confirming(host, 'Replace the token', 'dismiss');
    assert.equal(await adasToken(), contest.entrants[0].token);
    await confirming(host, 'Replace the token');
    await host.sees('#notice', 'Ada has a new token.');
    const token = await adasToken();
    assert.notEqual(token, contest.entrants[0].token);
    await host.sees('#member-token', token);
  });

  test('the desk shows who has not begun, and adds, extends and removes entrants', async ({
    open,
    api,
  }) => {
    const { contest, host } = await deskOf(open, api, {}, { timezoneId: 'UTC' });
    const path = `contests/${contest.id}`;
    await host.button('Start').click();
    await host.sees('#state', 'Running');
    await api('POST', `${path}/games`, {}, contest.entrants[0].token);
    await host.page.getByLabel('Show').selectOption('Not begun');
    await host.sees('#entrants button', 'Bo');
    await host.page.getByLabel("Late entrant's name").fill('Cy');
    await host.button('Add').click();
    await host.sees('#member-token', /^[\da-f]{32}$/);
    await host.page.getByLabel('Extend their deadline').fill(`${inDays(5)}T12:00`);
    await host.button('Extend').click();
    await host.sees('#entrants', /Cy\s+Not begun, until /);
    await host.page.getByRole('button', { name: 'Bo', exact: true }).click();
    await confirming(host, 'Remove from the contest');
    await host.sees('#entrants button', 'Cy');
    const { entrants } = await api('GET', `${path}/entrants`, undefined, contest.hostKey);
    assert.deepEqual(
      entrants.map(({ name, extension }) => [name, extension]),
      [
        ['Ada', null],
        ['Cy', `${inDays(5)}T12:00:00.000Z`],
      ],
    );
  });

  test('the host opens a replay before the close, then has a rematch and deletes it', async ({
    open,
    api,
  }) => {
    const { contest, host } = await deskOf(open, api, { game: { ...SHORT, sight: 1 } });
    await api('POST', `contests/${contest.id}/start`, {}, contest.hostKey);
    const game = await api('POST', `contests/${contest.id}/games`, {}, contest.entrants[0].token);
    await api('POST', `games/${game.id}/act`, { actions: 'RR' });
    await host.button('Ada').click();
    await host.page.getByRole('link', { name: 'Maze 1: 2 turns' }).click();
    await host.sees('h2', /Ada, maze 1/);
    await host.page.getByLabel('Position').press('End');
    await host.sees('#state', 'Treasure found!');
    await host.page.goBack();
    await confirming(host, 'Rematch');
    await host.sees('#state', 'Waiting to start');
    const next = idOf(host);
    assert.equal((await api('GET', `contests/${contest.id}`)).next, next);
    await confirming(host, 'Delete');
    await host.sees('#hosted li', 'Treasure Maze contest');
    await assert.rejects(api('GET', `contests/${next}`), /not_found/);
  });

  test('a projector shows a whole class without scrolling', async ({ open, api }) => {
    for (const [count, width, height] of [
      [12, 1920, 1080],
      [32, 1920, 1080],
      [44, 1920, 1080],
      [90, 1920, 1080],
      [32, 1366, 768],
    ]) {
      const entrants = Array.from(
        { length: count },
        (_, n) => `Featherstonehaugh, Maximilian ${n}`,
      );
      const { id } = await api('POST', 'contests', { entrants, rankBy: 'time', mazes: 10 });
      const projector = await open(`#/contest/${id}`, { screen: { viewport: { width, height } } });
      await projector.sees('#terms', /\S/);
      const inSight = await projector.page
        .locator('#standings tbody tr')
        .evaluateAll((rows) =>
          rows
            .map((row) => row.getBoundingClientRect())
            .filter(({ bottom, right }) => bottom <= innerHeight && right <= innerWidth),
        );
      assert.equal(inSight.length, count, `at ${width}x${height}`);
    }
  });
});
