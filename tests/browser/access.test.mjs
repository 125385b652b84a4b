import assert from 'node:assert/strict';
import axe from 'axe-core';
import { ALONE, FROZEN, MOVING, SCREENS, suite } from './support.mjs';
import { tour } from './views.mjs';

const LOOKS = [
  ['laptop', 'light'],
  ['phone', 'dark'],
  ['phone held sideways', 'light'],
];

async function faultsOf(page) {
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  const overflows = await page
    .locator('main')
    .evaluate((main) => main.scrollWidth > main.clientWidth);
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target }) => `${id} at ${target}`),
  );
  return overflows ? [...faults, 'it scrolls sideways'] : faults;
}

function luminance(colour) {
  const [red, green, blue] = colour.match(/\w\w/g).map((hex) => {
    const value = parseInt(hex, 16) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(...colours) {
  const [darker, lighter] = colours.map(luminance).sort((a, b) => a - b);
  return (lighter + 0.05) / (darker + 0.05);
}

/** Whether the board's picture goes on changing after the first frame of a move. */
async function glides(player) {
  const pictureAfter = async (milliseconds) => {
    await player.page.clock.runFor(milliseconds);
    return player.page.locator('#board').evaluate((board) => board.toDataURL());
  };
  await player.ready();
  await player.page.waitForLoadState('networkidle');
  await pictureAfter(100);
  await player.press('D');
  return (await pictureAfter(20)) !== (await pictureAfter(500));
}

suite('access', (test) => {
  for (const [name, colorScheme] of LOOKS) {
    test(`no view has an axe violation on a ${name}, ${colorScheme}`, async ({ open }) => {
      const visitor = await open('', { screen: SCREENS[name], colorScheme });
      const faults = [];
      await visitor.page.evaluate(axe.source);
      await tour(visitor, async (view) => {
        faults.push(...(await faultsOf(visitor.page)).map((fault) => `${view}: ${fault}`));
      });
      assert.deepEqual(faults, []);
    });
  }

  test('land, wakes and search marks stand 3:1 from the sea, light and dark', async ({ open }) => {
    const { page } = await open();
    const colour = (name) =>
      page.evaluate(
        (property) => getComputedStyle(document.body).getPropertyValue(property),
        `--${name}`,
      );
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      for (const marker of [
        'jungle',
        'player',
        'rival',
        'searched',
        colorScheme === 'dark' ? 'gold' : 'route-edge',
      ]) {
        const ratio = contrast(await colour(marker), await colour('sea'));
        assert.ok(ratio >= 3, `${marker} is ${ratio} in ${colorScheme}`);
      }
    }
  });

  test('ships glide, unless the visitor has asked for less motion', async ({ open }) => {
    assert.equal(await glides(await open(ALONE, { ...FROZEN, ...MOVING })), true);
    assert.equal(await glides(await open(ALONE, FROZEN)), false);
  });
});
