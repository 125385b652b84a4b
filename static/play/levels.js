// The ladder's levels and the week's daily mazes. Each `pace` comes from
// tests/browser/simulate-ladder.mjs.

/**
 * Players' stars are stored under a level's id, so an id stays with its level wherever that moves.
 * A `sight` of 0 is no fog, and `pace` is the pirate's milliseconds for a move.
 * @typedef {[id: number, name: string, size: number, generator: string, loops: number, sight: number, sea: string, pace: number]} Row
 */

/** @type {Record<string, Row[]>} */
const TABLE = {
  'Open water': [
    [0, 'Calm Cove', 7, 'backtracker', 0, 0, '', 475],
    [1, 'Gull Rocks', 9, 'wilson', 0, 0, '', 520],
    [2, 'Eel Channel', 11, 'backtracker', 0.1, 0, '', 470],
    [3, 'Twin Straits', 13, 'wilson', 0.2, 0, '', 490],
    [4, 'Mangroves', 15, 'backtracker', 0.3, 0, '', 400],
  ],
  Fog: [
    [5, 'Morning Mist', 15, 'wilson', 0.3, 5, '', 500],
    [6, 'Grey Sound', 17, 'wilson', 0.4, 5, '', 465],
    [7, 'Coral Knot', 17, 'wilson', 0.4, 4, '', 415],
    [8, 'Wreck Bay', 19, 'wilson', 0.5, 4, '', 370],
    [9, 'The Narrows', 19, 'backtracker', 0.5, 3, '', 295],
    [10, 'Ghost Reef', 21, 'wilson', 0.6, 3, '', 285],
    [11, 'Skull Deep', 23, 'wilson', 0.7, 2, '', 240],
  ],
};

/** On the first levels the pirate makes mistakes. */
const GENTLE_LEVELS = 2;

export const CHAPTERS = Object.entries(TABLE).map(([title, rows]) => ({
  title,
  levels: rows.map(([id, name, size, generator, loops, sight, sea, pace]) => {
    const difficulty = id < GENTLE_LEVELS ? 'medium' : 'hard';
    const recipe = { size, generator, loops, sight, difficulty, sea: sea.split(' ') };
    return { record: `level ${id}`, name, pace, ...recipe };
  }),
}));

export const LEVELS = CHAPTERS.flatMap(({ levels }) => levels);

/** From Sunday. */
export const WEEK = Array(7).fill({
  name: 'fog',
  size: 17,
  generator: 'wilson',
  loops: 0.4,
  sight: 3,
  difficulty: 'medium',
});
