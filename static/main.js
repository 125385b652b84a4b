// The router: one view at a time, chosen by the hash. All but the game load on demand.
import { connection } from './lib/api.js';
import { byId, element, messageOf } from './lib/dom.js';
import { copyLink, notify } from './lib/notice.js';
import './lib/tap-shield.js';
import * as play from './play/play.js';

/** @type {Map<string, string>} The path of each view's .html and .js. An ending / takes an id. */
const VIEWS = new Map([
  ['solver', 'solver/solver'],
  ['learn', 'learn/learn'],
  ['editor', 'editor/editor'],
  ['print', 'print/print'],
  ['curl', 'watch/watch'],
  ['watch/', 'watch/watch'],
  ['replay/', 'watch/replay'],
  ['host', 'contest/create'],
  ['host/', 'contest/desk'],
  ['contest/', 'contest/projector'],
  ['race', 'contest/invite'],
  ['race/', 'contest/friends'],
]);

let leave = new AbortController();

/** @param {string | undefined} path */
async function load(path) {
  if (!path) {
    return { content: byId('play-view', HTMLTemplateElement).content.cloneNode(true), view: play };
  }
  const [response, view] = await Promise.all([
    fetch(`static/${path}.html`),
    import(`./${path}.js`),
    import('./lib/view-styles.js'),
  ]);
  return { content: document.createRange().createContextualFragment(await response.text()), view };
}

/** @param {string} name */
function markCurrentLink(name) {
  byId('menu').hidePopover();
  for (const link of byId('menu').querySelectorAll('a')) {
    link.ariaCurrent = link.hash === `#/${name}` ? 'page' : null;
  }
}

/** @param {unknown} error */
function showFailure(error) {
  const heading = element('h2', {}, 'Off the map');
  const reason = element('p', { role: 'alert' }, messageOf(error));
  const home = element('a', { class: 'button primary', href: './' }, 'Back to the game');
  byId('view').replaceChildren(element('div', { class: 'page card' }, heading, reason, home));
}

/** Mail and chat programs add fields of their own to a link. */
function withoutTracking(query = '') {
  const fields = [...new URLSearchParams(query.replaceAll('?', '&'))];
  return new URLSearchParams(fields.filter(([name]) => !/^(utm_|mc_|igsh|\w+clid$)/.test(name)));
}

async function route() {
  leave.abort();
  const visit = (leave = new AbortController());
  const { signal } = visit;
  const [, name = '', id = '', query] = /^#\/(\w*)\/?([\w-]*)\??(.*)/.exec(location.hash) ?? [];
  const path = VIEWS.get(id ? `${name}/` : name);
  markCurrentLink(path ? name : '');
  try {
    const { content, view } = await load(path);
    signal.throwIfAborted();
    byId('view').replaceChildren(content);
    byId('view').scrollTop = 0;
    byId('view').focus({ preventScroll: true });
    await view.mount({ id, query: withoutTracking(query), signal });
  } catch (error) {
    if (!signal.aborted) {
      visit.abort();
      showFailure(error);
    }
  }
}

connection.addEventListener('change', () => notify());
byId('share-copy').addEventListener('click', () => copyLink(byId('share-link', HTMLInputElement)));
addEventListener('hashchange', route);
route();
