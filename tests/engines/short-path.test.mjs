// Load, play and watch, in the engines that the browser suite does not use.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { ALONE, ORIGINAL_ROUTE, eventually } from '../browser/support.mjs';
import { apiOf } from '../support/api.mjs';
import { startServer } from '../support/server.mjs';
import { startFirefox, startWebKit } from './drivers.mjs';

/** How many colours the board shows. One that failed to draw has a single colour. */
const BOARD_COLOURS = `((board) => new Set(new Uint32Array(
  board.getContext('2d').getImageData(0, 0, board.width, board.height).data.buffer)).size
)(document.getElementById('board'))`;

for (const [name, start] of Object.entries({ Firefox: startFirefox, WebKitGTK: startWebKit })) {
  describe(name, () => {
    let browser;
    let server;
    const sees = (selector, expected, property = 'innerText') =>
      eventually(async () =>
        assert.equal(
          await browser.run(`document.querySelector('${selector}')?.${property}`),
          expected,
        ),
      );
    const seesChart = () =>
      eventually(async () => assert.ok((await browser.run(BOARD_COLOURS)) > 50));

    before(async () => {
      server = await startServer();
      browser = await start();
    });
    after(() => Promise.all([browser?.stop(), server?.stop()]));

    it('loads the page, and wins with the arrow keys', async () => {
      await browser.visit(`${server.url}/${ALONE}`);
      await sees('#board', 'false', 'getAttribute("aria-busy")');
      await seesChart();
      for (const letter of ORIGINAL_ROUTE) {
        await browser.press(letter);
      }
      await sees('#result-title', 'Treasure found!');
    });

    it("watches a bot's game live, and opens its replay", async () => {
      const api = apiOf(server.url);
      const { id, watchId } = await api('POST', 'games', { maze: 'original' });
      await browser.visit(`${server.url}/#/watch/${watchId}`);
      await sees('#turns', '0');
      await seesChart();
      await api('POST', `games/${id}/act`, { actions: ORIGINAL_ROUTE });
      await sees('#state', 'Treasure found!');
      await browser.run(`document.getElementById('replay').click()`);
      await sees('#title', 'Replay');
      await sees('#state', 'Treasure found!');
    });
  });
}
