// One episode of a game on the server. Moves go out in the order they were made, each naming its
// turn so that a retry cannot play it twice. A step onto known water shows before it is confirmed.
import { OPEN, Scene, UNSEEN, beside, sameCell } from '../board/scene.js';
import { hasCode, callWithRetry } from '../lib/api.js';
/** @import { Snapshot } from '../lib/types.js' */

/** Stands in the queue, among the player's actions, for a move by the rival. */
const RIVAL = -1;
const MOVE_TIMEOUT_MS = 5000;

/** What the page asks of every reply about a game. */
export const DETAIL = 'observe=false&distance=true';

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Snapshot>}
 */
export function fetchGame(id, signal) {
  return callWithRetry('GET', `games/${id}?${DETAIL}`, { signal });
}

/**
 * @param {Record<string, any>} fields All text, as in a link, or else as JSON has them.
 * @param {AbortSignal} signal
 * @returns {Promise<Snapshot>}
 */
export function createGame(fields, signal) {
  const pairs = Object.values(fields).every((value) => typeof value === 'string');
  return callWithRetry('POST', 'games?observe=false', {
    ...(pairs ? { body: new URLSearchParams(fields) } : { json: fields }),
    signal,
  });
}

export class GameSession {
  /** @type {number[]} */
  #queue = [];
  #sending = false;
  #outranSight = false;
  #owner;

  /**
   * @param {Snapshot} game
   * @param {{signal: AbortSignal, onChange(): void, onFailure(error: unknown): void}} owner
   */
  constructor(game, owner) {
    /** The game as the server last told it. */
    this.game = game;
    /** The game as it will be once the queue is played. */
    this.scene = Scene.of(game);
    this.#owner = owner;
  }

  get over() {
    return this.game.status !== 'not_over';
  }

  get rivalIsDue() {
    return this.#queue.includes(RIVAL);
  }

  /**
   * @param {number} action
   * @param {boolean} held
   * @returns {'ignored' | 'sailed' | 'bumped'}
   */
  steer(action, held) {
    const clear = this.scene.at(beside(this.scene.player, action)) === OPEN;
    if (this.over || (held && (!clear || this.#outranSight))) {
      return 'ignored';
    }
    this.#enqueue(action);
    return clear || this.#outranSight ? 'sailed' : 'bumped';
  }

  moveRival() {
    this.#enqueue(RIVAL);
  }

  /** @param {number} move */
  #enqueue(move) {
    this.#queue.push(move);
    this.#showQueuedSteps();
    if (!this.#sending) {
      this.#sendQueue();
    }
  }

  #showQueuedSteps() {
    const { scene } = this;
    scene.movePlayer(this.game.player);
    this.#outranSight = false;
    for (const action of this.#queue.filter((move) => move !== RIVAL)) {
      const next = beside(scene.player, action);
      this.#outranSight = scene.at(next) === UNSEEN;
      if (this.#outranSight || sameCell(scene.player, scene.target)) {
        return;
      }
      if (scene.at(next) === OPEN) {
        scene.movePlayer(next);
      }
    }
  }

  async #sendQueue() {
    this.#sending = true;
    try {
      while (this.#queue.length > 0) {
        const rivalAt = this.#queue.indexOf(RIVAL);
        const moves = this.#queue.slice(0, rivalAt < 0 ? undefined : Math.max(rivalAt, 1));
        await this.#send(moves);
        this.#queue = this.over ? [] : this.#queue.slice(moves.length);
        this.#showQueuedSteps();
        this.scene.won = this.game.status === 'win';
        this.#owner.onChange();
      }
      this.#sending = false;
    } catch (error) {
      if (!this.#owner.signal.aborted) {
        this.#owner.onFailure(error);
      }
    }
  }

  /** @param {number[]} moves */
  async #send(moves) {
    try {
      await (moves[0] === RIVAL ? this.#sendRivalMove() : this.#sendActions(moves));
      if (this.over && this.game.sight) {
        await this.#catchUp();
      }
    } catch (error) {
      // The moves were played but their reply was lost, or the game was played from elsewhere.
      if (!hasCode(error, 'turn_conflict', 'game_over')) {
        throw error;
      }
      await this.#catchUp();
    }
  }

  /** @param {number[]} actions */
  async #sendActions(actions) {
    const { turn, sight } = this.game;
    // `seen` is the view from the last cell alone, so several steps in fog need the whole grid.
    const observe = sight !== null && actions.length > 1;
    const { envState, seen, ...result } = await this.#post('act', {
      actions,
      turn,
      observe,
      seen: true,
    });
    this.scene.reveal(observe ? { row: 0, col: 0, cells: [envState.map(Math.ceil)] } : seen);
    this.game = { ...this.game, ...result, player: [result.state.row, result.state.col] };
  }

  async #sendRivalMove() {
    const result = await this.#post('agent-move', { turn: this.game.agent?.turn });
    this.scene.moveRival(result.agent.position);
    this.game = { ...this.game, ...result };
  }

  /**
   * @param {string} route
   * @param {object} fields
   */
  #post(route, fields) {
    const { id, episode } = this.game;
    const json = { ...fields, episode, distance: true };
    return callWithRetry('POST', `games/${id}/${route}`, {
      json,
      signal: this.#owner.signal,
      timeout: MOVE_TIMEOUT_MS,
    });
  }

  async #catchUp() {
    this.game = await fetchGame(this.game.id, this.#owner.signal);
    this.scene = Scene.of(this.game);
  }
}
