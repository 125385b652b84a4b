// Quiet sounds, made in the browser. The Sound switch turns them off.
import { options } from './records.js';
/** @import { Race } from './race.js' */

const VOLUME = 0.05;
const NOTE_SECONDS = 0.09;
const FADE_SECONDS = 0.22;
/** In hertz. If several things happen at once, the first here is heard. */
const TUNES = {
  won: [523, 659, 784, 1047],
  lost: [330, 262, 196],
  key: [587, 880, 1175],
  coins: [988, 1319],
  bumps: [110],
  aground: [196, 175],
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {Race} race */
export function follow(race) {
  let before = countsOf(race);
  return () => {
    const now = countsOf(race);
    const [, tune] = Object.entries(TUNES).find(([name]) => now[name] > before[name]) ?? [];
    before = now;
    if (tune && !options.get().muted) {
      tune.forEach(sound);
    }
  };
}

/**
 * @param {Race} race
 * @returns {Record<string, number>}
 */
function countsOf({ session: { game }, bumps, aground }) {
  return {
    won: Number(game.status === 'win'),
    lost: Number(game.status === 'lose'),
    key: Number(game.hasKey),
    coins: game.coins ?? 0,
    bumps,
    aground: Number(aground),
  };
}

/**
 * @param {number} frequency
 * @param {number} place In the tune.
 */
function sound(frequency, place) {
  audio ??= new AudioContext();
  // A machine without a loudspeaker plays on in silence.
  audio.resume().catch(console.warn);
  const start = audio.currentTime + place * NOTE_SECONDS;
  const tone = new OscillatorNode(audio, { type: 'triangle', frequency });
  const loudness = new GainNode(audio, { gain: 0 });
  loudness.gain.setTargetAtTime(VOLUME, start, 0.005);
  loudness.gain.setTargetAtTime(0, start + 0.03, FADE_SECONDS / 5);
  tone.connect(loudness).connect(audio.destination);
  tone.start(start);
  tone.stop(start + FADE_SECONDS);
}
