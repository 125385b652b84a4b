// Pictures and drawing code, each fetched when it is first needed.

/** @type {Map<string, HTMLImageElement>} */
const pictures = new Map();

/** Fires `load` when one arrives. */
export const art = Object.assign(new EventTarget(), { loaded: 0 });

function announce() {
  art.loaded += 1;
  art.dispatchEvent(new Event('load'));
}

/**
 * @template T
 * @param {() => Promise<T>} load
 * @returns {() => T | null} Gives null until it has arrived.
 */
export function onDemand(load) {
  /** @type {T | null | undefined} */
  let loaded;
  return () => {
    if (loaded === undefined) {
      loaded = null;
      // A board can do without it, and the calls to the server tell of a lost connection.
      load()
        .then((module) => (loaded = module))
        .then(announce, console.warn);
    }
    return loaded;
  };
}

/** @param {string} name */
export function pictureUrl(name) {
  return `static/art/${name.replace(' ', '-')}.svg`;
}

/**
 * @param {string} name
 * @returns {HTMLImageElement | null} Null until it has arrived.
 */
export function picture(name) {
  const image = pictures.get(name) ?? new Image();
  if (!pictures.has(name)) {
    pictures.set(name, image);
    image.src = pictureUrl(name);
    image.onload = announce;
  }
  return image.naturalWidth ? image : null;
}
