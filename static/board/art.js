// The pictures. Each is fetched when it is first drawn.

/** @type {Map<string, HTMLImageElement>} */
const pictures = new Map();

/** Fires `load` when a picture arrives. */
export const art = Object.assign(new EventTarget(), { loaded: 0 });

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
    image.onload = () => {
      art.loaded += 1;
      art.dispatchEvent(new Event('load'));
    };
  }
  return image.naturalWidth ? image : null;
}
