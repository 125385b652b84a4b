// The host's desk: start and close a contest, and hand out or replace tokens.
import { call, hasCode } from '../lib/api.js';
import { byId, element, onIntent, setTexts, showIf } from '../lib/dom.js';
import { attempt, download, isolated, onSubmit, tableRow } from '../lib/forms.js';
import { absolute, notify, reachWarning } from '../lib/notice.js';
import { follow } from '../lib/stream.js';
import { stateOf, termsOf } from './facts.js';
import { hostings } from './keys.js';
/** @import { Contest, Entrant, Visit } from '../lib/types.js' */

const CLOSE_WARNING = 'Close the contest? No more moves can be made, and the mazes become public.';

/** @param {Visit} visit */
export async function mount({ id, signal }) {
  const desk = new Desk(id, signal);
  const intents = {
    start: () => attempt(() => desk.command('start')),
    close: () => confirm(CLOSE_WARNING) && attempt(() => desk.command('close')),
    replace: (/** @type {string} */ name) => attempt(() => desk.replaceToken(name)),
    download: () => download('tokens.csv', tokensCsv(desk.entrants, desk.address)),
    print: () => print(),
  };
  onIntent(intents, signal);
  onSubmit('unlock', ({ hostKey }) => desk.unlock(hostKey.trim()));
  byId('projector', HTMLAnchorElement).hash = `#/contest/${id}`;
  byId('address', HTMLInputElement).value = desk.address;
  setTexts({ reach: reachWarning() });
  await follow(`contests/${id}`, { contest: (contest) => desk.update(contest) }, signal);
}

/**
 * The mark at the start makes spreadsheets read UTF-8, and an apostrophe disarms a formula.
 * @param {Entrant[]} entrants
 * @param {string} address
 */
function tokensCsv(entrants, address) {
  const quoted = (/** @type {string} */ text) =>
    `"${text.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
  const rows = entrants.map(({ name, token }) => `${quoted(name)},${token},${quoted(address)}\r\n`);
  return `\uFEFFname,token,url\r\n${rows.join('')}`;
}

class Desk {
  /** @type {Contest | null} */
  #contest = null;
  #drawnTokens = '';
  #id;
  #signal;

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  constructor(id, signal) {
    this.#id = id;
    this.#signal = signal;
    this.address = absolute(`#/contest/${id}`);
  }

  get entrants() {
    return hostings.get(this.#id)?.entrants ?? [];
  }

  /** @param {Contest} contest */
  update(contest) {
    this.#contest = contest;
    this.#draw();
  }

  /** @param {string} hostKey */
  unlock(hostKey) {
    if (this.#contest) {
      hostings.set(this.#id, { name: this.#contest.name, hostKey, entrants: this.entrants });
      this.#draw();
    }
  }

  /**
   * @param {string} route
   * @param {object} [json]
   */
  async command(route, json = {}) {
    const key = hostings.get(this.#id)?.hostKey;
    try {
      return await call('POST', `contests/${this.#id}/${route}`, {
        json,
        key,
        signal: this.#signal,
      });
    } catch (error) {
      if (hasCode(error, 'unauthorized', 'forbidden')) {
        this.unlock('');
      }
      throw error;
    }
  }

  /** @param {string} name */
  async replaceToken(name) {
    const fresh = await this.command('tokens', { name });
    const hosting = hostings.get(this.#id);
    const entrants = [...this.entrants.filter((entrant) => entrant.name !== name), fresh];
    hostings.set(this.#id, hosting && { ...hosting, entrants });
    this.#draw();
    notify(`${name} has a new token.`);
  }

  #draw() {
    const contest = this.#contest;
    const hostKey = hostings.get(this.#id)?.hostKey ?? '';
    if (!contest) {
      return;
    }
    setTexts({
      title: contest.name,
      state: stateOf(contest),
      terms: termsOf(contest),
      'host-key': hostKey,
    });
    showIf({
      unlock: !hostKey,
      secret: hostKey,
      tokens: hostKey && contest.standings.length > 0,
      start: hostKey && contest.state === 'waiting',
      close: hostKey && contest.state === 'running',
    });
    this.#drawTokens(contest);
  }

  /**
   * Standings change many times a second; these rows must hold still to be selected or pressed.
   * @param {Contest} contest
   */
  #drawTokens(contest) {
    const tokens = new Map(this.entrants.map(({ name, token }) => [name, token]));
    const names = contest.standings.map(({ name }) => name).sort(new Intl.Collator().compare);
    const drawn = JSON.stringify([names, ...tokens.values()]);
    if (drawn !== this.#drawnTokens) {
      this.#drawnTokens = drawn;
      byId('entrants').replaceChildren(...names.map((name) => tokenRow(name, tokens.get(name))));
      byId('slips').replaceChildren(
        ...this.entrants.map((entrant) => slip(entrant, contest.name, this.address)),
      );
    }
  }
}

/**
 * @param {string} name
 * @param {string | undefined} token
 */
function tokenRow(name, token) {
  const attributes = {
    'data-intent': 'replace',
    value: name,
    'aria-label': `Replace the token of ${name}`,
  };
  return tableRow(
    isolated(name),
    token ? element('code', {}, token) : 'Not known here',
    element('button', attributes, 'Replace'),
  );
}

/**
 * @param {Entrant} entrant
 * @param {string} title
 * @param {string} address
 */
function slip({ name, token }, title, address) {
  const heading = element('h3', {}, isolated(name), ' · ', isolated(title));
  return element('div', {}, heading, element('pre', {}, `URL    ${address}\nToken  ${token}`));
}
