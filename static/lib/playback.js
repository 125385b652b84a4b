// Play, step, speed and a scrubber over numbered frames, in the view's #playback.
import { byId, element, reducedMotion } from './dom.js';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16];
const LONGEST_TICK_MS = 250;

export class Playback {
  /** @type {number[]} When each frame after the first falls, in milliseconds. */
  #times = [];
  #frame = 0;
  #time = 0;
  #playing = false;
  #request = 0;
  #onFrame;
  #toggle = element('button', { class: 'primary' }, 'Play');
  #scrubber = element('input', { type: 'range', min: '0', 'aria-label': 'Position' });
  #speed = element('select', { 'aria-label': 'Speed' });

  /**
   * @param {(frame: number) => void} onFrame
   * @param {AbortSignal} signal
   */
  constructor(onFrame, signal) {
    const step = element('button', {}, 'Step');
    this.#onFrame = onFrame;
    this.#speed.append(
      ...SPEEDS.map((speed) => new Option(`${speed}×`, `${speed}`, false, speed === 1)),
    );
    this.#toggle.addEventListener('click', () =>
      this.#playing ? this.#setPlaying(false) : this.#play(),
    );
    step.addEventListener('click', () => this.#seek(this.#frame + 1));
    this.#scrubber.addEventListener('input', () => this.#seek(this.#scrubber.valueAsNumber));
    signal.addEventListener('abort', () => this.#setPlaying(false));
    byId('playback').append(this.#scrubber, this.#toggle, step, this.#speed);
  }

  /**
   * Starts from frame 0, and plays unless the visitor has asked for less motion.
   * @param {number[]} times
   */
  load(times) {
    this.#times = times;
    this.#scrubber.max = String(times.length);
    this.#seek(0);
    this.#setPlaying(!reducedMotion.matches);
  }

  /** Stops on the last frame. */
  finish() {
    this.#seek(this.#times.length);
  }

  #play() {
    if (this.#frame === this.#times.length) {
      this.#seek(0);
    }
    this.#setPlaying(true);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    this.#toggle.textContent = playing ? 'Pause' : 'Play';
    cancelAnimationFrame(this.#request);
    if (playing) {
      this.#requestTick(performance.now());
    }
  }

  /** @param {number} since */
  #requestTick(since) {
    this.#request = requestAnimationFrame(() => {
      const now = performance.now();
      this.#requestTick(now);
      this.#advance(Math.min(now - since, LONGEST_TICK_MS) * Number(this.#speed.value));
    });
  }

  /** @param {number} milliseconds */
  #advance(milliseconds) {
    this.#time += milliseconds;
    let frame = this.#frame;
    while (frame < this.#times.length && this.#times[frame] <= this.#time) {
      frame += 1;
    }
    if (frame > this.#frame) {
      this.#show(frame);
    }
    if (frame === this.#times.length) {
      this.#setPlaying(false);
    }
  }

  /** @param {number} frame */
  #seek(frame) {
    this.#setPlaying(false);
    this.#show(Math.min(frame, this.#times.length));
    this.#time = this.#times[this.#frame - 1] ?? 0;
  }

  /** @param {number} frame */
  #show(frame) {
    this.#frame = frame;
    this.#scrubber.value = String(frame);
    this.#onFrame(frame);
  }
}
