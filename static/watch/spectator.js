// Keeps the board and the figures in step with a game's events.
import { Board } from '../board/board.js';
import { Scene } from '../board/scene.js';
import { UNSEEN } from '../board/tiles.js';
import { call } from '../lib/api.js';
import { setTexts, showIf } from '../lib/dom.js';
import { ending } from '../lib/words.js';
import { cargoOf, incidentOf, positionOf } from './narration.js';
import { Pacer } from './pacer.js';
/** @import { Agent, Cell, Progress, Seen, Snapshot } from '../lib/types.js' */

const SMALLEST_CELL = 8;
const MOVED_ON = 'The player has moved on from this maze.';

export class Spectator {
  begun = false;
  // A stream opens with `state`, so these are set before anything reads them.
  #game = /** @type {Snapshot} */ ({});
  #scene = /** @type {Scene} */ ({});
  #incident = '';
  #gone = false;
  #board;
  #pacer;
  #path;
  #signal;
  #onOwnMove;

  /**
   * @param {string} path
   * @param {AbortSignal} signal
   * @param {(() => void) | null} onOwnMove Given if the game is this tab's own.
   */
  constructor(path, signal, onOwnMove) {
    this.#board = new Board(signal, SMALLEST_CELL);
    this.#pacer = new Pacer(() => this.#draw(), signal);
    this.#path = path;
    this.#signal = signal;
    this.#onOwnMove = onOwnMove;
  }

  /** @returns {Record<string, (data: any) => void>} */
  get listeners() {
    return {
      state: (game) => this.#pacer.add(() => this.#begin(game)),
      move: (move) => {
        this.#onOwnMove?.();
        this.#pacer.add(() => this.#move(move));
      },
      agent: ({ agent }) => this.#pacer.add(() => this.#scene.moveRival(agent.position)),
      end: (progress) => this.#pacer.add(() => this.#end(progress)),
      reset: (reset) => this.#pacer.add(() => this.#reset(reset)),
    };
  }

  /** The game was deleted or has expired. Its last picture stays. */
  lose() {
    this.#pacer.add(() => (this.#gone = true));
  }

  /** @param {Snapshot} game */
  #begin(game) {
    if (this.begun && game.turn > this.#game.turn) {
      this.#onOwnMove?.();
    }
    this.begun = true;
    this.#incident = '';
    this.#game = game;
    this.#scene = Scene.of(game);
  }

  /** @param {Progress & {state: {row: number, col: number}, seen: Seen | null, agent: Agent | null}} move */
  #move({ state, seen, agent, ...progress }) {
    /** @type {Cell} */
    const position = [state.row, state.col];
    this.#incident = incidentOf(this.#scene, { ...progress, position });
    this.#scene.reveal(seen);
    this.#scene.movePlayer(position);
    this.#scene.moveRival(agent?.position ?? null);
    Object.assign(this.#game, progress);
  }

  /** @param {{episode: number, start: Cell, seen: Seen | null}} reset */
  #reset({ episode, start, seen }) {
    const scene = this.#scene;
    this.#incident = '';
    scene.rewind();
    if (this.#game.sight) {
      scene.cells.fill(UNSEEN);
      scene.reveal(seen);
    }
    scene.movePlayer(start);
    scene.moveRival(this.#game.agent && start);
    Object.assign(this.#game, {
      episode,
      status: 'not_over',
      reason: null,
      turn: 0,
      totalReward: 0,
      coins: 0,
      hasKey: false,
    });
  }

  /** @param {Progress} progress */
  async #end(progress) {
    const { episode, sight } = Object.assign(this.#game, progress);
    if (!sight) {
      return;
    }
    // The fog lifts at the end. If this call fails it simply stays, and the stream reports why.
    /** @type {Snapshot | null} */
    const whole = await call('GET', `${this.#path}?observe=false`, { signal: this.#signal }).catch(
      () => null,
    );
    if (whole?.episode === episode && this.#game.episode === episode) {
      this.#scene = Scene.of(whole);
      this.#draw();
    }
  }

  #draw() {
    const game = this.#game;
    const over = game.status !== 'not_over';
    const left = this.#gone || game.reason === 'resigned';
    this.#scene.won = game.status === 'win';
    this.#board.show(this.#scene);
    setTexts({
      episode: game.episode,
      turns: game.turn,
      reward: game.totalReward.toFixed(2),
      state: left ? MOVED_ON : ending(game) || positionOf(this.#scene, this.#incident),
      cargo: cargoOf(game),
    });
    showIf({
      replay: !this.#gone && (over || !game.sight),
      picture: !this.#gone,
      'moved-on': (over || left) && !this.#onOwnMove,
    });
  }
}
