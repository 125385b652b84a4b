// A game in words, for the scoreboard and for screen readers.
import { beside } from '../board/scene.js';
import { DOOR, MUD, TILE_NAMES } from '../board/tiles.js';
import { DIRECTIONS, counted, ending, place } from '../lib/words.js';
/** @import { Scene } from '../board/scene.js' */
/** @import { Snapshot } from '../lib/types.js' */

/**
 * @param {Snapshot} game
 * @param {Scene} [scene] With it, tiles are named.
 */
export function whereabouts(game, scene) {
  const exits = DIRECTIONS.flatMap((direction, action) => {
    const tile = scene?.at(beside(game.player, action)) ?? 0;
    const name = TILE_NAMES[tile]
      ? `${direction} (${tile === DOOR ? 'shut ' : ''}${TILE_NAMES[tile]})`
      : direction;
    return game.validActions.includes(action) || tile === DOOR ? name : [];
  });
  const here = `You are at ${place(game.player)}. Exits: ${exits.join(', ') || 'none'}.`;
  if (game.turn === 0) {
    return `${here} The treasure is at ${place(game.target)}.`;
  }
  const slip = game.slipped ? 'Swept sideways. ' : '';
  const mud = scene?.at(game.player) === MUD ? 'In shallows. ' : '';
  return ending(game) || `${slip}${mud}${game.state.mode === 'invalid' ? 'Wall. ' : ''}${here}`;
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
    return ending(game) || (game.sight ? 'The fog hides the way' : 'This maze has no route');
  }
  if (alone || agent === null) {
    return `${counted(player, 'step')} to go`;
  }
  if (player === agent) {
    return 'Neck and neck';
  }
  return player < agent ? `You lead by ${agent - player}` : `The pirate leads by ${player - agent}`;
}
