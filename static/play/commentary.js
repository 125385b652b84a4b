// A game in words, for the scoreboard and for screen readers.
import { DIRECTIONS, counted, ending, place } from '../lib/words.js';
/** @import { Snapshot } from '../lib/types.js' */

/** @param {Snapshot} game */
export function whereabouts(game) {
  const exits = game.validActions.map((action) => DIRECTIONS[action]).join(', ') || 'none';
  const here = `You are at ${place(game.player)}. Exits: ${exits}.`;
  if (game.turn === 0) {
    return `${here} The treasure is at ${place(game.target)}.`;
  }
  return ending(game) || (game.state.mode === 'invalid' ? `Wall. ${here}` : here);
}

/**
 * Moves left for each ship. A new game has both at the start of the shortest route.
 * @param {Snapshot} game
 */
export function movesLeft({ distance, shortestRoute }) {
  return distance ?? { player: shortestRoute, agent: shortestRoute };
}

/**
 * @param {Snapshot} game
 * @param {boolean} alone
 */
export function lead(game, alone) {
  const { player, agent } = movesLeft(game);
  if (player === null) {
    return game.sight ? 'The fog hides the way' : 'This maze has no route';
  }
  if (alone || agent === null) {
    return `${counted(player, 'step')} to go`;
  }
  if (player === agent) {
    return 'Neck and neck';
  }
  return player < agent ? `You lead by ${agent - player}` : `The pirate leads by ${player - agent}`;
}
