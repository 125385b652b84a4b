// The form that makes a contest.
import { ApiError, call } from '../lib/api.js';
import { byId, element, markChosen, messageOf, onIntent, setTexts, showIf } from '../lib/dom.js';
import { onSubmit } from '../lib/forms.js';
import { addStyles } from '../lib/view-styles.js';
import { RosterField, textOf } from './create-roster.js';
import { futureTime } from './closing-times.js';
import { hostings } from './keys.js';
/** @import { Visit } from '../lib/types.js' */

await addStyles('contest/desk.css');

/** @param {Visit} visit */
export function mount({ signal }) {
  const roster = new RosterField(signal);
  const generate = () => {
    byId('maze-files', HTMLInputElement).value = '';
    showOwnMazes();
  };
  onIntent({ entry: chooseEntry, generate }, signal);
  onSubmit('create', (fields) => create(fields, roster));
  byId('maze-files').addEventListener('change', showOwnMazes);
  chooseEntry('roster');
  listHosted();
}

/** @param {string} entry */
function chooseEntry(entry) {
  markChosen({ entry });
  showIf({ roster: entry === 'roster', honour: entry === 'open' });
}

function ownMazes() {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const files = [...(byId('maze-files', HTMLInputElement).files ?? [])];
  return files.sort((a, b) => compare(a.name, b.name));
}

function showOwnMazes() {
  const names = ownMazes().map(({ name }) => name);
  for (const id of ['generated', 'hazards']) {
    byId(id, HTMLFieldSetElement).disabled = names.length > 0;
    showIf({ [id]: names.length === 0 });
  }
  setTexts({ 'maze-names': `Played in this order: ${names.join(', ')}.` });
  showIf({ 'maze-order': names.length });
}

function listHosted() {
  const items = Object.entries(hostings.all()).map(([id, hosting]) =>
    element('li', {}, element('a', { href: `#/host/${id}` }, hosting?.name ?? id)),
  );
  byId('hosted').append(...items.reverse());
  showIf({ earlier: items.length });
}

/** @param {Record<string, string>} fields */
async function mazeFields({ mazes, generator, ...numbers }) {
  const game = Object.fromEntries(Object.entries(numbers).map(([name, text]) => [name, +text]));
  const texts = await Promise.all(ownMazes().map(textOf));
  return texts.length > 0
    ? { games: texts.map((maze) => ({ ...game, maze })) }
    : { mazes: Number(mazes), game: { ...game, generator } };
}

/**
 * Says which of the host's files a refusal is about.
 * @param {unknown} error
 */
function nameTheFile(error) {
  const field = error instanceof ApiError && error.problem.field;
  const file = ownMazes()[Number(/^games\[(\d+)\]/.exec(field || '')?.[1])];
  throw file ? new Error(`${file.name}: ${messageOf(error)}`) : error;
}

/**
 * @param {Record<string, string>} fields
 * @param {RosterField} roster
 */
async function create({ name, attempts, rankBy, closesAt, anonymous, sealed, ...game }, roster) {
  if (Number(attempts) > 1 && game.sight && ownMazes().length > 0) {
    throw new Error('A second attempt would be on mazes already explored. Allow one attempt.');
  }
  const json = {
    name,
    attempts: Number(attempts),
    rankBy,
    closesAt: closesAt && futureTime(closesAt),
    standings: anonymous && 'anonymous',
    reveal: !sealed,
    ...(await mazeFields(game)),
    ...(byId('roster').hidden ? {} : await roster.checkedFields()),
  };
  const contest = await call('POST', 'contests', { json }).catch(nameTheFile);
  hostings.set(contest.id, { name: contest.name, hostKey: contest.hostKey, entrants: [] });
  location.hash = `#/host/${contest.id}?new`;
}
