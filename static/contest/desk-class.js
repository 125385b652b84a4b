// The desk's list of entrants, with their progress and grades.
import { sleep } from '../lib/api.js';
import { byId, element, messageOf, onIntent, setTexts, showIf } from '../lib/dom.js';
import { attempt, download, isolated, onSubmit, tableRow } from '../lib/forms.js';
import { MemberDialog } from './desk-member.js';
import { downloadTokens, printSlips } from './desk-tokens.js';
import { dateAndTime } from './words.js';
/** @import { Host, Member } from './desk-host.js' */

const SHOWN_ROWS = 200;
const REFRESH_MS = 1000;
const PROGRESS = { absent: 'Not begun', unfinished: 'Unfinished', finished: 'Finished' };

/** @param {Host} host */
export function mountClass(host) {
  const list = new ClassList(host);
  const dialog = new MemberDialog(host);
  const intents = {
    member: (/** @type {string} */ name) => attempt(() => dialog.open(name)),
    tokens: () => attempt(() => downloadTokens(host)),
    print: () => attempt(() => printSlips(host)),
    grades: () =>
      attempt(async () => download('grades.csv', await host.call('GET', '/grades?format=csv'))),
  };
  onIntent(intents, host.signal);
  onSubmit('add', async (fields) => {
    const { name } = await host.call('POST', '/entrants', fields);
    byId('add', HTMLFormElement).reset();
    await dialog.open(name);
  });
  host.addEventListener('change', () => list.refresh());
  byId('filters').addEventListener('input', () => list.draw());
}

class ClassList {
  /** @type {Member[]} */
  #members = [];
  /** @type {Map<string, HTMLTableRowElement>} */
  #rows = new Map();
  #stale = false;
  #fetching = false;
  #host;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /** A busy contest changes many times a second, and the list can be long. */
  async refresh() {
    const host = this.#host;
    showIf({ class: host.key, add: !host.contest?.revealed });
    this.#stale = true;
    while (this.#stale && !this.#fetching && host.key && !host.signal.aborted) {
      this.#stale = false;
      this.#fetching = true;
      await this.#fetch().catch((error) => {
        // Any failure but the loss of the key may pass, and is tried again.
        this.#stale = true;
        if (!host.key && !host.signal.aborted) {
          setTexts({ problem: messageOf(error) });
        }
      });
      await sleep(REFRESH_MS, host.signal).catch(() => null);
      this.#fetching = false;
    }
  }

  async #fetch() {
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    /** @type {{entrants: Member[]}} */
    const { entrants } = await this.#host.call('GET', '/entrants');
    this.#members = entrants.sort((a, b) => compare(a.name, b.name));
    this.draw();
  }

  draw() {
    const status = byId('status-filter', HTMLSelectElement).value;
    const sought = byId('search', HTMLInputElement).value.trim().toLowerCase();
    const matching = this.#members.filter(
      (member) =>
        (!status || member.status === status) &&
        `${member.name}\n${member.ref ?? ''}`.toLowerCase().includes(sought),
    );
    const more = matching.length - SHOWN_ROWS;
    setTexts({ attendance: attendanceOf(this.#members), more: `And ${more} more.` });
    showIf({ more: more > 0, members: matching.length, filters: this.#members.length });
    this.#drawRows(matching.slice(0, SHOWN_ROWS));
  }

  /**
   * A name's button stays in place while its figures change, so that it can be pressed.
   * @param {Member[]} members
   */
  #drawRows(members) {
    const rows = new Map(members.map(({ name }) => [name, this.#rows.get(name) ?? newRow(name)]));
    for (const member of members) {
      fillRow(/** @type {HTMLTableRowElement} */ (rows.get(member.name)), member);
    }
    if ([...rows.keys()].join('\n') !== [...this.#rows.keys()].join('\n')) {
      byId('entrants').replaceChildren(...rows.values());
    }
    this.#rows = rows;
  }
}

/** @param {Member[]} members */
function attendanceOf(members) {
  const count = (/** @type {string} */ wanted) =>
    members.filter(({ status }) => status === wanted).length.toLocaleString('en');
  return members.length === 0
    ? 'Nobody has entered yet.'
    : `${count('absent')} not begun, ${count('unfinished')} unfinished, ${count('finished')} finished. Choose a name for their token, deadline and replays.`;
}

/** @param {string} name */
function newRow(name) {
  const button = element('button', { 'data-intent': 'member', value: name }, isolated(name));
  return tableRow(element('div', {}, button, element('small', { class: 'soft' })), '', '', '');
}

/**
 * @param {HTMLTableRowElement} row
 * @param {Member} member
 */
function fillRow(row, { ref, status, attempts, solved, score, extension }) {
  const notes = [
    attempts > 1 && `attempt ${attempts}`,
    extension && `until ${dateAndTime(extension)}`,
  ];
  row.querySelector('small')?.replaceChildren(isolated(ref ?? ''));
  row.cells[1].textContent = [PROGRESS[status], ...notes].filter(Boolean).join(', ');
  row.cells[2].textContent = status === 'absent' ? '' : String(solved);
  row.cells[3].textContent = status === 'absent' ? '' : score.toFixed(3);
}
