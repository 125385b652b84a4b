// The next few steps of the best route.
import { call } from '../lib/api.js';
import { notify } from '../lib/notice.js';
import { DIRECTIONS } from '../lib/words.js';
import { noteHelp } from './help.js';
/** @import { Solution } from '../lib/types.js' */
/** @import { Play } from './play.js' */

const HINT_STEPS = 6;

/** @param {Play} play */
export async function hint(play) {
  const { race } = play;
  if (!race || race.session.over) {
    return;
  }
  const { game, scene } = race.session;
  const algorithm = game.tiles ? 'dijkstra' : 'bfs';
  /** @type {Solution} */
  const { path, actions } = await call(
    'GET',
    `games/${game.id}/solution?from=${scene.player}&algorithm=${algorithm}`,
  );
  if (race === play.race && !race.session.over) {
    noteHelp(race.saved);
    scene.route = path.slice(0, HINT_STEPS + 1);
    const steps = actions.slice(0, HINT_STEPS).map((action) => DIRECTIONS[action]);
    notify(steps.length > 0 ? `Hint: ${steps.join(', ')}.` : 'There is no route from here.');
    play.draw();
  }
}
