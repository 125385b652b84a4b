// The calls that only a contest's host may make, and the key that they need.
import { call, hasCode } from '../lib/api.js';
import { hostings } from './keys.js';
/** @import { Contest } from '../lib/types.js' */

/**
 * @typedef {object} Member An entrant, as their host sees them.
 * @property {string} name
 * @property {string | null} ref
 * @property {'absent' | 'unfinished' | 'finished'} status
 * @property {number} attempts
 * @property {number} solved
 * @property {number} score
 * @property {string | null} extension
 * @property {string | null} [token]
 */

const WRONG_KEY = 'That is not the host key of this contest.';

/** Fires `change` when the contest or the key does. */
export class Host extends EventTarget {
  /** @type {Contest | null} */
  contest = null;

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  constructor(id, signal) {
    super();
    this.id = id;
    this.signal = signal;
  }

  get key() {
    return hostings.get(this.id)?.hostKey ?? '';
  }

  /** @param {Contest} contest */
  update(contest) {
    this.contest = contest;
    const hosting = hostings.get(this.id);
    if (hosting && hosting.name !== contest.name) {
      hostings.set(this.id, { ...hosting, name: contest.name });
    }
    this.dispatchEvent(new Event('change'));
  }

  /** @param {string} key */
  async unlock(key) {
    if (!/^[\da-f]{32}$/.test(key)) {
      throw new Error(WRONG_KEY);
    }
    try {
      await call('GET', `contests/${this.id}/host`, { key, signal: this.signal });
    } catch (error) {
      throw hasCode(error, 'unauthorized', 'forbidden') ? new Error(WRONG_KEY) : error;
    }
    this.#keep(key);
  }

  /** @param {string} hostKey */
  #keep(hostKey) {
    const name = this.contest?.name ?? 'Contest';
    hostings.set(this.id, { name, entrants: [], ...hostings.get(this.id), hostKey });
    this.dispatchEvent(new Event('change'));
  }

  /**
   * @param {string} method
   * @param {string} path Below the contest's own, with its query.
   * @param {object} [json]
   */
  async call(method, path, json) {
    const { id, key, signal } = this;
    try {
      return await call(method, `contests/${id}${path}`, { json, key, signal });
    } catch (error) {
      if (hasCode(error, 'unauthorized')) {
        this.#keep('');
        throw new Error('The host key has been replaced. Enter the new one.', { cause: error });
      }
      throw error;
    }
  }

  /**
   * Entrants with their tokens as they are now. A token is null if the host did not issue it.
   * @param {string} [name] Just this one.
   * @returns {Promise<Member[]>}
   */
  async entrantsWithTokens(name) {
    const query = new URLSearchParams({ tokens: 'true', ...(name && { name }) });
    /** @type {{entrants: Member[]}} */
    const { entrants } = await this.call('GET', `/entrants?${query}`);
    const saved = new Map(hostings.get(this.id)?.entrants.map((one) => [one.name, one.token]));
    for (const entrant of entrants) {
      entrant.token ??= await this.#ifStillGood(saved.get(entrant.name));
    }
    return entrants;
  }

  /**
   * The server cannot give back the tokens of a contest that was made with release 1.0, but the
   * browser that made it has them.
   * @param {string | undefined} key
   */
  async #ifStillGood(key) {
    try {
      return key && (await call('GET', `contests/${this.id}/entrant`, { key })) ? key : null;
    } catch (error) {
      if (hasCode(error, 'unauthorized')) {
        return null;
      }
      throw error;
    }
  }
}
