// Importing this adds the styles that the views share, and waits until they apply.
import { element } from './dom.js';

/**
 * A view with styles of its own awaits this at the top of its module.
 * @param {string} path Below static/.
 */
export function addStyles(path) {
  return new Promise((resolve, reject) => {
    const link = element('link', { rel: 'stylesheet', href: `static/${path}` });
    link.addEventListener('load', resolve);
    link.addEventListener('error', () => reject(new Error('The server cannot be reached.')));
    document.head.append(link);
  });
}

await addStyles('style/views.css');
