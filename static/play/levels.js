// The ladder's levels and the week's daily mazes. Each `pace` comes from
// tests/ladder/simulate.mjs.

/**
 * Players' stars are stored under a level's id, so an id stays with its level wherever that moves.
 * A `sight` of 0 is no fog, and `pace` is the pirate's milliseconds for a move.
 * @typedef {[id: number, name: string, size: number, generator: string, loops: number, sight: number, sea: string, pace: number]} Row
 */

/** @type {Record<string, Row[]>} */
const TABLE = {
  'Open water': [
    [0, 'Calm Cove', 7, 'backtracker', 0, 0, '', 475],
    [1, 'Gull Rocks', 9, 'wilson', 0, 0, '', 555],
    [2, 'Eel Channel', 11, 'backtracker', 0.1, 0, '', 515],
    [3, 'Twin Straits', 13, 'wilson', 0.2, 0, '', 595],
    [4, 'Mangroves', 15, 'backtracker', 0.3, 0, '', 485],
  ],
  Shallows: [
    [12, 'Sandy Reach', 11, 'wilson', 0.8, 0, 'mud', 525],
    [13, 'Heron Flats', 13, 'rooms', 0.5, 0, 'mud', 755],
    [14, 'Ebb Tide', 15, 'kruskal', 0.9, 0, 'mud', 495],
  ],
  Doubloons: [
    [15, 'Spilt Purse', 11, 'wilson', 0.8, 0, 'coins', 735],
    [16, 'Gold Lagoon', 13, 'caves', 0, 0, 'coins', 905],
    [17, "Miser's Bank", 13, 'kruskal', 0.8, 0, 'coins mud', 700],
  ],
  Whirlpools: [
    [18, 'The Eddies', 13, 'wilson', 0.8, 0, 'pits', 435],
    [19, 'Cauldron', 15, 'caves', 0, 0, 'pits', 600],
    [20, 'Maelstrom', 17, 'prim', 0.8, 0, 'pits mud', 410],
  ],
  'The boom': [
    [21, 'Toll Gate', 11, 'wilson', 0.3, 0, 'door', 400],
    [22, 'Old Harbour', 15, 'rooms', 0.3, 0, 'door', 515],
    [23, 'Lock Canals', 15, 'division', 0.4, 0, 'door pits', 370],
  ],
  Fog: [
    [5, 'Morning Mist', 15, 'wilson', 0.3, 5, '', 425],
    [6, 'Grey Sound', 17, 'wilson', 0.4, 5, '', 405],
    [7, 'Coral Knot', 17, 'wilson', 0.4, 4, '', 390],
    [8, 'Wreck Bay', 19, 'wilson', 0.5, 4, '', 380],
    [9, 'The Narrows', 19, 'backtracker', 0.5, 3, '', 335],
  ],
  'Choppy water': [
    [24, 'Fresh Breeze', 11, 'wilson', 0.3, 0, 'slip', 475],
    [25, 'White Horses', 15, 'caves', 0, 0, 'slip', 610],
    [26, 'Squall Point', 15, 'kruskal', 0.6, 0, 'slip mud', 425],
  ],
  'The far seas': [
    [27, "Smugglers' Run", 17, 'rooms', 0.5, 0, 'door coins pits', 390],
    [28, 'Drowned Fen', 19, 'kruskal', 0.7, 4, 'mud pits', 285],
    [29, 'Storm Gate', 17, 'prim', 0.5, 0, 'slip door mud', 375],
    [10, 'Ghost Reef', 21, 'wilson', 0.6, 3, '', 255],
    [11, 'Skull Deep', 23, 'wilson', 0.7, 2, '', 240],
  ],
};

/** How long a cell of shallows holds either ship. The paces are tuned to it. */
export const WADE_MS = 600;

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

/** From Sunday. Each is raced against the medium pirate. */
export const WEEK = [
  { name: 'choppy water', size: 13, generator: 'wilson', loops: 0.5, sea: ['slip'] },
  { name: 'open water', size: 17, generator: 'backtracker', loops: 0.4 },
  { name: 'shallows', size: 17, generator: 'kruskal', loops: 0.9, sea: ['mud'] },
  { name: 'doubloons', size: 15, generator: 'wilson', loops: 0.8, sea: ['coins'] },
  { name: 'whirlpools', size: 19, generator: 'caves', loops: 0, sea: ['pits'] },
  { name: 'fog', size: 17, generator: 'wilson', loops: 0.4, sight: 3 },
  { name: 'a key and a boom', size: 19, generator: 'rooms', loops: 0.3, sea: ['door', 'mud'] },
].map((recipe) => ({ sight: 0, difficulty: 'medium', ...recipe }));
