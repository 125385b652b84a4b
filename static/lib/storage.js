// What the browser remembers. Where storage is full or forbidden, it lasts until a reload.

/**
 * @template T
 * @param {'localStorage' | 'sessionStorage'} area
 * @param {string} name
 * @param {T} initial
 */
export function stored(area, name, initial) {
  const key = `treasure-maze:${location.pathname}:${name}`;
  /** @type {T | undefined} */
  let unsaved;
  return {
    /** @returns {T} */
    get() {
      try {
        return unsaved ?? JSON.parse(window[area].getItem(key) ?? 'null') ?? initial;
      } catch {
        return initial;
      }
    },
    /** @param {T} value */
    set(value) {
      try {
        window[area].setItem(key, JSON.stringify(value));
        unsaved = undefined;
      } catch {
        unsaved = value;
      }
    },
  };
}
