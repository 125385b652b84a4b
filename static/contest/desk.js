// The host's desk: the contest as a whole. Its entrants are in desk-class.js.
import { byId, onIntent, setTexts, showIf } from '../lib/dom.js';
import { attempt, download, onSubmit } from '../lib/forms.js';
import { absolute, copyLink, notify, reachWarning } from '../lib/notice.js';
import { follow } from '../lib/stream.js';
import { addStyles } from '../lib/view-styles.js';
import { mountClass } from './desk-class.js';
import { Host } from './desk-host.js';
import { fieldValueOf, futureTime } from './closing-times.js';
import { stateOf, termsOf } from './words.js';
import { hostings } from './keys.js';
/** @import { Contest, Visit } from '../lib/types.js' */

await addStyles('contest/desk.css');

const REMATCH_WARNING = 'Close this contest, and begin another with the same entrants and tokens?';
const DELETE_WARNING = 'Delete the contest, with its grades and replays? This cannot be undone.';

/** @param {Visit} visit */
export async function mount({ id, query, signal }) {
  const host = new Host(id, signal);
  host.addEventListener('change', () => draw(host));
  onIntent(intentsOf(host), signal);
  onSubmit('unlock', ({ hostKey = '' }) => host.unlock(hostKey.trim()));
  onSubmit('amend', (fields) => amend(host, fields));
  byId('settings').addEventListener('toggle', () => fillSettings(host.contest));
  byId('secret', HTMLDetailsElement).open = query.has('new');
  byId('projector', HTMLAnchorElement).hash = `#/contest/${id}`;
  byId('address', HTMLInputElement).value = absolute(`#/contest/${id}`);
  setTexts({ reach: reachWarning() });
  mountClass(host);

  const linkedKey = query.get('key');
  if (linkedKey) {
    // The address bar may well be on a projector.
    history.replaceState(null, '', `#/host/${id}`);
    await attempt(() => host.unlock(linkedKey));
  }
  await follow(`contests/${id}`, { contest: (contest) => host.update(contest) }, signal);
}

/** @param {Host} host */
function intentsOf(host) {
  return {
    start: () => attempt(() => host.call('POST', '/start')),
    close: () => confirm(closeWarning(host.contest)) && attempt(() => host.call('POST', '/close')),
    rematch: () => (host.contest?.next || confirm(REMATCH_WARNING)) && attempt(() => rematch(host)),
    delete: () => confirm(DELETE_WARNING) && attempt(() => remove(host)),
    copy: (/** @type {string} */ field) => copyLink(byId(field, HTMLInputElement)),
    saveKey: () =>
      download('host-key.txt', `${host.contest?.name}\nHost key: ${host.key}\n${deskLink(host)}\n`),
  };
}

/** @param {Host} host */
function deskLink({ id, key }) {
  return absolute(`#/host/${id}?key=${key}`);
}

/** @param {Contest | null} contest */
function closeWarning(contest) {
  const mazes = contest?.reveal ? 'become public once any extensions have ended' : 'stay private';
  return `Close the contest? Only entrants with an extension can play on. The mazes ${mazes}.`;
}

/** @param {Host} host */
async function rematch(host) {
  const { id, name } = await host.call('POST', '/rematch');
  hostings.set(id, { entrants: [], ...hostings.get(host.id), name, hostKey: host.key });
  location.hash = `#/host/${id}`;
}

/** @param {Host} host */
async function remove(host) {
  await host.call('DELETE', '');
  hostings.set(host.id, undefined);
  location.hash = '#/host';
  notify('The contest is deleted.');
}

/** @param {Contest | null} contest */
function fillSettings(contest) {
  byId('new-name', HTMLInputElement).value = contest?.name ?? '';
  byId('new-close', HTMLInputElement).value = fieldValueOf(contest?.closesAt ?? null);
}

/**
 * @param {Host} host
 * @param {Record<string, string>} fields
 */
async function amend(host, { name, closesAt }) {
  const time = closesAt ? futureTime(closesAt, host.contest?.serverTime) : 'none';
  await host.call('PATCH', '', { name, closesAt: time });
  byId('settings', HTMLDetailsElement).open = false;
  notify('Saved.');
}

/** @param {Host} host */
function draw(host) {
  const { contest, key } = host;
  if (!contest) {
    return;
  }
  setTexts({
    title: contest.name,
    state: stateOf(contest),
    terms: termsOf(contest),
    'host-key': key,
    rematch: contest.next ? 'Go to the rematch' : 'Rematch',
  });
  byId('desk-link', HTMLInputElement).defaultValue = deskLink(host);
  showIf({
    unlock: !key,
    secret: key,
    start: key && contest.state === 'waiting',
    close: key && contest.state === 'running',
    rematch: key && contest.state !== 'waiting',
    settings: key && contest.state !== 'closed',
    delete: key,
  });
}
