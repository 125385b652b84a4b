// Shows the server learning a world, and lets the visitor race the result or a policy of their own.
import { KEY, hasTile } from '../board/tiles.js';
import { byId, onIntent, reducedMotion, setTexts, showIf } from '../lib/dom.js';
import { onSubmit } from '../lib/forms.js';
import { Playback } from '../lib/playback.js';
import { addStyles } from '../lib/view-styles.js';
import { counted } from '../lib/words.js';
import { gameToStudy, raceWorld } from '../play/current.js';
import { createGame } from '../play/game-session.js';
import { Chart } from './chart.js';
import { drawCurve, markCurve } from './curve.js';
import { figureOf } from './heat-map.js';
import { readPolicy } from './pasted.js';
import { Sliders } from './sliders.js';
import { METHODS, WORLDS } from './methods.js';
import { evaluate, oneAtATime, raceFields, train } from './trainer.js';
/** @import { Visit } from '../lib/types.js' */
/** @import { Evaluation, Learned, PolicyRows, World } from './types.js' */

await addStyles('learn/learn.css');

const FRAME_MS = 130;

/** @param {Visit} visit */
export async function mount({ signal }) {
  const lesson = new Lesson(/** @type {World} */ (await gameToStudy(signal)), signal);
  const intents = {
    race: () => lesson.race(),
    textbook: () => lesson.openTextbook(),
    copy: () => lesson.copyPolicy(),
    half: (/** @type {string} */ hasKey) => lesson.chart.setHalf(hasKey === 'true'),
  };
  onIntent(intents, signal);
  onSubmit('own-form', ({ policy = '' }) => lesson.tryPolicy(policy));
  await lesson.retrain(true);
}

class Lesson {
  #worldMenu = byId('world', HTMLSelectElement);
  #methodMenu = byId('method', HTMLSelectElement);
  #sliders = new Sliders(() => this.retrain(false));
  /** @type {Map<string, World>} */
  #worlds = new Map();
  /** @type {World | null} The one on the chart. */
  #world = null;
  /** @type {Learned | null} */
  #learned = null;
  /** @type {PolicyRows | null} The policy on the chart. */
  #shown = null;
  #round = '';
  #slip = 0;
  /** A change of world or method is played from the beginning; a slider's goes to the result. */
  #replay = false;
  #training;
  #judging;
  #playback;
  #signal;

  /**
   * @param {World} own
   * @param {AbortSignal} signal
   */
  constructor(own, signal) {
    this.#signal = signal;
    this.#training = oneAtATime(signal);
    this.#judging = oneAtATime(signal);
    this.#worlds.set('', own);
    this.chart = new Chart(own, signal);
    this.#playback = new Playback((frame) => this.#showFrame(frame), signal);
    this.#worldMenu.append(...Object.entries(WORLDS).map(([id, name]) => new Option(name, id)));
    this.#methodMenu.append(
      ...Object.entries(METHODS).map(([id, { name }]) => new Option(name, id)),
    );
    for (const menu of [this.#worldMenu, this.#methodMenu]) {
      menu.addEventListener('change', () => this.retrain(true));
    }
  }

  /** @param {boolean} replay */
  retrain(replay) {
    this.#replay ||= replay;
    return this.#training(() => this.#train());
  }

  openTextbook() {
    this.#worldMenu.value = METHODS[this.#methodMenu.value].world;
    return this.retrain(true);
  }

  race() {
    if (this.#world && this.#shown) {
      raceWorld('Your trained pirate', raceFields(this.#world, this.#shown, this.#slip));
    }
  }

  copyPolicy() {
    const halves = [this.#shown?.policy, this.#shown?.withKey].filter((rows) => !!rows);
    byId('own-policy', HTMLTextAreaElement).value = halves
      .map((rows) => rows.join('\n'))
      .join('\n\n');
  }

  /** @param {string} text */
  async tryPolicy(text) {
    const world = await this.#openWorld();
    const rows = readPolicy(text, world.rows);
    const evaluation = await evaluate(world, rows, this.#slip, this.#signal);
    if (world !== this.#world) {
      return;
    }
    const { winChance, withKey } = evaluation;
    const second = withKey && { policy: rows.withKey ?? rows.policy, values: withKey.winChance };
    this.#playback.finish();
    this.chart.show({ policy: rows.policy, values: winChance, withKey: second }, true);
    setTexts({ progress: 'Your policy.' });
    this.#offer(rows);
  }

  async #openWorld() {
    const maze = this.#worldMenu.value;
    const world =
      this.#worlds.get(maze) ?? /** @type {World} */ (await createGame({ maze }, this.#signal));
    this.#worlds.set(maze, world);
    if (world !== this.#world) {
      [this.#world, this.#learned] = [world, null];
      this.#playback.load([]);
      this.chart.setWorld(world);
      this.#sliders.reset(world, maze !== '' && maze !== 'original');
      showIf({ 'own-key': hasTile(world, KEY) });
    }
    return world;
  }

  async #train() {
    const world = await this.#openWorld();
    const algorithm = this.#methodMenu.value;
    const { about, round, world: textbook } = METHODS[algorithm];
    const fields = this.#sliders.offer(round === 'episode');
    setTexts({ about, textbook: `Try it on ${WORLDS[textbook].toLowerCase()}` });
    showIf({ textbook: textbook !== this.#worldMenu.value });
    const learned = await train(world, { algorithm, ...fields }, this.#signal);
    [this.#learned, this.#round, this.#slip] = [learned, round, Number(fields.slip)];
    setTexts({ warning: learned.warning ?? '' });
    showIf({ warning: learned.warning });
    drawCurve(learned.curve, round);
    this.#playback.load(learned.frames.map((_, index) => (index + 1) * FRAME_MS));
    if (!this.#replay || reducedMotion.matches) {
      this.#playback.finish();
    }
    this.#replay = false;
  }

  /** @param {number} index Frame 0 is before any learning. */
  #showFrame(index) {
    const frame = this.#learned?.frames[index - 1] ?? null;
    const rounds = this.#learned?.curve.length ?? 1;
    const isBest = frame?.round === rounds && this.#round !== 'episode' && !this.#learned?.warning;
    this.chart.show(frame);
    markCurve((frame?.round ?? 0) / rounds);
    setTexts({
      progress: frame
        ? `After ${frame.round.toLocaleString('en')} of ${counted(rounds, this.#round)}.`
        : 'Nothing learned yet.',
    });
    this.#offer(frame && { policy: frame.policy, withKey: frame.withKey?.policy }, isBest);
  }

  /**
   * Makes a policy the one to race, and has it judged.
   * @param {PolicyRows | null} rows
   * @param {boolean} [isBest] No policy is worth more.
   */
  #offer(rows, isBest = false) {
    const [world, slip] = [this.#world, this.#slip];
    this.#shown = rows;
    byId('race', HTMLButtonElement).disabled = !rows;
    if (!rows || !world) {
      setTexts({ verdict: '' });
      showIf({ 'race-note': false, 'no-gain': false });
      return;
    }
    this.#judging(async () => {
      const evaluation = await evaluate(world, rows, slip, this.#signal);
      const steady = slip ? await evaluate(world, rows, 0, this.#signal) : evaluation;
      if (this.#shown && world === this.#world) {
        showVerdict(world, evaluation, steady, isBest);
      }
    });
  }
}

/**
 * @param {World} world
 * @param {Evaluation} evaluation
 * @param {Evaluation} steady The same with no slips, as the pirate sails in a race.
 * @param {boolean} isBest
 */
function showVerdict(
  { start: [row, col], shortestRoute },
  { wins, freeCells, winChance },
  steady,
  isBest,
) {
  const chance = Number(winChance[row][col]);
  const sure = `It is sure to win from ${wins.toLocaleString('en')} of ${counted(freeCells, 'cell')}`;
  const stuck = !steady.winChance[row][col];
  setTexts({ verdict: `${sure}, and wins ${figureOf(chance, true)} of games from the start.` });
  showIf({ 'race-note': stuck && chance > 0, 'no-gain': isBest && shortestRoute && chance === 0 });
}
