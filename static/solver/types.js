// What the Solver view can play. Only the type checker loads this file.
/** @import { Scene } from '../board/scene.js' */

/**
 * @typedef {object} Show
 * @property {Scene} scene
 * @property {number} length In steps.
 * @property {(step: number) => string} seek Sets the scene as after so many, and describes it.
 */

/**
 * @typedef {object} Topic
 * @property {string} title
 * @property {Record<string, [name: string, method: string]>} choices By the API's name.
 * @property {string[]} chosen For the two boards; the second may be ''.
 * @property {(choice: string) => Promise<Show>} load
 */

export {};
