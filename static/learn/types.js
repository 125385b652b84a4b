// The server's replies about learning. Only the type checker loads this file.
/** @import { Snapshot } from '../lib/types.js' */

/** @typedef {(number | null)[][]} Numbers By row and column; null where no action is taken. */

/**
 * @typedef {object} Grids
 * @property {string[]} policy
 * @property {Numbers} values
 * @property {(number[] | null)[][]} [actionValues]
 */

/** @typedef {Grids & {withKey: Grids | null}} Policy */
/** @typedef {Policy & {round: number}} Frame */
/** @typedef {Policy & {curve: number[], frames: Frame[], warning: string | null}} Learned */
/** @typedef {{policy: string[], withKey?: string[]}} PolicyRows */

/**
 * @typedef {object} Evaluation
 * @property {number} wins
 * @property {number} freeCells
 * @property {Numbers} winChance
 * @property {{winChance: Numbers} | null} withKey
 */

/**
 * @typedef {object} Rules
 * @property {number} rows
 * @property {number} cols
 * @property {number} slip
 * @property {Record<string, number>} rewards
 * @property {number[]} [chests]
 * @property {number | null} minReward
 * @property {number} maxTurns
 */

/** @typedef {Snapshot & Rules} World */

export {};
