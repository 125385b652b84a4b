// The controller of a race among friends, or of a contest played by hand: lobby, countdown, race,
// ranking and rematch.
import { Board } from '../board/board.js';
import { MUD } from '../board/tiles.js';
import { call, callWithRetry, hasCode, sleep } from '../lib/api.js';
import { byId, messageOf, setTexts } from '../lib/dom.js';
import { attempt } from '../lib/forms.js';
import { GameSession } from '../play/game-session.js';
import { WADE_MS } from '../play/levels.js';
import { closeIfAllFinished, goToRematch } from './friends-finish.js';
import { drawRace } from './friends-view.js';
import { isAmongFriends, raceHosts, seats } from './seats.js';
/** @import { Contest, Entrant, EntrantRecord } from '../lib/types.js' */
/** @import { Seat } from './seats.js' */

const START_RETRY_MS = 100;
const RECHECK_MS = 2000;

export class FriendlyRace {
  /** @type {Contest | null} */
  contest = null;
  /** @type {Seat | undefined} */
  seat;
  /** @type {EntrantRecord | null} What the server tells only the seat's holder. */
  entrant = null;
  /** @type {GameSession | null} */
  session = null;
  /** The visitor would sooner give a token than a name. */
  hasToken = false;
  #sailed = false;
  #fetching = false;
  #recheckDue = false;
  #lastCell = '';
  #wadingUntil = 0;
  /** Stops all that is being done for the seat. */
  #seated = new AbortController();
  /** How far the server's clock is ahead. Delays only lower a reading, so the highest is kept. */
  #clockLead = -Infinity;
  #id;
  #signal;

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  constructor(id, signal) {
    this.#id = id;
    this.#signal = signal;
    this.seat = seats.get(id);
    this.board = new Board(signal);
    signal.addEventListener('abort', () => this.#seated.abort());
  }

  /** Milliseconds by the server's clock: negative during the countdown, NaN before it. */
  get sinceStart() {
    return performance.now() + this.#clockLead - Date.parse(this.contest?.startsAt ?? '');
  }

  get amongFriends() {
    return !!this.contest && isAmongFriends(this.contest);
  }

  /** The contest's state for this seat, which an extension keeps running after the close. */
  get state() {
    const { contest, entrant } = this;
    const extended = contest?.state === 'closed' && entrant?.closed === false && !this.amongFriends;
    return entrant?.closed ? 'closed' : extended ? 'running' : contest?.state;
  }

  get standing() {
    return this.contest?.standingsShown === 'anonymous'
      ? this.entrant?.standing
      : this.contest?.standings.find(({ name }) => name === this.seat?.name);
  }

  get hostKey() {
    const host = raceHosts.get(this.#id);
    return host?.name === this.seat?.name ? host?.hostKey : undefined;
  }

  get underWay() {
    return this.#fetching || this.session?.over === false;
  }

  /** @param {Contest} contest */
  update(contest) {
    this.contest = contest;
    this.#clockLead = Math.max(this.#clockLead, Date.parse(contest.serverTime) - performance.now());
    if (contest.next) {
      goToRematch(this.#id, contest.next);
      return;
    }
    closeIfAllFinished(contest, this.hostKey);
    this.#storeSeat();
    this.#sailIfDue();
    if (this.seat && !(this.amongFriends && this.standing)) {
      this.#recheckSeat(this.entrant ? RECHECK_MS : 0);
    }
    drawRace(this);
  }

  /** Whoever reloads after an attempt has ended may be the next pupil. */
  #storeSeat() {
    if (this.seat?.guarded) {
      const done = this.state === 'closed' || this.standing?.finished;
      seats.set(this.#id, done ? undefined : this.seat);
    }
  }

  /** @param {Event} event */
  noteArrival(event) {
    const loaded = event instanceof PageTransitionEvent && !event.persisted;
    if (this.seat?.guarded && !loaded) {
      this.leaveSeat();
    }
  }

  #sailIfDue() {
    if (this.state === 'running' && !this.#sailed && this.standing?.finished === false) {
      this.setSail();
    }
  }

  /** @param {Entrant} entrant */
  takeSeat({ name, token }) {
    this.leaveSeat();
    this.seat = { name, token, guarded: !this.amongFriends };
    seats.set(this.#id, this.seat);
    if (this.contest) {
      this.update(this.contest);
    }
  }

  leaveSeat(problem = '') {
    this.#seated.abort();
    this.#seated = new AbortController();
    this.seat = undefined;
    this.entrant = this.session = null;
    this.#sailed = this.#fetching = this.#recheckDue = this.hasToken = false;
    seats.set(this.#id, undefined);
    ['join', 'sign-in'].forEach((form) => byId(form, HTMLFormElement).reset());
    setTexts({ problem });
    drawRace(this);
  }

  askForToken() {
    this.hasToken = true;
    drawRace(this);
    byId('sign-in').querySelector('input')?.focus();
  }

  /**
   * The standings do not say whether a token still holds, nor give an extension or a hidden row.
   * @param {number} delay A check that is already due makes a delayed one needless.
   */
  async #recheckSeat(delay) {
    if (this.#recheckDue && delay > 0) {
      return;
    }
    const options = { key: this.seat?.token, signal: this.#seated.signal };
    this.#recheckDue = true;
    try {
      await sleep(delay, options.signal);
      this.#recheckDue = false;
      this.entrant = await callWithRetry('GET', `contests/${this.#id}/entrant`, options);
      this.#storeSeat();
      this.#sailIfDue();
      drawRace(this);
    } catch (error) {
      // If the contest is gone, its stream says so.
      if (!hasCode(error, 'not_found')) {
        this.#fail(error, options.signal);
      }
    }
  }

  /**
   * @param {string} method
   * @param {string} route
   */
  command(method, route) {
    const options = { key: this.hostKey, signal: this.#signal };
    return attempt(() => call(method, `contests/${this.#id}/${route}`, options));
  }

  /** @param {number} [attemptToBegin] */
  async setSail(attemptToBegin) {
    const { signal } = this.#seated;
    const owner = {
      signal,
      onChange: () => this.#noteMove(),
      onFailure: (/** @type {unknown} */ error) => this.#fail(error, signal),
    };
    this.#sailed = this.#fetching = true;
    setTexts({ problem: '' });
    drawRace(this);
    try {
      this.session = new GameSession(await this.#fetchGameAtStart(attemptToBegin, signal), owner);
      this.#fetching = false;
      drawRace(this);
      this.board.canvas.focus();
    } catch (error) {
      this.#fail(error, signal);
    }
  }

  /**
   * @param {number} action
   * @param {boolean} held
   */
  steer(action, held) {
    const free = this.state === 'running' && performance.now() >= this.#wadingUntil;
    if (free && this.session?.steer(action, held) === 'bumped') {
      this.board.bump(action);
    }
    this.#noteMove();
  }

  /** The server knows nothing of time, so it is the page that holds a ship in the shallows. */
  #noteMove() {
    const scene = this.session?.scene;
    if (scene && this.amongFriends && `${scene.player}` !== this.#lastCell) {
      this.#lastCell = `${scene.player}`;
      this.#wadingUntil = scene.at(scene.player) === MUD ? performance.now() + WADE_MS : 0;
    }
    drawRace(this);
  }

  /**
   * @param {unknown} error
   * @param {AbortSignal} signal That of the seat for which the call was made.
   */
  #fail(error, signal) {
    if (signal.aborted) {
      return;
    }
    if (hasCode(error, 'unauthorized')) {
      this.leaveSeat(
        this.amongFriends
          ? 'The host has removed you from this race.'
          : 'Your token no longer works. Your host can give you a new one.',
      );
      return;
    }
    this.session = null;
    this.#fetching = false;
    drawRace(this);
    if (hasCode(error, 'not_found', 'contest_closed', 'no_games_left')) {
      // The seat's record says why: a game is taken away with its token, for one.
      this.#recheckSeat(0);
    } else {
      setTexts({ problem: messageOf(error) });
    }
  }

  /**
   * @param {number | undefined} attemptToBegin
   * @param {AbortSignal} signal
   */
  async #fetchGameAtStart(attemptToBegin, signal) {
    for (;;) {
      await sleep(Math.max(0, -this.sinceStart), signal);
      try {
        const options = { json: { attempt: attemptToBegin }, key: this.seat?.token, signal };
        return await callWithRetry('POST', `contests/${this.#id}/games?observe=false`, options);
      } catch (error) {
        if (!hasCode(error, 'contest_not_started')) {
          throw error;
        }
        await sleep(START_RETRY_MS, signal);
      }
    }
  }
}
