// One episode of a game on the server. Moves go out in the order they were made, each naming its
// turn so that a retry cannot play it twice. A move whose outcome is certain shows before it is
// confirmed; one into fog or on choppy water waits for the server.
import { Scene, beside, sameCell } from '../board/scene.js';
import { CHEST, DOOR, PIT, UNSEEN, WALL } from '../board/tiles.js';
import { hasCode, callWithRetry } from '../lib/api.js';
/** @import { Snapshot } from '../lib/types.js' */
/** @import { Owner } from './types.js' */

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
 * Such fields, as a link has them, can be sent as name=value pairs.
 * @param {object} fields
 */
export function isAllText(fields) {
  return Object.values(fields).every((value) => typeof value === 'string');
}

/**
 * A race shows no reward, so by default no game is lost for want of one.
 * @param {Record<string, any>} given All text, or else as JSON has them.
 * @param {AbortSignal} signal
 * @returns {Promise<Snapshot>}
 */
export function createGame(given, signal) {
  const fields = { minReward: 'none', ...given };
  return callWithRetry('POST', 'games?observe=false', {
    ...(isAllText(fields) ? { body: new URLSearchParams(fields) } : { json: fields }),
    signal,
  });
}

export class GameSession {
  /** @type {number[]} */
  #queue = [];
  #sending = false;
  /** How many of the queue's moves the scene shows. */
  #shown = 0;
  #owner;

  /**
   * @param {Snapshot} game
   * @param {Owner} owner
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

  /** The ship shows on a chest, though the server may not have said so yet. */
  get arrived() {
    const { player, target } = this.scene;
    return sameCell(player, target) || this.scene.at(player) === CHEST;
  }

  /** There is a move whose outcome only the server can tell. */
  get unsure() {
    return this.#shown < this.#queue.length;
  }

  get #stopped() {
    return this.over || this.arrived || this.scene.at(this.scene.player) === PIT;
  }

  /**
   * @param {number} action
   * @param {boolean} held A held key stops short of anything that would hurt.
   * @returns {'ignored' | 'sailed' | 'bumped'}
   */
  steer(action, held) {
    const ahead = this.scene.at(beside(this.scene.player, action));
    const barred = ahead === WALL || ahead === DOOR;
    if (this.#stopped || (held && (barred || this.unsure || [PIT, UNSEEN].includes(ahead)))) {
      return 'ignored';
    }
    this.#enqueue(action);
    return barred && !this.unsure ? 'bumped' : 'sailed';
  }

  moveRival() {
    this.#enqueue(RIVAL);
  }

  /** @param {number} move */
  #enqueue(move) {
    this.#queue.push(move);
    this.#predict();
    if (!this.#sending) {
      this.#sendQueue();
    }
  }

  #predict() {
    const { scene } = this;
    for (; this.unsure; this.#shown += 1) {
      const move = this.#queue[this.#shown];
      if (move !== RIVAL) {
        const next = beside(scene.player, move);
        if (scene.choppy || scene.at(next) === UNSEEN || this.#stopped) {
          return;
        }
        if (scene.at(next) !== WALL && scene.at(next) !== DOOR) {
          scene.movePlayer(next);
        }
      }
    }
  }

  /** A reply tells only where its last move ended, so steps that the scene cannot follow go singly. */
  #nextMoves() {
    const rivalAt = this.#queue.indexOf(RIVAL);
    const most = this.game.sight && this.game.tiles ? 1 : this.#shown;
    return this.#queue.slice(0, Math.max(1, rivalAt < 0 ? most : Math.min(most, rivalAt)));
  }

  async #sendQueue() {
    this.#sending = true;
    try {
      while (this.#queue.length > 0) {
        const moves = this.#nextMoves();
        await this.#send(moves);
        this.#queue = this.over ? [] : this.#queue.slice(moves.length);
        this.#shown = Math.max(0, Math.min(this.#shown - moves.length, this.#queue.length));
        if (this.#queue.slice(0, this.#shown).every((move) => move === RIVAL)) {
          this.scene.movePlayer(this.game.player);
        }
        this.#predict();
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
    this.#shown = 0;
  }
}
