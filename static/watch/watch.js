// Shows a game live: anyone's by its watch id, or this tab's own beside the curl commands for it.
import { Board } from '../board/board.js';
import { Scene, UNSEEN } from '../board/scene.js';
import { call } from '../lib/api.js';
import { byId, setTexts, showIf } from '../lib/dom.js';
import { absolute } from '../lib/notice.js';
import { follow } from '../lib/stream.js';
import { ending, place } from '../lib/words.js';
import { currentGame, noteHelp } from '../play/current.js';
/** @import { Agent, Cell, Progress, Seen, Snapshot, Visit } from '../lib/types.js' */

const SMALLEST_CELL = 8;

/** @param {Visit} visit */
export async function mount({ id, signal }) {
  const watchId = id || (await offerCommands(signal));
  const spectator = new Spectator(`watch/${watchId}`, signal);
  byId('replay', HTMLAnchorElement).hash = `#/replay/${watchId}`;
  await follow(
    `watch/${watchId}`,
    {
      state: (game) => spectator.begin(game),
      move: (move) => {
        spectator.move(move);
        if (!id) {
          noteHelp();
        }
      },
      agent: (move) => spectator.moveRival(move),
      end: (progress) => spectator.end(progress),
      reset: (start) => spectator.reset(start),
    },
    signal,
  );
}

/** @param {AbortSignal} signal */
async function offerCommands(signal) {
  const { id, watchId } = await currentGame(signal);
  const commands = [
    `GAME=${absolute(`api/games/${id}`)}`,
    'curl "$GAME?format=text"',
    'curl $GAME/act -d action=down',
    'curl $GAME/act -d actions=RRDD',
    'curl -X POST $GAME/agent-move',
    'curl -X POST $GAME/reset',
  ];
  setTexts({ title: 'Play this with curl', commands: commands.join('\n') });
  showIf({ curl: true });
  return watchId;
}

class Spectator {
  // A stream opens with `state`, so `begin` sets these before anything reads them.
  #game = /** @type {Snapshot} */ ({});
  #scene = /** @type {Scene} */ ({});
  #board;
  #path;
  #signal;

  /**
   * @param {string} path
   * @param {AbortSignal} signal
   */
  constructor(path, signal) {
    this.#board = new Board(signal, SMALLEST_CELL);
    this.#path = path;
    this.#signal = signal;
  }

  /** @param {Snapshot} game */
  begin(game) {
    this.#scene = Scene.of(game);
    this.#draw(game);
  }

  /** @param {Progress & {state: {row: number, col: number}, seen: Seen | null, agent: Agent | null}} move */
  move({ state, seen, agent, ...progress }) {
    this.#scene.reveal(seen);
    this.#scene.movePlayer([state.row, state.col]);
    this.#scene.moveRival(agent?.position ?? null);
    this.#draw(progress);
  }

  /** @param {{agent: Agent}} move */
  moveRival({ agent }) {
    this.#scene.moveRival(agent.position);
    this.#draw({});
  }

  /** @param {{episode: number, start: Cell, seen: Seen | null}} reset */
  reset({ episode, start, seen }) {
    const { maze, target, sight } = this.#game;
    this.#scene = new Scene({ maze, start, target });
    if (sight) {
      this.#scene.cells.fill(UNSEEN);
      this.#scene.reveal(seen);
    }
    this.#scene.movePlayer(start);
    this.#scene.moveRival(this.#game.agent && start);
    this.#draw({ episode, status: 'not_over', reason: null, turn: 0, totalReward: 0 });
  }

  /** @param {Progress} progress */
  async end(progress) {
    this.#draw(progress);
    const { episode, sight } = this.#game;
    if (!sight) {
      return;
    }
    // The fog lifts at the end. If this call fails it simply stays, and the stream reports why.
    /** @type {Snapshot | null} */
    const whole = await call('GET', `${this.#path}?observe=false`, { signal: this.#signal }).catch(
      () => null,
    );
    if (whole?.episode === episode && this.#game.episode === episode) {
      this.begin(whole);
    }
  }

  /** @param {Partial<Snapshot>} news */
  #draw(news) {
    const game = Object.assign(this.#game, news);
    this.#scene.won = game.status === 'win';
    this.#board.show(this.#scene);
    setTexts({
      episode: game.episode,
      turns: game.turn,
      reward: game.totalReward.toFixed(2),
      state: ending(game) || `The player is at ${place(this.#scene.player)}.`,
    });
    showIf({ replay: !game.sight || game.status !== 'not_over' });
  }
}
