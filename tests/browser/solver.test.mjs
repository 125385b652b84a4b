import assert from 'node:assert/strict';
import { challenge, eventually, suite } from './support.mjs';

async function openSolver(open, fields) {
  const visitor = await open(challenge({ mode: 'solo', ...fields }));
  const game = await visitor.game();
  await visitor.page.getByRole('link', { name: 'Solver' }).click();
  await visitor.sees('#comparison', /BFS/);
  return { visitor, page: visitor.page, game };
}

async function showToTheEnd(visitor, name) {
  await visitor.page.getByLabel('Show').selectOption({ label: name });
  await visitor.sees('#name', name);
  await visitor.page.getByLabel('Position').press('End');
}

const pictureOf = (page, id) => page.locator(id).evaluate((board) => board.toDataURL());

suite('the Solver view', (test) => {
  test('steps and plays two searches side by side, at one pace', async ({ open, api }) => {
    const { visitor, page, game } = await openSolver(open, { maze: 'original' });
    await visitor.sees('#progress', 'Looked at 0 cells.');
    await visitor.button('Step').click();
    await visitor.sees('#progress', 'Looked at 1 cell.');
    await visitor.sees('#second-progress', 'Looked at 1 cell.');
    await page.getByLabel('Speed').selectOption('16');
    await page.getByLabel('Beside it').selectOption('dfs');
    await visitor.sees('#second-name', 'Backtracking');
    await visitor.button('Play').click();
    for (const [id, algorithm] of [
      ['#progress', 'bfs'],
      ['#second-progress', 'dfs'],
    ]) {
      const { explored, actions } = await api(
        'GET',
        `games/${game.id}/solution?algorithm=${algorithm}`,
      );
      const abandoned = algorithm === 'dfs' ? `, abandoned ${explored - actions.length - 1}` : '';
      await visitor.sees(
        id,
        `Looked at ${explored} cells${abandoned}. Found a route of ${actions.length} steps.`,
      );
    }
    assert.equal(await page.locator('#comparison tr').count(), 8);
    await page.getByLabel('Beside it').selectOption({ label: 'Nothing' });
    await page.locator('#second-board').waitFor({ state: 'hidden' });
  });

  test('says when the wall follower circles, and what shallows cost', async ({ open }) => {
    const { visitor } = await openSolver(open, { tiles: 'S....,.~~~.,.~G~.,.~~~.,.....' });
    await showToTheEnd(visitor, 'Wall follower');
    await visitor.sees('#progress', /^Sailed \d+ steps\. It is going in circles\.$/);
    await showToTheEnd(visitor, 'Dijkstra');
    await visitor.sees('#progress', /4 steps, costing 8\.$/);
  });

  test('solves the whole world after the key has been taken', async ({ open }) => {
    const visitor = await open(challenge({ tiles: 'KS.DG,#####', mode: 'solo' }));
    await visitor.ready();
    await visitor.press('L');
    await eventually(async () => assert.ok((await visitor.game()).hasKey));
    await visitor.page.getByRole('link', { name: 'Solver' }).click();
    await visitor.sees('#comparison', /BFS\s+\d+\s+5 steps/);
    await visitor.sees('#after-key', 'With the key');
  });

  test('uses another maze while fog hides the current one', async ({ open }) => {
    const { visitor } = await openSolver(open, { sight: 1 });
    await visitor.sees('#stand-in', /Fog hides your maze/);
  });

  test('zooms one board and leaves the other', async ({ open }) => {
    const { visitor, page } = await openSolver(open, { rows: 41, cols: 41, seed: 1 });
    await page.waitForLoadState('networkidle');
    const pictures = async () => [
      await pictureOf(page, '#board'),
      await pictureOf(page, '#second-board'),
    ];
    await eventually(async () => assert.equal(new Set(await pictures()).size, 1));
    await visitor.button('Zoom in').first().click();
    await eventually(async () => assert.equal(new Set(await pictures()).size, 2));
  });

  test('shows how generators carve, from land or from open water', async ({ open }) => {
    const { visitor } = await openSolver(open, { maze: 'original' });
    await visitor.button('Carving one').click();
    await visitor.sees('#progress', '0 cells of water.');
    await visitor.page.getByLabel('Beside it').selectOption('division');
    await visitor.sees('#second-progress', '441 cells of water.');
    await showToTheEnd(visitor, 'Kruskal');
    await visitor.sees('#progress', '241 cells of water. Finished.');
    await visitor.sees('#second-progress', '241 cells of water. Finished.');
  });
});
