// Every view of the page, with the steps that bring it to a state worth looking at.
import { ORIGINAL_ROUTE, challenge } from './support.mjs';

const CLASS = ['Ada', 'Grace', 'Edsger', 'Zoë', '李明', 'A team with a rather long name indeed'];

async function playedGame(api) {
  const game = await api('POST', 'games', { maze: 'original' });
  await api('POST', `games/${game.id}/agent-move`);
  await api('POST', `games/${game.id}/act`, { actions: ORIGINAL_ROUTE.slice(0, 14) });
  return game;
}

async function playedContest(api) {
  const fields = { name: 'Class finals', mazes: 3, entrants: CLASS, game: { maze: 'original' } };
  const contest = await api('POST', 'contests', fields);
  await api('POST', `contests/${contest.id}/start`, {}, contest.hostKey);
  for (const [index, { token }] of contest.entrants.entries()) {
    for (let maze = 0; maze < 3 - index / 2; maze += 1) {
      const { id } = await api('POST', `contests/${contest.id}/games`, {}, token);
      await api('POST', `games/${id}/act`, {
        actions: 'L'.repeat(index) + (index < 5 ? ORIGINAL_ROUTE : ''),
      });
    }
  }
  return contest;
}

/** Takes one visitor through the views, and calls `look(name)` at each. */
export async function tour(visitor, look) {
  const { page, api } = visitor;
  const go = async (route, selector, text = /\S/) => {
    await visitor.go(route);
    await visitor.sees(selector, text);
  };
  const withOptions = async (name) => {
    const folded = await visitor.button('Options').isVisible();
    await (folded && visitor.button('Options').click());
    await look(name);
    await page.keyboard.press('Escape');
  };

  await visitor.ready();
  await look('start');
  await visitor.button('Ladder').click();
  await visitor.win();
  await look('result');
  await withOptions('ladder');
  await visitor.button('Daily').click();
  await visitor.ready();
  await withOptions('daily');
  await go(
    challenge({ rows: 11, cols: 11, mud: 0.1, coins: 0.1, door: true, slip: 0.1 }),
    '#legend',
  );
  await look('tiles');
  await go(challenge({ rows: 21, cols: 21, generator: 'wilson', seed: 1 }), '#title', 'Challenge');
  await visitor.ready();
  await withOptions('options');
  await go('#/solver', '#progress');
  await page.getByLabel('Show').selectOption('dfs');
  await visitor.sees('#name', 'Backtracking');
  await page.getByLabel('Position').press('End');
  await look('solver');
  await go('#/learn', '#verdict');
  await page.getByText('Try a policy of your own').click();
  await look('learn');
  await go('#/curl', '#turns');
  await look('curl');
  await go('#/editor', '#verdict');
  await visitor.paste('0 1\n0 0');
  await visitor.sees('#question', /wall/i);
  await look('editor');
  await go(`#/replay/${(await playedGame(api)).watchId}`, '#turns');
  await page.getByLabel('Position').press('End');
  await look('replay');
  await go('#/print', '#sheets');
  await look('print');
  await go('#/host', '#create');
  await page.getByLabel('Entrants').fill(CLASS.join('\n'));
  await look('host');
  await visitor.button('Create the contest').click();
  await visitor.sees('#entrants', /Ada/);
  await look('desk');
  const contest = await playedContest(api);
  await go(`#/contest/${contest.id}`, '#standings');
  await look('projector');
  await go(`#/race/${contest.id}`, '#sign-in');
  await look('sign-in');
  await go(`#/contest/${contest.id}`, '#standings');
  await api('POST', `contests/${contest.id}/close`, {}, contest.hostKey);
  await page.getByText('Seeds and replays').click();
  await visitor.sees('#seeds', /\d/);
  await look('results');
  await go('#/race', '#invite');
  await look('invite');
  await page.getByLabel('Your name').fill('Anne');
  await visitor.button('Get a link').click();
  await visitor.sees('#crew', /Anne/);
  await look('lobby');
  await go('#/watch/nothing', 'h2', 'Off the map');
  await look('lost');
}
