// Importing this adds the styles of the views that load on demand, and waits until they apply.
import { element } from './dom.js';

await new Promise((resolve, reject) => {
  const link = element('link', { rel: 'stylesheet', href: 'static/style/views.css' });
  link.addEventListener('load', resolve);
  link.addEventListener('error', () => reject(new Error('The server cannot be reached.')));
  document.head.append(link);
});
