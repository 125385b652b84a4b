// Sheets for paper, checked as the PDF that the browser makes, and pictures to save.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { ALONE, challenge, suite } from './support.mjs';

/** The text of each printed page. */
async function printedPages({ page }, format = 'A4') {
  await page.evaluate(() => Promise.all([...document.images].map((image) => image.decode())));
  const input = await page.pdf({ format });
  const text = execFileSync('pdftotext', ['-raw', '-', '-'], { input, encoding: 'utf8' });
  return text.split('\f').slice(0, -1);
}

const fetched = async (url) => (await fetch(url)).text();

suite('printing', (test) => {
  test('one to twelve mazes fill one page, and their key a second', async ({ open, url }) => {
    const teacher = await open('#/print', { colorScheme: 'dark' });
    const { page } = teacher;
    await page.getByLabel('Heading').fill('<b>Class 3</b>');
    await page.getByLabel("First maze's number").fill('100');
    for (const [count, paper] of Object.entries({ 1: 'Letter', 5: 'A4', 12: 'Letter' })) {
      await page.getByLabel('How many').fill(count);
      const captions = Array.from({ length: count }, (_, index) => `No. ${100 + index}`).join(' ');
      const pages = await printedPages(teacher, paper);
      assert.deepEqual(
        pages.map((text) => text.replace(/\s+/g, ' ').trim()),
        [
          `<b>Class 3</b> Find the way from the dot to the diamond. ${captions}`,
          `<b>Class 3</b> Answer key ${captions}`,
        ],
      );
    }
    const sources = await page
      .getByAltText('Maze 12')
      .evaluateAll((all) => all.map(({ src }) => src));
    const last = `${url}/api/maze?rows=21&cols=21&generator=wilson&seed=111&format=svg&style=lines`;
    assert.deepEqual(
      await Promise.all(sources.map(fetched)),
      await Promise.all([last, `${last}&solution=true`].map(fetched)),
    );
    await page.getByLabel('Add an answer key').uncheck();
    assert.equal((await printedPages(teacher)).length, 1);
  });

  test("a game's picture and its solution are saved, and the solution counts as help", async ({
    open,
    url,
  }) => {
    const player = await open(ALONE);
    const game = `${url}/api/games/${(await player.game()).id}`;
    await player.page.getByRole('link', { name: 'Print' }).click();
    await player.button('My current maze').click();
    await player.page.getByLabel('Walls').selectOption('Blocks');
    assert.equal(
      await player.download(player.button(/^SVG$/)),
      await fetched(`${game}?format=svg`),
    );
    assert.equal(
      await player.download(player.button('PNG with the route')),
      await fetched(`${game}/solution?format=png`),
    );
    await player.page.goBack();
    await player.win();
    await player.sees('#result-remark', /help/);
  });

  test("a world's sheet gives its rules, and its game fills one page", async ({ open }) => {
    const player = await open(challenge({ pits: 0.1, door: true, rows: 11, cols: 11, seed: 1 }));
    await player.sees('#legend', /key/);
    assert.equal((await printedPages(player, 'Letter')).length, 1);
    await player.go('#/print?game');
    await player.sees('.sheet p', /diamond. Keep off the rings. Fetch the key before/);
  });

  test('fog keeps the answer key back', async ({ open }) => {
    const player = await open(challenge({ sight: 1 }));
    await player.ready();
    await player.go('#/print?game');
    await player.sees('#fogged', /Fog hides/);
    assert.equal(await player.button('SVG with the route').isDisabled(), true);
    assert.equal((await printedPages(player)).length, 1);
  });

  test('a watcher saves a picture', async ({ open, api, url }) => {
    const { watchId } = await api('POST', 'games', { sight: 1 });
    const watcher = await open(`#/watch/${watchId}`);
    const saved = await watcher.download(watcher.button('Save a picture'));
    assert.equal(saved, await fetched(`${url}/api/watch/${watchId}?format=png`));
  });

  test('no view prints its buttons', async ({ open }) => {
    const visitor = await open();
    await visitor.ready();
    for (const [route, drawn] of Object.entries({
      '': '#title',
      editor: '#verdict',
      solver: '#progress',
    })) {
      await visitor.go(`#/${route}`);
      await visitor.sees(drawn, /\S/);
      const printed = (await printedPages(visitor)).join('');
      assert.match(printed, /Quick race|Make a maze|finds the way/);
      assert.doesNotMatch(printed, /Menu|New maze|Restart|Undo|Play it|Back to|Race a friend/);
    }
  });
});
