// A plan says what to play: the fields of a new game, and how the page runs the race.
/** @import { Options, Plan, Recipe } from './types.js' */

/** @type {Options} */
export const DEFAULT_OPTIONS = {
  mode: 'race',
  difficulty: 'medium',
  size: 11,
  generator: 'wilson',
  loops: 0.3,
  sight: 0,
};

/**
 * The page picks the seed, because under fog the server would not tell it.
 * @param {Recipe} recipe
 * @returns {Record<string, string>}
 */
export function gameFields(
  { size, generator, loops, sight, difficulty, sea = [] },
  seed = randomSeed(),
) {
  // About four doubloons at any size, so that all of them is a haul to aim for.
  const amounts = {
    mud: 0.15,
    pits: 0.08,
    coins: (7.5 / size ** 2).toFixed(4),
    door: true,
    slip: 0.2,
  };
  const water = Object.fromEntries(Object.entries(amounts).filter(([name]) => sea.includes(name)));
  const maze =
    generator === 'original'
      ? { maze: generator }
      : { rows: size, cols: size, generator, loops, ...water };
  // Where bad luck can cause it, a whirlpool is only a setback.
  const pits = water.slip && water.pits && { onPit: 'restart' };
  const fields = { ...maze, ...pits, ...(sight ? { sight } : {}), difficulty, seed };
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, String(value)]));
}

export function randomSeed() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

/**
 * @param {Options} options
 * @returns {Plan}
 */
export function quickPlan(options) {
  const { size, generator, loops, sight, mode, sea = [] } = options;
  const record = ['quick', size, generator, loops, sight, ...[...sea].sort()].join();
  return { kind: 'quick', title: 'Quick race', game: gameFields(options), mode, record };
}

/**
 * @param {string} title
 * @param {Plan['game']} game
 * @returns {Plan}
 */
export function givenPlan(title, game) {
  const digest = [...JSON.stringify(game)].reduce(
    (sum, letter) => (sum * 31 + letter.charCodeAt(0)) | 0,
    0,
  );
  return { kind: 'given', title, game, mode: 'race', record: `maze ${digest}` };
}
