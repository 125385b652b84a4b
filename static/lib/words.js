// Numbers and outcomes as people read them.
/** @import { Cell, Progress } from './types.js' */

export const DIRECTIONS = ['left', 'up', 'right', 'down'];

/** @type {Record<string, string>} */
const ENDINGS = {
  treasure: 'Treasure found!',
  agent_won: 'The pirate got there first',
  chest: 'A lesser chest',
  pit: 'Sunk in a whirlpool',
  resigned: 'Gave up',
  blocked: 'Walled in',
  out_of_reward: 'Out of reward',
  out_of_turns: 'Out of turns',
};

/** @param {Progress} progress */
export function ending({ reason }) {
  return ENDINGS[reason ?? ''] ?? '';
}

/** @param {number} milliseconds */
export function duration(milliseconds) {
  const tenths = Math.floor(milliseconds / 100);
  const seconds = ((tenths % 600) / 10).toFixed(1);
  return tenths < 600 ? `${seconds} s` : `${Math.floor(tenths / 600)}:${seconds.padStart(4, '0')}`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** @param {Cell} cell */
export function place([row, col]) {
  return `row ${row}, column ${col}`;
}
