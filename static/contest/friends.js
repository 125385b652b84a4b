// The controller of a race among friends: lobby, countdown, race, ranking and rematch.
import { Board } from '../board/board.js';
import { call, hasCode, callWithRetry, sleep } from '../lib/api.js';
import { byId, messageOf, onIntent, setTexts } from '../lib/dom.js';
import { attempt, onSubmit } from '../lib/forms.js';
import { absolute, copyLink } from '../lib/notice.js';
import { follow } from '../lib/stream.js';
import { onSteer } from '../play/input.js';
import { GameSession } from '../play/game-session.js';
import { drawClock, drawRace } from './friends-view.js';
import { seats } from './keys.js';
/** @import { Contest, Entrant, Visit } from '../lib/types.js' */
/** @import { Seat } from './keys.js' */

const COUNTDOWN_SECONDS = 3;
const TICK_MS = 100;

/** @param {Visit} visit */
export async function mount({ id, signal }) {
  const race = new FriendlyRace(id, signal);
  const ticker = setInterval(() => drawClock(race), TICK_MS);
  const link = byId('link', HTMLInputElement);
  const intents = {
    copy: () => copyLink(link),
    start: () => attempt(() => race.command('start', { countdown: COUNTDOWN_SECONDS })),
    rematch: () => attempt(() => race.command('rematch', {})),
    sail: () => race.setSail(),
  };
  link.value = absolute(`#/race/${id}`);
  signal.addEventListener('abort', () => clearInterval(ticker));
  onIntent(intents, signal);
  onSteer((action, held) => race.steer(action, held), signal);
  onSubmit('join', ({ name }) => race.join(name));
  onSubmit('sign-in', ({ token }) => race.signIn(token.trim()));
  await follow(`contests/${id}`, { contest: (contest) => race.update(contest) }, signal);
}

export class FriendlyRace {
  /** @type {Contest | null} */
  contest = null;
  /** @type {GameSession | null} */
  session = null;
  #sailed = false;
  #closing = false;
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
    /** @type {Seat} */
    this.seat = seats.get(id) ?? {};
    this.board = new Board(signal);
  }

  /** Milliseconds by the server's clock: negative during the countdown, NaN before it. */
  get sinceStart() {
    return performance.now() + this.#clockLead - Date.parse(this.contest?.startsAt ?? '');
  }

  get standing() {
    return this.contest?.standings.find(({ name }) => name === this.seat.name);
  }

  /** @param {Contest} contest */
  update(contest) {
    this.contest = contest;
    this.#clockLead = Math.max(this.#clockLead, Date.parse(contest.serverTime) - performance.now());
    if (contest.next) {
      seats.set(contest.next, seats.get(contest.next) ?? this.seat);
      location.replace(`#/race/${contest.next}`);
    } else if (contest.state === 'running') {
      this.#keepRacing(contest);
    }
    drawRace(this);
  }

  /** @param {Contest} contest */
  #keepRacing({ standings }) {
    if (!this.#sailed && this.standing?.finished === false) {
      this.setSail();
    }
    // Closing opens the replays, so the host's page does it once everyone is home.
    if (!this.#closing && this.seat.hostKey && standings.every(({ finished }) => finished)) {
      this.#closing = true;
      attempt(() => this.command('close', {}));
    }
  }

  /** @param {string} name */
  async join(name) {
    const options = { json: { name }, signal: this.#signal };
    this.#takeSeat(await call('POST', `contests/${this.#id}/join`, options));
  }

  /** @param {string} token From a roster. */
  async signIn(token) {
    const options = { key: token, signal: this.#signal };
    const { name } = await call('GET', `contests/${this.#id}/entrant`, options);
    this.#takeSeat({ name, token });
  }

  /** @param {Entrant} seat */
  #takeSeat(seat) {
    this.seat = seat;
    seats.set(this.#id, seat);
    if (this.contest) {
      this.update(this.contest);
    }
  }

  /**
   * @param {string} route
   * @param {object} json
   */
  command(route, json) {
    return callWithRetry('POST', `contests/${this.#id}/${route}`, {
      json,
      key: this.seat.hostKey,
      signal: this.#signal,
    });
  }

  setSail() {
    this.#sailed = true;
    attempt(async () => {
      const owner = {
        signal: this.#signal,
        onChange: () => drawRace(this),
        onFailure: this.#runAground,
      };
      this.session = new GameSession(await this.#fetchGameAtStart(), owner);
      drawRace(this);
      this.board.canvas.focus();
    });
  }

  /**
   * @param {number} action
   * @param {boolean} held
   */
  steer(action, held) {
    if (this.contest?.state === 'running' && this.session?.steer(action, held) === 'bumped') {
      this.board.bump(action);
    }
    drawRace(this);
  }

  /** @param {unknown} error */
  #runAground = (error) => {
    this.session = null;
    drawRace(this);
    if (!hasCode(error, 'contest_closed')) {
      setTexts({ problem: messageOf(error) });
    }
  };

  async #fetchGameAtStart() {
    for (;;) {
      await sleep(-this.sinceStart, this.#signal);
      try {
        const options = { key: this.seat.token, signal: this.#signal };
        return await callWithRetry('POST', `contests/${this.#id}/games?observe=false`, options);
      } catch (error) {
        if (!hasCode(error, 'contest_not_started')) {
          throw error;
        }
        await sleep(TICK_MS, this.#signal);
      }
    }
  }
}
