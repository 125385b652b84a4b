import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite } from '../support/client.mjs';
import { runningContest } from '../support/contests.mjs';
import { range } from '../support/mazes.mjs';
import { fetchBytes, openPng } from '../support/pictures.mjs';

const SYMBOLS = { '000000': '#', ffffff: '.', '2ea043': 'S', d62828: 'G', '4299f5': '+' };
const FORMS = ['text', 'report', 'ansi'].map((format) => `format=${format}`);
for (const style of ['blocks', 'lines']) {
  FORMS.push(`format=svg&style=${style}`, `format=png&style=${style}`);
}

describe('pictures', () => {
  const api = serverForSuite();
  const bytesOf = (path) => fetchBytes(`${api.url}/api/${path}`);
  const allFormsOf = (path) => Promise.all(FORMS.map((form) => bytesOf(`${path}?${form}`)));

  it("a PNG shows at each cell's centre what the text does, at any scale and in either style", async () => {
    for (const generator of ['classic', 'wilson']) {
      const maze = `maze?generator=${generator}&rows=9&cols=14&seed=5&solution=true`;
      const text = String(await bytesOf(`${maze}&format=text`));
      assert.match(text, /^S[^]*\+[^]*G\n$/);
      for (const [margin, style] of ['blocks', 'lines'].entries()) {
        for (const scale of [1, 2, 5, 6, 7, 32]) {
          const png = openPng(await bytesOf(`${maze}&format=png&style=${style}&scale=${scale}`));
          const [width, height] = [14, 9].map((cells) => (cells + 2 * margin) * scale);
          assertHas(png, { width, height, text: `Maze\x009 14 ${margin}` });
          const centre = (cell) => (cell + margin) * scale + (scale >> 1);
          const symbol = (row, col) => SYMBOLS[png.colourAt(centre(col), centre(row))];
          const line = (row) => range(14).map((col) => symbol(row, col));
          const seen = range(9).map((row) => `${line(row).join('')}\n`);
          assert.equal(seen.join(''), text, `${generator}, ${style}, scale ${scale}`);
        }
      }
    }
  });

  it('a PNG reads back with its ends, in either style', async () => {
    for (const generator of ['classic', 'wilson', 'caves']) {
      const query = { generator, rows: 12, cols: 17, ends: 'random', seed: 3 };
      const { maze, start, target } = await api.get('/api/maze', query);
      for (const style of ['blocks', 'lines']) {
        for (const more of [{}, { scale: 1 }, { scale: 7, solution: true }]) {
          const fields = new URLSearchParams({ ...query, ...more, format: 'png', style });
          const game = await api.send('/api/games/import', await bytesOf(`maze?${fields}`));
          assertHas(game, { maze, start, target });
        }
      }
    }
  });

  it('lines leave no gap between two walls that touch at a corner', async () => {
    const png = openPng(
      await bytesOf('maze?maze=S...%0A.%23..%0A..%23.%0A...G&format=png&style=lines'),
    );
    assert.equal(png.colourAt(3 * 32, 3 * 32), '000000');
  });

  it('a PNG keeps its colours, whether it has few or many', async () => {
    const { id } = await api.newGame({ tiles: ['S.G', '###'] });
    const topRow = async (path) => {
      const png = openPng(await bytesOf(`games/${id}${path}?format=png&scale=1`));
      return range(3).map((x) => png.colourAt(x, 0));
    };
    assert.deepEqual(await topRow(''), ['2ea043', 'ffffff', 'd62828']);
    assert.deepEqual(await topRow('/solution'), ['2ea043', '4299f5', 'd62828']);
    assert.deepEqual(await topRow('/policy'), ['fff8dc', '54beb2', 'd62828']);
  });

  it('an SVG is shown at its scale', async () => {
    const { headers, text } = await api.call('GET', '/api/maze', {
      query: { rows: 3, cols: 5, format: 'svg', scale: 10 },
    });
    assert.equal(headers['content-type'], 'image/svg+xml');
    assert.match(text, /^<svg [^>]*width="50" height="30"[^]*#2ea043[^]*<\/svg>\n$/);
  });

  it('under fog, no form tells apart mazes that differ only in hidden cells', async () => {
    const tops = ['S..#...', '#..#...', '...#.##'];
    const games = [];
    for (const hidden of [
      ['...#...', '.......', '~.....G'],
      ['.$.####', '#O##K#D', '#.#C##G'],
    ]) {
      const game = await api.newGame({ tiles: [...tops, ...hidden], sight: 1, seed: 1 });
      const act = `${api.url}/api/games/${game.id}/act?actions=RD&format=report`;
      const forms = async () => [
        ...(await allFormsOf(`games/${game.id}`)),
        await bytesOf(`watch/${game.watchId}?format=png`),
        await bytesOf(`watch/${game.watchId}?format=report`),
      ];
      const shown = [await fetchBytes(act, { method: 'POST' }), ...(await forms())];
      await refused(api.solution(game, { format: 'png' }), 'hidden');
      await api.play(game, 'DD');
      games.push({ shown, later: await forms() });
    }
    assert.deepEqual(games[0].shown, games[1].shown);
    // Once the difference is in sight, each form shows it.
    games[0].later.forEach((form, index) => assert.notDeepEqual(form, games[1].later[index]));
  });

  it('a running contest shows its game to nobody else, and has no agent in it', async () => {
    const contest = await runningContest(api, { game: { maze: 'original' } });
    const game = await api.enter(contest, contest.entrants[0]);
    await api.play(game, 'D');
    for (const format of ['text', 'report', 'ansi', 'svg', 'png']) {
      await refused(api.watch(game, { format }), 'hidden');
      await refused(api.solution(game, { format }), 'hidden');
    }
    assert.match(await api.snapshot(game, { format: 'report' }), /^\.#\.+\nP#/);
  });

  it('a PNG past the limit on pixels is refused with the scale that fits, which is then drawn', async () => {
    const query = { rows: 500, cols: 500, format: 'png' };
    const limit = { field: 'scale', detail: /at most 8 / };
    await refused(api.get('/api/maze', { ...query, scale: 9 }), 'invalid_field', limit);
    const bytes = await bytesOf(`maze?${new URLSearchParams(query)}&scale=8`);
    assert.equal(bytes.readUInt32BE(16), 4000);
  });

  it('scale and style need a picture, and a picture needs a call that changes nothing', async () => {
    const game = await api.newGame();
    await refused(api.snapshot(game, { scale: 4 }), 'invalid_field', { field: 'scale' });
    await refused(api.solution(game, { style: 'lines' }), 'invalid_field', { field: 'style' });
    await refused(api.act(game, { action: 0, format: 'png' }), 'invalid_field');
    assertHas(await api.snapshot(game), { turn: 0 });
  });
});

describe('GET /api/maze', () => {
  const api = serverForSuite();

  it('gives the maze and route of a game with the same fields, and makes no game', async () => {
    const fields = { rows: 9, cols: 11, generator: 'wilson', ends: 'random' };
    const { solution, tiles, ...maze } = await api.get('/api/maze', { ...fields, solution: true });
    assert.equal(await api.metric('games'), 0);
    const game = await api.newGame({ ...fields, seed: maze.seed });
    assertHas(game, maze);
    assertHas(await api.solution(game), solution);
    assert.equal(tiles, null);
  });

  it('gives the tiles of a world', async () => {
    const query = { maze: 'four-by-three' };
    assertHas(await api.get('/api/maze', query), { seed: null, tiles: ['...G', '.#.O', '....'] });
    assert.equal(await api.get('/api/maze', { ...query, format: 'text' }), '...G\n.#.O\nS...\n');
  });
});
