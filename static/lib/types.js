// The parts of the server's replies that the page reads. Only the type checker loads this file.

/** @typedef {[row: number, col: number]} Cell */
/** @typedef {'not_over' | 'win' | 'lose'} Status */
/** @typedef {{row: number, col: number, cells: number[][]}} Seen */
/** @typedef {{player: number | null, agent: number | null}} Distance */

/**
 * The server's account of a refusal. Status 0 means that no answer came.
 * @typedef {{status: number, detail: string, code?: string, field?: string, line?: number, column?: number, columns?: string[]}} Problem
 */

/**
 * @typedef {object} Agent
 * @property {Cell | null} position Null while fog hides it.
 * @property {Cell[]} [trail]
 * @property {number} turn
 * @property {string} difficulty
 * @property {number} startDelay
 * @property {number} moveDelay
 */

/**
 * @typedef {object} Progress
 * @property {Status} status
 * @property {string | null} reason
 * @property {number} totalReward
 * @property {number} turn
 * @property {number} steps
 */

/**
 * @typedef {object} Layout
 * @property {number[][]} maze
 * @property {Cell} start
 * @property {Cell} target
 */

/**
 * @typedef {object} GameDetails
 * @property {string} id
 * @property {string} watchId
 * @property {number} episode
 * @property {Cell} player
 * @property {Cell[]} visited
 * @property {{mode: string}} state
 * @property {number[]} validActions
 * @property {number | null} sight
 * @property {number | null} shortestRoute
 * @property {Agent | null} agent
 * @property {number | null} minReward
 * @property {Record<string, number>} rewards
 * @property {number} maxTurns
 * @property {{maze: number, attempt: number} | null} contest
 * @property {Distance | null} [distance]
 * @property {string[] | null} [tiles] Null in a world of walls and floor.
 * @property {number} [slip]
 * @property {string} [onPit]
 * @property {boolean} [hasKey]
 * @property {number} [coins]
 * @property {boolean} [slipped] Of the last move.
 */

/** @typedef {Layout & Progress & GameDetails} Snapshot */

/**
 * @typedef {object} Solution
 * @property {boolean} solvable
 * @property {Cell[]} path
 * @property {number[]} actions
 * @property {number | null} cost Null if it found no route.
 * @property {number} explored
 * @property {[row: number, col: number, kind: 'visit' | 'retreat', key?: 'key'][]} trace
 * @property {boolean} traceTruncated
 */

/**
 * @typedef {object} Replay
 * @property {Layout} game
 * @property {{by: 'player' | 'agent', time: number, position: Cell, action?: number, reward?: number, slipped?: boolean}[]} moves
 * @property {Progress} result
 */

/**
 * @typedef {object} Standing
 * @property {number} rank
 * @property {string | null} name Null where the standings are anonymous.
 * @property {number} solved
 * @property {number} turns
 * @property {number | null} time
 * @property {number} [score]
 * @property {number} [reward]
 * @property {number} played
 * @property {number} attempts
 * @property {number | null} maze
 * @property {boolean} playing
 * @property {number | null} turn
 * @property {boolean} finished
 * @property {Cell | null} position
 */

/**
 * @typedef {object} Contest
 * @property {string} id
 * @property {string} name
 * @property {'waiting' | 'running' | 'closed'} state
 * @property {'open' | 'roster'} entry
 * @property {number} mazes
 * @property {number} attempts
 * @property {'turns' | 'time' | 'score' | 'reward'} rankBy
 * @property {boolean} reveal
 * @property {boolean} revealed
 * @property {{rows: number, cols: number, sight: number | null, minReward: number | null}} game
 * @property {object[] | null} games
 * @property {string | null} startsAt
 * @property {string | null} closesAt
 * @property {string} serverTime
 * @property {string | null} next
 * @property {'named' | 'anonymous'} standingsShown
 * @property {number} entrantCount
 * @property {Standing[]} standings
 */

/** @typedef {{name: string, token: string}} Entrant */
/** @typedef {{closesAt: string | null, closed: boolean, standing: Standing}} EntrantRecord */

/**
 * What the router hands to a view.
 * @typedef {object} Visit
 * @property {string} id The part of the route after the view's name, if any.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the visitor leaves the view.
 */

export {};
