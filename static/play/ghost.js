// A run as text for a link, and the ghost ship that sails it again.
// Each move is a letter, then the hundredths of a second since the move before: `D0D25R31`.
// `S` is a return to the start, by a whirlpool.
import { STEPS, beside, sameCell } from '../board/scene.js';
import { UNSEEN } from '../board/tiles.js';
/** @import { Cell, Replay } from '../lib/types.js' */
/** @import { Play } from './play.js' */
/** @import { Race } from './race.js' */

const LETTERS = 'LURD';
const TICK_MS = 10;

/**
 * @param {Replay} replay It has where the ship went, which on choppy water is not where it steered.
 * @param {number[]} times The race's clock at each of the player's moves.
 */
export function writeGhost({ game, moves }, times) {
  let [text, at, ticks] = ['', game.start, 0];
  for (const [turn, { position }] of moves.filter(({ by }) => by === 'player').entries()) {
    if (!sameCell(position, at)) {
      const action = STEPS.findIndex((_, way) => sameCell(beside(at, way), position));
      const now = Math.floor(times[turn] / TICK_MS);
      text += `${LETTERS[action] ?? 'S'}${now - ticks}`;
      [at, ticks] = [position, now];
    }
  }
  return text;
}

/**
 * @param {string} text
 * @param {Cell} start
 */
function readGhost(text, start) {
  let [at, time] = [start, 0];
  return [...text.matchAll(/([LURDS])(\d{1,7})/g)].map(([, letter, ticks]) => {
    at = letter === 'S' ? start : beside(at, LETTERS.indexOf(letter));
    time += Number(ticks) * TICK_MS;
    return { at, time };
  });
}

/** @param {Race} race */
export function follow(race) {
  const { session, clock, saved } = race;
  const moves = readGhost(saved.plan.ghost ?? '', session.game.start);
  let made = 0;
  let alarmed = -1;
  return (/** @type {Play} */ play) => {
    while (race.started && moves[made]?.time <= Math.ceil(clock.elapsed)) {
      made += 1;
    }
    if (made < moves.length && alarmed < made) {
      alarmed = made;
      clock.at(moves[made].time, () => play.draw());
    }
    // Fog hides it, or it would show the way.
    const at = moves[made - 1]?.at ?? session.game.start;
    session.scene.ghost = session.scene.at(at) === UNSEEN ? null : at;
    play.board.show(session.scene);
  };
}
