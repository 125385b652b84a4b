// The game's controller: it opens a game, runs its race, and has the view draw it.
// What a first race does not need is imported when it is asked for.
import { Board } from '../board/board.js';
import { hasCode } from '../lib/api.js';
import { messageOf, onPress } from '../lib/dom.js';
import { notify } from '../lib/notice.js';
import { createGame, fetchGame } from './game-session.js';
import { onShortcut, onSteer } from './input.js';
import { quickPlan } from './plans.js';
import { Race } from './race.js';
import { options, savedSession } from './records.js';
import { buildChoices, drawSetup, whyUnavailable } from './setup-view.js';
import { drawGame, presentCard } from './view.js';
/** @import { Snapshot, Visit } from '../lib/types.js' */
/** @import { Part, SavedSession } from './types.js' */

const SHORTCUTS = { n: 'fresh', r: 'restart', p: 'pause', h: 'hint', enter: 'again' };

/** @param {Visit} visit */
export function mount({ query, signal }) {
  const play = new Play(signal);
  const pause = () => play.race?.pause(true);
  buildChoices();
  onSteer((action, held) => play.steer(action, held), signal);
  onShortcut(SHORTCUTS, (intent) => play.obey(intent, ''), signal);
  onPress((intent, value) => play.obey(intent, value), signal);
  document.addEventListener('visibilitychange', () => document.hidden && pause(), { signal });
  // Options or the menu has opened over the board.
  addEventListener('beforetoggle', pause, { capture: true, signal });
  if (location.hash.startsWith('#/daily')) {
    play.open(import('./daily.js').then(({ planOf }) => ({ plan: planOf() })));
  } else if (location.hash.startsWith('#/challenge')) {
    play.open(import('./challenge.js').then(({ planOf }) => ({ plan: planOf(query) })));
  } else {
    play.open(play.saved);
  }
  // From here on, a reload resumes the game instead of starting it again.
  history.replaceState(null, '', `${location.pathname}#/`);
}

export class Play {
  /** @type {SavedSession} */
  saved = savedSession.get() ?? { plan: quickPlan(options.get()) };
  /** @type {Race | null} Null while a game loads, and after a failure. */
  race = null;
  resultDismissed = false;
  failure = '';
  /** A module that failed to arrive is not asked for again until the page is reloaded. */
  needsReload = false;
  /** Presses that wait for their command to load. */
  pending = 0;
  /** @type {ReturnType<Part['follow']>[]} */
  #parts = [];
  /** @type {number[]} Keys pressed while the game loads. */
  #early = [];
  #attempt = new AbortController();
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.board = new Board(signal);
    this.#signal = signal;
    signal.addEventListener('abort', () => {
      this.#attempt.abort();
      this.race = null;
    });
  }

  /**
   * @param {number} action
   * @param {boolean} held
   */
  steer(action, held) {
    if (this.race) {
      this.race.steer(action, held);
    } else if (!held) {
      this.#early.push(action);
    }
  }

  /**
   * @param {string} intent
   * @param {string} value
   */
  async obey(intent, value) {
    const reason = whyUnavailable(this.saved.plan)[intent];
    if (reason) {
      notify(reason);
    } else if (intent === 'again' && this.needsReload) {
      location.reload();
    } else if (intent === 'pause' && !this.resultDismissed) {
      this.race?.pause(!this.race.paused);
    } else {
      this.pending += 1;
      this.draw();
      const { COMMANDS } = await import('./commands.js').finally(() => (this.pending -= 1));
      this.#signal.throwIfAborted();
      COMMANDS[intent](this, value);
      this.draw();
    }
  }

  draw() {
    drawGame(this);
    this.#parts.forEach((draw) => draw(this));
  }

  /**
   * @param {SavedSession | Promise<SavedSession>} coming
   * @param {(saved: SavedSession, signal: AbortSignal) => Promise<Snapshot>} obtain
   */
  async open(coming, obtain = resumeOrCreate) {
    const signal = this.#leave();
    const onFailure = (/** @type {unknown} */ error) => signal.aborted || this.#leave(error);
    try {
      const saved = await coming;
      signal.throwIfAborted();
      savedSession.set((this.saved = saved));
      const [game] = await Promise.all([obtain(saved, signal), drawSetup(saved.plan, signal)]);
      const shallows = game.tiles && (await import('./shallows.js'));
      signal.throwIfAborted();
      const race = this.#begin(game, signal, onFailure);
      race.afterMove = shallows?.watchShallows(race);
      this.#early.splice(0).forEach((action) => race.steer(action, false));
    } catch (error) {
      onFailure(error);
    }
  }

  /**
   * @param {Snapshot} game
   * @param {AbortSignal} signal
   * @param {(error: unknown) => void} onFailure
   */
  #begin(game, signal, onFailure) {
    /** @param {Promise<Part>} part */
    const add = (part) =>
      part
        .then(({ follow }) => {
          signal.throwIfAborted();
          this.#parts.push(follow(race));
          this.draw();
        })
        .catch(onFailure);
    let underWay = false;
    const onChange = () => {
      // A move that the server has answered shows that it can be reached.
      if (!underWay && (race.session.game.turn > 0 || race.session.over)) {
        underWay = true;
        add(import('./result.js'));
        add(import('./sounds.js'));
        import('./commands.js').catch(onFailure);
      }
      this.draw();
    };
    const onBump = (/** @type {number} */ action) => this.board.bump(action);
    const race = (this.race = new Race(this.saved, game, { signal, onChange, onBump, onFailure }));
    if (game.tiles || game.slip) {
      add(import('./legend.js'));
    }
    if (this.saved.plan.ghost) {
      add(import('./ghost.js'));
    }
    onChange();
    return race;
  }

  /** @param {unknown} [error] */
  #leave(error) {
    this.#attempt.abort();
    this.#attempt = new AbortController();
    this.race = null;
    this.#parts = [];
    this.#early = [];
    this.failure = error ? messageOf(error) : '';
    this.needsReload = error instanceof TypeError;
    this.resultDismissed = false;
    this.draw();
    if (error) {
      presentCard();
    }
    return this.#attempt.signal;
  }
}

/**
 * @param {SavedSession} saved
 * @param {AbortSignal} signal
 */
async function resumeOrCreate({ id, plan, elapsed }, signal) {
  // A game that was never played soon expires, and nothing is lost with it.
  const unlessUnplayed = (/** @type {unknown} */ error) =>
    elapsed || !hasCode(error, 'not_found') ? Promise.reject(error) : null;
  const resumed = id && (await fetchGame(id, signal).catch(unlessUnplayed));
  return resumed || createGame(plan.game, signal);
}
