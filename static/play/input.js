// Turns keys, swipes and the on-screen pad into one intention: steer.
import { byId, element } from '../lib/dom.js';
import { DIRECTIONS } from '../lib/words.js';

/**
 * `held` marks a repeat, which should stop at a wall rather than run into it.
 * @typedef {(action: number, held: boolean) => void} Steer
 */

const ARROWS = ['ArrowLeft', 'ArrowUp', 'ArrowRight', 'ArrowDown'];
/** By position, so that the four stay together on any keyboard layout. */
const WASD = ['KeyA', 'KeyW', 'KeyD', 'KeyS'];
const REPEAT_MS = 100;
const HOLD_MS = 280;
const FIRST_SWIPE_PIXELS = 22;
const FURTHER_SWIPE_PIXELS = 56;

/**
 * @param {Steer} steer
 * @param {AbortSignal} signal
 */
export function onSteer(steer, signal) {
  listenToKeys(steer, signal);
  listenToSwipes(steer, byId('board'));
  byId('pad').append(...DIRECTIONS.map((_, action) => padButton(steer, action)));
}

/**
 * @param {Record<string, string>} shortcuts Intents by lower-case key.
 * @param {(intent: string) => void} obey
 * @param {AbortSignal} signal
 */
export function onShortcut(shortcuts, obey, signal) {
  onGameKey((event) => {
    const shortcut = shortcuts[event.key.toLowerCase()];
    if (shortcut && !event.repeat && !event.defaultPrevented) {
      event.preventDefault();
      obey(shortcut);
    }
  }, signal);
}

/**
 * Passes on the keys that belong neither to the browser nor to a field, panel or focused control.
 * @param {(event: KeyboardEvent) => void} listener
 * @param {AbortSignal} signal
 */
function onGameKey(listener, signal) {
  addEventListener(
    'keydown',
    (event) => {
      const owners = `input, select, textarea, dialog[open]${event.key === 'Enter' ? ', a, button' : ''}`;
      const owned = event.target instanceof Element && event.target.closest(owners);
      const covered = document.querySelector(':popover-open');
      if (!owned && !covered && !isBrowserShortcut(event)) {
        listener(event);
      }
    },
    { signal },
  );
}

/** @param {KeyboardEvent} event */
export function isBrowserShortcut({ ctrlKey, metaKey, altKey }) {
  return ctrlKey || metaKey || altKey;
}

/** @param {KeyboardEvent} event */
export function actionOf({ key, code }) {
  return Math.max(ARROWS.indexOf(key), WASD.indexOf(code));
}

/**
 * @param {Steer} steer
 * @param {AbortSignal} signal
 */
function listenToKeys(steer, signal) {
  let lastRepeatAt = -Infinity;
  onGameKey((event) => {
    const action = actionOf(event);
    if (action < 0) {
      return;
    }
    event.preventDefault();
    if (!event.repeat || event.timeStamp - lastRepeatAt >= REPEAT_MS) {
      lastRepeatAt = event.repeat ? event.timeStamp : -Infinity;
      steer(action, event.repeat);
    }
  }, signal);
}

/**
 * A flick is one step. A finger that stays down keeps steering as it is dragged.
 * @param {Steer} steer
 * @param {HTMLElement} surface
 */
function listenToSwipes(steer, surface) {
  /** @type {{x: number, y: number, action: number} | null} */
  let anchor = null;
  surface.addEventListener('pointerdown', ({ pointerId, x, y }) => {
    surface.setPointerCapture(pointerId);
    anchor = { x, y, action: -1 };
  });
  surface.addEventListener('lostpointercapture', () => (anchor = null));
  surface.addEventListener('pointermove', ({ x, y }) => {
    if (!anchor) {
      return;
    }
    const pulls = [anchor.x - x, anchor.y - y, x - anchor.x, y - anchor.y];
    const action = pulls.indexOf(Math.max(...pulls));
    if (pulls[action] >= (action === anchor.action ? FURTHER_SWIPE_PIXELS : FIRST_SWIPE_PIXELS)) {
      steer(action, anchor.action >= 0);
      anchor = { x, y, action };
    }
  });
}

/**
 * @param {Steer} steer
 * @param {number} action
 */
function padButton(steer, action) {
  const direction = DIRECTIONS[action];
  const button = element('button', { class: direction, 'aria-label': `Move ${direction}` });
  let timer = 0;
  const repeat = () => {
    if (button.isConnected) {
      steer(action, true);
      timer = setTimeout(repeat, REPEAT_MS);
    }
  };
  button.addEventListener('pointerdown', () => {
    clearTimeout(timer);
    steer(action, false);
    timer = setTimeout(repeat, HOLD_MS);
  });
  for (const release of ['pointerup', 'pointerleave']) {
    button.addEventListener(release, () => clearTimeout(timer));
  }
  // A click with no pointer behind it comes from the keyboard or a screen reader.
  button.addEventListener('click', ({ detail }) => detail === 0 && steer(action, false));
  return button;
}
