// What to play after a plan, when the player asks for another maze or another pirate.
import { givenPlan, quickPlan } from './plans.js';
import { options } from './records.js';
/** @import { Options, Plan } from './types.js' */

/**
 * The next maze of the same kind. A given maze stays, and the daily is today's.
 * @param {Plan} plan
 * @param {boolean} advance To the ladder's next level.
 */
export async function following(plan, advance) {
  if (plan.kind === 'ladder') {
    return (await import('./ladder.js')).planAfter(plan, advance);
  }
  if (plan.kind === 'daily') {
    return (await import('./daily.js')).planOf();
  }
  return plan.kind === 'given' ? plan : quickPlan(options.get());
}

/**
 * A given maze is kept when only the rival changes. Anything else makes it a quick race.
 * @param {Plan} plan
 * @param {Partial<Options>} choice
 * @returns {Plan}
 */
export function chosen(plan, { difficulty, mode }) {
  if (plan.kind === 'given' && difficulty) {
    return { ...plan, game: withDifficulty(plan.game, difficulty), pace: undefined };
  }
  return plan.kind === 'given' && mode ? { ...plan, mode } : quickPlan(options.get());
}

/**
 * The same maze with another pirate. A classic maze's default density follows the difficulty.
 * @param {Plan['game']} game
 * @param {string} difficulty
 */
function withDifficulty(game, difficulty) {
  const classic = !game.maze && !game.tiles && (game.generator ?? 'classic') === 'classic';
  const density = game.difficulty === 'hard' ? '0.5' : '0.56';
  return { ...(classic && { density }), ...game, difficulty };
}

/**
 * A name for a plan's maze, whichever pirate sails it.
 * @param {Plan} plan
 */
export function mazeOf({ game }) {
  return givenPlan('', withDifficulty(game, '')).record;
}
