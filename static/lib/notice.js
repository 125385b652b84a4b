// The message bar, and links to share.
import { trouble } from './api.js';
import { byId, messageOf, setTexts } from './dom.js';

const SHOWN_MS = 5000;

let timer = 0;

/**
 * Shows a message for a while. Trouble with the connection outranks it, and stays.
 * @param {string} [message]
 */
export function notify(message = '') {
  clearTimeout(timer);
  setTexts({ notice: trouble() || message });
  if (message) {
    timer = setTimeout(notify, SHOWN_MS);
  }
}

// No button fails in silence.
addEventListener(
  'unhandledrejection',
  ({ reason }) => reason?.name === 'AbortError' || notify(messageOf(reason)),
);

/** @param {string} relative Such as `#/watch/…` or `api/games`. */
export function absolute(relative) {
  return new URL(relative, document.baseURI).href;
}

/** What to tell someone who is about to send a link that cannot leave this computer. */
export function reachWarning() {
  const local = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return local
    ? 'This link works only on this computer. For others to use it, open the server to your network, and this page by its network address.'
    : '';
}

/**
 * @param {string} title
 * @param {string} route
 */
export function share(title, route) {
  const field = byId('share-link', HTMLInputElement);
  field.value = absolute(route);
  setTexts({ 'share-title': title, 'share-reach': reachWarning() });
  byId('share', HTMLDialogElement).showModal();
  field.select();
}

/**
 * A classroom server on plain HTTP has no clipboard API; this command works there too.
 * @param {HTMLInputElement} field
 */
export function copyLink(field) {
  field.select();
  notify(document.execCommand('copy') ? 'Link copied.' : 'Press Ctrl+C to copy the link.');
}
