// Races on worlds with tiles, and the ladder and dailies that are made of them.
import assert from 'node:assert/strict';
import { FROZEN, challenge, eventually, holdBack, importFromPage, suite } from './support.mjs';

const { LEVELS, WEEK, WADE_MS } = await importFromPage('play/levels.js');
const { gameFields } = await importFromPage('play/plans.js');

function world(tiles, rules = {}, mode = 'solo') {
  return challenge({ world: JSON.stringify({ tiles, difficulty: 'hard', ...rules }), mode });
}

function seesStars({ page }, count) {
  return page.getByRole('img', { name: `${count} of 3 stars` }).waitFor();
}

suite('a world', (test) => {
  test('holds the ship in shallows, and loses no key meanwhile', async ({ open }) => {
    const player = await open(world(['S~..G', '#####']), FROZEN);
    await player.sees('#whereabouts', /Exits: right \(shallows\)/);
    await player.press('RRRR');
    await player.page.clock.runFor(WADE_MS - 1);
    await player.seesShipAt([0, 1]);
    await player.page.clock.runFor(1);
    await player.sees('#result-time', '0.6 s');
  });

  test('holds the pirate in shallows as long', async ({ open }) => {
    const player = await open(world(['S~..G', '.####'], {}, 'race'), FROZEN);
    await player.ready();
    await player.press('D');
    await player.page.clock.runFor(350);
    await player.seesShipAt([0, 1], 'rival');
    await player.page.clock.runFor(470 + WADE_MS - 1);
    await player.press('U');
    await player.sees('#steps', '2');
    assert.equal((await player.game()).agent.turn, 1);
    await player.page.clock.runFor(1);
    await player.seesShipAt([0, 2], 'rival');
  });

  test('by turns makes shallows cost each ship two turns', async ({ open }) => {
    const player = await open(world(['S~......G', '.########'], {}, 'turns'), FROZEN);
    await player.ready();
    await player.press('D');
    await player.seesShipAt([0, 1], 'rival');
    await player.press('UR');
    await player.seesShipAt([0, 3], 'rival');
    assert.equal((await player.game()).agent.turn, 3);
  });

  test('shows a boom shut, then open to the key, before the server answers', async ({ open }) => {
    const player = await open(world(['KSD.G', '#####']));
    await player.sees('#whereabouts', /Exits: left \(key\), right \(shut boom\)/);
    await player.sees('#legend', /The key opens the boom\s*\. At row 0, column 0/);
    const release = await holdBack(player.page, '**/act');
    await player.press('RLRRR');
    await player.seesShipAt([0, 3]);
    release();
    await player.sees('#steps', '4');
    await player.sees('#legend', /You have the key/);
    await player.seesShipAt([0, 3]);
  });

  test('sinks a ship in a whirlpool, which a held key stops short of', async ({ open }) => {
    const player = await open(world(['S.O.', '...G']));
    await player.ready();
    for (let repeats = 0; repeats < 3; repeats += 1) {
      await player.page.keyboard.down('ArrowRight');
      await player.page.waitForTimeout(110);
    }
    await player.page.keyboard.up('ArrowRight');
    await player.sees('#whereabouts', /row 0, column 1.*right \(whirlpool\)/);
    await player.press('RR');
    await player.sees('#result-title', /whirlpool/i);
    await player.sees('#lead', /whirlpool/i);
    await player.seesShipAt([0, 2]);
  });

  test('sends a ship back from a whirlpool, if that is its rule', async ({ open }) => {
    const player = await open(world(['S.O.', '...G'], { onPit: 'restart' }));
    await player.sees('#legend', 'Whirlpools send you back');
    await player.press('RR');
    await player.sees('#steps', '2');
    await player.seesShipAt([0, 0]);
  });

  test('shows no move on choppy water until the server has told it', async ({ open }) => {
    const player = await open(world(['...', '.S.', '...', '..G'], { slip: 1, seed: 1 }));
    await player.ready();
    const release = await holdBack(player.page, '**/act');
    await player.press('U');
    await player.seesShipAt([1, 1]);
    release();
    await player.sees('#whereabouts', /^Swept sideways/);
    await player.seesShipAt((await player.game()).player);
  });

  test('under fog shows tiles as they come into sight', async ({ open }) => {
    const player = await open(world(['S..$O', '###.G'], { sight: 1 }));
    await player.ready();
    await player.press('RR');
    await player.sees('#whereabouts', /right \(doubloon\)/);
    await player.press('R');
    await player.sees('#whereabouts', /right \(whirlpool\)/);
    await player.sees('#legend', /1 doubloon/);
  });

  test('gives stars for the doubloons that can be reached', async ({ open }) => {
    const player = await open(world(['S...G$', '$#$O$#']));
    for (const [route, taken] of [
      ['RRRR', 0],
      ['DURRRR', 1],
      ['DURRDURR', 2],
    ]) {
      await player.ready();
      await player.press(route);
      await player.sees('#result-doubloons', `${taken} / 2`);
      await seesStars(player, taken + 1);
      await player.button('Play again').click();
    }
  });

  test('gives one star and no best time for a lesser chest', async ({ open }) => {
    const player = await open(world(['CS.G', '####']));
    await player.ready();
    await player.press('L');
    await seesStars(player, 1);
    await player.sees('#result-best', 'none');
  });

  test('races a pirate that follows a policy, and passes it on in a link', async ({ open }) => {
    const player = await open(world(['S.G', '...'], { agentPolicy: ['DRG', 'RRU'] }, 'turns'));
    await player.ready();
    await player.button('Challenge link').click();
    const link = await player.sharedLink();
    const friend = await open(link.slice(link.indexOf('#')));
    await friend.ready();
    await friend.press('R');
    await friend.seesShipAt([1, 0], 'rival');
  });

  test('is never lost for want of a reward that the page does not show', async ({ open }) => {
    const player = await open(world(['SG', '##']));
    await player.ready();
    await player.press('LLLLR');
    await player.sees('#result-title', 'Treasure found!');
  });

  test('takes each addition in a quick race from one click', async ({ open }) => {
    const player = await open('', FROZEN);
    for (const name of ['Harbours', 'Shallows', 'Doubloons', 'Whirlpools', 'Key and', 'Choppy']) {
      await player.button(name).click();
    }
    const { tiles, slip } = await player.game();
    assert.deepEqual(
      [...'~$OKD'].filter((symbol) => !tiles.join('').includes(symbol)),
      [],
    );
    assert.equal(slip, 0.2);
    await eventually(async () => assert.equal(await player.page.locator('#legend li').count(), 5));
    await player.button('Choppy').click();
    assert.equal((await player.game()).slip, 0);
  });
});

suite('the ladder and the week', (test) => {
  test('have thirty levels and seven dailies that the server can make', async ({ api }) => {
    assert.equal(new Set(LEVELS.map(({ record }) => record)).size, 30);
    assert.equal(new Set(WEEK.map(({ name }) => name)).size, 7);
    for (const recipe of [...LEVELS, ...WEEK]) {
      const fields = new URLSearchParams(gameFields({ ...recipe, sight: 0 }, 1));
      assert.ok((await api('POST', `games?${fields}`)).solvable, recipe.name);
    }
  });

  test('keep the stars, times and open levels that version 1.0 stored', async ({ open }) => {
    const store = () => {
      const won = [0, 1, 2, 3, 4, 5].map((level) => [`level ${level}`, { stars: 2, time: 9100 }]);
      const game = { rows: '15', cols: '15', generator: 'wilson', seed: '1' };
      const title = 'Level 6: Morning Mist';
      const plan = { kind: 'ladder', title, game, mode: 'race', record: 'level 5', level: 5 };
      localStorage['treasure-maze:/:bests'] = JSON.stringify(Object.fromEntries(won));
      sessionStorage['treasure-maze:/:sitting'] = JSON.stringify({ plan });
    };
    const player = await open('', { ...FROZEN, prepare: (page) => page.addInitScript(store) });
    await player.sees('#records h2', '12 of 90 stars');
    await player.button('Morning Mist 9.1 s 2 stars').waitFor();
    assert.ok(await player.button('Grey Sound').isEnabled());
    assert.ok(await player.button('Coral Knot').isDisabled());
    await player.win();
    await player.button('Next level').click();
    await player.sees('#title', 'Level 19: Grey Sound');
    await player.button('Ladder').click();
    await player.sees('#title', 'Level 6: Sandy Reach');
  });
});
