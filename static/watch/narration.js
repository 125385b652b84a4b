// What a watcher is told of a move, and of what the ship carries.
import { beside, sameCell } from '../board/scene.js';
import { COIN, KEY, MUD, PIT } from '../board/tiles.js';
import { counted, place } from '../lib/words.js';
/** @import { Scene } from '../board/scene.js' */
/** @import { Cell } from '../lib/types.js' */

/** @type {Record<number, string>} */
const ARRIVALS = { [MUD]: 'In the shallows. ', [COIN]: 'A doubloon! ', [KEY]: 'The key! ' };

/**
 * What was unusual about a move, if anything.
 * @param {Scene} scene As it stood before the move.
 * @param {{action?: number, slipped?: boolean, position: Cell}} move
 */
export function incidentOf(scene, { action = 0, slipped, position }) {
  const headings = slipped ? [(action + 1) % 4, (action + 3) % 4] : [action];
  const reachable = headings.map((heading) => beside(scene.player, heading));
  const sentBack =
    reachable.some((cell) => scene.at(cell) === PIT) &&
    !reachable.some((cell) => sameCell(cell, position)) &&
    !(slipped && sameCell(position, scene.player));
  const arrival = sentBack ? 'A whirlpool sent the ship back. ' : ARRIVALS[scene.at(position)];
  return `${slipped ? 'Swept sideways. ' : ''}${arrival ?? ''}`;
}

/**
 * @param {Scene} scene
 * @param {string} incident
 */
export function positionOf({ player }, incident) {
  return `${incident}The player is at ${place(player)}.`;
}

/** @param {{coins?: number, hasKey?: boolean}} ship */
export function cargoOf({ coins, hasKey }) {
  const cargo = [hasKey && 'the key', coins && counted(coins, 'doubloon')].filter(Boolean);
  return cargo.length > 0 ? `Aboard: ${cargo.join(' and ')}.` : '';
}
