// One entrant on the host's desk: their token, their deadline and their runs.
import { byId, messageOf, onIntent, setTexts, showIf } from '../lib/dom.js';
import { notify } from '../lib/notice.js';
import { fieldValueOf, futureTime } from './closing-times.js';
import { replayLinks } from './replay-links.js';
import { dateAndTime } from './words.js';
/** @import { Host } from './desk-host.js' */

export class MemberDialog {
  #dialog = byId('member', HTMLDialogElement);
  #name = '';
  #host;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    const intents = {
      dismiss: () => this.#dialog.close(),
      replace: () => this.#attempt(() => this.#replaceToken()),
      remove: () => this.#attempt(() => this.#remove()),
      withdraw: () => this.#attempt(() => this.#extend('none')),
    };
    onIntent(intents, host.signal);
    byId('extend').addEventListener('submit', (event) => {
      event.preventDefault();
      const { value } = byId('extension', HTMLInputElement);
      this.#attempt(() => this.#extend(futureTime(value, host.contest?.serverTime)));
    });
  }

  get #query() {
    return new URLSearchParams({ name: this.#name });
  }

  /** @param {string} name */
  async open(name) {
    const host = this.#host;
    this.#name = name;
    const [[{ token, extension }], { runs }] = await Promise.all([
      host.entrantsWithTokens(name),
      host.call('GET', `/runs?${this.#query}`),
    ]);
    setTexts({
      'member-name': name,
      'member-problem': '',
      'member-token': token ?? 'only they have it',
    });
    byId('extension', HTMLInputElement).value = fieldValueOf(extension);
    showIf({ extend: !host.contest?.revealed, withdraw: extension });
    byId('member-runs').replaceChildren(...replayLinks(host.contest, name, runs));
    this.#dialog.showModal();
  }

  /**
   * The desk's own place for problems is behind the dialog.
   * @param {() => Promise<void>} task
   */
  async #attempt(task) {
    setTexts({ 'member-problem': '' });
    await task().catch((error) => setTexts({ 'member-problem': messageOf(error) }));
  }

  async #replaceToken() {
    const name = this.#name;
    if (confirm(`Replace the token of ${name}? The old one stops working. Their results stay.`)) {
      const { token } = await this.#host.call('POST', '/tokens', { name });
      setTexts({ 'member-token': token });
      notify(`${name} has a new token.`);
    }
  }

  async #remove() {
    if (confirm(`Remove ${this.#name}? Their results and replays are deleted.`)) {
      await this.#host.call('DELETE', `/entrants?${this.#query}`);
      this.#finish(`${this.#name} is removed.`);
    }
  }

  /** @param {string} closesAt */
  async #extend(closesAt) {
    const ordinary = this.#host.contest?.closesAt;
    if (ordinary && Date.parse(closesAt) <= Date.parse(ordinary)) {
      throw new Error(`Choose a time after the contest closes, on ${dateAndTime(ordinary)}.`);
    }
    const { extension } = await this.#host.call('PATCH', `/entrants?${this.#query}`, { closesAt });
    this.#finish(
      `${this.#name} has ${extension ? `until ${dateAndTime(extension)}` : 'no extension'}.`,
    );
  }

  /** @param {string} message */
  #finish(message) {
    this.#dialog.close();
    notify(message);
  }
}
