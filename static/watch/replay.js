// Plays back an episode, with a scrubber.
import { Board } from '../board/board.js';
import { Scene } from '../board/scene.js';
import { COIN, KEY } from '../board/tiles.js';
import { hostings } from '../contest/keys.js';
import { callWithRetry } from '../lib/api.js';
import { onIntent, setTexts } from '../lib/dom.js';
import { download } from '../lib/forms.js';
import { Playback } from '../lib/playback.js';
import { duration, ending } from '../lib/words.js';
import { cargoOf, incidentOf, positionOf } from './narration.js';
import { raceTimes, watchableTimes } from './timing.js';
/** @import { Replay, Visit } from '../lib/types.js' */

const SMALLEST_CELL = 8;

/**
 * The query may have `episode`; `time`, as the result showed it; a `title`; and the `contest` of
 * which this browser is the host, who can see its runs before the close.
 * @param {Visit} visit
 */
export async function mount({ id, query, signal }) {
  const key = hostings.get(query.get('contest') ?? '')?.hostKey;
  const which = new URLSearchParams([...query].filter(([name]) => name === 'episode'));
  /** @type {Replay} */
  const replay = await callWithRetry('GET', `watch/${id}/replay?${which}`, { key, signal });
  const total = Number(/^\d{1,9}$/.exec(query.get('time') ?? ''));
  const times = raceTimes(replay.moves, total);
  const board = new Board(signal, SMALLEST_CELL);
  const run = new Run(replay);
  const playback = new Playback((frame) => {
    run.seek(frame);
    board.show(run.scene);
    setTexts({
      time: duration(times[frame - 1] ?? 0),
      turns: run.turns,
      reward: run.reward.toFixed(2),
      state: run.state,
      cargo: cargoOf(run),
    });
  }, signal);
  setTexts({ title: query.get('title') || 'Replay' });
  // The game may have been reset since, so the file is what is on show and is not fetched again.
  const save = () => {
    const shown = total ? { ...replay, moves: withTimes(replay.moves, times) } : replay;
    download('replay.json', `${JSON.stringify(shown)}\n`);
  };
  onIntent({ download: save }, signal);
  playback.load(watchableTimes(times));
}

/**
 * @param {Replay['moves']} moves
 * @param {number[]} times
 */
function withTimes(moves, times) {
  return moves.map((move, index) => ({ ...move, time: Math.round(times[index]) }));
}

/** An episode as it stood after some of its moves. */
class Run {
  turns = 0;
  reward = 0;
  coins = 0;
  hasKey = false;
  #incident = '';
  #played = 0;
  #replay;

  /** @param {Replay} replay */
  constructor(replay) {
    this.#replay = replay;
    this.scene = new Scene(replay.game);
    this.#rewind();
  }

  get state() {
    const { moves, result } = this.#replay;
    if (moves.length === 0) {
      return ending(result) || 'Nobody has moved in this game yet.';
    }
    const done = this.#played === moves.length;
    return (done && ending(result)) || positionOf(this.scene, this.#incident);
  }

  /** @param {number} played */
  seek(played) {
    const { moves, result } = this.#replay;
    if (played < this.#played) {
      this.#rewind();
    }
    moves.slice(this.#played, played).forEach((move) => this.#play(move));
    this.#played = played;
    this.scene.won = played === moves.length && result.status === 'win';
  }

  /** @param {Replay['moves'][number]} move */
  #play(move) {
    const { by, position, reward = 0 } = move;
    if (by === 'agent') {
      this.scene.moveRival(position);
      return;
    }
    this.#incident = incidentOf(this.scene, move);
    this.coins += Number(this.scene.at(position) === COIN);
    this.hasKey ||= this.scene.at(position) === KEY;
    this.turns += 1;
    this.reward += reward;
    this.scene.movePlayer(position);
  }

  #rewind() {
    const { game, moves } = this.#replay;
    this.turns = this.reward = this.coins = this.#played = 0;
    this.hasKey = false;
    this.#incident = '';
    this.scene.rewind();
    this.scene.movePlayer(game.start);
    this.scene.moveRival(moves.some(({ by }) => by === 'agent') ? game.start : null);
  }
}
