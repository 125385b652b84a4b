// Spreads out events that arrive in a burst, so that a run of moves can be seen.
import { reducedMotion } from '../lib/dom.js';

const GAP_MS = 70;
/** However many are waiting, they are all shown within this many gaps of the last one's arrival. */
const MOST_GAPS = 40;

export class Pacer {
  /** @type {(() => void)[]} */
  #waiting = [];
  #gapsLeft = 0;
  #timer = 0;
  #draw;

  /**
   * @param {() => void} draw Called after each group of steps.
   * @param {AbortSignal} signal
   */
  constructor(draw, signal) {
    this.#draw = draw;
    signal.addEventListener('abort', () => clearTimeout(this.#timer));
  }

  /** @param {() => void} step */
  add(step) {
    this.#waiting.push(step);
    this.#gapsLeft = reducedMotion.matches || document.hidden ? 1 : MOST_GAPS;
    if (!this.#timer) {
      this.#tick();
    }
  }

  #tick() {
    this.#timer = 0;
    if (this.#waiting.length > 0) {
      const share = Math.ceil(this.#waiting.length / this.#gapsLeft);
      this.#gapsLeft -= 1;
      this.#timer = setTimeout(() => this.#tick(), GAP_MS);
      this.#waiting.splice(0, share).forEach((step) => step());
      this.#draw();
    }
  }
}
