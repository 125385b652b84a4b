// What a cell can hold. The codes and symbols are the server's.

export const UNSEEN = -1;
export const WALL = 0;
export const OPEN = 1;
export const MUD = 3;
export const PIT = 4;
export const COIN = 5;
export const KEY = 6;
export const DOOR = 7;
export const CHEST = 8;

/** By code. */
export const SYMBOLS = '#.G~O$KDC';

/** @type {Record<number, string>} What the sea chart calls each. Its picture has the same name. */
export const TILE_NAMES = {
  [MUD]: 'shallows',
  [PIT]: 'whirlpool',
  [COIN]: 'doubloon',
  [KEY]: 'key',
  [DOOR]: 'boom',
  [CHEST]: 'lesser chest',
};

/**
 * A scene keeps the ships and the treasure apart from its cells, so their symbols are open water.
 * @param {string} symbol
 */
export function tileOf(symbol) {
  return 'SGP'.includes(symbol) ? OPEN : SYMBOLS.indexOf(symbol);
}

/**
 * @param {{tiles?: string[] | null}} game
 * @param {number} tile
 */
export function hasTile({ tiles }, tile) {
  return !!tiles?.some((row) => row.includes(SYMBOLS[tile]));
}
