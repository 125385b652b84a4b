// The desk's list of entrants, with their tokens and grades.
import { sleep } from '../lib/api.js';
import { byId, element, messageOf, onIntent, setTexts, showIf } from '../lib/dom.js';
import { attempt, download, isolated, onSubmit, tableRow } from '../lib/forms.js';
import { absolute, notify } from '../lib/notice.js';
import { counted } from '../lib/words.js';
import { MemberDialog } from './desk-member.js';
import { spoken } from './desk-times.js';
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
    tokens: () => attempt(async () => download('tokens.csv', tokensCsv(host, await tickets(host)))),
    print: () => attempt(() => printSlips(host)),
    grades: () =>
      attempt(async () => download('grades.csv', await host.file('/grades?format=csv'))),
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
  const notes = [attempts > 1 && `attempt ${attempts}`, extension && `until ${spoken(extension)}`];
  row.querySelector('small')?.replaceChildren(isolated(ref ?? ''));
  row.cells[1].textContent = [PROGRESS[status], ...notes].filter(Boolean).join(', ');
  row.cells[2].textContent = status === 'absent' ? '' : String(solved);
  row.cells[3].textContent = status === 'absent' ? '' : score.toFixed(3);
}

/** @param {Host} host */
async function tickets(host) {
  const members = await host.tickets();
  const known = members.filter(({ token }) => token);
  const advice = 'Choose a name and replace the token to get one that you can hand out.';
  if (known.length === 0) {
    throw new Error(`There are no tokens to show: only the entrants have them. ${advice}`);
  }
  if (known.length < members.length) {
    notify(`Left out ${counted(members.length - known.length, 'entrant')}. ${advice}`);
  }
  return known;
}

/**
 * The mark at the start makes spreadsheets read UTF-8, and an apostrophe disarms a formula.
 * @param {Host} host
 * @param {Member[]} members
 */
function tokensCsv(host, members) {
  const quoted = (/** @type {string} */ text) =>
    `"${text.replace(/(^|;)(?=[ "]*[=+\-@])/g, "$1'").replaceAll('"', '""')}"`;
  const address = quoted(absolute(`#/contest/${host.id}`));
  const rows = members.map(
    ({ name, token, ref }) => `${quoted(name)},${token},${address},${quoted(ref ?? '')}\r\n`,
  );
  return `\uFEFFname,token,url,ref\r\n${rows.join('')}`;
}

/** @param {Host} host */
async function printSlips(host) {
  const address = absolute(`#/contest/${host.id}`);
  const slips = (await tickets(host)).map(({ name, token }) => {
    const heading = element('h3', {}, isolated(name), ' · ', isolated(host.contest?.name ?? ''));
    return element('div', {}, heading, element('pre', {}, `URL    ${address}\nToken  ${token}`));
  });
  byId('slips').replaceChildren(...slips);
  print();
}
