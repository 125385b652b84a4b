// Importing this adds the styles of the result card, the records and the legend.
import { element } from '../lib/dom.js';

document.head.append(element('link', { rel: 'stylesheet', href: 'static/style/extras.css' }));
