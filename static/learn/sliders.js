// The settings that retrain the pirate.
import { MUD, PIT, hasTile } from '../board/tiles.js';
import { byId, element, showIf } from '../lib/dom.js';
/** @import { World } from './types.js' */

/**
 * @typedef {object} Slider
 * @property {string} field Of the policy call.
 * @property {string} name
 * @property {[least: number, most: number]} range Widened to hold the world's own value.
 * @property {number} value
 * @property {boolean} [plays] Only for the methods that play episodes.
 * @property {number} [tile] Only for worlds that have this tile.
 */

const EPISODES = [10, 30, 100, 300, 1000, 3000, 10000, 30000];
/** At the first discount, worse than sailing for ever at the usual cost of a step. */
const DEEP_PIT = -5;

/**
 * @param {World} world
 * @param {boolean} isTextbook
 * @returns {Slider[]}
 */
function slidersFor({ slip, rewards }, isTextbook) {
  // Most voyages cost more than the game's whirlpool does, so the pirate would learn to jump in.
  const pit = isTextbook || rewards.step >= 0 ? rewards.pit : Math.min(rewards.pit, DEEP_PIT);
  return [
    { field: 'discount', name: 'Discount', range: [0.5, 1], value: 0.99 },
    { field: 'epsilon', name: 'Exploration', range: [0, 1], value: 0.1, plays: true },
    { field: 'episodes', name: 'Episodes', range: [0, EPISODES.length - 1], value: 5, plays: true },
    { field: 'slip', name: 'Slip', range: [0, 1], value: slip },
    { field: 'rewards.treasure', name: 'Treasure', range: [0, 5], value: rewards.treasure },
    { field: 'rewards.step', name: 'Each step', range: [-2, 0], value: rewards.step },
    { field: 'rewards.wall', name: 'A bump', range: [-2, 0], value: rewards.wall },
    { field: 'rewards.mud', name: 'Shallows', range: [-2, 0], value: rewards.mud, tile: MUD },
    { field: 'rewards.pit', name: 'Whirlpool', range: [2 * DEEP_PIT, 0], value: pit, tile: PIT },
  ];
}

export class Sliders {
  /** @type {(Slider & {row: HTMLElement})[]} */
  #sliders = [];
  #randomStarts = byId('random-starts', HTMLInputElement);
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#randomStarts.addEventListener('change', onChange);
  }

  /**
   * @param {World} world
   * @param {boolean} isTextbook Its rewards and its start are kept as the book has them.
   */
  reset(world, isTextbook) {
    this.#sliders = slidersFor(world, isTextbook)
      .filter(({ tile }) => !tile || hasTile(world, tile))
      .map((slider) => Object.assign(slider, { row: this.#rowFor(slider) }));
    this.#randomStarts.checked = !isTextbook;
    byId('sliders').replaceChildren(...this.#sliders.map(({ row }) => row));
  }

  /**
   * Shows the settings that a kind of method takes, and gives them as its fields.
   * @param {boolean} plays
   * @returns {Record<string, string>}
   */
  offer(plays) {
    showIf({ starts: plays });
    for (const slider of this.#sliders) {
      slider.row.hidden = !plays && !!slider.plays;
    }
    const shown = this.#sliders.filter(({ row }) => !row.hidden);
    const fields = Object.fromEntries(shown.map((slider) => [slider.field, `${amountOf(slider)}`]));
    return plays && this.#randomStarts.checked ? { ...fields, start: 'random' } : fields;
  }

  /** @param {Slider} slider */
  #rowFor(slider) {
    const { field, name, range, value } = slider;
    const input = element('input', {
      type: 'range',
      min: `${Math.min(range[0], value)}`,
      max: `${Math.max(range[1], value)}`,
      step: field === 'episodes' ? '1' : '0.01',
      value: `${value}`,
    });
    const figure = element('span', { 'aria-hidden': 'true' });
    const tell = () => {
      const text = amountOf(slider).toLocaleString('en', { maximumFractionDigits: 2 });
      figure.textContent = input.ariaValueText = text;
    };
    input.addEventListener('input', () => {
      slider.value = input.valueAsNumber;
      tell();
      this.#onChange();
    });
    tell();
    return element('label', {}, element('span', {}, name), input, figure);
  }
}

/** @param {Slider} slider */
function amountOf({ field, value }) {
  return field === 'episodes' ? EPISODES[value] : value;
}
