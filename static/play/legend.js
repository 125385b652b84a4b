// Says what is in the water, below the board, and tells a screen reader where it lies.
import { pictureUrl } from '../board/art.js';
import { CHEST, COIN, DOOR, KEY, MUD, PIT, TILE_NAMES } from '../board/tiles.js';
import { byId, element } from '../lib/dom.js';
import { counted, place } from '../lib/words.js';
import { countDoubloons } from './doubloons.js';
import './styles.js';
/** @import { Scene } from '../board/scene.js' */
/** @import { Snapshot } from '../lib/types.js' */
/** @import { Race } from './race.js' */

const MOST_PLACES_TOLD = 8;
/** Under fog, a generated maze's fields tell what is yet to be seen. */
const KINDS = /** @type {const} */ ([
  [MUD, 'mud'],
  [PIT, 'pits'],
  [COIN, 'coins'],
  [KEY, 'door'],
  [CHEST, 'chests'],
]);

/** @param {Race} race */
export function follow({ session, saved }) {
  const total =
    session.game.sight && !session.over ? 0 : countDoubloons(session.game, session.scene).total;
  /** @type {Map<number, HTMLElement>} */
  const entries = new Map();
  let drawnTurn = -1;
  byId('legend').replaceChildren();
  if (session.scene.choppy) {
    say(addEntry('choppy water', ''), ['drift', 'Choppy water can sweep you aside']);
  }
  return () => {
    const { game, scene } = session;
    if (game.turn === drawnTurn) {
      return;
    }
    const mayBeNew = drawnTurn < 0 || game.sight;
    drawnTurn = game.turn;
    for (const [tile, field] of KINDS) {
      if (mayBeNew && !entries.has(tile) && (saved.plan.game[field] || shows(scene, tile))) {
        entries.set(tile, addEntry(TILE_NAMES[tile], places(scene, tile)));
      }
    }
    entries.forEach((entry, tile) => say(entry, meaning(tile, game, total)));
  };
}

/**
 * @param {Scene} scene
 * @param {number} tile
 */
function shows({ cells }, tile) {
  return cells.includes(tile) || (tile === KEY && cells.includes(DOOR));
}

/**
 * A word for a crowded screen, and a sentence.
 * @param {number} tile
 * @param {Snapshot} game
 * @param {number} total Of doubloons, or 0 if fog hides it.
 */
function meaning(tile, { onPit, hasKey, coins = 0 }, total) {
  const half = Math.ceil(total / 2);
  switch (tile) {
    case MUD:
      return ['slow', 'Shallows slow both ships'];
    case PIT:
      return onPit === 'restart'
        ? ['back', 'Whirlpools send you back']
        : ['sink', 'Whirlpools sink you'];
    case KEY:
      return hasKey ? ['held', 'You have the key'] : ['fetch', 'The key opens the boom'];
    case COIN:
      return total > 1
        ? [`${coins}/${total}`, `${coins} of ${total}: take ${half} for two stars, all for three`]
        : [`${coins}`, `${counted(coins, 'doubloon')}: take all for three stars`];
    default:
      return ['end', 'Lesser chests end the race'];
  }
}

/**
 * @param {string} name
 * @param {Node | string} more
 */
function addEntry(name, more) {
  const words = element('span', { role: 'status' });
  const picture = element('img', { src: pictureUrl(name), alt: name });
  byId('legend').append(element('li', {}, picture, words, more));
  return words;
}

/**
 * Leaves equal words alone, so that screen readers do not repeat them.
 * @param {HTMLElement} entry
 * @param {string[]} words
 */
function say(entry, [word, sentence]) {
  if (entry.textContent !== sentence) {
    entry.dataset.word = word;
    entry.replaceChildren(element('span', {}, sentence));
  }
}

/**
 * Where the things to fetch are. Hazards are announced as the ship comes beside them.
 * @param {Scene} scene
 * @param {number} tile
 */
function places({ cells, cols }, tile) {
  const found = [];
  let index = tile === KEY || tile === COIN ? cells.indexOf(tile) : -1;
  for (; index >= 0 && found.length < MOST_PLACES_TOLD; index = cells.indexOf(tile, index + 1)) {
    found.push(place([Math.floor(index / cols), index % cols]));
  }
  return found.length > 0 ? element('span', { class: 'unseen' }, `. At ${found.join('; ')}.`) : '';
}
