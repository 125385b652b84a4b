// Draw or import a maze, see whether it has a route, then play, study or download it.
import { Scene } from '../board/scene.js';
import { callWithRetry } from '../lib/api.js';
import { byId, onIntent, setTexts, showIf } from '../lib/dom.js';
import { attempt, download, filledFields, onSubmit } from '../lib/forms.js';
import { addStyles } from '../lib/view-styles.js';
import { counted } from '../lib/words.js';
import { givenPlan } from '../play/plans.js';
import { options, savedSession } from '../play/records.js';
import { canUndo, currentDraft, dropDraft, isUnkept, keepDraft } from './draft-history.js';
import { LEGEND, draftOf, fieldsOf, openSea, textOf } from './draft.js';
import { DrawingBoard } from './drawing-board.js';
import { onImport } from './import.js';
/** @import { Solution, Visit } from '../lib/types.js' */
/** @import { Rules } from './draft.js' */

/** The views that study the tab's current game. */
const STUDIES = /^#\/(solver|learn|print\?game)/;

await addStyles('editor/editor.css');

/** @param {Visit} visit */
export function mount({ signal }) {
  const editor = new Editor(signal);
  const intents = {
    tool: (/** @type {string} */ tool) => editor.board.pick(tool),
    undo: () => editor.undo(),
    download: () => download('maze.txt', textOf(currentDraft())),
    play: () => {
      makeCurrentGame();
      location.hash = '#/';
    },
  };
  const rules = byId('rules', HTMLFormElement);
  rules.addEventListener('change', () => editor.setRules(filledFields(rules)));
  onIntent(intents, signal);
  onSubmit('blank', ({ rows, cols }) => editor.replace(openSea(Number(rows), Number(cols))));
  onImport((layout) => editor.replace(layout), signal);
  addEventListener('keydown', (event) => isUndoKey(event) && editor.undo(), { signal });
  addEventListener('storage', ({ key }) => key?.endsWith(':drafts') && editor.refresh(), {
    signal,
  });
  signal.addEventListener('abort', () => STUDIES.test(location.hash) && makeCurrentGame());
}

/** @param {KeyboardEvent} event */
function isUndoKey({ key, ctrlKey, metaKey, target }) {
  const typing = target instanceof Element && target.matches('input, textarea');
  return key === 'z' && (ctrlKey || metaKey) && !typing;
}

function makeCurrentGame() {
  const game = { ...fieldsOf(currentDraft()), difficulty: options.get().difficulty };
  savedSession.set({ plan: givenPlan('Your maze', game) });
}

class Editor {
  #check = new AbortController();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.board = new DrawingBoard((scene) => this.#keep(scene), signal);
    signal.addEventListener('abort', () => this.#check.abort());
    this.replace(currentDraft());
  }

  /** @param {ConstructorParameters<typeof Scene>[0]} layout */
  replace(layout) {
    this.#keep(new Scene(layout));
  }

  /** @param {Record<string, string>} rules */
  setRules({ slip, onPit }) {
    this.#keep(new Scene(currentDraft()), { slip: Number(slip), onPit });
  }

  undo() {
    dropDraft();
    this.refresh();
  }

  refresh() {
    const draft = currentDraft();
    this.board.show(draft);
    byId('slip', HTMLSelectElement).value = String(draft.slip ?? 0);
    byId('on-pit', HTMLSelectElement).value = draft.onPit ?? '';
    byId('undo', HTMLButtonElement).disabled = !canUndo();
    showIf({ unkept: isUnkept() });
    this.#check.abort();
    this.#check = new AbortController();
    attempt(() => this.#showRoute(this.#check.signal));
  }

  /**
   * @param {Scene} scene
   * @param {Rules} rules
   */
  #keep(scene, rules = currentDraft()) {
    keepDraft(draftOf(scene, rules));
    this.refresh();
  }

  /** @param {AbortSignal} signal */
  async #showRoute(signal) {
    /** @type {Solution} */
    const { solvable, path, actions } = await callWithRetry('POST', `solve?${LEGEND}`, {
      json: { tiles: currentDraft().tiles },
      signal,
    });
    const route = `The shortest route is ${counted(actions.length, 'step')}.`;
    setTexts({ verdict: solvable ? route : 'There is no route to the treasure.' });
    this.board.showRoute(path);
  }
}
