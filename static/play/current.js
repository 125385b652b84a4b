// The game that this tab is playing, for the views that study it.
import { hasCode } from '../lib/api.js';
import { showIf } from '../lib/dom.js';
import { createGame, fetchGame } from './game-session.js';
import { noteHelp } from './help.js';
import { DEFAULT_OPTIONS, gameFields, givenPlan, quickPlan } from './plans.js';
import { options, savedSession } from './records.js';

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
 * A game on the tab's current maze, with every tile in place. While fog hides that maze it is
 * another, and the view's #stand-in is shown.
 * @param {AbortSignal} signal
 */
export async function gameToStudy(signal) {
  const game = await currentGame(signal);
  if (game.sight && game.status === 'not_over') {
    showIf({ 'stand-in': true });
    return createGame(gameFields({ ...DEFAULT_OPTIONS, size: 21 }), signal);
  }
  noteHelp();
  const fields = Object.entries(savedSession.get()?.plan.game ?? {});
  const unfogged = Object.fromEntries(fields.filter(([name]) => name !== 'sight'));
  return game.hasKey || game.coins ? createGame(unfogged, signal) : game;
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
