// What each button and key of the game view means.
import { onIntent } from '../lib/dom.js';
import { notify } from '../lib/notice.js';
import { onShortcut, onSteer } from './input.js';
import { quickPlan } from './plans.js';
import { options } from './records.js';
import { drawSwitches, excuses } from './setup-view.js';
/** @import { Intents } from '../lib/dom.js' */
/** @import { Play } from './play.js' */

/**
 * @param {Play} play
 * @param {AbortSignal} signal
 */
export function listen(play, signal) {
  const intents = intentsOf(play);
  for (const [name, act] of Object.entries(intents)) {
    intents[name] = (value) => {
      const excuse = excuses(play.saved.plan)[name];
      return excuse ? notify(excuse) : act(value);
    };
  }
  const { fresh: n, restart: r, pause: p, hint: h, again: enter } = intents;
  onSteer((action, held) => play.steer(action, held), signal);
  onIntent(intents, signal);
  onShortcut({ n, r, p, h, enter }, signal);
  const pause = () => play.race?.pause(true);
  document.addEventListener('visibilitychange', () => document.hidden && pause(), { signal });
  // Options or the menu has opened over the board.
  addEventListener('beforetoggle', pause, { capture: true, signal });
}

/**
 * @param {Play} play
 * @returns {Intents}
 */
function intentsOf(play) {
  /** @param {string} level */
  const ladder = (level) => play.start(import('./ladder.js').then(({ planOf }) => planOf(level)));
  return {
    quick: () => play.start(quickPlan(options.get())),
    ladder: () => ladder(''),
    level: ladder,
    daily: () => play.start(import('./daily.js').then(({ planOf }) => planOf())),
    mode: (mode) => play.choose({ mode }),
    difficulty: (difficulty) => play.choose({ difficulty }),
    generator: (generator) => play.choose({ generator }),
    size: (size) => play.choose({ size: Number(size) }),
    loops: (loops) => play.choose({ loops: Number(loops) }),
    sight: (sight) => play.choose({ sight: Number(sight) }),
    sea: (name) => {
      const { sea = [] } = options.get();
      play.choose({ sea: sea.includes(name) ? sea.filter((on) => on !== name) : [...sea, name] });
    },
    sound: () => {
      options.set({ ...options.get(), muted: !options.get().muted });
      drawSwitches(play.saved.plan);
    },
    fresh: () => play.newMaze(false),
    again: () => play.goAgain(),
    restart: () => play.restart(),
    pause: () =>
      play.race?.session.over ? play.dismissResult(false) : play.race?.pause(!play.race.paused),
    dismiss: () => play.dismissResult(true),
    hint: async () => (await import('./hint.js')).hint(play),
    challenge: async () => (await import('./challenge.js')).shareChallenge(play),
    watch: async () => (await import('./challenge.js')).shareWatch(play),
    boast: async () => (await import('./daily.js')).shareResult(play.saved),
    forget: async () => (await import('./awards.js')).clearRecords(play),
  };
}
