// A plan says what to play: the fields of a new game, and how the page runs the race.
import { LEVELS } from './levels.js';

/**
 * @typedef {object} Plan
 * @property {'quick' | 'ladder' | 'daily' | 'given'} kind
 * @property {string} title
 * @property {Record<string, any>} game
 * @property {string} mode `race`, `turns` or `solo`.
 * @property {string} record Plans with the same one share a personal best.
 * @property {number} [level]
 * @property {number} [pace] In place of the difficulty's own `moveDelay`.
 * @property {number} [timeToBeat]
 */

export const DEFAULT_OPTIONS = {
  mode: 'race',
  difficulty: 'medium',
  size: 11,
  generator: 'wilson',
  loops: 0.3,
  sight: 0,
};

/** @typedef {typeof DEFAULT_OPTIONS} Options */

const LONGEST_LINK = 8000;

/**
 * The page picks the seed, because under fog the server would not tell it.
 * @param {Omit<Options, 'mode'>} recipe
 * @returns {Record<string, string>}
 */
export function gameFields({ size, generator, loops, sight, difficulty }, seed = randomSeed()) {
  const maze =
    generator === 'original' ? { maze: generator } : { rows: size, cols: size, generator, loops };
  const fields = { ...maze, ...(sight ? { sight } : {}), difficulty, seed };
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, String(value)]));
}

function randomSeed() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

/**
 * @param {Options} options
 * @returns {Plan}
 */
export function quickPlan(options) {
  const { size, generator, loops, sight, mode } = options;
  const record = ['quick', size, generator, loops, sight].join();
  return { kind: 'quick', title: 'Quick race', game: gameFields(options), mode, record };
}

/**
 * @param {number} level From 0.
 * @returns {Plan}
 */
export function ladderPlan(level) {
  const { name, pace } = LEVELS[level];
  const title = `Level ${level + 1}: ${name}`;
  return {
    kind: 'ladder',
    title,
    game: gameFields(LEVELS[level]),
    mode: 'race',
    record: levelRecord(level),
    level,
    pace,
  };
}

/** @param {number} level */
export function levelRecord(level) {
  return `level ${level}`;
}

/** Days are counted in UTC, so that everyone has the same one. */
export function day(daysAgo = 0) {
  return new Date(Date.now() - daysAgo * 86400000).toISOString().slice(0, 10);
}

/** @returns {Plan} */
export function dailyPlan() {
  const recipe = { size: 17, generator: 'wilson', loops: 0.4, sight: 3, difficulty: 'medium' };
  const today = day();
  const game = gameFields(recipe, Number(today.replaceAll('-', '')));
  const date = new Date(today).toLocaleDateString('en', {
    month: 'short',
    day: 'numeric',
    timeZone: 'UTC',
  });
  return { kind: 'daily', title: `Daily: ${date}`, game, mode: 'race', record: today };
}

/**
 * @param {string} title
 * @param {Record<string, any>} game
 * @returns {Plan}
 */
export function givenPlan(title, game) {
  const digest = [...JSON.stringify(game)].reduce(
    (sum, letter) => (sum * 31 + letter.charCodeAt(0)) | 0,
    0,
  );
  return { kind: 'given', title, game, mode: 'race', record: `maze ${digest}` };
}

/**
 * @param {Plan} plan
 * @param {number | undefined} time
 * @returns {string | null} Null if the maze is too large for a link.
 */
export function challengeRoute({ game, mode, pace }, time) {
  const query = new URLSearchParams({ ...game, mode });
  for (const [name, value] of Object.entries({ pace, beat: time })) {
    if (value) {
      query.set(name, value.toFixed(0));
    }
  }
  return String(query).length > LONGEST_LINK ? null : `#/challenge?${query}`;
}

/**
 * The server judges the game's fields, so a mangled link gets its explanation.
 * @param {URLSearchParams} query
 * @returns {Plan}
 */
export function challengePlan(query) {
  const { mode, pace, beat, ...game } = Object.fromEntries(query);
  const positive = (/** @type {string} */ text) =>
    /^[1-9]\d{1,8}$/.test(text) ? Number(text) : undefined;
  const plan = {
    ...givenPlan('Challenge', game),
    pace: positive(pace),
    timeToBeat: positive(beat),
  };
  return ['turns', 'solo'].includes(mode) ? { ...plan, mode } : plan;
}
