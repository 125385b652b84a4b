// The game's controller: it hears intentions, decides, and has the view draw the outcome.
import { Board } from '../board/board.js';
import { call, connection, hasCode, callWithRetry, trouble } from '../lib/api.js';
import { messageOf, onIntent } from '../lib/dom.js';
import { notify, share } from '../lib/notice.js';
import { DIRECTIONS } from '../lib/words.js';
import { RaceClock } from './clock.js';
import { onShortcut, onSteer } from './input.js';
import { LEVELS } from './levels.js';
import { challengePlan, challengeRoute, dailyPlan, ladderPlan, quickPlan } from './plans.js';
import { award, highestLevel, options, savedSession } from './records.js';
import { drawSetup } from './setup-view.js';
import { drawGame, drawTime, presentCard } from './view.js';
import { DETAIL, GameSession, createGame, fetchGame } from './game-session.js';
/** @import { Snapshot, Solution, Visit } from '../lib/types.js' */
/** @import { Options, Plan } from './plans.js' */
/** @import { SavedSession } from './records.js' */

const HINT_STEPS = 6;
const EXPIRED = 'This game has expired or was deleted.';

/** @param {Visit} visit */
export function mount({ query, signal }) {
  const play = new Play(signal);
  const intents = intentsOf(play);
  onSteer((action, held) => play.steer(action, held), signal);
  onIntent(intents, signal);
  onShortcut(
    {
      n: intents.fresh,
      r: intents.restart,
      p: intents.pause,
      h: intents.hint,
      enter: intents.again,
    },
    signal,
  );
  if (query.size > 0) {
    // From here on, a reload resumes the game instead of starting it again.
    history.replaceState(null, '', '#/');
    play.open({ plan: challengePlan(query) });
  } else {
    play.open(savedSession.get() ?? play.saved);
  }
}

/** @param {Play} play */
function intentsOf(play) {
  /** @param {Plan} plan */
  const start = (plan) => play.open({ plan });
  return {
    quick: () => start(quickPlan(options.get())),
    ladder: () => start(ladderPlan(highestLevel())),
    daily: () => start(dailyPlan()),
    level: (/** @type {string} */ level) => start(ladderPlan(Number(level))),
    mode: (/** @type {string} */ mode) => play.choose({ mode }),
    difficulty: (/** @type {string} */ difficulty) => play.choose({ difficulty }),
    generator: (/** @type {string} */ generator) => play.choose({ generator }),
    size: (/** @type {string} */ size) => play.choose({ size: Number(size) }),
    loops: (/** @type {string} */ loops) => play.choose({ loops: Number(loops) }),
    sight: (/** @type {string} */ sight) => play.choose({ sight: Number(sight) }),
    fresh: () => play.newMaze(),
    again: () => play.goAgain(),
    restart: () => play.restart(),
    pause: () => play.pause(!play.paused),
    hint: () => play.hint(),
    dismiss: () => play.dismissResult(),
    challenge: () => play.challenge(),
    watch: () => play.inviteWatchers(),
  };
}

export class Play {
  /** @type {SavedSession} */
  saved = { plan: quickPlan(options.get()) };
  /** @type {GameSession | null} Null while a game loads, and after a failure. */
  session = null;
  clock = new RaceClock(0, null);
  started = false;
  paused = false;
  resultDismissed = false;
  failure = '';
  /** @type {number[]} Keys pressed while the game loads. */
  #early = [];
  #episode = new AbortController();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.board = new Board(signal);
    const ticker = setInterval(() => drawTime(this), 100);
    connection.addEventListener('change', () => this.#update(), { signal });
    document.addEventListener('visibilitychange', () => document.hidden && this.pause(true), {
      signal,
    });
    addEventListener('pagehide', () => this.#save(), { signal });
    signal.addEventListener('abort', () => {
      clearInterval(ticker);
      this.#save();
      this.#leaveEpisode();
    });
  }

  /**
   * Resumes a saved session's game, or makes it.
   * @param {SavedSession} next
   */
  open(next) {
    this.#load(next, (signal) =>
      next.id ? fetchGame(next.id, signal) : createGame(next.plan.game, signal),
    );
  }

  restart() {
    const { plan, helped, id } = this.saved;
    const json = { episode: this.session?.game.episode };
    if (id && this.session) {
      this.#load({ plan, helped, id }, (signal) =>
        callWithRetry('POST', `games/${id}/reset?${DETAIL}`, { json, signal }).catch((error) =>
          hasCode(error, 'turn_conflict') ? fetchGame(id, signal) : Promise.reject(error),
        ),
      );
    } else if (this.failure) {
      this.open({ plan });
    }
  }

  newMaze(levelsUp = 0) {
    const { level } = this.saved.plan;
    const plan =
      level === undefined
        ? quickPlan(options.get())
        : ladderPlan(Math.min(level + levelsUp, LEVELS.length - 1));
    this.open({ plan });
  }

  /** After an ending: the next level, another maze, or another try at a maze that was given. */
  goAgain() {
    if (this.session?.over && ['daily', 'given'].includes(this.saved.plan.kind)) {
      this.restart();
    } else if (this.session?.over || this.failure) {
      this.newMaze(Number(this.session?.game.status === 'win'));
    }
  }

  /**
   * A given maze is kept when only the rival changes. Anything else makes it a quick race.
   * The original maze has one shape, so asking for another moves on to the classic style.
   * @param {Partial<Options>} choice
   */
  choose(choice) {
    const { plan } = this.saved;
    const { difficulty, mode = plan.mode } = choice;
    const reshaped =
      options.get().generator === 'original' && ('size' in choice || 'loops' in choice);
    options.set({ ...options.get(), ...(reshaped ? { generator: 'classic' } : {}), ...choice });
    if (plan.kind === 'given' && (difficulty || choice.mode)) {
      this.open({
        plan: difficulty
          ? { ...plan, game: { ...plan.game, difficulty }, pace: undefined }
          : { ...plan, mode },
      });
    } else {
      this.open({ plan: quickPlan(options.get()) });
    }
  }

  /**
   * @param {number} action
   * @param {boolean} held
   */
  steer(action, held) {
    if (!this.session) {
      this.#early.push(...(held ? [] : [action]));
      return;
    }
    const outcome = this.session.steer(action, held);
    if (outcome === 'ignored') {
      return;
    }
    if (outcome === 'bumped') {
      this.board.bump(action);
    }
    if (this.saved.plan.mode === 'turns') {
      this.session.moveRival();
    }
    this.started = true;
    this.pause(false);
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.paused = paused && this.started && this.session?.over === false;
    this.#update();
  }

  async hint() {
    const { session } = this;
    if (!session || session.over || session.game.sight) {
      return;
    }
    try {
      /** @type {Solution} */
      const { path, actions } = await call(
        'GET',
        `games/${session.game.id}/solution?from=${session.scene.player}`,
      );
      if (session === this.session) {
        session.scene.route = path.slice(0, HINT_STEPS + 1);
        this.saved.helped = true;
        const steps = actions.slice(0, HINT_STEPS).map((action) => DIRECTIONS[action]);
        notify(steps.length > 0 ? `Hint: ${steps.join(', ')}.` : 'There is no route from here.');
        this.#update();
      }
    } catch (error) {
      notify(messageOf(error));
    }
  }

  dismissResult() {
    this.resultDismissed = true;
    this.#update();
    this.board.canvas.focus();
  }

  inviteWatchers() {
    this.pause(true);
    if (this.session) {
      share('Anyone with this link can watch', `#/watch/${this.session.game.watchId}`);
    }
  }

  challenge() {
    this.pause(true);
    const { plan, award: earned, elapsed } = this.saved;
    const route = challengeRoute(plan, earned?.stars ? elapsed : undefined);
    if (route) {
      share('This link opens the same maze', route);
    } else {
      notify('This maze is too large for a link. Send its file instead.');
    }
  }

  /**
   * @param {SavedSession} next
   * @param {(signal: AbortSignal) => Promise<Snapshot>} obtain
   */
  async #load(next, obtain) {
    this.#leaveEpisode();
    const { signal } = this.#episode;
    this.saved = next;
    this.clock = new RaceClock(next.elapsed ?? 0, null);
    this.started = this.paused = this.resultDismissed = false;
    this.failure = '';
    drawSetup(next.plan);
    this.#update();
    try {
      this.#begin(await obtain(signal), signal);
    } catch (error) {
      if (!signal.aborted) {
        this.#fail(error);
      }
    }
  }

  /**
   * @param {Snapshot} game
   * @param {AbortSignal} signal
   */
  #begin(game, signal) {
    if (this.saved.award && game.status === 'not_over') {
      // It ended here, and has since been reset from elsewhere.
      this.saved = { plan: this.saved.plan };
      this.clock = new RaceClock(0, null);
    }
    const { plan } = this.saved;
    const session = new GameSession(game, {
      signal,
      onChange: () => this.#update(),
      onFailure: (error) => this.#fail(error),
    });
    if (game.agent && plan.mode === 'race') {
      // On a slow connection the rival skips beats; it never saves them up.
      const onBeat = () => session.rivalIsDue || session.moveRival();
      const { startDelay, moveDelay } = game.agent;
      this.clock = new RaceClock(this.clock.elapsed, {
        startDelay,
        moveDelay: plan.pace ?? moveDelay,
        onBeat,
      });
    }
    this.session = session;
    this.saved.id = game.id;
    this.started = game.turn > 0;
    this.pause(true);
    this.#early.splice(0).forEach((action) => this.steer(action, false));
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#leaveEpisode();
    this.failure = hasCode(error, 'not_found') ? EXPIRED : messageOf(error);
    this.#update();
    presentCard();
  }

  #leaveEpisode() {
    this.#episode.abort();
    this.#episode = new AbortController();
    this.clock.run(false);
    this.session = null;
    this.#early = [];
  }

  #save() {
    this.saved.elapsed = this.clock.elapsed;
    savedSession.set(this.saved);
  }

  #update() {
    const { session } = this;
    const justEnded = session?.over && !this.saved.award;
    this.clock.run(session?.over === false && this.started && !this.paused && !trouble());
    if (justEnded) {
      this.saved.award = award({ ...this.saved, elapsed: this.clock.elapsed }, session.game);
      drawSetup(this.saved.plan);
    }
    if (justEnded || !this.started) {
      this.#save();
    }
    drawGame(this);
    if (justEnded) {
      presentCard();
    }
  }
}
