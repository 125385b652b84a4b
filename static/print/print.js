// Mazes for paper, with an answer key, and pictures of the tab's game. The server draws them all.
import { DOOR, PIT, hasTile } from '../board/tiles.js';
import { call } from '../lib/api.js';
import { byId, markChosen, onIntent, setTexts, showIf } from '../lib/dom.js';
import { attempt, download, filledFields, onSubmit } from '../lib/forms.js';
import { addStyles } from '../lib/view-styles.js';
import { currentGame } from '../play/current.js';
import { noteHelp } from '../play/help.js';
import { sheet } from './sheet.js';
/** @import { Snapshot, Visit } from '../lib/types.js' */
/** @import { Figure } from './sheet.js' */

const SEEDS = 1000000;
/** The tiles that change which routes are allowed. */
const TILE_RULES = {
  [PIT]: 'Keep off the rings.',
  [DOOR]: 'Fetch the key before you pass a door.',
};

await addStyles('print/sheet.css');

/** @typedef {{caption: string, maze: string, answer: string}} Puzzle Paths that lack only a format. */

/** @param {Visit} visit */
export async function mount({ query, signal }) {
  const form = byId('choices', HTMLFormElement);
  /** @type {Snapshot | null} Null while the sheet is of new mazes. */
  let game = null;
  const draw = () => form.checkValidity() && drawSheets(game, filledFields(form));
  /** @param {string} subject */
  const choose = async (subject) => {
    game = subject === 'game' ? await currentGame(signal) : null;
    offerChoices(game);
    draw();
  };
  /**
   * @param {'maze' | 'answer'} part
   * @param {string} format
   */
  const save = async (part, format) => {
    if (game) {
      const path = pictureAt(puzzleOf(game)[part], format, filledFields(form).style);
      download(`${part}.${format}`, await call('GET', path, { signal }));
    }
  };
  const intents = {
    subject: (/** @type {string} */ subject) => attempt(() => choose(subject)),
    picture: (/** @type {string} */ format) => attempt(() => save('maze', format)),
    solution: (/** @type {string} */ format) =>
      attempt(() => save('answer', format).then(() => noteHelp())),
    shuffle: () => {
      pickSeed();
      draw();
    },
  };
  onIntent(intents, signal);
  form.addEventListener('input', draw);
  onSubmit('choices', printWhenDrawn);
  pickSeed();
  await choose(query.has('game') ? 'game' : 'new');
}

function pickSeed() {
  byId('seed', HTMLInputElement).valueAsNumber = Math.floor(Math.random() * SEEDS);
}

/**
 * The answer to a game under way is shown only when asked for, since it counts as help.
 * @param {Snapshot | null} game
 */
function offerChoices(game) {
  const fogged = !!game?.sight && game.status === 'not_over';
  markChosen({ subject: game ? 'game' : 'new' });
  showIf({ 'recipe-fields': !game, shuffle: !game, pictures: game, fogged });
  byId('with-key', HTMLInputElement).checked = !game;
  for (const control of document.querySelectorAll('#with-key, [data-intent="solution"]')) {
    control.toggleAttribute('disabled', fogged);
  }
}

/**
 * @param {Snapshot} game
 * @returns {Puzzle}
 */
function puzzleOf({ id, start }) {
  return { caption: '', maze: `games/${id}?`, answer: `games/${id}/solution?from=${start}&` };
}

/**
 * @param {Record<string, string>} choices
 * @returns {Puzzle[]}
 */
function newPuzzles({ count, size, generator, seed }) {
  return Array.from({ length: Number(count) }, (_, index) => {
    const number = Number(seed) + index;
    const maze = `maze?rows=${size}&cols=${size}&generator=${generator}&seed=${number}&`;
    return { caption: `No. ${number}`, maze, answer: `${maze}solution=true&` };
  });
}

/**
 * @param {string} path
 * @param {string} format
 * @param {string} style
 */
function pictureAt(path, format, style) {
  return `${path}format=${format}&style=${style}`;
}

/**
 * @param {Snapshot | null} game
 * @param {Record<string, string>} choices
 */
function drawSheets(game, choices) {
  const { heading = 'Treasure Maze', style, key } = choices;
  const puzzles = game ? [puzzleOf(game)] : newPuzzles(choices);
  /** @type {(part: 'maze' | 'answer') => Figure[]} */
  const figures = (part) =>
    puzzles.map((puzzle) => ({
      caption: puzzle.caption,
      url: `api/${pictureAt(puzzle[part], 'svg', style)}`,
    }));
  setTexts({ problem: '' });
  byId('sheets').replaceChildren(
    sheet(heading, instructions(game), figures('maze')),
    key ? sheet(heading, 'Answer key', figures('answer')) : '',
  );
  if (game && key) {
    noteHelp();
  }
}

/** @param {Snapshot | null} game */
function instructions(game) {
  const rules = Object.entries(TILE_RULES).flatMap(([tile, rule]) =>
    game && hasTile(game, Number(tile)) ? rule : [],
  );
  return ['Find the way from the dot to the diamond.', ...rules].join(' ');
}

async function printWhenDrawn() {
  const pictures = [...byId('sheets').querySelectorAll('img')];
  await Promise.all(pictures.map((picture) => picture.decode()));
  print();
}
