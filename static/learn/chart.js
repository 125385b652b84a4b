// The board with a policy on it, its legend, and the cell that the visitor has chosen.
import { Board } from '../board/board.js';
import { Scene, beside } from '../board/scene.js';
import { KEY, hasTile } from '../board/tiles.js';
import { enableZoom } from '../board/zoom.js';
import { byId, element, markChosen, setTexts, showIf } from '../lib/dom.js';
import { DIRECTIONS, place } from '../lib/words.js';
import { actionOf, isBrowserShortcut } from '../play/input.js';
import { figureOf, overlayOf, rangeOf } from './heat-map.js';
/** @import { Cell } from '../lib/types.js' */
/** @import { Grids, Policy, World } from './types.js' */

const SMALLEST_CELL = 1;
const LONGEST_TAP_PIXELS = 6;
/** A ship would hide the start's arrow, so a ring stands in for it. @type {Cell} */
const OUT_OF_SIGHT = [-1e4, -1e4];

export class Chart {
  /** @type {Policy | null} */
  #policy = null;
  #chances = false;
  #hasKey = false;
  #board;
  #world;
  #scene;
  #cell;

  /**
   * @param {World} world
   * @param {AbortSignal} signal
   */
  constructor(world, signal) {
    this.#board = new Board(signal, SMALLEST_CELL);
    this.#world = world;
    this.#scene = new Scene(world);
    this.#cell = world.start;
    enableZoom(this.#board, signal, { drag: true });
    this.#listen();
  }

  /** @param {World} world */
  setWorld(world) {
    this.#world = world;
    this.#cell = world.start;
    this.#policy = null;
    this.setHalf(false);
  }

  /** @param {boolean} hasKey */
  setHalf(hasKey) {
    const { tiles } = this.#world;
    const unlocked = tiles?.map((row) => row.replaceAll(/[KD]/g, '.'));
    this.#hasKey = hasKey;
    this.#scene = new Scene({
      ...this.#world,
      tiles: hasKey ? unlocked : tiles,
      start: OUT_OF_SIGHT,
    });
    markChosen({ half: String(hasKey) });
    showIf({ halves: hasTile(this.#world, KEY) });
    this.#draw();
  }

  /**
   * @param {Policy | null} policy
   * @param {boolean} [chances] Its values are chances of winning.
   */
  show(policy, chances = false) {
    [this.#policy, this.#chances] = [policy, chances];
    // While learning plays, a screen reader would otherwise read out every frame.
    byId('cell').ariaLive = 'off';
    this.#draw();
  }

  #listen() {
    const { canvas } = this.#board;
    let down = { x: 0, y: 0 };
    canvas.addEventListener('pointerdown', ({ x, y }) => (down = { x, y }));
    canvas.addEventListener('click', (event) => {
      if (Math.hypot(event.x - down.x, event.y - down.y) <= LONGEST_TAP_PIXELS) {
        this.#choose(this.#board.cellAt(event));
      }
    });
    canvas.addEventListener('keydown', (event) => {
      const action = actionOf(event);
      if (action >= 0 && !isBrowserShortcut(event)) {
        const { lens } = this.#board;
        event.preventDefault();
        this.#choose(beside(this.#cell, action));
        this.#board.look(lens && { ...lens, focus: this.#cell });
      }
    });
  }

  /** @param {Cell} cell */
  #choose(cell) {
    if (this.#scene.contains(cell)) {
      this.#cell = cell;
      byId('cell').ariaLive = 'polite';
      this.#draw();
    }
  }

  #draw() {
    const grids = (this.#hasKey && this.#policy?.withKey) || this.#policy;
    const chances = this.#chances;
    /** @type {[number, number]} */
    const range = grids && !chances ? rangeOf(grids) : [0, Number(chances)];
    this.#scene.cursor = this.#cell;
    this.#scene.overlay = overlayOf(
      this.#scene,
      this.#world.start,
      grids && { grids, range, chances },
    );
    this.#board.show(this.#scene);
    setTexts({
      lowest: figureOf(range[0], chances),
      highest: figureOf(range[1], chances),
      'heat-title': chances ? 'Chance of winning' : 'Worth of a cell',
      'cell-name': `At ${place(this.#cell)}`,
    });
    byId('cell-values').replaceChildren(...readings(grids, this.#cell));
  }
}

/**
 * @param {Grids | null} grids
 * @param {Cell} cell
 */
function readings(grids, [row, col]) {
  const value = grids?.values[row][col] ?? null;
  if (!grids || value === null) {
    return [reading('Move', grids ? 'None is made here' : 'Nothing learned yet')];
  }
  const chosen = 'LURD'.indexOf(grids.policy[row][col]);
  const worths = grids.actionValues?.[row][col];
  return worths
    ? worths.map((worth, action) =>
        reading(DIRECTIONS[action], worth.toFixed(3), action === chosen),
      )
    : [reading('Move', DIRECTIONS[chosen] ?? 'none'), reading('Wins', figureOf(value, true))];
}

/**
 * @param {string} name
 * @param {string} text
 */
function reading(name, text, best = false) {
  const value = element('dd', best ? { class: 'best' } : {}, text);
  return element('div', {}, element('dt', {}, name), value);
}
