// One attempt at a maze: the clock, the pirate's pace, and the record that a reload resumes.
// The ship never moves unless the clock runs, and the pirate's moves queue among the player's, so
// a race ends the same way on any connection.
import { trouble } from '../lib/api.js';
import { RaceClock } from './clock.js';
import { GameSession } from './game-session.js';
import { savedSession } from './records.js';
/** @import { Snapshot } from '../lib/types.js' */
/** @import { Owner, SavedSession } from './types.js' */

/** A player who waits this long for a lost connection is paused. */
const WAITING_MS = 2000;

export class Race {
  paused = false;
  bumps = 0;
  aground = false;
  /** Milliseconds that the pirate must wait, or in a game by turns, turns. */
  pirateOwes = 0;
  /** @type {(() => void) | undefined} */
  afterMove;
  /** @type {number[]} Keys pressed while the ship cannot go on. */
  #waiting = [];
  #owner;

  /**
   * @param {SavedSession} saved
   * @param {Snapshot} game
   * @param {Owner & {onBump(action: number): void}} owner
   */
  constructor(saved, game, owner) {
    if (saved.award && game.status === 'not_over') {
      // It ended here, and has since been reset from elsewhere.
      saved.award = saved.elapsed = undefined;
    }
    this.times = saved.times?.slice(0, game.turn) ?? [];
    this.saved = Object.assign(saved, { id: game.id, times: this.times });
    this.clock = new RaceClock(saved.elapsed ?? 0);
    this.session = new GameSession(game, { ...owner, onChange: () => this.#update() });
    this.paused = this.started && !this.session.over;
    this.#owner = owner;
    if (game.agent && saved.plan.mode === 'race') {
      const { startDelay, moveDelay } = game.agent;
      const pace = saved.plan.pace ?? moveDelay;
      const beats = Math.max(0, Math.ceil((this.clock.elapsed - startDelay) / pace));
      this.#beatAt(startDelay + beats * pace, pace);
    }
    const ticker = setInterval(() => this.#tick(), 100);
    owner.signal.addEventListener('abort', () => {
      clearInterval(ticker);
      this.clock.run(false);
      this.save();
    });
    this.save();
  }

  get started() {
    return this.times.length + this.session.game.turn > 0;
  }

  /**
   * @param {number} action
   * @param {boolean} held
   */
  steer(action, held) {
    if (!this.#held()) {
      this.#sail(action, held);
    } else if (!held) {
      this.#waiting.push(action);
    }
    this.pause(false);
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.paused = paused && this.started && !this.session.over;
    this.#update();
  }

  /** A phone may discard the tab without warning, so this follows every change. */
  save() {
    const { saved, session, times, clock } = this;
    saved.helped ||= !saved.award && session.game.turn > times.length;
    saved.elapsed = clock.elapsed;
    savedSession.set(saved);
  }

  /** In shallows, or until it is known whether the last move led into them. */
  #held() {
    return this.aground || (this.session.unsure && !!this.session.game.tiles);
  }

  /**
   * @param {number} action
   * @param {boolean} held
   */
  #sail(action, held) {
    const outcome = this.session.steer(action, held);
    if (outcome === 'bumped') {
      this.bumps += 1;
      this.#owner.onBump(action);
    }
    if (outcome !== 'ignored') {
      this.times.push(Math.floor(this.clock.elapsed));
      this.giveTurns(1);
      this.afterMove?.();
    }
  }

  /** @param {number} turns The pirate's, in a game by turns. */
  giveTurns(turns) {
    for (; turns > 0 && this.saved.plan.mode === 'turns'; turns -= 1) {
      if (this.pirateOwes >= 1) {
        this.pirateOwes -= 1;
      } else {
        this.session.moveRival();
      }
    }
  }

  /**
   * @param {number} time
   * @param {number} pace
   */
  #beatAt(time, pace) {
    this.clock.at(time, () => {
      const delay = this.pirateOwes;
      this.pirateOwes = 0;
      this.#beatAt(time + (delay || pace), pace);
      if (!delay) {
        this.session.moveRival();
      }
    });
  }

  #tick() {
    if (this.started && !this.paused && !this.session.over) {
      this.pause(!!trouble() && this.clock.elapsed - (this.times.at(-1) ?? 0) > WAITING_MS);
    }
  }

  #update() {
    const { session } = this;
    this.afterMove?.();
    while (this.#waiting.length > 0 && !this.#held() && !this.paused) {
      this.#sail(this.#waiting.splice(0, 1)[0], false);
    }
    this.clock.run(this.started && !this.paused && !session.over && !session.arrived);
    this.save();
    this.#owner.onChange();
  }
}
