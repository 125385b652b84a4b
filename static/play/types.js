// The game view's own types. Only the type checker loads this file.

/**
 * @typedef {object} Plan
 * @property {'quick' | 'ladder' | 'daily' | 'given'} kind
 * @property {string} title
 * @property {Record<string, any>} game
 * @property {string} mode `race`, `turns` or `solo`.
 * @property {string} record Plans with the same one share a personal best.
 * @property {number} [pace] In place of the difficulty's own `moveDelay`.
 * @property {boolean} [last] The top of the ladder.
 * @property {number} [timeToBeat]
 * @property {string} [ghost] A run to race against, as ghost.js writes it.
 */

/**
 * `sea` lists what is in the water: any of `mud`, `pits`, `coins`, `door` and `slip`.
 * @typedef {{size: number, generator: string, loops: number, sight: number, difficulty: string, sea?: string[]}} Recipe
 * @typedef {Recipe & {mode: string, muted?: boolean}} Options
 */

/** @typedef {{time?: number, stars: number}} Best */
/** @typedef {{stars: number, newBest: boolean, helped?: boolean}} Award Later help leaves it alone. */

/**
 * @typedef {object} SavedSession
 * @property {Plan} plan
 * @property {string} [id] The game, once it is made.
 * @property {number} [elapsed]
 * @property {number[]} [times] The clock at each of the player's moves.
 * @property {boolean} [helped] By a hint, a solution, or moves made elsewhere.
 * @property {boolean} [watched] Its watch link was given out.
 * @property {Award} [award] Set when the episode ends.
 */

/** @typedef {{signal: AbortSignal, onChange(): void, onFailure(error: unknown): void}} Owner */

/**
 * A module that is loaded for some races. What `follow` gives is called whenever the view is drawn.
 * @typedef {{follow(race: import('./race.js').Race): (play: import('./play.js').Play) => void}} Part
 */

export {};
