// What the tests know about mazes, worked out apart from the server.
import assert from 'node:assert/strict';

export const ORIGINAL_ROUTE = 'DDRRUURRRRRDDDLLLDDDRRRD';
export const ACTIONS = [0, 1, 2, 3];

export const toActions = (letters) => [...letters].map((letter) => 'LURD'.indexOf(letter));
export const range = (length) => Array.from({ length }, (_, index) => index);
export const openGrid = (rows, cols) => range(rows).map(() => Array(cols).fill(1));
export const sameCell = (a, b) => a[0] === b[0] && a[1] === b[1];
export const cellAt = (maze, [row, col]) => maze[row]?.[col] ?? 0;
export const step = ([row, col], action) => [
  row + [0, -1, 0, 1][action],
  col + [-1, 0, 1, 0][action],
];
export const openNeighbours = (maze, cell) =>
  ACTIONS.filter((action) => cellAt(maze, step(cell, action)) === 1);
export const openCells = (maze) =>
  maze.flatMap((cells, row) =>
    range(cells.length)
      .filter((col) => cells[col] === 1)
      .map((col) => [row, col]),
  );

/** The first shortest route in action order, or null. Unseen cells count as open. */
export function shortestRoute(maze, start, target) {
  const index = ([row, col]) => row * maze[0].length + col;
  const reached = new Set([index(start)]);
  const queue = [{ cell: start, route: '' }];
  for (const { cell, route } of queue) {
    if (sameCell(cell, target)) {
      return [...route].map(Number);
    }
    for (const action of ACTIONS) {
      const next = step(cell, action);
      if (cellAt(maze, next) !== 0 && !reached.has(index(next))) {
        reached.add(index(next));
        queue.push({ cell: next, route: route + action });
      }
    }
  }
  return null;
}

/** The cells that these actions pass through, both ends included. Asserts that each is open. */
export function walk(maze, start, actions) {
  const path = [start];
  for (const action of actions) {
    path.push(step(path.at(-1), action));
    assert.equal(cellAt(maze, path.at(-1)), 1, `the route enters the wall at ${path.at(-1)}`);
  }
  return path;
}

/** The maze as known to someone who has stood on these cells. */
export function underFog(maze, cells, sight) {
  const isKnown = (row, col) =>
    cells.some(([r, c]) => Math.abs(r - row) <= sight && Math.abs(c - col) <= sight);
  return maze.map((values, row) => values.map((value, col) => (isKnown(row, col) ? value : -1)));
}

/** Writes a reply's `seen` rectangle into a map. */
export function learn(maze, seen) {
  seen?.cells.forEach((cells, row) =>
    maze[seen.row + row].splice(seen.col, cells.length, ...cells),
  );
}

/** A repeatable source of whole numbers below a bound. */
export function randomSource(seed) {
  let state = seed + 1;
  return (bound) => {
    state = (state * 48271) % 2147483647;
    return Math.floor(state / 64) % bound;
  };
}

/** The leading part of the most hopeful route to the treasure that stays on cells known to be open. */
export function knownPartOfRoute(maze, player, target) {
  const route = shortestRoute(maze, player, target);
  let cell = player;
  const unknown = route.findIndex((action) => cellAt(maze, (cell = step(cell, action))) !== 1);
  return unknown < 0 ? route : route.slice(0, unknown);
}

/** Plays a game from its snapshot to its end, through fog if there is any. Gives the last result. */
export async function playOut(api, game) {
  const maze = structuredClone(game.maze);
  let result = game;
  while (result.status === 'not_over') {
    const actions = knownPartOfRoute(maze, [result.state.row, result.state.col], game.target);
    result = await api.act(game, { actions, turn: result.turn, seen: true, observe: false });
    learn(maze, result.seen);
  }
  return result;
}
