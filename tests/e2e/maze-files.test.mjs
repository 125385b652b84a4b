import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite } from '../support/client.mjs';
import { toActions } from '../support/mazes.mjs';

// One maze, as different people would save it.
const DRAWING = ['#######', '#S#...#', '#.#.#.#', '#...#G#', '#######'];
const GRID = DRAWING.map((row) => [...row].map((symbol) => Number(symbol !== '#')));
const ENDS = { start: [1, 1], target: [3, 5] };
const ROUTE = toActions('DDRRUURRDD');

/** The drawing's cells, with other symbols for its wall, floor, start and goal. */
const cells = (symbols) =>
  DRAWING.map((row) => [...row].map((symbol) => symbols['#.SG'.indexOf(symbol)]));
const redraw = (symbols, between = '', after = '\n') =>
  cells(symbols)
    .map((row) => row.join(between) + after)
    .join('');

const FILES = [
  ['hashes and dots', redraw('#.SG'), 'characters'],
  ['hashes and spaces', redraw('# AB'), 'characters'],
  ['a Pac-Man layout', redraw('% P.'), 'characters'],
  ['a FrozenLake map with walls for holes', redraw('HFSG'), 'characters', { 'legend.wall': 'H' }],
  ['block characters', redraw('█ SE'), 'characters'],
  [
    'a Notepad file with a title',
    `\uFEFFMy maze\r\n\r\n${redraw('#.sg', '', '  \r\n')}\r\n`,
    'characters',
  ],
  ['CSV with 2 and 3 for the ends', redraw('1023', ',', ',\n'), 'matrix'],
  ['a JSON matrix with 2 and 3', JSON.stringify(cells([1, 0, 2, 3])), 'matrix'],
  ['tabs with 1 for a wall', redraw('1000', '\t'), 'matrix', { wall: 1, ...ENDS }],
  [
    'a NumPy print',
    `[${cells(['0.', '1.', '1.', '1.'])
      .map((row) => `[${row.join(' ')}]`)
      .join('\n ')}]`,
    'matrix',
    ENDS,
  ],
  ['a MovingAI map', `type octile\nheight 5\nwidth 7\nmap\n${redraw('@...')}`, 'movingai', ENDS],
  [
    'a thin-wall drawing',
    '+---+---+---+\n| S |       |\n+   +   +   +\n|       | G |\n+---+---+---+\n',
    'thin_walls',
  ],
  ['a JSON list of rows', JSON.stringify(DRAWING), 'characters'],
  [
    'a JSON object with a map of symbols',
    JSON.stringify({ name: 'mine', map: cells('X AB') }),
    'characters',
  ],
  [
    'a JSON object with a grid and its ends',
    JSON.stringify({ grid: GRID, ...ENDS }, null, 2),
    'matrix',
  ],
  ['a JSON object with rows of text', `\uFEFF${JSON.stringify({ maze: DRAWING })}`, 'characters'],
];

describe('maze files', () => {
  const api = serverForSuite();
  const solve = (file, query) => api.send('/api/solve', file, query);
  const importGame = (file, query) => api.send('/api/games/import', file, query);

  it("a JSON object's own wall and ends are honoured, and a doubtful end is refused", async () => {
    const maze = ['100', '000', '001'];
    const stated = { wall: 1, maze, entrance: [0, 1], exit: [2, 1] };
    assertHas((await solve(JSON.stringify(stated))).read, {
      wall: 1,
      start: [0, 1],
      target: [2, 1],
    });
    const doubtful = JSON.stringify({
      wall: 0,
      maze: ['111', '111'],
      size: [2, 3],
      treasureAt: [0, 1],
    });
    await refused(solve(doubtful), 'ambiguous_maze');
    assert.deepEqual((await solve(doubtful, { start: '0,0', target: '0,1' })).actions, [2]);
  });

  it('a misspelt "original" is told what the field takes', async () => {
    await assert.rejects(api.send('/api/games', 'maze=orignal'), /Send \\"original/);
  });

  for (const [kind, file, format, query] of FILES) {
    it(`${kind} is solved and imported`, async () => {
      const { actions, read } = await solve(file, query);
      assert.deepEqual(actions, ROUTE);
      assertHas(read, { format, rows: 5, cols: 7, ...ENDS });
      assertHas(await importGame(file, query), { maze: GRID, read, ...ENDS });
    });
  }

  it('`read` says what was taken for a wall', async () => {
    assertHas((await solve(redraw('% P.'))).read, { wall: '%' });
    assertHas((await solve(redraw('1023'))).read, { wall: 1 });
    assertHas((await solve(redraw('0123'), { wall: 0 })).read, { wall: 0 });
  });

  it('format=text draws the solved maze', async () => {
    assert.equal(await solve(redraw('#.SG'), { format: 'text' }), redraw('#++G'));
  });

  it("the query's ends overrule the file's", async () => {
    for (const file of [redraw('#.SG'), JSON.stringify({ grid: GRID, ...ENDS })]) {
      assertHas(await solve(file, { start: [3, 3], target: [1, 3] }), { actions: toActions('UU') });
    }
  });

  it('an import takes the options of a new game', async () => {
    const game = await importGame(redraw('#.SG'), {
      sight: 1,
      maxTurns: 10,
      difficulty: 'hard',
      'rewards.step': 0,
    });
    assertHas(game, { sight: 1, maxTurns: 10 });
    assertHas(await api.play(game, ROUTE), { status: 'win', totalReward: 1 });
  });

  it('the `maze` field takes a matrix, rows of text or a whole file', async () => {
    const forms = [
      { maze: GRID, ...ENDS },
      { maze: cells([1, 0, 0, 0]), wall: 1, ...ENDS },
      { maze: DRAWING },
      { maze: redraw('% P.') },
    ];
    for (const fields of forms) {
      assertHas(await api.newGame(fields), { maze: GRID, ...ENDS });
    }
  });

  it('the text of a new game reads back as the same maze', async () => {
    for (const generator of ['classic', 'backtracker', 'wilson']) {
      const { maze, start, target, id } = await api.newGame({
        rows: 9,
        cols: 14,
        generator,
        seed: 3,
        start: [4, 4],
        target: [0, 13],
      });
      assertHas(await importGame(await api.snapshot({ id }, { format: 'text' })), {
        maze,
        start,
        target,
      });
    }
  });

  it('a matrix that could be read either way is refused, naming both', async () => {
    for (const call of [solve, importGame]) {
      await refused(call(redraw('1000', ' ')), 'ambiguous_maze', {
        detail: /wall=0.*wall=1|wall=1.*wall=0/,
      });
    }
  });

  it('a fault in a file is given with its line and column', async () => {
    await refused(solve('S..#\n#.\x01#\n#..G\n'), 'invalid_maze', {
      line: 2,
      column: 3,
      detail: /U\+0001/,
    });
    await refused(solve('1 1 1\n1 1 1\n1 1\n1 1 1\n'), 'invalid_maze', { line: 3 });
  });

  it('a file that lost its line breaks gets the hint to use --data-binary', async () => {
    await refused(solve(DRAWING.join('')), 'invalid_maze', { detail: /--data-binary/ });
  });

  it('what is no maze is refused as one', async () => {
    const wide = `${'.'.repeat(2049)}\n`.repeat(2);
    for (const file of [
      '',
      '\n\n',
      '{"name": "no grid"}',
      '{"maze": 7}',
      wide,
      Buffer.from([0x89, 0x50, 0, 10, 0xff, 10]),
    ]) {
      await refused(solve(file), 'invalid_maze');
    }
    for (const maze of [
      [],
      [[1]],
      [[1, 1], [1]],
      [
        [1, 7],
        [1, 1],
      ],
      ['#.', '.G'],
    ]) {
      await refused(api.newGame({ maze }), 'invalid_maze');
    }
  });

  it('an end that is outside or on a wall is refused by name', async () => {
    await refused(solve(redraw('#.SG'), { start: [0, 0] }), 'invalid_field', { field: 'start' });
    await refused(importGame(redraw('#.SG'), { target: [5, 5] }), 'invalid_field', {
      field: 'target',
    });
  });

  it('a file of the largest size is read and solved', async () => {
    const picture = await solve(`${'.'.repeat(2048)}\n`.repeat(2048), { format: 'text' });
    assert.equal(picture.match(/\+/g).length, 2 * 2047);
  });
});
