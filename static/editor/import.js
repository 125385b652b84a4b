// Takes a maze that is pasted, chosen or dropped, and has the server read it.
import { ApiError, call, hasCode } from '../lib/api.js';
import { byId, onIntent, showIf } from '../lib/dom.js';
import { attempt, filledFields, onSubmit } from '../lib/forms.js';
import { notify } from '../lib/notice.js';
/** @import { Layout } from '../lib/types.js' */

/**
 * @param {(layout: Layout) => void} accept
 * @param {AbortSignal} signal
 */
export function onImport(accept, signal) {
  const text = byId('text', HTMLTextAreaElement);
  const picker = byId('file', HTMLInputElement);
  /** @type {File | undefined} Read in place of the text box, until that is typed in. */
  let file;
  const read = async (fields = {}) => accept(await readMaze(file ?? text.value, fields, signal));
  /** @param {FileList | null | undefined} files */
  const take = (files) => {
    if (files?.length) {
      [file] = files;
      attempt(read);
    }
  };
  text.addEventListener('input', () => {
    file = undefined;
    picker.value = '';
  });
  picker.addEventListener('change', () => take(picker.files));
  onDrop(take, signal);
  onSubmit('import', () => read());
  onIntent({ wall: (wall) => attempt(() => read({ wall })) }, signal);
}

/**
 * @param {(files: FileList) => void} take
 * @param {AbortSignal} signal
 */
function onDrop(take, signal) {
  /** @param {DragEvent} event */
  const claim = (event) => {
    if (event.dataTransfer?.types.includes('Files')) {
      event.preventDefault();
      take(event.dataTransfer.files);
    }
  };
  // The list of files stays empty until the drop.
  addEventListener('dragover', claim, { signal });
  addEventListener('drop', claim, { signal });
}

/**
 * Only a game carries the grid as it was read, so one is made and deleted again.
 * @param {Blob | string} body
 * @param {Record<string, string>} fields
 * @param {AbortSignal} signal
 * @returns {Promise<Layout>}
 */
async function readMaze(body, fields, signal) {
  const query = new URLSearchParams({
    ...filledFields(byId('import', HTMLFormElement)),
    ...fields,
    observe: 'false',
  });
  showIf({ question: false });
  notify();
  try {
    const game = await call('POST', `games/import?${query}`, { body, signal });
    await call('DELETE', `games/${game.id}`, { signal });
    notify(`Read ${game.rows} rows of ${game.cols} cells, with “${game.read.wall}” as the wall.`);
    return game;
  } catch (error) {
    signal.throwIfAborted();
    throw explained(error);
  }
}

/** @param {unknown} error */
function explained(error) {
  if (hasCode(error, 'ambiguous_maze')) {
    showIf({ question: true });
    byId('question').querySelector('button')?.focus();
    return new Error('This maze can be read in two ways.');
  }
  if (error instanceof ApiError && error.problem.line && !/\bline \d/i.test(error.message)) {
    const { line, column } = error.problem;
    return new Error(`Line ${line}${column ? `, column ${column}` : ''}: ${error.message}`);
  }
  return error;
}
