// Shallows slow both ships. The server knows nothing of time, so the page makes them wait.
import { MUD } from '../board/tiles.js';
import { WADE_MS } from './levels.js';
/** @import { Race } from './race.js' */

/** What a cell of shallows costs in a game by turns. */
const WADE_TURNS = 2;

/**
 * @param {Race} race
 * @returns {() => void} To be called whenever a ship may have moved.
 */
export function watchShallows(race) {
  const { session, saved, clock } = race;
  let [player, pirate] = [`${session.scene.player}`, session.game.agent];
  return () => {
    const { scene, game } = session;
    const { agent } = game;
    if (agent && agent.turn !== pirate?.turn) {
      // Out of sight in fog, the pirate meets shallows as often as the chart has them.
      const wades = agent.position
        ? Number(scene.at(agent.position) === MUD && `${agent.position}` !== `${pirate?.position}`)
        : Number(saved.plan.game.mud ?? 0);
      race.pirateOwes += wades * (saved.plan.mode === 'turns' ? WADE_TURNS : WADE_MS);
    }
    if (player !== `${scene.player}` && scene.at(scene.player) === MUD) {
      race.aground = true;
      race.giveTurns(WADE_TURNS);
      clock.at(clock.elapsed + WADE_MS, () => {
        race.aground = false;
        race.pause(false);
      });
    }
    [player, pirate] = [`${scene.player}`, agent];
  };
}
