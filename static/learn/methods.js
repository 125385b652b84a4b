// The methods and the textbook worlds, in words.

/** By the API's name. The first is the tab's current game. */
export const WORLDS = {
  '': 'Your maze',
  'four-by-three': 'Four by three',
  'frozen-lake': 'Frozen lake',
  'frozen-lake-8x8': 'Large frozen lake',
  cliff: 'The cliff',
  original: 'The original maze',
};

/**
 * @typedef {object} Method
 * @property {string} name
 * @property {string} about
 * @property {string} round What its learning is counted in.
 * @property {keyof typeof WORLDS} world The one that shows it best.
 */

/** @type {Record<string, Method>} */
export const METHODS = {
  'value-iteration': {
    name: 'Value iteration',
    about:
      'The pirate knows the chart, and gives each cell the worth of its best move, over and over. News of the treasure spreads one cell with each sweep.',
    round: 'sweep',
    world: 'four-by-three',
  },
  'policy-iteration': {
    name: 'Policy iteration',
    about:
      'The pirate takes any plan, works out what it is worth, and changes each move that could be better. On open water a few such rounds are enough.',
    round: 'round',
    world: 'frozen-lake',
  },
  'q-learning': {
    name: 'Q-learning',
    about:
      'The pirate has no chart, and learns by sailing, now and then at random. It rates each move by the best one that could follow, so it learns the boldest way.',
    round: 'episode',
    world: 'cliff',
  },
  sarsa: {
    name: 'SARSA',
    about:
      'The pirate learns by sailing, but rates each move by the one that really follows, even a random one. So it learns to keep away from danger.',
    round: 'episode',
    world: 'cliff',
  },
};
