// What a finished race earns, and the keeping of it.
import { MUD } from '../board/tiles.js';
import { element } from '../lib/dom.js';
import { notify } from '../lib/notice.js';
import { stored } from '../lib/storage.js';
import { counted } from '../lib/words.js';
import { countDoubloons } from './doubloons.js';
import { hadHelp } from './help.js';
import { mazeOf } from './next-plan.js';
import { bests } from './records.js';
import { drawSetup } from './setup-view.js';
import './styles.js';
/** @import { Play } from './play.js' */
/** @import { Race } from './race.js' */
/** @import { Award, Plan } from './types.js' */

/** @typedef {{maze: string, time: number, times: number[], watchId: string}} Run */

const NEAR_BEST_ROUTE = 1.25;
/** Going round shallows, or being swept aside, adds steps to a route that is well sailed. */
const ROUGH_WATER_ALLOWANCE = 1.25;
const RUNS_KEPT = 12;

/** The fastest unaided win on each of the last few mazes, for challenge links. */
const runs = stored('localStorage', 'runs', /** @type {Run[]} */ ([]));

/**
 * Judges an ended race and keeps what it has earned.
 * With help, or at a lesser chest, it earns one star and no time.
 * @param {Race} race
 * @returns {Award}
 */
export function award(race) {
  const { plan } = race.saved;
  const { status, reason, turn, watchId } = race.session.game;
  if (status !== 'win') {
    return { stars: 0, newBest: false };
  }
  const time = race.clock.elapsed;
  const helped = hadHelp(race.saved);
  const timed = !helped && reason === 'treasure';
  const stars = timed ? starsFor(race) : 1;
  const best = bests.get()[plan.record] ?? { stars };
  const newBest = timed && time > 0 && time < (best.time ?? Infinity);
  const kept = { time: newBest ? time : best.time, stars: Math.max(stars, best.stars) };
  bests.set({ ...bests.get(), [plan.record]: kept });
  if (timed && time < (bestRun(plan)?.time ?? Infinity)) {
    const maze = mazeOf(plan);
    const others = runs.get().filter((run) => run.maze !== maze);
    // Keys pressed before the server told of the win were never played.
    const times = race.times.slice(0, turn);
    runs.set([{ maze, time, times, watchId }, ...others].slice(0, RUNS_KEPT));
  }
  return { stars, newBest, helped };
}

/** @param {Race} race */
function starsFor({ session: { game, scene } }) {
  const { taken, total } = countDoubloons(game, scene);
  if (total > 0) {
    return 1 + Number(2 * taken >= total) + Number(taken === total);
  }
  const allowance = scene.choppy || scene.cells.includes(MUD) ? ROUGH_WATER_ALLOWANCE : 1;
  const detour = game.steps / (game.shortestRoute ?? game.steps) / allowance;
  return 1 + Number(detour <= NEAR_BEST_ROUTE) + Number(detour <= 1);
}

/** @param {Plan} plan */
export function bestRun(plan) {
  const maze = mazeOf(plan);
  return runs.get().find((run) => run.maze === maze);
}

/** @param {string} record */
export function starsOf(record) {
  const count = bests.get()[record]?.stars ?? 0;
  return element('span', {
    class: 'stars',
    role: 'img',
    'data-stars': `${count}`,
    'aria-label': counted(count, 'star'),
  });
}

/** @param {Play} play */
export async function clearRecords(play) {
  play.race?.pause(true);
  if (confirm('Clear all your stars, best times and daily streak? This cannot be undone.')) {
    bests.set({});
    runs.set([]);
    await drawSetup(play.saved.plan);
    play.draw();
    notify('Your records are cleared.');
  }
}
