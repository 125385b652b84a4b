// Plays two of the server's searches, or two of its generators, side by side.
import { Board } from '../board/board.js';
import { KEY, MUD, hasTile } from '../board/tiles.js';
import { enableZoom } from '../board/zoom.js';
import { byId, markChosen, onIntent, setTexts, showIf } from '../lib/dom.js';
import { attempt } from '../lib/forms.js';
import { Playback } from '../lib/playback.js';
import { addStyles } from '../lib/view-styles.js';
import { gameToStudy } from '../play/current.js';
import { carvings } from './carvings.js';
import { comparisonRows, searchesOf } from './searches.js';
/** @import { Visit } from '../lib/types.js' */
/** @import { Show, Topic } from './types.js' */

await addStyles('solver/solver.css');

const SMALLEST_CELL = 1;
const SLOWEST_STEP_MS = 90;
const LONGEST_SHOW_MS = 20000;
/** What the ids of each board's elements begin with. */
const PANES = ['', 'second-'];

/** @param {Visit} visit */
export async function mount({ signal }) {
  const game = await gameToStudy(signal);
  /** @type {Record<string, Topic>} */
  const topics = { search: searchesOf(game, signal), carving: carvings(signal) };
  const boards = new SideBySide(topics.search, signal);
  const choose = (/** @type {string} */ topic) => {
    markChosen({ topic });
    showIf({ 'about-searches': topic === 'search' });
    return attempt(() => boards.present(topics[topic]));
  };
  onIntent({ topic: choose }, signal);
  showIf({ 'after-key': hasTile(game, KEY), cost: hasTile(game, MUD) });
  await choose('search');
  byId('comparison').append(...(await comparisonRows(game, signal)));
}

class SideBySide {
  /** @type {Show[]} */
  #shows = [];
  #loads = 0;
  #topic;
  #boards;
  #playback;

  /**
   * @param {Topic} topic
   * @param {AbortSignal} signal
   */
  constructor(topic, signal) {
    this.#topic = topic;
    this.#playback = new Playback((frame) => this.#draw(frame), signal);
    this.#boards = PANES.map((pane, index) => {
      const board = new Board(signal, SMALLEST_CELL, byId(`${pane}board`, HTMLCanvasElement));
      const menu = byId(`${pane}choice`, HTMLSelectElement);
      enableZoom(board, signal, { drag: true });
      menu.addEventListener('change', () => {
        this.#topic.chosen[index] = menu.value;
        attempt(() => this.#load());
      });
      return board;
    });
  }

  /** @param {Topic} topic */
  present(topic) {
    this.#topic = topic;
    setTexts({ 'topic-title': topic.title });
    for (const [index, pane] of PANES.entries()) {
      const menu = byId(`${pane}choice`, HTMLSelectElement);
      const options = Object.entries(topic.choices).map(([id, [name]]) => new Option(name, id));
      menu.replaceChildren(...options, ...(pane ? [new Option('Nothing', '')] : []));
      menu.value = topic.chosen[index];
    }
    return this.#load();
  }

  async #load() {
    const { choices, chosen, load } = this.#topic;
    const mine = (this.#loads += 1);
    const shows = await Promise.all(chosen.filter(Boolean).map(load));
    if (mine !== this.#loads) {
      return;
    }
    this.#shows = shows;
    showIf({ 'second-pane': shows[1] });
    for (const [index, pane] of PANES.entries()) {
      const [name, method] = choices[chosen[index]] ?? ['', ''];
      setTexts({ [`${pane}name`]: name, [`${pane}method`]: method });
    }
    // One pace for both, so that the one that does less ends sooner.
    const length = Math.max(...shows.map((show) => show.length));
    const stepMs = Math.min(SLOWEST_STEP_MS, LONGEST_SHOW_MS / length);
    this.#playback.load(Array.from({ length }, (_, step) => (step + 1) * stepMs));
  }

  /** @param {number} frame */
  #draw(frame) {
    for (const [index, { scene, length, seek }] of this.#shows.entries()) {
      setTexts({ [`${PANES[index]}progress`]: seek(Math.min(frame, length)) });
      this.#boards[index].show(scene);
    }
  }
}
