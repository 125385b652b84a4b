// Draw or import a maze, see whether it has a route, then play or download it.
import { Board } from '../board/board.js';
import { Scene, WALL, beside } from '../board/scene.js';
import { callWithRetry } from '../lib/api.js';
import { byId, markChosen, onIntent, setTexts } from '../lib/dom.js';
import { attempt, download, onSubmit } from '../lib/forms.js';
import { stored } from '../lib/storage.js';
import { counted, place } from '../lib/words.js';
import { actionOf } from '../play/input.js';
import { givenPlan } from '../play/plans.js';
import { options, savedSession } from '../play/records.js';
import { apply, between, layoutOf, openSea, oppositeOf, textOf } from './draft.js';
import { onImport } from './import.js';
/** @import { Cell, Layout, Solution, Visit } from '../lib/types.js' */

const SMALLEST_CELL = 1;
/** Undo keeps as many earlier drafts as fit in this many cells. */
const UNDO_CELLS = 5000000;

const draft = stored('sessionStorage', 'draft', openSea(11, 11));

/** @param {Visit} visit */
export function mount({ signal }) {
  const editor = new Editor(signal);
  const text = () => textOf(editor.scene);
  const intents = {
    tool: (/** @type {string} */ tool) => editor.pick(tool),
    undo: () => editor.undo(),
    download: () => download('maze.txt', text()),
    play: () => {
      savedSession.set({
        plan: givenPlan('Your maze', { maze: text(), difficulty: options.get().difficulty }),
      });
      location.hash = '#/';
    },
  };
  onIntent(intents, signal);
  onSubmit('blank', ({ rows, cols }) => editor.replace(openSea(Number(rows), Number(cols))));
  onImport((layout) => editor.replace(layout), signal);
  listenToPointer(editor);
  listenToKeys(editor);
}

/** @param {Editor} editor */
function listenToPointer(editor) {
  const { board } = editor;
  board.canvas.addEventListener('pointerdown', (event) => {
    board.canvas.setPointerCapture(event.pointerId);
    editor.beginStroke(board.cellAt(event));
  });
  board.canvas.addEventListener('pointermove', (event) => editor.extendStroke(board.cellAt(event)));
  board.canvas.addEventListener('lostpointercapture', () => editor.endStroke());
}

/** @param {Editor} editor */
function listenToKeys(editor) {
  editor.board.canvas.addEventListener('keydown', (event) => {
    const action = actionOf(event);
    if (event.ctrlKey || event.metaKey || event.altKey || (action < 0 && event.key !== ' ')) {
      return;
    }
    event.preventDefault();
    const cursor = editor.scene.cursor ?? editor.scene.player;
    if (action < 0) {
      editor.beginStroke(cursor);
      editor.endStroke();
    }
    editor.pointAt(action < 0 ? cursor : beside(cursor, action));
  });
}

class Editor {
  scene = new Scene(draft.get());
  #tool = '';
  /** @type {Layout[]} */
  #history = [];
  /** @type {{last: Cell, ground: number} | null} */
  #stroke = null;
  #check = new AbortController();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.board = new Board(signal, SMALLEST_CELL);
    signal.addEventListener('abort', () => this.#check.abort());
    this.pick('land');
    this.#commit();
  }

  /** @param {string} tool */
  pick(tool) {
    this.#tool = tool;
    markChosen({ tool });
  }

  /** @param {Cell} cell */
  pointAt(cell) {
    if (this.scene.contains(cell)) {
      this.scene.cursor = cell;
      setTexts({
        whereabouts: `${this.scene.at(cell) === WALL ? 'Land' : 'Water'} at ${place(cell)}.`,
      });
      this.board.show(this.scene);
    }
  }

  /** @param {Cell} cell */
  beginStroke(cell) {
    this.#remember();
    this.#stroke = { last: cell, ground: oppositeOf(this.scene, cell) };
    this.extendStroke(cell);
  }

  /** @param {Cell} cell */
  extendStroke(cell) {
    const stroke = this.#stroke;
    if (stroke) {
      const cells = this.#tool === 'land' ? between(stroke.last, cell) : [cell];
      cells.forEach((at) => apply(this.scene, at, this.#tool, stroke.ground));
      stroke.last = cell;
      this.scene.route = [];
      this.board.show(this.scene);
    }
  }

  endStroke() {
    this.#stroke = null;
    this.#commit();
  }

  /** @param {Layout} layout */
  replace(layout) {
    this.#remember();
    this.scene = new Scene(layout);
    this.#commit();
  }

  undo() {
    this.scene = new Scene(this.#history.pop() ?? layoutOf(this.scene));
    this.#commit();
  }

  #remember() {
    const room = Math.ceil(UNDO_CELLS / this.scene.cells.length);
    this.#history = [...this.#history, layoutOf(this.scene)].slice(-room);
  }

  #commit() {
    draft.set(layoutOf(this.scene));
    byId('undo', HTMLButtonElement).disabled = this.#history.length === 0;
    this.board.show(this.scene);
    this.#check.abort();
    this.#check = new AbortController();
    attempt(() => this.#showRoute(this.#check.signal));
  }

  /** @param {AbortSignal} signal */
  async #showRoute(signal) {
    /** @type {Solution} */
    const { solvable, path, actions } = await callWithRetry('POST', 'solve', {
      body: textOf(this.scene),
      signal,
    });
    const route = `The shortest route is ${counted(actions.length, 'step')}.`;
    setTexts({ verdict: solvable ? route : 'There is no route to the treasure.' });
    this.scene.route = path;
    this.board.show(this.scene);
  }
}
