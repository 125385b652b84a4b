// Says what is in the water, below the board, and tells a screen reader where it lies.
import { pictureUrl } from '../board/art.js';
import { CHEST, COIN, DOOR, KEY, MUD, PIT, TILE_NAMES } from '../board/tiles.js';
import { byId, element } from '../lib/dom.js';
import { counted, place } from '../lib/words.js';
import { haul } from './haul.js';
import './styles.js';
/** @import { Scene } from '../board/scene.js' */
/** @import { Race } from './race.js' */

const MOST_PLACES_TOLD = 8;
/** Under fog, a generated maze's fields tell what is yet to be seen. */
const FIELDS = { [MUD]: 'mud', [PIT]: 'pits', [COIN]: 'coins', [DOOR]: 'door', [CHEST]: 'chests' };

/** @param {Race} race */
export function follow({ session, saved }) {
  const { game, scene } = session;
  const foggy = game.sight !== null && !session.over;
  const { total } = haul(game, scene);
  const haulWords = () => {
    const taken = session.game.coins ?? 0;
    return foggy
      ? `${counted(taken, 'doubloon')}: half earn two stars, all three`
      : `${taken} of ${total}: half earn two stars, all three`;
  };
  /** @type {[number, () => string][]} */
  const meanings = [
    [MUD, () => 'Shallows slow both ships'],
    [PIT, () => (game.onPit === 'restart' ? 'Whirlpools send you back' : 'Whirlpools sink you')],
    [COIN, haulWords],
    [DOOR, () => (session.game.hasKey ? 'You have the key' : 'The key opens the boom')],
    [CHEST, () => 'Lesser chests end the race'],
  ];
  const present = (/** @type {number} */ tile) =>
    scene.cells.includes(tile) ||
    Object.entries(FIELDS).some(([code, field]) => Number(code) === tile && saved.plan.game[field]);
  const entries = meanings
    .filter(([tile]) => present(tile))
    .map(([tile, words]) => {
      const pictured = tile === DOOR ? KEY : tile;
      const text = element('span', { role: 'status' });
      const item = entry(TILE_NAMES[pictured], text, places(scene, pictured));
      return { item, text, words };
    });
  const choppy = scene.choppy ? [entry('choppy water', 'Choppy water can sweep you aside')] : [];
  byId('legend').replaceChildren(...entries.map(({ item }) => item), ...choppy);
  return () => {
    for (const { text, words } of entries) {
      if (text.textContent !== words()) {
        text.textContent = words();
      }
    }
  };
}

/**
 * @param {string} name
 * @param {...(Node | string)} words
 */
function entry(name, ...words) {
  return element('li', {}, element('img', { src: pictureUrl(name), alt: name }), ...words);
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
