// What the server says to curl is put into other words before a person sees it.
import assert from 'node:assert/strict';
import { FROZEN, suite } from './support.mjs';

const FOR_CURL = /Authorization|Bearer|--[a-z]|\/api|curl|closesAt|maxTurns|game\.\w|\w=\w|fetch/;

/** The message that the page would show for a call that fails. */
function refusal({ page }, method, path, options = {}) {
  return page.evaluate(
    async (request) => {
      const { call } = await import('./static/lib/api.js');
      return call(...request).catch((error) => error.message);
    },
    [method, path, options],
  );
}

suite('words for people', (test) => {
  test('refusals keep their cause and lose their advice for curl', async ({ open, api }) => {
    const visitor = await open('#/race');
    const { id } = await api('POST', 'contests', { entrants: ['Ada'] });
    const { watchId } = await api('POST', 'games', { sight: 1 });
    const cases = [
      [/key or token/, 'POST', `contests/${id}/start`],
      [/^The closing time has passed/, 'POST', 'contests', { closesAt: '2001-01-01T00:00:00Z' }],
      [/closing time/, 'POST', 'contests', { closesAt: 'soon' }],
      [/^Columns must be .* 2 to 2,?048/, 'POST', 'contests', { game: { cols: 1 } }],
      [/^The turn limit/, 'POST', 'games', { maxTurns: 0 }],
      [/^"ref" is not a setting.* Check the link\.$/, 'POST', 'games', { ref: 'chat' }],
      [/roster/, 'POST', `contests/${id}/join`, { name: 'Eve' }],
      [/secret until/, 'GET', `watch/${watchId}/replay`],
      [/nothing here/, 'GET', 'watch/nothing'],
    ];
    for (const [expected, method, path, json] of cases) {
      const message = await refusal(visitor, method, path, { json });
      assert.match(message, expected);
      assert.doesNotMatch(message, FOR_CURL);
    }
    const oneLine = await refusal(visitor, 'POST', 'solve', { body: 'S..#.#..G' });
    assert.match(oneLine, /row|line/);
    assert.doesNotMatch(oneLine, FOR_CURL);
  });

  test('a view that cannot be fetched says so plainly', async ({ open }) => {
    const visitor = await open();
    await visitor.ready();
    await visitor.page.route('**/editor.html', (route) => route.abort());
    await visitor.page.getByRole('link', { name: 'Make a maze' }).click();
    await visitor.sees('main [role=alert]', /Check your connection/);
  });

  test('a button whose call hangs says so, and then that it failed', async ({ open }) => {
    const host = await open('#/race', FROZEN);
    const held = new Promise((resolve) => host.page.route('**/api/contests', resolve));
    await host.page.getByLabel('Your name').fill('Anne');
    await host.button('Get a link').click();
    const route = await held;
    await host.page.clock.runFor(4000);
    await host.sees('#notice', 'Still waiting for the server…');
    await route.abort();
    await host.sees('#problem', 'The server cannot be reached.');
  });
});
