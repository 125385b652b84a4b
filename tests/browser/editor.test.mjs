// Drawing in the editor: strokes, gestures, and what is kept.
import assert from 'node:assert/strict';
import { SCREENS, eventually, suite, textFile } from './support.mjs';

/** A maze this small is drawn at the largest size of cell. */
const CELL = 84;
const ISLANDS = 'S#.\n.#.\n..G\n';

const drawing = (maker) => maker.download(maker.button('Download'));

/** A function that drags the mouse through cells of the 3x3 maze on the board. */
async function penOf({ page }) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const { x, y, width, height } = await page.locator('#board').boundingBox();
  return async (...cells) => {
    for (const [index, [row, col]] of cells.entries()) {
      await page.mouse.move(x + width / 2 + (col - 1) * CELL, y + height / 2 + (row - 1) * CELL);
      await (index === 0 && page.mouse.down());
    }
    await page.mouse.up();
  };
}

/** Opens the editor on a 3x3 maze. */
async function editing(open, text) {
  const maker = await open('#/editor');
  await maker.sees('#verdict', /20 steps/);
  await maker.paste(text);
  await maker.sees('#verdict', /4 steps/);
  return { maker, stroke: await penOf(maker) };
}

suite('the editor', (test) => {
  test('a maze drawn by mouse and keyboard is checked, downloaded and played', async ({ open }) => {
    const maker = await open('#/editor');
    const { page } = maker;
    await page.getByLabel('Rows').fill('3');
    await page.getByLabel('Columns').fill('3');
    await maker.button('Clear').click();
    await maker.sees('#verdict', 'The shortest route is 4 steps.');
    const stroke = await penOf(maker);
    await stroke([1, 0], [1, 2]);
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

  test('dragging either end across land erases none of it', async ({ open }) => {
    const { maker, stroke } = await editing(open, ISLANDS);
    await stroke([0, 0], [0, 1], [0, 2]);
    assert.equal(await drawing(maker), '.#S\n.#.\n..G\n');
    await maker.button('Treasure').click();
    await stroke([1, 2], [1, 1], [1, 0], [1, 1]);
    assert.equal(await drawing(maker), '.#S\nG#.\n...\n');
    await stroke([0, 1]);
    await maker.sees('#notice', 'Treasure goes on open water.');
    await maker.button('Undo').click();
    assert.equal(await drawing(maker), '.#S\n.#.\n..G\n');
  });

  test('a drawing and its Undo outlive a reload and the tab', async ({ open }) => {
    const { maker, stroke } = await editing(open, ISLANDS);
    await stroke([0, 2]);
    await stroke([2, 1]);
    await maker.page.reload();
    await maker.sees('#verdict', /no route/);
    await maker.button('Undo').click();
    const later = await maker.newTab('#/editor');
    await later.sees('#verdict', /4 steps/);
    assert.equal(await drawing(later), 'S##\n.#.\n..G\n');
    await later.page.keyboard.press('Control+z');
    await eventually(async () => assert.equal(await drawing(maker), ISLANDS));
    await maker.page.close();
    await later.button('Undo').click();
    await later.sees('#verdict', /20 steps/);
    assert.equal(await later.button('Undo').isDisabled(), true);
  });

  test('every tile is painted, read back from its file, and played with its rules', async ({
    open,
  }) => {
    const { maker, stroke } = await editing(open, 'S..\n...\n..G\n');
    const { page } = maker;
    const strokes = [
      ['Key', [2, 0]],
      ['Key', [0, 1]],
      ['Shallows', [0, 2], [1, 2]],
      ['Shallows', [1, 2]],
      ['Doubloon', [1, 0]],
      ['Whirlpool', [1, 1]],
      ['Lesser chest', [1, 2]],
      ['Boom', [2, 1]],
    ];
    await page.getByText('Whirlpools, doubloons and more').click();
    for (const [name, ...cells] of strokes) {
      await page.getByRole('button', { name, exact: true }).click();
      await stroke(...cells);
    }
    await page.getByLabel('Chance of a slip').selectOption('1 in 5');
    await page.locator('#on-pit').selectOption('Send you back');
    const file = await drawing(maker);
    assert.equal(file, 'SK~\n$OC\n.DG\n');
    await maker.sees('#verdict', 'The shortest route is 6 steps.');
    await maker.button('Clear').click();
    await maker.sees('#verdict', /20 steps/);
    await maker.paste(file);
    await maker.sees('#verdict', /6 steps/);
    await page.reload();
    await maker.button('Play it').click();
    await maker.sees('#title', 'Your maze');
    const { tiles, slip, onPit } = await maker.game();
    assert.deepEqual([tiles, slip, onPit], [['.K~', '$OC', '.DG'], 0.2, 'restart']);
  });

  test('a row of shallows is part of the route, not a rule under a title', async ({ open }) => {
    const { maker, stroke } = await editing(open, 'S..\n...\n..G\n');
    await maker.page.getByText('Whirlpools, doubloons and more').click();
    await stroke([0, 0], [1, 0]);
    await maker.sees('#verdict', /3 steps/);
    await stroke([1, 1]);
    await stroke([2, 1]);
    await maker.sees('#verdict', /5 steps/);
    await maker.button('Shallows').click();
    await stroke([0, 0], [0, 2]);
    await maker.button('Treasure').click();
    await stroke([1, 2]);
    assert.equal(await drawing(maker), '~~~\nS#G\n.#.\n');
    await maker.sees('#verdict', 'The shortest route is 4 steps.');
  });

  test('a maze too large to keep says so, and leaves the stored drawing alone', async ({
    open,
  }) => {
    const { maker } = await editing(open, ISLANDS);
    const land = `${'#'.repeat(1100)}\n`;
    const big = textFile('big.txt', `S.G${land.slice(3)}${land.repeat(999)}`);
    await maker.page.getByLabel('Maze file').setInputFiles(big);
    await maker.sees('#verdict', /2 steps/);
    await maker.sees('#unkept', /too large for the browser to keep/);
    await maker.page.reload();
    await maker.sees('#verdict', /4 steps/);
    await maker.sees('#unkept', '');
  });

  test('the draft that release 1.0 left in the tab is opened', async ({ open }) => {
    const leave = () => {
      sessionStorage['treasure-maze:/:draft'] =
        '{"maze":[[1,0],[1,1]],"start":[0,0],"target":[1,1]}';
    };
    const maker = await open('#/editor', { prepare: (page) => page.addInitScript(leave) });
    await maker.sees('#verdict', /2 steps/);
    assert.equal(await drawing(maker), 'S#\n.G\n');
  });

  test('the solver, opened from the editor, solves the drawing', async ({ open }) => {
    const maker = await open();
    await maker.ready();
    await maker.page.getByRole('link', { name: 'Make a maze' }).click();
    await maker.sees('#verdict', /20 steps/);
    await maker.paste('S.G\n###\n');
    await maker.sees('#verdict', /2 steps/);
    await maker.page.getByRole('link', { name: 'Solver' }).click();
    await maker.sees('#comparison', /\b2 steps/);
  });

  test('a pinch zooms and draws nothing, and a tap then draws where it lands', async ({ open }) => {
    const maker = await open('#/editor', { screen: SCREENS.phone });
    const { page } = maker;
    await maker.sees('#verdict', /20 steps/);
    const blank = await drawing(maker);
    const box = await page.locator('#board').boundingBox();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const device = await page.context().newCDPSession(page);
    const touch = (type, ...offsets) =>
      device.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: offsets.map((offset, id) => ({ x: x + offset, y, id })),
      });
    await touch('touchStart', -30);
    await touch('touchMove', -40);
    await touch('touchStart', -40, 40);
    await touch('touchMove', -100, 100);
    await touch('touchEnd');
    assert.equal(await drawing(maker), blank);
    assert.equal(await maker.button('Undo').isDisabled(), true);
    // Before the pinch, this was three cells from the middle.
    await page.touchscreen.tap(x + 90, y);
    assert.equal((await drawing(maker)).split('\n')[5], '......#....');
  });
});
