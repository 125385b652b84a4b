// The form that makes a contest.
import { call } from '../lib/api.js';
import { byId, element, markChosen, onIntent, showIf } from '../lib/dom.js';
import { onSubmit } from '../lib/forms.js';
import { hostings } from './keys.js';
/** @import { Visit } from '../lib/types.js' */

/** @param {Visit} visit */
export function mount({ signal }) {
  onIntent({ entry: chooseEntry }, signal);
  onSubmit('create', create);
  chooseEntry('roster');
  listHosted();
}

/** @param {string} entry */
function chooseEntry(entry) {
  markChosen({ entry });
  showIf({ roster: entry === 'roster', honour: entry === 'open' });
  byId('entrants', HTMLTextAreaElement).disabled = entry === 'open';
}

function listHosted() {
  const items = Object.entries(hostings.all()).map(([id, hosting]) =>
    element('li', {}, element('a', { href: `#/host/${id}` }, hosting?.name ?? id)),
  );
  byId('hosted').append(...items.reverse());
  showIf({ earlier: items.length });
}

/** @param {Record<string, string>} fields */
async function create({ name, mazes, rankBy, closesAt, entrants, ...options }) {
  if (!entrants && !byId('roster').hidden) {
    throw new Error('The roster has no names.');
  }
  const game = Object.entries(options).map(([option, value]) => [
    option,
    option === 'generator' ? value : Number(value),
  ]);
  const json = {
    name,
    mazes: Number(mazes),
    rankBy,
    closesAt: closesAt && new Date(closesAt).toISOString(),
    entrants,
    game: Object.fromEntries(game),
  };
  const contest = await call('POST', 'contests', { json });
  hostings.set(contest.id, {
    name: contest.name,
    hostKey: contest.hostKey,
    entrants: contest.entrants,
  });
  location.hash = `#/host/${contest.id}`;
}
