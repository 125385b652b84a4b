// The roster on the form that makes a contest: typed or dropped, and shown as the server reads it.
import { ApiError, call, hasCode } from '../lib/api.js';
import { byId, messageOf, setTexts, showIf } from '../lib/dom.js';
import { attempt, isolated, tableRow } from '../lib/forms.js';
import { counted } from '../lib/words.js';

const TYPING_PAUSE_MS = 300;
const PREVIEW_ROWS = 200;
const WHICH_COLUMN = 'Choose the column that has the names. They will be shown on the board.';

/**
 * @typedef {object} Reading
 * @property {{name: string, ref: string | null}[]} entrants
 * @property {string[]} columns
 * @property {string | null} nameColumn
 * @property {number[]} ignored
 */

export class RosterField {
  #text = byId('entrants', HTMLTextAreaElement);
  #nameColumn = byId('name-column', HTMLSelectElement);
  #refColumn = byId('ref-column', HTMLSelectElement);
  #columns = '';
  #timer = 0;
  #reading = new AbortController();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const chooser = byId('roster-file', HTMLInputElement);
    chooser.addEventListener('change', () => {
      this.#load(chooser.files?.[0]);
      chooser.value = '';
    });
    this.#text.addEventListener('input', () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#preview(), TYPING_PAUSE_MS);
    });
    byId('columns').addEventListener('change', () => this.#preview());
    byId('roster').addEventListener('dragover', (event) => event.preventDefault());
    byId('roster').addEventListener('drop', (event) => {
      if (event.dataTransfer?.files.length) {
        event.preventDefault();
        this.#load(event.dataTransfer.files[0]);
      }
    });
    signal.addEventListener('abort', () => this.#stopReading());
  }

  /** The fields of a new contest. Throws, in words for the host, unless the roster can be read. */
  async checkedFields() {
    await this.#read();
    return this.#fields();
  }

  #fields() {
    return {
      roster: this.#text.value,
      nameColumn: this.#chosenNameColumn(),
      refColumn: this.#refColumn.value || undefined,
    };
  }

  /** Naming a column by its heading tells the server that its row is not an entrant. */
  #chosenNameColumn() {
    const { value, options, selectedIndex } = this.#nameColumn;
    const { text } = options[selectedIndex] ?? {};
    const isUnique = [...options].filter((option) => option.text === text).length === 1;
    const byHeading = byId('has-headings', HTMLInputElement).checked && isUnique;
    showIf({ headed: value });
    return value ? (byHeading && text) || value : undefined;
  }

  /** @param {File | undefined} file */
  #load(file) {
    attempt(async () => {
      if (file) {
        this.#text.value = await textOf(file);
        this.#offer([]);
        await this.#preview();
      }
    });
  }

  #stopReading() {
    clearTimeout(this.#timer);
    this.#reading.abort();
  }

  async #preview() {
    try {
      await this.#read();
    } catch (error) {
      if (!(error instanceof DOMException)) {
        setTexts({ reading: messageOf(error) });
      }
    }
  }

  async #read() {
    this.#stopReading();
    const { signal } = (this.#reading = new AbortController());
    try {
      if (!this.#text.value.trim()) {
        this.#offer([]);
        throw new Error('The roster has no names.');
      }
      /** @type {Reading} */
      const reading = await call('POST', 'rosters', { json: this.#fields(), signal });
      this.#offer(reading.columns);
      draw(reading);
    } catch (error) {
      signal.throwIfAborted();
      showIf({ preview: false });
      setTexts({ reading: '' });
      throw this.#explain(error);
    }
  }

  /** @param {unknown} error */
  #explain(error) {
    if (error instanceof ApiError && hasCode(error, 'ambiguous_roster')) {
      this.#offer(error.problem.columns ?? []);
      // A reason that names a line, such as an email address on it, is one that the host can fix.
      const [reason] = error.problem.detail.split(' Send ');
      return new Error(/\bline \d/i.test(reason) ? `${WHICH_COLUMN} ${reason}` : WHICH_COLUMN);
    }
    return error instanceof ApiError && hasCode(error, 'invalid_field')
      ? new Error(error.problem.detail)
      : error;
  }

  /** @param {string[]} columns Their headings, or the first row where there are none. */
  #offer(columns) {
    if (JSON.stringify(columns) !== this.#columns) {
      this.#columns = JSON.stringify(columns);
      const options = () => columns.map((heading, index) => new Option(heading, `${index + 1}`));
      this.#nameColumn.replaceChildren(new Option('Find the column', ''), ...options());
      this.#refColumn.replaceChildren(new Option('None', ''), ...options());
      showIf({ columns: columns.length > 0 });
    }
  }
}

/** @param {File} file */
export async function textOf(file) {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    throw new Error(`${file.name} is not UTF-8 text. Save it as "CSV UTF-8" and choose it again.`);
  }
}

/** @param {Reading} reading */
function draw({ entrants, nameColumn, ignored }) {
  const sentences = [
    `Read ${counted(entrants.length, 'entrant')}${nameColumn ? ` from “${nameColumn}”` : ''}.`,
    ignored.length > 0 && `Left out line${ignored.length > 1 ? 's' : ''} ${ignored.join(', ')}.`,
    nameColumn && 'Only what you see below is kept.',
    entrants.length > PREVIEW_ROWS && `These are the first ${PREVIEW_ROWS}.`,
  ];
  const rows = entrants
    .slice(0, PREVIEW_ROWS)
    .map(({ name, ref }) => tableRow(isolated(name), isolated(ref ?? '')));
  setTexts({ reading: sentences.filter(Boolean).join(' ') });
  byId('read-names').replaceChildren(...rows);
  showIf({ preview: true });
}
