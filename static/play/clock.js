// The race's clock and its alarms. They fall at times of the race, so pausing gains nothing.

export class RaceClock {
  #banked;
  /** @type {number | null} */
  #runningSince = null;
  #timer = 0;
  /** @type {{time: number, ring(): void}[]} */
  #alarms = [];

  /** @param {number} elapsed */
  constructor(elapsed) {
    this.#banked = elapsed;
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
      this.#arm();
    }
  }

  /**
   * @param {number} time
   * @param {() => void} ring
   */
  at(time, ring) {
    this.#alarms.push({ time, ring });
    this.#arm();
  }

  #arm() {
    clearTimeout(this.#timer);
    const [next] = this.#alarms.sort((a, b) => a.time - b.time);
    if (next && this.#runningSince !== null) {
      this.#timer = setTimeout(() => {
        this.#alarms.shift()?.ring();
        this.#arm();
      }, next.time - this.elapsed);
    }
  }
}
