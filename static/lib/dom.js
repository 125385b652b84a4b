// Small helpers for the document. Text only ever enters it as text, never as markup.

export const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) {
    throw new Error(`The page has no #${id}.`);
  }
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

/**
 * Leaves equal text alone, so that screen readers do not repeat it.
 * @param {Record<string, string | number>} texts By element id.
 */
export function setTexts(texts) {
  for (const [id, text] of Object.entries(texts)) {
    if (byId(id).textContent !== String(text)) {
      byId(id).textContent = String(text);
    }
  }
}

/** @param {Record<string, unknown>} conditions By element id. */
export function showIf(conditions) {
  for (const [id, shown] of Object.entries(conditions)) {
    byId(id).hidden = !shown;
  }
}

/**
 * Of each intent's buttons, marks the one that has the given value.
 * @param {Record<string, string | number | undefined>} values By intent.
 */
export function markChosen(values) {
  for (const [intent, value] of Object.entries(values)) {
    for (const button of document.querySelectorAll(`[data-intent="${intent}"]`)) {
      button.setAttribute('aria-pressed', String(button.getAttribute('value') === String(value)));
    }
  }
}

/**
 * Passes on each click of a `<button data-intent="…" value="…">`.
 * @param {(intent: string, value: string) => unknown} listener
 * @param {AbortSignal} signal
 */
export function onPress(listener, signal) {
  /** @param {Event} event */
  const dispatch = ({ target }) => {
    const button = target instanceof Element ? target.closest('button') : null;
    if (button?.dataset.intent) {
      listener(button.dataset.intent, button.value);
    }
  };
  document.addEventListener('click', dispatch, { signal });
}

/**
 * Sends such a click to the handler that has its intent's name, if there is one.
 * @param {Record<string, (value: string) => unknown>} handlers
 * @param {AbortSignal} signal
 */
export function onIntent(handlers, signal) {
  onPress((intent, value) => handlers[intent]?.(value), signal);
}

/** @param {unknown} error The browser's own, such as a TypeError, are not written for people. */
export function messageOf(error) {
  return error instanceof Error && error.name === 'Error'
    ? error.message
    : 'That did not work. Check your connection, and reload the page.';
}
