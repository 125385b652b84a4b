// Forms, tables and downloads, for the views that load on demand.
import { byId, element, messageOf, setTexts } from './dom.js';
import { notify } from './notice.js';

const SLOW_MS = 4000;

/**
 * Runs a task, says so if it is slow, and shows why it failed in the view's #problem.
 * @param {() => unknown} task
 */
export async function attempt(task) {
  const problem = byId('problem');
  const slow = setInterval(() => notify('Still waiting for the server…'), SLOW_MS);
  setTexts({ problem: '' });
  try {
    await task();
  } catch (error) {
    if (!(error instanceof DOMException && error.name === 'AbortError')) {
      problem.textContent = messageOf(error);
      problem.scrollIntoView({ block: 'nearest' });
    }
  } finally {
    clearInterval(slow);
  }
}

/**
 * Hands over the form's filled-in fields, and ignores a second press until that is done.
 * @param {string} id
 * @param {(fields: Record<string, string>) => unknown} handle
 */
export function onSubmit(id, handle) {
  const form = byId(id, HTMLFormElement);
  let busy = false;
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    if (!busy) {
      busy = true;
      await attempt(() => handle(filledFields(form)));
      busy = false;
    }
  });
}

/** @param {HTMLFormElement} form */
export function filledFields(form) {
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  return Object.fromEntries(fields.filter(([, value]) => value.trim()));
}

/** @param {...(Node | string | number)} cells */
export function tableRow(...cells) {
  const contents = cells.map((cell) => (typeof cell === 'number' ? String(cell) : cell));
  return element('tr', {}, ...contents.map((content) => element('td', {}, content)));
}

/**
 * Keeps a right-to-left name from reordering the text round it.
 * @param {string} name
 */
export function isolated(name) {
  return element('bdi', {}, name);
}

/**
 * @param {string} name
 * @param {string | Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  element('a', { href, download: name }).click();
  URL.revokeObjectURL(href);
}
