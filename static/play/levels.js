// The ladder. `pace` is the rival's milliseconds a move, from tests/browser/simulate-ladder.mjs.

/**
 * @typedef {object} Level
 * @property {string} name
 * @property {number} size
 * @property {string} generator
 * @property {number} loops
 * @property {number} sight 0 is no fog.
 * @property {string} difficulty
 * @property {number} pace
 */

/** @type {Level[]} */
export const LEVELS = [
  {
    name: 'Calm Cove',
    size: 7,
    generator: 'backtracker',
    loops: 0,
    sight: 0,
    difficulty: 'medium',
    pace: 600,
  },
  {
    name: 'Gull Rocks',
    size: 9,
    generator: 'wilson',
    loops: 0,
    sight: 0,
    difficulty: 'medium',
    pace: 500,
  },
  {
    name: 'Eel Channel',
    size: 11,
    generator: 'backtracker',
    loops: 0.1,
    sight: 0,
    difficulty: 'hard',
    pace: 500,
  },
  {
    name: 'Twin Straits',
    size: 13,
    generator: 'wilson',
    loops: 0.2,
    sight: 0,
    difficulty: 'hard',
    pace: 500,
  },
  {
    name: 'Morning Mist',
    size: 13,
    generator: 'wilson',
    loops: 0.3,
    sight: 4,
    difficulty: 'hard',
    pace: 500,
  },
  {
    name: 'Mangroves',
    size: 15,
    generator: 'backtracker',
    loops: 0.3,
    sight: 0,
    difficulty: 'hard',
    pace: 400,
  },
  {
    name: 'Grey Sound',
    size: 15,
    generator: 'wilson',
    loops: 0.4,
    sight: 4,
    difficulty: 'hard',
    pace: 400,
  },
  {
    name: 'Coral Knot',
    size: 17,
    generator: 'wilson',
    loops: 0.4,
    sight: 0,
    difficulty: 'hard',
    pace: 400,
  },
  {
    name: 'Wreck Bay',
    size: 17,
    generator: 'wilson',
    loops: 0.5,
    sight: 3,
    difficulty: 'hard',
    pace: 400,
  },
  {
    name: 'The Narrows',
    size: 19,
    generator: 'backtracker',
    loops: 0.5,
    sight: 0,
    difficulty: 'hard',
    pace: 300,
  },
  {
    name: 'Ghost Reef',
    size: 21,
    generator: 'wilson',
    loops: 0.6,
    sight: 3,
    difficulty: 'hard',
    pace: 300,
  },
  {
    name: 'Skull Deep',
    size: 23,
    generator: 'wilson',
    loops: 0.7,
    sight: 2,
    difficulty: 'hard',
    pace: 300,
  },
];
