// The game's controller: it hears intentions, decides what to play, and has the view draw it.
// What a first race does not need is imported when it is asked for.
import { Board } from '../board/board.js';
import { call, callWithRetry, hasCode } from '../lib/api.js';
import { messageOf } from '../lib/dom.js';
import { DETAIL, createGame, fetchGame } from './game-session.js';
import { listen } from './intents.js';
import { quickPlan } from './plans.js';
import { Race } from './race.js';
import { options, savedSession } from './records.js';
import { drawSetup } from './setup-view.js';
import { drawGame, presentCard } from './view.js';
/** @import { Snapshot, Visit } from '../lib/types.js' */
/** @import { Options, Plan, SavedSession } from './types.js' */

const nextPlan = () => import('./next-plan.js');

/** @param {Visit} visit */
export function mount({ query, signal }) {
  const play = new Play(signal);
  listen(play, signal);
  if (location.hash.startsWith('#/daily')) {
    play.start(import('./daily.js').then((daily) => daily.planOf()));
  } else if (location.hash.startsWith('#/challenge')) {
    play.start(import('./challenge.js').then((links) => links.challengePlan(query)));
  } else {
    play.resume();
  }
  // From here on, a reload resumes the game instead of starting it again.
  history.replaceState(null, '', `${location.pathname}#/`);
}

export class Play {
  /** @type {SavedSession} */
  saved = savedSession.get() ?? { plan: quickPlan(options.get()) };
  /** @type {Race | null} Null while a game loads, and after a failure. */
  race = null;
  /** @type {((play: Play) => void)[]} Parts of the view that were loaded for this race. */
  #parts = [];
  resultDismissed = false;
  /** @type {unknown} */
  #error;
  /** @type {number[]} Keys pressed while the game loads. */
  #early = [];
  #attempt = new AbortController();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.board = new Board(signal);
    signal.addEventListener('abort', () => this.#attempt.abort());
  }

  get failure() {
    return this.#error ? messageOf(this.#error) : '';
  }

  /** A module that failed to arrive is not asked for again until the page is reloaded. */
  get needsReload() {
    return this.#error instanceof TypeError;
  }

  resume() {
    const { saved } = this;
    const { id, plan, elapsed } = saved;
    this.#load(saved, async (signal) => {
      try {
        return await (id ? fetchGame(id, signal) : createGame(plan.game, signal));
      } catch (error) {
        // A game that was never played expires within the hour, and nothing is lost with it.
        if (elapsed || !hasCode(error, 'not_found')) {
          throw error;
        }
        return createGame(plan.game, signal);
      }
    });
  }

  /** @param {Plan | Promise<Plan>} coming */
  start(coming) {
    const { plan: before, helped, watched, id } = this.saved;
    if (watched && this.race?.session.over === false) {
      // This tells its watchers that the player has moved on.
      call('POST', `games/${id}/resign`).catch(console.warn);
    }
    // Help is remembered for as long as the maze stays the same.
    const next = Promise.resolve(coming).then(async (plan) => ({
      plan,
      helped: helped && (await nextPlan()).sameMaze(plan, before),
    }));
    this.#load(next, (signal) => createGame(this.saved.plan.game, signal));
  }

  /** A finished game is left as it is, for its replay. */
  restart() {
    const { plan, helped, watched, id } = this.saved;
    const session = this.race?.session;
    if (session && !session.over && !session.arrived) {
      const json = { episode: session.game.episode };
      this.#load({ plan, helped, watched, id }, (signal) =>
        callWithRetry('POST', `games/${id}/reset?${DETAIL}`, { json, signal }).catch((error) =>
          hasCode(error, 'turn_conflict')
            ? fetchGame(session.game.id, signal)
            : Promise.reject(error),
        ),
      );
    } else if (session || this.#error) {
      this.start(
        plan.kind === 'daily' ? nextPlan().then((next) => next.following(plan, false)) : plan,
      );
    }
  }

  /** @param {boolean} advance To the ladder's next level. */
  newMaze(advance) {
    this.start(nextPlan().then((next) => next.following(this.saved.plan, advance)));
  }

  /** After an ending or a failure. */
  goAgain() {
    if (this.needsReload) {
      location.reload();
    } else if (this.#error && !this.saved.id) {
      this.start(quickPlan(options.get()));
    } else if (this.#error || this.race?.session.over) {
      this.newMaze(!!this.saved.award?.stars);
    }
  }

  /** @param {Partial<Options>} choice */
  choose(choice) {
    options.set({ ...options.get(), ...choice });
    this.start(nextPlan().then((next) => next.chosen(this.saved.plan, choice)));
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

  /** @param {boolean} dismissed */
  dismissResult(dismissed) {
    this.resultDismissed = dismissed;
    this.draw();
    presentCard();
  }

  draw() {
    drawGame(this);
    this.#parts.forEach((draw) => draw(this));
  }

  /**
   * @param {SavedSession | Promise<SavedSession>} coming
   * @param {(signal: AbortSignal) => Promise<Snapshot>} obtain
   */
  async #load(coming, obtain) {
    const signal = this.#leave(undefined);
    const onFailure = (/** @type {unknown} */ error) => signal.aborted || this.#leave(error);
    try {
      const saved = await coming;
      signal.throwIfAborted();
      savedSession.set((this.saved = saved));
      const [game] = await Promise.all([obtain(signal), drawSetup(saved.plan, signal)]);
      const shallows = game.tiles ? await import('./shallows.js') : null;
      signal.throwIfAborted();
      this.#begin(game, signal, onFailure, shallows?.watchShallows);
    } catch (error) {
      onFailure(error);
    }
  }

  /**
   * @param {Snapshot} game
   * @param {AbortSignal} signal
   * @param {(error: unknown) => void} onFailure
   * @param {(race: Race) => () => void} [watchShallows]
   */
  #begin(game, signal, onFailure, watchShallows) {
    /** @param {Promise<{follow(race: Race): (play: Play) => void}>} part */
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
      }
      this.draw();
    };
    const onBump = (/** @type {number} */ action) => this.board.bump(action);
    const race = new Race(this.saved, game, { signal, onChange, onBump, onFailure });
    race.afterMove = watchShallows?.(race);
    this.race = race;
    if (game.tiles || game.slip) {
      add(import('./legend.js'));
    }
    if (this.saved.plan.ghost) {
      add(import('./ghost.js'));
    }
    onChange();
    this.#early.splice(0).forEach((action) => race.steer(action, false));
  }

  /** @param {unknown} error Why, if it is for a failure. */
  #leave(error) {
    this.#attempt.abort();
    this.#attempt = new AbortController();
    this.race = null;
    this.#parts = [];
    this.#early = [];
    this.#error = error;
    this.resultDismissed = false;
    this.draw();
    if (error) {
      presentCard();
    }
    return this.#attempt.signal;
  }
}
