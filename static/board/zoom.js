// Zoom and pan for a board that is studied or drawn on: wheel, pinch, drag and buttons.
import { element } from '../lib/dom.js';
import { LARGEST_CELL, clamp } from './camera.js';
/** @import { Board } from './board.js' */

const BUTTON_STEP = 1.5;
const WHEEL_PIXELS_TO_DOUBLE = 300;

/** @typedef {{x: number, y: number}} Point In the window, in CSS pixels. */

/**
 * Two fingers pinch and pan, and the middle or right button pans. The canvas's own listeners hear
 * nothing of those gestures after the first finger's `pointerdown` and any moves before the second.
 * @param {Board} board
 * @param {AbortSignal} signal
 * @param {object} [options]
 * @param {boolean} [options.drag] One finger, or the main button, pans too.
 * @param {() => void} [options.onPinch] A second finger has landed: take back what the first drew.
 * @param {HTMLElement} [options.toolbar] Takes the buttons, which otherwise cover the board's corner.
 */
export function enableZoom(board, signal, { drag = false, onPinch, toolbar } = {}) {
  const { canvas } = board;
  const frame = /** @type {HTMLElement} */ (canvas.parentElement);
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let panning = false;

  /**
   * @param {'pointerdown' | 'pointermove' | 'pointerup' | 'pointercancel'} type
   * @param {(event: PointerEvent) => void} listener
   */
  const intercept = (type, listener) =>
    frame.addEventListener(type, (event) => event.target === canvas && listener(event), {
      capture: true,
      signal,
    });

  intercept('pointerdown', (event) => {
    if (event.isPrimary) {
      pointers.clear();
    }
    pointers.set(event.pointerId, { x: event.x, y: event.y });
    canvas.setPointerCapture(event.pointerId);
    const claimed = pointers.size > 1 || event.button > 0;
    panning = claimed || drag;
    if (claimed) {
      event.stopPropagation();
    }
    if (pointers.size === 2) {
      onPinch?.();
    }
  });
  intercept('pointermove', (event) => {
    if (!pointers.has(event.pointerId)) {
      return;
    }
    const before = grip(pointers);
    pointers.set(event.pointerId, { x: event.x, y: event.y });
    if (panning) {
      event.stopPropagation();
      const after = grip(pointers);
      move(board, before, after, after.spread / before.spread || 1);
    }
  });
  intercept('pointerup', ({ pointerId }) => pointers.delete(pointerId));
  intercept('pointercancel', ({ pointerId }) => pointers.delete(pointerId));
  canvas.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  canvas.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      move(board, event, event, 2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE));
    },
    { passive: false, signal },
  );
  const group = buttons(board);
  if (!toolbar) {
    Object.assign(group.style, { position: 'absolute', top: '4px', right: '4px', opacity: '0.92' });
  }
  (toolbar ?? frame).append(group);
}

/**
 * The middle of the pointers, and how far apart they are.
 * @param {Map<number, Point>} pointers
 */
function grip(pointers) {
  const [one, other = one] = pointers.values();
  const spread = Math.hypot(one.x - other.x, one.y - other.y);
  return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, spread };
}

/** @param {Board} board */
function middleOf({ canvas }) {
  const { x, y, width, height } = canvas.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * Scales the chart, and brings the place that was under `from` to `to`.
 * @param {Board} board
 * @param {Point} from
 * @param {Point} to
 * @param {number} factor
 */
function move(board, from, to, factor) {
  const { camera, canvas, lens } = board;
  if (!camera) {
    return;
  }
  const middle = middleOf(board);
  const scale = devicePixelRatio;
  const cell = clamp((lens?.cell ?? camera.cell) * factor, camera.fitting, LARGEST_CELL * scale);
  const focus = (/** @type {'x' | 'y'} */ axis, /** @type {number} */ length) =>
    (length / 2 + (from[axis] - middle[axis]) * scale - camera[axis]) / camera.cell -
    ((to[axis] - middle[axis]) * scale) / Math.max(1, Math.floor(cell)) -
    0.5;
  board.look({ cell, focus: [focus('y', canvas.height), focus('x', canvas.width)] });
}

/** @param {Board} board */
function buttons(board) {
  const group = element('div', { class: 'choice', role: 'group', 'aria-label': 'Zoom' });
  /** @type {[string, string, number][]} */
  const steps = [
    ['−', 'Zoom out', 1 / BUTTON_STEP],
    ['+', 'Zoom in', BUTTON_STEP],
    ['Fit', 'Fit the whole maze', 0],
  ];
  for (const [text, label, factor] of steps) {
    const button = element('button', { type: 'button', 'aria-label': label }, text);
    button.style.minWidth = '44px';
    button.addEventListener('click', () => move(board, middleOf(board), middleOf(board), factor));
    group.append(button);
  }
  return group;
}
