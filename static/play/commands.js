// What each button and key of the game view does. It is loaded at the first move or press.
import { call, callWithRetry, hasCode } from '../lib/api.js';
import { DETAIL, fetchGame } from './game-session.js';
import { noteHelp } from './help.js';
import { chosen, following } from './next-plan.js';
import { quickPlan } from './plans.js';
import { options } from './records.js';
import { drawSwitches } from './setup-view.js';
import { presentCard } from './view.js';
/** @import { Play } from './play.js' */
/** @import { Options, Plan } from './types.js' */

/** @type {Record<string, (play: Play, value: string) => unknown>} By intent. */
export const COMMANDS = {
  quick: (play) => start(play, quickPlan(options.get())),
  ladder: (play) => climb(play, ''),
  level: climb,
  daily: (play) =>
    start(
      play,
      import('./daily.js').then(({ planOf }) => planOf()),
    ),
  mode: (play, mode) => choose(play, { mode }),
  difficulty: (play, difficulty) => choose(play, { difficulty }),
  generator: (play, generator) => choose(play, { generator }),
  size: (play, size) => choose(play, { size: Number(size) }),
  loops: (play, loops) => choose(play, { loops: Number(loops) }),
  sight: (play, sight) => choose(play, { sight: Number(sight) }),
  sea(play, name) {
    const { sea = [] } = options.get();
    choose(play, { sea: sea.includes(name) ? sea.filter((on) => on !== name) : [...sea, name] });
  },
  sound(play) {
    options.set({ ...options.get(), muted: !options.get().muted });
    drawSwitches(play.saved.plan);
  },
  fresh: (play) => start(play, following(play.saved.plan, false)),
  again,
  restart,
  dismiss: (play) => showMap(play, true),
  // While the map is shown, the Pause button leads back to the result.
  pause: (play) => showMap(play, false),
  hint: async (play) => (await import('./hint.js')).hint(play),
  challenge: async (play) => (await import('./challenge.js')).shareChallenge(play),
  watch: async (play) => (await import('./challenge.js')).shareWatch(play),
  'share-result': async (play) => (await import('./daily.js')).shareResult(play.saved),
  forget: async (play) => (await import('./awards.js')).clearRecords(play),
};

/**
 * @param {Play} play
 * @param {Plan | Promise<Plan>} coming
 */
function start(play, coming) {
  const { helped, watched, id } = play.saved;
  if (watched && play.race?.session.over === false) {
    // This tells its watchers that the player has moved on.
    call('POST', `games/${id}/resign`).catch(console.warn);
  }
  if (helped) {
    noteHelp(play.saved);
  }
  play.open(Promise.resolve(coming).then((plan) => ({ plan })));
}

/**
 * @param {Play} play
 * @param {string} level
 */
function climb(play, level) {
  start(
    play,
    import('./ladder.js').then(({ planOf }) => planOf(level)),
  );
}

/**
 * @param {Play} play
 * @param {Partial<Options>} choice
 */
function choose(play, choice) {
  options.set({ ...options.get(), ...choice });
  start(play, chosen(play.saved.plan, choice));
}

/**
 * After an ending or a failure. A plan that never made a game may be at fault, so it is dropped.
 * @param {Play} play
 */
function again(play) {
  const { plan, id, award } = play.saved;
  if (play.failure && !id) {
    start(play, quickPlan(options.get()));
  } else if (play.failure || play.race?.session.over) {
    start(play, following(plan, !!award?.stars));
  }
}

/**
 * A finished game is left as it is, for its replay, and a new one is made on the same maze.
 * @param {Play} play
 */
function restart(play) {
  const { plan, helped, watched } = play.saved;
  const session = play.race?.session;
  if (session && !session.over && !session.arrived) {
    const { id, episode } = session.game;
    play.open({ plan, helped, watched, id }, (_, signal) =>
      callWithRetry('POST', `games/${id}/reset?${DETAIL}`, { json: { episode }, signal }).catch(
        (error) =>
          hasCode(error, 'turn_conflict') ? fetchGame(id, signal) : Promise.reject(error),
      ),
    );
  } else if (session || play.failure) {
    start(play, plan.kind === 'daily' ? following(plan, false) : plan);
  }
}

/**
 * @param {Play} play
 * @param {boolean} shown In place of the result.
 */
function showMap(play, shown) {
  play.resultDismissed = shown;
  play.draw();
  presentCard();
}
