// Takes a maze that is pasted, chosen or dropped, and has the server read it.
import { ApiError, call, hasCode } from '../lib/api.js';
import { attempt, filledFields, onSubmit } from '../lib/forms.js';
import { notify } from '../lib/notice.js';
import { buildForm, clearReading, showQuestion, showReading } from './import-view.js';
/** @import { Layout } from '../lib/types.js' */
/** @import { Question } from './import-view.js' */

/**
 * @param {(layout: Layout) => void} accept
 * @param {AbortSignal} signal
 */
export function onImport(accept, signal) {
  const { form, text, picker, ends, fileName } = buildForm();
  /** @type {File | undefined} Read in place of the text box, until that is typed in. */
  let file;
  let latest = 0;
  /** @type {Set<HTMLInputElement>} The Start and Treasure boxes that a maze has been read with. */
  const spent = new Set();

  /** @param {File} [next] */
  const changeSource = (next) => {
    file = next;
    fileName.textContent = next?.name ?? '';
    spent.forEach((box) => (box.value = ''));
    spent.clear();
    latest++;
    clearReading();
  };

  /**
   * @param {Blob | string} body
   * @param {string} [settings] A query that says how to read it.
   */
  const readAs = async (body, settings = '') => {
    const turn = ++latest;
    const query = new URLSearchParams({
      ...filledFields(form),
      ...Object.fromEntries(new URLSearchParams(settings)),
    });
    /** @param {string} other */
    const again = (other) => attempt(() => readAs(body, other));
    ends.forEach((box) => spent.add(box));
    notify();
    try {
      const game = await readMaze(body, query, signal);
      if (turn === latest) {
        accept(game);
        showReading(game.read, settings, again);
      }
    } catch (error) {
      if (!(error instanceof ApiError && hasCode(error, 'ambiguous_maze'))) {
        throw withPlace(error);
      }
      if (turn === latest) {
        const question = /** @type {Question} */ (error.problem);
        showQuestion(question, settings, again, (other) => pictureOf(body, other, signal));
      }
    }
  };

  const read = async () => readAs(file ? await contentsOf(file, picker) : text.value);
  /** @param {FileList | null | undefined} files */
  const take = (files) => {
    if (files?.length) {
      changeSource(files[0]);
      picker.value = ''; // or choosing the same file again would be no change
      attempt(read);
    }
  };
  text.addEventListener('input', () => changeSource());
  ends.forEach((box) => box.addEventListener('input', () => spent.delete(box)));
  picker.addEventListener('change', () => take(picker.files));
  onDrop(take, signal);
  onSubmit('import', read);
}

/**
 * A browser lets a page read a file only as it was when it was chosen.
 * @param {File} file
 * @param {HTMLInputElement} picker
 */
async function contentsOf(file, picker) {
  try {
    return new Blob([await file.arrayBuffer()]);
  } catch (cause) {
    picker.click();
    throw new Error(`${file.name} has changed or moved. Choose it again.`, { cause });
  }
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
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 */
async function readMaze(body, query, signal) {
  const game = await call('POST', `games/import?observe=false&${query}`, { body, signal });
  await call('DELETE', `games/${game.id}`, { signal });
  return game;
}

/**
 * @param {Blob | string} body
 * @param {string} query
 * @param {AbortSignal} signal
 */
async function pictureOf(body, query, signal) {
  return createImageBitmap(await call('POST', `solve?format=png&${query}`, { body, signal }));
}

/** @param {unknown} error */
function withPlace(error) {
  if (error instanceof ApiError && error.problem.line && !/\bline \d/i.test(error.message)) {
    const { line, column } = error.problem;
    return new Error(`Line ${line}${column ? `, column ${column}` : ''}: ${error.message}`);
  }
  return error;
}
