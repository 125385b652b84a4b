// The race's clock, which also beats time for the rival. It owns the only timer of a race.

export class RaceClock {
  #banked;
  /** @type {number | null} */
  #runningSince = null;
  #timer = 0;
  #pace;
  #nextBeat = 0;

  /**
   * @param {number} elapsed
   * @param {{startDelay: number, moveDelay: number, onBeat(): void} | null} pace
   */
  constructor(elapsed, pace) {
    this.#banked = elapsed;
    this.#pace = pace;
  }

  get elapsed() {
    return (
      this.#banked + (this.#runningSince === null ? 0 : performance.now() - this.#runningSince)
    );
  }

  /** @param {boolean} running */
  run(running) {
    if (running !== (this.#runningSince !== null)) {
      this.#banked = this.elapsed;
      this.#runningSince = running ? performance.now() : null;
      this.#awaitBeat();
    }
  }

  /** Beats fall at fixed times of the race, so pausing gains nothing. */
  #awaitBeat() {
    clearTimeout(this.#timer);
    if (!this.#pace || this.#runningSince === null) {
      return;
    }
    const { startDelay, moveDelay, onBeat } = this.#pace;
    const beat = Math.max(this.#nextBeat, Math.ceil((this.elapsed - startDelay) / moveDelay));
    this.#timer = setTimeout(
      () => {
        this.#nextBeat = beat + 1;
        this.#awaitBeat();
        onBeat();
      },
      startDelay + beat * moveDelay - this.elapsed,
    );
  }
}
