// A policy as people paste it. The server checks the rows, and names any fault in them.
/** @import { PolicyRows } from './types.js' */

/** @type {Record<string, string>} */
const ARROWS = { '←': 'L', '↑': 'U', '→': 'R', '↓': 'D', '<': 'L', '^': 'U', '>': 'R', V: 'D' };

/**
 * Takes lines of letters, arrows or actions' numbers, a list of rows or of lists from JSON or
 * Python, or the policy call's whole reply. Twice the world's rows are the two halves.
 * @param {string} text
 * @param {number} height Of the world.
 * @returns {PolicyRows}
 */
export function readPolicy(text, height) {
  const rows = (rowsOfReply(text) ?? rowsOfText(text))
    .map((row) => row.toUpperCase().replaceAll(/[\s,;'"[\]]/g, ''))
    .map((row) =>
      [...row].map((symbol) => ARROWS[symbol] ?? 'LURD'[Number(symbol)] ?? symbol).join(''),
    )
    .filter(Boolean);
  return rows.length === 2 * height
    ? { policy: rows.slice(0, height), withKey: rows.slice(height) }
    : { policy: rows };
}

/**
 * @param {string} text
 * @returns {string[] | null}
 */
function rowsOfReply(text) {
  try {
    const { policy, withKey } = JSON.parse(text);
    return [...policy, ...(withKey?.policy ?? withKey ?? [])].map(String);
  } catch {
    return null;
  }
}

/** @param {string} text */
function rowsOfText(text) {
  if (/\[\s*\[/.test(text)) {
    return text.split(']');
  }
  return text.split(text.includes('[') ? /[,\r\n]/ : /[\r\n]/);
}
