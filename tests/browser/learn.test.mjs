import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { ORIGINAL_ROUTE, challenge, suite } from './support.mjs';

const CALM = { reducedMotion: 'reduce' };
const BORDERED = '1 0 1 1 1\n1 0 0 0 1\n1 1 1 0 1\n';

suite('learning and making', (test) => {
  test('a maze drawn by mouse and keyboard is checked, downloaded and played', async ({ open }) => {
    const maker = await open('#/editor');
    const { page } = maker;
    await page.getByLabel('Rows').fill('3');
    await page.getByLabel('Columns').fill('3');
    await maker.button('Clear').click();
    await maker.sees('#verdict', 'The shortest route is 4 steps.');
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const { x, y, width, height } = await page.locator('#board').boundingBox();
    await page.mouse.move(x + width / 2 - 84, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + 84, y + height / 2);
    await page.mouse.up();
    await maker.sees('#verdict', 'There is no route to the treasure.');
    await maker.press('D');
    await page.keyboard.press('Space');
    await maker.sees('#verdict', 'The shortest route is 4 steps.');
    await maker.press('U');
    await maker.press('R');
    await page.keyboard.press('Space');
    await maker.button('Undo').click();
    assert.equal(await maker.download(maker.button('Download')), 'S..\n.##\n..G\n');
    await maker.button('Play it').click();
    await maker.sees('#title', 'Your maze');
    assert.deepEqual((await maker.game()).maze, [
      [1, 1, 1],
      [1, 0, 0],
      [1, 1, 1],
    ]);
  });

  test('a pasted matrix is read with the ends that are typed beside it', async ({ open }) => {
    const maker = await open('#/editor');
    await maker.page.getByLabel('Or paste a maze').fill(BORDERED);
    await maker.page.getByLabel('Start', { exact: true }).fill('0,1');
    await maker.page.getByLabel('Treasure', { exact: true }).fill('2,3');
    await maker.button('Read').click();

    await maker.sees('#verdict', 'The shortest route is 4 steps.');
    assert.equal(await maker.download(maker.button('Download')), '#S###\n#...#\n###G#\n');
  });

  test('a dropped file is read, and a faulty one is explained and changes nothing', async ({
    open,
  }) => {
    const maker = await open('#/editor');
    await maker.sees('#verdict', /20 steps/);
    const dataTransfer = await maker.page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(['\uFEFFS.#\r\n#.G\r\n'], 'maze.txt'));
      return transfer;
    });
    await maker.page.dispatchEvent('#board', 'drop', { dataTransfer });
    await maker.sees('#verdict', 'The shortest route is 3 steps.');
    const faulty = {
      name: 'short.txt',
      mimeType: 'text/plain',
      buffer: Buffer.from('1,1,1\n1,1\n1,1,1\n'),
    };
    await maker.page.getByLabel('Maze file').setInputFiles(faulty);
    await maker.sees('#problem', /line 2/i);
    assert.equal(await maker.download(maker.button('Download')), 'S.#\n#.G\n');
  });

  test("a watch link follows a bot's moves, ending and reset, then replays them", async ({
    open,
    api,
  }) => {
    const { id, watchId } = await api('POST', 'games', {
      maze: 'original',
      sight: 1,
      difficulty: 'hard',
    });
    const watcher = await open(`#/watch/${watchId}`, CALM);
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
    const player = await open(challenge({ maze: 'original', mode: 'solo' }));
    await player.ready();
    await player.page.getByRole('link', { name: 'Play this with curl' }).click();
    await player.sees('#episode', '0');
    const script = await player.page.locator('#commands').innerText();
    const printed = execFileSync('sh', ['-ec', script], { encoding: 'utf8', stdio: 'pipe' });
    assert.match(printed, /^P#\.{6}\n/);
    assert.doesNotMatch(printed, /"code"/);
    await player.sees('#episode', '1');
  });
});
