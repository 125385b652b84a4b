import assert from 'node:assert/strict';
import { MOVING, SCREENS, challenge, holdBack, importFromPage, suite } from './support.mjs';

const { readPolicy } = await importFromPage('learn/pasted.js');

async function openLearn(open, fields, options) {
  const visitor = await open(challenge({ mode: 'solo', ...fields }), options);
  await visitor.ready();
  await visitor.go('#/learn');
  await visitor.sees('#verdict', /sure to win/);
  return { visitor, page: visitor.page };
}

async function check(visitor, text) {
  await visitor.page.locator('#own').evaluate((details) => (details.open = true));
  await visitor.page.getByLabel('A row of L, U, R and D').fill(text);
  await visitor.button('Check it').click();
}

/** Where the pirate of the race in the page goes, turn by turn from the start. */
async function piratesCourse(visitor, turns) {
  await visitor.button('Race this pirate').click();
  await visitor.sees('#title', 'Your trained pirate');
  const { id } = await visitor.game();
  await visitor.page.close();
  await visitor.api('POST', `games/${id}/reset`);
  const course = [];
  while (course.length < turns) {
    course.push((await visitor.api('POST', `games/${id}/agent-move`)).agent.position);
  }
  return course.join(' ');
}

suite('the Learn view', (test) => {
  test('plays value iteration on the current maze, and scrubs back through it', async ({
    open,
  }) => {
    const { visitor, page } = await openLearn(open, { maze: 'original' }, MOVING);
    await visitor.sees(
      '#verdict',
      'It is sure to win from 50 of 50 cells, and wins 100% of games from the start.',
    );
    await page.getByLabel('Position').fill('1');
    await visitor.sees('#progress', /^After 1 of \d+ sweeps\.$/);
    await visitor.sees('#verdict', /from \d of 50 cells, and wins 0%/);
    await page.getByLabel('Position').fill('0');
    await visitor.sees('#progress', 'Nothing learned yet.');
    assert.ok(await visitor.button('Race this pirate').isDisabled());
  });

  test("sliders retrain a textbook world, and a cell shows its actions' values", async ({
    open,
  }) => {
    const { visitor, page } = await openLearn(open, { maze: 'original' });
    await visitor.button('Try it on four by three').click();
    await visitor.sees('#cell-name', 'At row 2, column 0');
    await page.getByLabel('Discount').fill('1');
    await visitor.sees('#cell-values .best', '0.745');
    await page.locator('#board').focus();
    await visitor.press('UURR');
    await visitor.sees('#cell-values .best', '0.958');
    assert.equal(await page.locator('#cell-values dd').count(), 4);
    await page.getByLabel('Slip').fill('0');
    await visitor.sees('#cell-values .best', '1.000');
    const { width, height } = await page.locator('#board').boundingBox();
    await page.locator('#board').click({ position: { x: width / 2 - 42, y: height / 2 } });
    await visitor.sees('#cell-values', /None is made here/);
    await page.getByLabel('Each step').fill('-2');
    await page.getByRole('slider', { name: 'Treasure' }).fill('0');
    await page.getByLabel('Whirlpool').fill('0');
    await visitor.sees('#no-gain', /does not pay/);
  });

  test('on a long voyage past whirlpools, first learns to win', async ({ open }) => {
    const fields = { rows: 13, cols: 13, seed: 5, mud: 0.1, pits: 0.05, door: true, loops: 0.5 };
    const { visitor, page } = await openLearn(open, fields);
    await visitor.sees('#verdict', /wins 100% of games/);
    await page.getByLabel('Whirlpool').fill('-1');
    await visitor.sees('#no-gain', /does not pay/);
  });

  test('on the cliff, the Q-learner races along the edge and SARSA keeps clear', async ({
    open,
  }) => {
    for (const [method, course] of [
      ['q-learning', '2,0 2,1 2,2'],
      ['sarsa', '2,0 1,0 1,1'],
    ]) {
      const { visitor, page } = await openLearn(open, { maze: 'original' });
      await page.getByLabel('Method').selectOption(method);
      await visitor.button('Try it on the cliff').click();
      await visitor.sees('#verdict', /of 37 cells/);
      await visitor.sees('#progress', 'After 3,000 of 3,000 episodes.');
      await visitor.sees('#curve-caption', /total reward went from -\d/);
      assert.equal(await piratesCourse(visitor, 3), course);
    }
  });

  test('a pasted policy shows where it fails, and can be raced', async ({ open }) => {
    const { visitor } = await openLearn(open, { tiles: 'S.G,..O' });
    await check(visitor, 'RRG');
    await visitor.sees('#problem', /1 by 3.*2 by 3/);
    await check(visitor, '↓ → G\n→ ← O\n');
    await visitor.sees('#verdict', /from 1 of 4 cells, and wins 0%/);
    await visitor.sees('#cell-values', /down\s+Wins\s+0%/i);
    assert.equal(await piratesCourse(visitor, 3), '1,0 1,1 1,0');
  });

  test('a policy is read as people paste it', () => {
    const forms = [
      'RRG\r\nLRO\r\n',
      ' r r g\n\n < > o',
      '["RRG", "LRO"]',
      "['RRG',\n 'LRO']",
      "[['R' 'R' 'G']\n ['L' 'R' 'O']]",
      'R,R,G\nL,R,O',
      '{"policy":["RRG","LRO"],"withKey":null}',
    ];
    for (const text of forms) {
      assert.deepEqual(readPolicy(text, 2), { policy: ['RRG', 'LRO'] }, text);
    }
    assert.deepEqual(readPolicy('[[0 1 2]\n [3 2 0]]', 2), { policy: ['LUR', 'DRL'] });
  });

  test('a world with a key has two halves, and its pirate fetches the key', async ({ open }) => {
    const { visitor, page } = await openLearn(open, { tiles: 'KSDG,#O##' });
    await visitor.sees('#cell-values div:has(.best) dt', /left/i);
    await visitor.button('With the key').click();
    await visitor.sees('#cell-values div:has(.best) dt', /right/i);
    await page.getByText('Try a policy of your own').click();
    await visitor.button('Start from this one').click();
    await visitor.button('Check it').click();
    await visitor.sees('#progress', 'Your policy.');
    assert.equal(await piratesCourse(visitor, 4), '0,0 0,1 0,2 0,3');
  });

  test("learns the editor's drawing, and says when values cannot converge", async ({ open }) => {
    const visitor = await open('#/editor');
    await visitor.paste('S#.\n.#G');
    await visitor.sees('#verdict', /no route/);
    await visitor.page.getByRole('link', { name: 'Learn', exact: true }).first().click();
    await visitor.sees('#verdict', /from 1 of 3 cells/);
    await visitor.page.getByLabel('Discount').fill('1');
    await visitor.sees('#warning', /cannot converge/);
  });

  test('every control of it and of the Solver is 44 pixels on a phone', async ({ open }) => {
    const { visitor, page } = await openLearn(
      open,
      { tiles: 'KSDG,~O##' },
      { screen: SCREENS.phone },
    );
    const small = () =>
      page
        .locator('main :is(button, select, summary, a, input:not([type=checkbox]), .tick)')
        .evaluateAll((all) =>
          all
            .filter(
              (one) => one.checkVisibility() && Math.min(one.offsetWidth, one.offsetHeight) < 44,
            )
            .map((one) => one.outerHTML),
        );
    await page.getByLabel('Method').selectOption('sarsa');
    await visitor.sees('#starts', /anywhere/);
    assert.deepEqual(await small(), []);
    await visitor.go('#/solver');
    await visitor.sees('#comparison', /BFS/);
    assert.deepEqual(await small(), []);
  });

  test('leaves no training to run in the next view', async ({ open }) => {
    const { visitor, page } = await openLearn(open, { maze: 'original' });
    const release = await holdBack(page, '**/policy?*');
    await page.getByLabel('Method').selectOption('sarsa');
    await page.getByLabel('Method').selectOption('q-learning');
    await visitor.go('#/');
    await visitor.ready();
    const answered = page.waitForEvent('requestfinished', (sent) => /sarsa/.test(sent.url()));
    release();
    await answered;
    await visitor.win();
    assert.equal(await page.locator('#notice').textContent(), '');
  });
});
