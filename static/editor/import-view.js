// The import's form, and what it shows of how a maze was read or could be.
import { CHEST, COIN, DOOR, KEY, MUD, PIT, TILE_NAMES } from '../board/tiles.js';
import { byId, element } from '../lib/dom.js';
import { addStyles } from '../lib/view-styles.js';
import { counted } from '../lib/words.js';
/** @import { Problem } from '../lib/types.js' */

/** @typedef {Record<string, string[]>} Legend Symbols by role. */
/** @typedef {{format: string, rows: number, cols: number, legend: Legend, ignored: number[]}} Read */
/** @typedef {{label: string, query: string}} Reading */
/** @typedef {Problem & {symbols: {symbol: string}[], readings: Reading[]}} Question */
/** @typedef {(query: string) => unknown} ReadAgain */

const ROLES = {
  wall: 'land',
  open: 'water',
  start: 'start',
  target: 'treasure',
  mud: TILE_NAMES[MUD],
  pit: TILE_NAMES[PIT],
  coin: TILE_NAMES[COIN],
  key: TILE_NAMES[KEY],
  door: TILE_NAMES[DOOR],
  chest: TILE_NAMES[CHEST],
};
/** In the others, the walls are drawn or counted rather than named. */
const SWAPPABLE = ['matrix', 'characters', 'picture'];
const PICTURE_SIDE = 280;
const MOST_LINES_LISTED = 8;

await addStyles('editor/import.css');

export function buildForm() {
  const form = byId('import', HTMLFormElement);
  const text = element('textarea', {
    id: 'text',
    rows: '4',
    wrap: 'off',
    spellcheck: 'false',
    placeholder: 'S..#\n.#.#\n...G',
  });
  const ends = ['start', 'target'].map((name) =>
    element('input', { name, placeholder: 'row,col' }),
  );
  const picker = element('input', { type: 'file', 'aria-label': 'Maze file', hidden: '' });
  const choose = button('Choose a file', () => picker.click());
  const fileName = element('bdi', { id: 'file-name' });
  form.replaceChildren(
    element('label', {}, 'Or paste a maze, or drop a text, CSV, JSON or PNG file here', text),
    element(
      'div',
      { class: 'fields' },
      element('label', {}, 'Start', ends[0]),
      element('label', {}, 'Treasure', ends[1]),
      element('button', {}, 'Read'),
    ),
    element('div', { class: 'row' }, picker, choose, fileName),
  );
  return { form, text, picker, ends, fileName };
}

export function clearReading() {
  byId('reading').replaceChildren();
}

/**
 * @param {Read} read
 * @param {string} settings The query that it was read with.
 * @param {ReadAgain} again
 */
export function showReading({ format, rows, cols, legend, ignored }, settings, again) {
  const swapped = { ...legend, wall: legend.open, open: legend.wall };
  const canSwap = SWAPPABLE.includes(format) && legend.wall && legend.open;
  const summary = `Read ${rows} rows of ${cols} cells.${leftOut(ignored)}`;
  const status = element('p', { id: 'read-as', tabindex: '-1' }, summary);
  byId('reading').replaceChildren(
    status,
    canSwap ? button('Swap land and water', () => again(withLegend(settings, swapped))) : '',
    roleChooser(Object.values(legend).flat(), legend, settings, again),
  );
  status.focus({ preventScroll: true });
}

/**
 * @param {Question} question
 * @param {string} settings
 * @param {ReadAgain} again
 * @param {(query: string) => Promise<ImageBitmap>} pictureOf
 */
export function showQuestion({ detail, symbols, readings }, settings, again, pictureOf) {
  const canvases = readings.map(() => element('canvas', { 'aria-hidden': 'true' }));
  const choices = readings.map(({ label, query }, i) =>
    button(label, () => again(query), canvases[i]),
  );
  // What follows the first sentence is advice for a script.
  const [doubt] = detail.split(/(?<=\w\.) /);
  const heading = readings.length > 1 ? 'Which of these is your maze?' : 'Is this your maze?';
  const question = element(
    'fieldset',
    { id: 'question' },
    element('legend', {}, heading),
    element('p', {}, doubt),
    element('div', { class: 'readings' }, ...choices),
  );
  const names = symbols.map(({ symbol }) => symbol);
  const likeliest = readings[0].query;
  byId('reading').replaceChildren(
    question,
    roleChooser(names, legendOf(likeliest), likeliest || settings, again),
  );
  choices[0].focus();
  question.scrollIntoView({ block: 'nearest' });
  paintInTurn(canvases, readings, pictureOf);
}

/**
 * One at a time, since each sends the file again. A reading without its picture still has its label.
 * @param {HTMLCanvasElement[]} canvases
 * @param {Reading[]} readings
 * @param {(query: string) => Promise<ImageBitmap>} pictureOf
 */
async function paintInTurn(canvases, readings, pictureOf) {
  for (const [i, canvas] of canvases.entries()) {
    const picture = canvas.isConnected && (await pictureOf(readings[i].query).catch(() => null));
    if (picture) {
      const scale = PICTURE_SIDE / Math.max(picture.width, picture.height);
      canvas.width = Math.ceil(picture.width * scale);
      canvas.height = Math.ceil(picture.height * scale);
      canvas.getContext('2d')?.drawImage(picture, 0, 0, canvas.width, canvas.height);
      canvas.dataset.painted = '';
      picture.close();
    }
  }
}

/**
 * @param {string[]} symbols
 * @param {Legend} legend
 * @param {string} settings
 * @param {ReadAgain} again
 */
function roleChooser(symbols, legend, settings, again) {
  const menus = symbols.map((symbol) => {
    const options = Object.entries({ '': 'as usual', ...ROLES }).map(([value, name]) =>
      element('option', { value }, name),
    );
    const menu = element('select', { 'aria-label': `Meaning of ${symbol}` }, ...options);
    menu.value = Object.keys(legend).find((role) => legend[role].includes(symbol)) ?? '';
    return menu;
  });
  /** @param {string} role */
  const chosenFor = (role) => symbols.filter((_, i) => menus[i].value === role);
  const apply = () => {
    const chosen = Object.fromEntries(Object.keys(ROLES).map((role) => [role, chosenFor(role)]));
    again(withLegend(settings, chosen));
  };
  const labels = menus.map((menu, i) =>
    element('label', {}, element('code', {}, symbols[i]), menu),
  );
  return element(
    'details',
    {},
    element('summary', {}, 'Say what each symbol is'),
    element('div', { class: 'roles' }, ...labels),
    button('Use these meanings', apply),
  );
}

/** @param {string} query */
function legendOf(query) {
  const fields = new URLSearchParams(query);
  const wall = fields.get('wall');
  /** @type {Legend} */
  const legend = wall ? { wall: [wall], open: [wall === '0' ? '1' : '0'] } : {};
  for (const role of Object.keys(ROLES)) {
    legend[role] = fields.get(`legend.${role}`)?.split(',') ?? legend[role] ?? [];
  }
  return legend;
}

/**
 * Keeps what says where the maze is in the file. Ends that suited other roles may now be on land.
 * @param {string} settings
 * @param {Legend} legend
 */
function withLegend(settings, legend) {
  const kept = [...new URLSearchParams(settings)].filter(([name]) =>
    /^(lines|verbatim)$/.test(name),
  );
  const roles = Object.entries(legend)
    .filter(([, symbols]) => symbols.length > 0)
    .map(([role, symbols]) => [`legend.${role}`, symbols.join()]);
  return String(new URLSearchParams([...kept, ...roles]));
}

/** @param {number[]} lines */
function leftOut(lines) {
  if (lines.length > MOST_LINES_LISTED) {
    return ` Left out: ${counted(lines.length, 'line')} of text.`;
  }
  return lines.length > 0
    ? ` Left out: line${lines.length > 1 ? 's' : ''} ${lines.join(', ')}.`
    : '';
}

/**
 * @param {string} label
 * @param {() => unknown} press
 * @param {...Node} above
 */
function button(label, press, ...above) {
  const made = element('button', { type: 'button' }, ...above, label);
  made.addEventListener('click', press);
  return made;
}
