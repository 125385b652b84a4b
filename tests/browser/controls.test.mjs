// The game's controls: on small screens, where they do not apply, and behind Options.
import assert from 'node:assert/strict';
import { ALONE, FROZEN, SCREENS, challenge, eventually, suite } from './support.mjs';

const PHONE = { ...FROZEN, screen: SCREENS.phone };
const SMALL_SCREENS = [
  [375, 553],
  [568, 320],
];

suite('the controls', (test) => {
  for (const [width, height] of [...SMALL_SCREENS, [390, 844]]) {
    test(`are whole and 44 px at ${width}x${height}`, async ({ open }) => {
      const screen = { viewport: { width, height }, hasTouch: true };
      const player = await open('', { ...FROZEN, screen });
      await player.ready();
      assert.deepEqual(await player.faultyControls('.game'), []);
      await player.button('Menu').tap();
      assert.deepEqual(await player.faultyControls('#menu'), []);
      await player.page.keyboard.press('Escape');
      await player.win();
      await eventually(async () => assert.deepEqual(await player.faultyControls('#result'), []));
    });
  }

  for (const [width, height] of SMALL_SCREENS) {
    test(`are whole beside a full legend at ${width}x${height}`, async ({ open }) => {
      const sea = { mud: 0.1, pits: 0.1, coins: 0.1, door: true, slip: 0.1 };
      const screen = { viewport: { width, height }, hasTouch: true };
      const player = await open(challenge({ rows: 11, cols: 11, ...sea }), { screen });
      const { page } = player;
      await page.locator('#legend li').nth(4).waitFor();
      await eventually(async () => {
        const [legend, score] = await Promise.all(
          ['#legend', '.score'].map((part) => page.locator(part).boundingBox()),
        );
        assert.ok(legend.y >= score.y + score.height && legend.y + legend.height <= height);
        assert.deepEqual(await player.faultyControls('.game'), []);
      });
    });
  }

  test("leave the solver's and the editor's main buttons in sight", async ({ open }) => {
    const player = await open('', { screen: SCREENS.phone });
    const { page } = player;
    for (const [view, name] of Object.entries({ solver: 'Play', editor: 'Play it' })) {
      await player.go(`#/${view}`);
      await player.sees('#progress, #verdict', view === 'solver' ? /Looked/ : /route/);
      for (const [width, height] of SMALL_SCREENS) {
        await page.setViewportSize({ width, height });
        const shown = await player.button(name).boundingBox();
        const panel = await page.locator('.panel').boundingBox();
        assert.ok(shown.y + shown.height <= panel.y + panel.height, `${view} at ${width}`);
      }
    }
  });

  test('pause behind Options, and the tap that closes it presses nothing', async ({ open }) => {
    const player = await open(ALONE, PHONE);
    const { id } = await player.game();
    await player.press('D');
    for (const name of ['Move down', 'Restart', 'Ladder']) {
      const { x, y, height } = await player.button(name).boundingBox();
      await player.button('Options').tap();
      await player.page.clock.runFor(1000);
      await player.press('D');
      // Options is made small, so that it lies over none of the three.
      await player.page.locator('#setup').evaluate((setup) => (setup.style.maxHeight = '200px'));
      await player.page.touchscreen.tap(x + 10, y + height / 2);
      await player.sees('#setup', '');
    }
    await player.sees('#time', '0.0 s');
    await player.button('Move down').tap();
    await player.sees('#steps', '2');
    const game = await player.game();
    assert.deepEqual([game.id, game.episode, game.turn], [id, 0, 2]);
  });

  for (const [route, kind, refused] of [
    ['', 'Ladder', { Easy: /ladder sets/ }],
    ['', 'Daily', { Hard: /daily sets/, 'New maze': /one maze/ }],
    [ALONE, '', { Easy: /alone/, 'New maze': /one maze/ }],
    ['', 'Original', { 21: /always the same/, Many: /always the same/ }],
  ]) {
    test(`that do not apply to ${kind || 'a challenge'} say why`, async ({ open }) => {
      const player = await open(route, FROZEN);
      await (kind && player.button(kind).click());
      const { id } = await player.game();
      for (const [name, reason] of Object.entries(refused)) {
        assert.ok(await player.button(name).isDisabled());
        await player.button(name).click({ force: true });
        await player.sees('#notice', reason);
      }
      assert.equal((await player.game()).id, id);
    });
  }

  test('keep a challenge on its maze, and the ladder on its level', async ({ open }) => {
    const player = await open(challenge({ rows: 9, cols: 9, seed: 4 }), FROZEN);
    const { maze } = await player.game();
    await player.button('Hard').click();
    const harder = await player.game();
    assert.deepEqual([harder.agent.difficulty, harder.maze], ['hard', maze]);
    await player.button('Ladder').click();
    const { id } = await player.game();
    await player.button('New maze').click();
    assert.notEqual((await player.game()).id, id);
    await player.sees('#title', 'Level 1: Calm Cove');
  });

  test('leave the ship clear of the Paused card on a maze that scrolls', async ({ open }) => {
    const route = challenge({ rows: 101, cols: 101, density: 1, start: '50,50', mode: 'solo' });
    const player = await open(route, PHONE);
    await player.ready();
    await player.press('D');
    await player.button('Pause').tap();
    const board = await player.page.locator('#board').boundingBox();
    const card = await player.page.locator('#paused').boundingBox();
    const apart = Math.abs(card.y + card.height / 2 - (board.y + board.height / 2));
    assert.ok(apart > card.height + 28, `the card is ${apart} px from the ship`);
  });

  test('resign a game that is left only if somebody may be watching it', async ({ open, api }) => {
    const player = await open();
    const unwatched = await player.game();
    await player.button('New maze').click();
    const watched = await player.game();
    await player.button('Watch link').click();
    await player.button('Close').click();
    await player.button('New maze').click();
    const reasonOf = async ({ id }) => (await api('GET', `games/${id}`)).reason;
    await eventually(async () => assert.equal(await reasonOf(watched), 'resigned'));
    assert.equal(await reasonOf(unwatched), null);
  });

  test('lead back from the map to the result', async ({ open }) => {
    const player = await open(ALONE, PHONE);
    await player.win();
    await player.button('See map').tap();
    await player.sees('#result', '');
    await player.button('See result').tap();
    await player.sees('#result-title', 'Treasure found!');
  });

  test('switch the sounds off, for good', async ({ open }) => {
    const count = () => {
      window.notes = 0;
      const { start } = OscillatorNode.prototype;
      OscillatorNode.prototype.start = function (when) {
        window.notes += 1;
        start.call(this, when);
      };
    };
    const player = await open(ALONE, { prepare: (page) => page.addInitScript(count) });
    const notes = () => player.page.evaluate(() => window.notes);
    await player.ready();
    await eventually(async () => {
      await player.press('L');
      assert.ok((await notes()) > 0);
    });
    await player.button('Sound').click();
    await player.page.getByRole('button', { name: 'Sound', pressed: false }).waitFor();
    await player.page.reload();
    await player.win();
    assert.equal(await notes(), 0);
  });
});
