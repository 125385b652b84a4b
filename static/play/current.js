// The game that this tab is playing, for the views that study it.
import { hasCode } from '../lib/api.js';
import { givenPlan, quickPlan } from './plans.js';
import { options, savedSession } from './records.js';
import { createGame, fetchGame } from './game-session.js';

/**
 * Makes a game if there is none, or it has expired.
 * @param {AbortSignal} signal
 */
export async function currentGame(signal) {
  const { id, plan } = savedSession.get() ?? { plan: quickPlan(options.get()) };
  try {
    if (id) {
      return await fetchGame(id, signal);
    }
  } catch (error) {
    if (!hasCode(error, 'not_found')) {
      throw error;
    }
  }
  const game = await createGame(plan.game, signal);
  savedSession.set({ plan, id: game.id });
  return game;
}

/**
 * Leaves for the game view, to race on any world.
 * @param {string} title
 * @param {Record<string, any>} fields Those of a new game, such as `tiles`, rules and `agentPolicy`.
 */
export function raceWorld(title, fields) {
  savedSession.set({ plan: givenPlan(title, fields) });
  location.hash = '#/';
}
