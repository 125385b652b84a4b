// Plays back an episode, with a scrubber.
import { Board } from '../board/board.js';
import { clamp } from '../board/camera.js';
import { Scene } from '../board/scene.js';
import { callWithRetry } from '../lib/api.js';
import { byId, setTexts } from '../lib/dom.js';
import { Playback } from '../lib/playback.js';
import { duration, ending, place } from '../lib/words.js';
/** @import { Replay, Visit } from '../lib/types.js' */

const SMALLEST_CELL = 8;
/** A bot's burst of moves is spread out, and a long think is cut short. */
const SHORTEST_GAP_MS = 70;
const LONGEST_GAP_MS = 900;

/** @param {Visit} visit */
export async function mount({ id, signal }) {
  const path = `watch/${id}/replay`;
  /** @type {Replay} */
  const replay = await callWithRetry('GET', path, { signal });
  const board = new Board(signal, SMALLEST_CELL);
  const scene = new Scene(replay.game);
  const playback = new Playback((frame) => {
    drawFrame(scene, replay, frame);
    board.show(scene);
  }, signal);
  byId('file', HTMLAnchorElement).href = `api/${path}`;
  playback.load(watchableTimes(replay));
}

/** @param {Replay} replay */
function watchableTimes({ moves }) {
  let total = 0;
  return moves.map(({ time }, index) => {
    total += clamp(time - (moves[index - 1]?.time ?? 0), SHORTEST_GAP_MS, LONGEST_GAP_MS);
    return total;
  });
}

/**
 * @param {Scene} scene
 * @param {Replay} replay
 * @param {number} frame
 */
function drawFrame(scene, { game, moves, result }, frame) {
  const played = moves.slice(0, frame);
  const own = played.filter(({ by }) => by === 'player');
  const done = frame === moves.length;
  scene.trail.clear();
  scene.rivalTrail.clear();
  scene.movePlayer(game.start);
  scene.moveRival(moves.some(({ by }) => by === 'agent') ? game.start : null);
  played.forEach(({ by, position }) =>
    by === 'player' ? scene.movePlayer(position) : scene.moveRival(position),
  );
  scene.won = done && result.status === 'win';
  setTexts({
    time: duration(frame ? moves[frame - 1].time - moves[0].time : 0),
    turns: own.length,
    reward: own.reduce((sum, { reward = 0 }) => sum + reward, 0).toFixed(2),
    state: (done && ending(result)) || `The player is at ${place(scene.player)}.`,
  });
}
