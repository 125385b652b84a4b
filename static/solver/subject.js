// The world that the Solver and Learn views study.
import { showIf } from '../lib/dom.js';
import { currentGame } from '../play/current.js';
import { createGame } from '../play/game-session.js';
import { noteHelp } from '../play/help.js';
import { DEFAULT_OPTIONS, gameFields } from '../play/plans.js';
import { savedSession } from '../play/records.js';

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
 * @param {{tiles?: string[] | null}} game
 * @param {string} symbol
 */
export function hasTile({ tiles }, symbol) {
  return !!tiles?.some((row) => row.includes(symbol));
}
