// Files that raise a question, files in JSON and PNG, and whatever the server itself writes.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite } from '../support/client.mjs';
import { pixelsOf, png } from '../support/png.mjs';

const DRAWING = ['#######', '#S..#.#', '###.#.#', '#....G#', '#######'];
const GRID = DRAWING.map((row) => [...row].map((symbol) => Number(symbol !== '#')));
const MAZE = { maze: GRID, start: [1, 1], target: [3, 5] };
const redraw = (symbols) =>
  DRAWING.map((row) => row.replace(/./g, (symbol) => symbols['#.SG'.indexOf(symbol)]));

describe('reading mazes', () => {
  const api = serverForSuite();
  const importGame = (file, query) => api.send('/api/games/import', file, query);
  const importJson = (value) => importGame(JSON.stringify(value));
  const download = async (path) => Buffer.from(await (await fetch(api.url + path)).arrayBuffer());

  it('an ambiguous file gets its symbols, and readings that succeed', async () => {
    const file = `Mine\n${redraw('# &+').join('\n')}`;
    const { symbols, readings } = await refused(importGame(file), 'ambiguous_maze');
    assert.deepEqual(symbols[1], { symbol: 'space', count: 9, line: 3, column: 3 });
    assert.equal(readings[0].label, '& for start, + for target');
    const games = await Promise.all(
      readings.map(({ query }) => api.send(`/api/games/import?${query}`, file)),
    );
    assertHas(games[0], MAZE);
    assertHas(games[0].read, {
      legend: { wall: ['#'], open: ['space'], start: ['&'], target: ['+'] },
      ignored: [1],
    });
  });

  it('the maze field asks too, and takes a legend', async () => {
    const maze = redraw('# mz');
    const { readings } = await refused(api.newGame({ maze }), 'ambiguous_maze', { field: 'maze' });
    assert.match(readings[0].query, /legend\.start=m/);
    assertHas(
      await api.newGame({ maze, legend: { open: [' '], start: 'm', target: ['z'] } }),
      MAZE,
    );
  });

  it('a faulty or needless reading field is refused by name', async () => {
    const file = DRAWING.join('\n');
    await refused(api.send('/api/solve?lines=4-2', file), 'invalid_field', { field: 'lines' });
    await refused(api.send(`/api/solve?legend.wall=${'x,'.repeat(70)}`, file), 'invalid_field', {
      field: 'legend.wall',
    });
    await refused(api.newGame({ legend: { pit: 'x' } }), 'invalid_field', { field: 'legend.pit' });
    await refused(importGame(file, { lines: '9-12' }), 'invalid_maze', { detail: /no line 9/ });
  });

  it('JSON may have its grid under any key, and its ends as objects', async () => {
    const rows = redraw('#...');
    assertHas(
      await importJson({
        layout: DRAWING,
        path: [
          [1, 1],
          [1, 2],
        ],
      }),
      MAZE,
    );
    assertHas(
      await importJson({ maze: rows, start: { row: 1, col: 1 }, end: { x: 5, y: 3 } }),
      MAZE,
    );
    const numbers = DRAWING.map((row) =>
      [...row].map((symbol) => ({ '#': -1, '.': 0 })[symbol] ?? symbol),
    );
    assertHas(await importJson({ level: { cells: numbers } }), MAZE);
    await refused(importJson({ a: DRAWING, b: DRAWING }), 'invalid_maze', {
      detail: /"a" and "b"/,
    });
    await refused(importJson({ layers: [], tilesets: [] }), 'invalid_maze', { detail: /Tiled/ });
    const stray = JSON.stringify({ maze: redraw('#.S.'), loot: [1, 5] });
    await refused(importGame(stray), 'ambiguous_maze');
  });

  it("JSON's ends are obeyed wherever they are, and its other members do no harm", async () => {
    const maze = redraw('#...');
    const turned = { maze: GRID, start: [3, 5], target: [1, 1] };
    const ends = { start: [3, 5], goal: [1, 1] };
    for (const file of [
      { maze, startRow: 3, startCol: 5, end_x: 1, end_y: 1 },
      { maze, meta: ends },
      { ...ends, maze: { grid: maze } },
      { ...ends, map: 'Level 1', data: { rows: maze } },
      { ...ends, maze, tiles: ['wall', 'floor'], endpoint: '/api', rewards: { wall: '.' } },
      [{ ...ends, maze }],
      { maze: DRAWING, start: 'G', end: 'S' },
    ]) {
      assertHas({ file, ...(await importJson(file)) }, { file, ...turned });
    }
    await refused(importJson({ maze, start: 8 }), 'invalid_maze', { detail: /\[row, col\]/ });
    await refused(importJson({ maze, goals: [[1, 5]] }), 'ambiguous_maze');
  });

  it("JSON's own legend is obeyed, unless the query overrules it", async () => {
    const maze = [
      [1, 1, 0],
      [0, 1, 1],
    ];
    const ends = { start: [0, 2], end: [1, 0] };
    const flipped = maze.map((row) => row.map((cell) => 1 - cell));
    for (const legend of [{ legend: { 1: 'wall' } }, { legend: { wall: '1' } }, { wallValue: 1 }]) {
      assertHas(await importJson({ maze, ...ends, ...legend }), { maze: flipped });
    }
    assertHas(await importGame(JSON.stringify({ maze, wall: 1 }), { wall: 0 }), { maze });
  });

  it("JSON's cells may be words, or objects with a type or flags", async () => {
    const cells = (forms) => DRAWING.map((row) => [...row].map((c) => forms['#.SG'.indexOf(c)]));
    const words = ['wall', 'path', 'start', 'end'];
    const open = { isWall: false, isStart: false };
    for (const forms of [
      words,
      words.map((type) => ({ type })),
      [1, 0, 2, 3].map((value) => ({ value })),
      [{ isWall: true }, open, { ...open, isStart: true }, { ...open, isFinish: true }],
    ]) {
      assertHas({ forms, ...(await importJson({ board: cells(forms) })) }, { forms, ...MAZE });
    }
    const columns = [0, 1].map((x) => [0, 1].map((y) => ({ x, y, wall: false })));
    await refused(importJson(columns), 'invalid_maze', { detail: /is a column/ });
  });

  it("JSON's cells may be rooms, whose flags mark walls or ways", async () => {
    const rooms = (describeRoom) =>
      [1, 3].map((r) =>
        [1, 3, 5].map((c) =>
          describeRoom([GRID[r - 1][c], GRID[r][c + 1], GRID[r + 1][c], GRID[r][c - 1]]),
        ),
      );
    const ways = rooms(([N, E, S, W]) => ({ N, E, S, W }));
    assertHas(await importJson(ways), MAZE);
    const grid = rooms((open) => ({ walls: open.map((way) => !way) }));
    assertHas(await importJson({ grid, start: [0, 2], goal: [1, 0] }), {
      maze: GRID,
      start: [1, 5],
      target: [3, 1],
    });
    ways[0][2].start = true;
    ways[1][0].isEnd = true;
    assertHas(await importJson(ways), { start: [1, 5], target: [3, 1] });
    ways[0][0].E = 0;
    await refused(importJson(ways), 'invalid_maze', { detail: /disagree/ });
  });

  it('a picture is read in blocks or lines, at any scale', async () => {
    for (const widths of [
      [1],
      [3],
      [10, 10, 7],
      [6.4],
      [1, 9],
      [5, 7],
      [2, 3],
      [5, 2],
      [2, 14, 5],
      [3.3, 12.5],
    ]) {
      const game = await importGame(png(pixelsOf(DRAWING, ...widths)));
      assertHas({ widths, ...game }, { widths, ...MAZE });
      assert.equal(game.read.format, 'picture');
    }
    assertHas(await importGame(png(pixelsOf(redraw('#   '), 2), { interlaced: true })), MAZE);
  });

  it('a picture that is damaged, uneven or too large is refused', async () => {
    const pixels = pixelsOf(DRAWING, 2);
    await refused(importGame(png(pixels).subarray(0, 60)), 'invalid_maze', { detail: /damaged/ });
    await refused(importGame(png(pixels, { size: [60000, 60000] })), 'invalid_maze', {
      detail: /million pixels/,
    });
    const uneven = pixelsOf(DRAWING, 40).filter((_, y) => y < 45 || y > 51);
    await refused(importGame(png(uneven)), 'invalid_maze', { detail: /even grid/ });
  });

  it('our own pictures and texts read back, with their ends', async () => {
    for (const generator of ['classic', 'backtracker', 'caves']) {
      const fields = { rows: 9, cols: 14, generator, seed: 5, start: [4, 4], target: [0, 13] };
      const { id, maze, start, target, watchId } = await api.newGame(fields);
      const pictures = ['blocks', 'lines'].flatMap((style) =>
        ['', '&scale=1', '&scale=2', '&scale=3', '&scale=7'].map(
          (scale) => `format=png&style=${style}${scale}`,
        ),
      );
      const paths = [
        ...[...pictures, 'format=text'].flatMap((query) => [
          `games/${id}?${query}`,
          `games/${id}/solution?${query}`,
        ]),
        ...['report', 'ansi', 'json'].map((format) => `games/${id}?format=${format}`),
        `watch/${watchId}/replay`,
      ];
      for (const path of paths) {
        const game = await importGame(await download(`/api/${path}`)).catch((error) =>
          assert.fail(`${path}: ${error}`),
        );
        assertHas({ path, ...game }, { path, maze, start, target });
      }
    }
  });

  it('the tiles of a world read back from its text and its JSON, but not its picture', async () => {
    const tiles = ['S.~O$', 'KDC#G'];
    const game = await importGame(tiles.join('\n'));
    assertHas(game, { tiles: ['..~O$', 'KDC#G'], start: [0, 0] });
    for (const path of [
      `games/${game.id}`,
      `games/${game.id}?format=text`,
      `watch/${game.watchId}/replay`,
    ]) {
      assertHas(await importGame(await download(`/api/${path}`)), {
        tiles: game.tiles,
        start: [0, 0],
      });
    }
    const picture = await download(`/api/games/${game.id}?format=png`);
    await refused(importGame(picture), 'invalid_maze', { detail: /tiles or fog/ });
  });
});
