// Over HTTP/1.1 a browser has six connections to a server for all its tabs, and a stream holds one.
// So only the few visible tabs that were used last may stream. They agree over a BroadcastChannel,
// since Web Locks are missing on a classroom's plain http. A tab that crashes blocks nobody: whoever
// asks next outranks it.

const SLOTS = 3;

/** Fires `change` when `held` may have changed. */
export class StreamSlot extends EventTarget {
  #channel = new BroadcastChannel('treasure-maze:streams');
  #name = Math.random();
  /** When this tab last asked for a slot, or 0 while it wants none. */
  #askedAt = 0;
  /** @type {Map<number, number>} The same for the others, by name. */
  #others = new Map();

  /** @param {AbortSignal} signal Gives the slot up for good. */
  constructor(signal) {
    super();
    const ask = () => this.#announce(!document.hidden);
    this.#channel.addEventListener('message', ({ data: { name, askedAt } }) => {
      this.#others.set(name, askedAt);
      this.dispatchEvent(new Event('change'));
    });
    document.addEventListener('visibilitychange', ask, { signal });
    addEventListener('focus', ask, { signal });
    signal.addEventListener('abort', () => {
      this.#announce(false);
      this.#channel.close();
    });
    ask();
  }

  get held() {
    const ahead = [...this.#others.values()].filter((askedAt) => askedAt > this.#askedAt);
    return this.#askedAt > 0 && ahead.length < SLOTS;
  }

  /** @param {boolean} wanted */
  #announce(wanted) {
    // The name, being a fraction, settles a tie.
    this.#askedAt = wanted ? Date.now() + this.#name : 0;
    this.#channel.postMessage({ name: this.#name, askedAt: this.#askedAt });
    this.dispatchEvent(new Event('change'));
  }
}
