// The editor's board. A stroke changes its scene, and is reported once it has ended.
import { Board } from '../board/board.js';
import { Scene, beside } from '../board/scene.js';
import { CHEST, OPEN, TILE_NAMES, WALL } from '../board/tiles.js';
import { enableZoom } from '../board/zoom.js';
import { byId, markChosen, setTexts } from '../lib/dom.js';
import { notify } from '../lib/notice.js';
import { place } from '../lib/words.js';
import { actionOf, isBrowserShortcut } from '../play/input.js';
import { MOST_CHESTS, between, endAt, hasAllChests, moveEnd, openSea, paint } from './draft.js';
/** @import { Cell } from '../lib/types.js' */
/** @import { Draft, End } from './draft.js' */

const SMALLEST_CELL = 1;

/** @type {Record<string, string>} By tile, or by end. */
const NAMES = {
  ...TILE_NAMES,
  [WALL]: 'Land',
  [OPEN]: 'Water',
  player: 'Start',
  target: 'Treasure',
};

export class DrawingBoard {
  #draft = openSea(2, 2);
  #scene = new Scene(this.#draft);
  /** @type {End | number} An end to place, or a tile to paint. */
  #tool = WALL;
  /** @type {{last: Cell, holding: End | number} | null} */
  #stroke = null;
  #board;
  #onStroke;

  /**
   * @param {(scene: Scene) => void} onStroke
   * @param {AbortSignal} signal
   */
  constructor(onStroke, signal) {
    const board = new Board(signal, SMALLEST_CELL);
    const { canvas } = board;
    const cancel = () => this.#stroke && this.show(this.#draft);
    this.#board = board;
    this.#onStroke = onStroke;
    enableZoom(board, signal, { onPinch: cancel, toolbar: byId('toolbar') });
    canvas.addEventListener('pointerdown', (event) => this.#begin(board.cellAt(event)));
    canvas.addEventListener('pointermove', (event) => this.#extend(board.cellAt(event)));
    canvas.addEventListener('pointerup', () => this.#end());
    canvas.addEventListener('pointercancel', cancel);
    canvas.addEventListener('keydown', (event) => this.#press(event));
    this.pick(String(WALL));
  }

  /** @param {Draft} draft */
  show(draft) {
    const { cursor } = this.#scene;
    this.#stroke = null;
    this.#draft = draft;
    this.#scene = new Scene(draft);
    this.#scene.cursor = cursor && this.#scene.contains(cursor) ? cursor : null;
    this.#board.show(this.#scene);
  }

  /** @param {Cell[]} route */
  showRoute(route) {
    this.#scene.route = route;
    this.#board.show(this.#scene);
  }

  /** @param {string} tool */
  pick(tool) {
    this.#tool = tool === 'player' || tool === 'target' ? tool : Number(tool);
    markChosen({ tool });
  }

  /**
   * With any tool, a stroke from an end drags it. One from the tool's own tile clears to water.
   * @param {Cell} cell
   */
  #begin(cell) {
    const scene = this.#scene;
    const erasing = scene.contains(cell) && scene.at(cell) === this.#tool;
    const holding = endAt(scene, cell) ?? (erasing ? OPEN : this.#tool);
    if (typeof holding === 'string' && scene.at(cell) !== OPEN) {
      notify(`${NAMES[holding]} goes on open water.`);
    } else if (holding === CHEST && hasAllChests(scene)) {
      notify(`A maze has ${MOST_CHESTS} lesser chests at most.`);
    }
    this.#stroke = { last: cell, holding };
    this.#extend(cell);
  }

  /** @param {Cell} cell */
  #extend(cell) {
    if (!this.#stroke) {
      return;
    }
    const { last, holding } = this.#stroke;
    for (const at of between(last, cell)) {
      if (typeof holding === 'string') {
        moveEnd(this.#scene, holding, at);
      } else {
        paint(this.#scene, at, holding);
      }
    }
    this.#stroke.last = cell;
    this.showRoute([]);
  }

  #end() {
    if (this.#stroke) {
      this.#stroke = null;
      this.#onStroke(this.#scene);
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const action = actionOf(event);
    if (isBrowserShortcut(event) || (action < 0 && event.key !== ' ')) {
      return;
    }
    event.preventDefault();
    const cursor = this.#scene.cursor ?? this.#scene.player;
    if (action < 0) {
      this.#begin(cursor);
      this.#end();
    }
    this.#pointAt(action < 0 ? cursor : beside(cursor, action));
  }

  /** @param {Cell} cell */
  #pointAt(cell) {
    const scene = this.#scene;
    const { lens } = this.#board;
    if (scene.contains(cell)) {
      scene.cursor = cell;
      setTexts({
        whereabouts: `${NAMES[endAt(scene, cell) ?? scene.at(cell)]} at ${place(cell)}.`,
      });
      this.#board.look(lens && { ...lens, focus: cell });
    }
  }
}
