// Counts a race's doubloons.
import { STEPS, beside, sameCell } from '../board/scene.js';
import { CHEST, COIN, PIT, UNSEEN, WALL } from '../board/tiles.js';
/** @import { Scene } from '../board/scene.js' */
/** @import { Snapshot } from '../lib/types.js' */

/**
 * The total leaves out any doubloon that lies beyond a whirlpool or a chest, since no ship could
 * bring it home. Under fog it is of those in sight.
 * @param {Snapshot} game
 * @param {Scene} scene
 */
export function countDoubloons({ coins: taken = 0, start, tiles }, scene) {
  const reached = new Set([scene.indexOf(start)]);
  const queue = tiles ? [start] : [];
  let total = taken;
  for (const cell of queue) {
    total += Number(scene.at(cell) === COIN);
    for (const next of STEPS.map((_, action) => beside(cell, action))) {
      const passable =
        ![UNSEEN, WALL, PIT, CHEST].includes(scene.at(next)) && !sameCell(next, scene.target);
      if (passable && !reached.has(scene.indexOf(next))) {
        reached.add(scene.indexOf(next));
        queue.push(next);
      }
    }
  }
  return { taken, total };
}
