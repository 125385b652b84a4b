// Calls to the server, which does all the learning and judging.
import { callWithRetry } from '../lib/api.js';
import { attempt } from '../lib/forms.js';
import { options } from '../play/records.js';
/** @import { Evaluation, Learned, PolicyRows, World } from './types.js' */

const MOST_FRAMES = 60;
/** Keeps a large world's reply small enough to follow a slider. */
const CELLS_IN_ALL_FRAMES = 80000;

/**
 * @param {World} world
 * @param {Record<string, string>} fields
 * @param {AbortSignal} signal
 * @returns {Promise<Learned>} With at least one frame.
 */
export async function train({ id, rows, cols }, fields, signal) {
  const frames = `${Math.min(MOST_FRAMES, Math.floor(CELLS_IN_ALL_FRAMES / (rows * cols)))}`;
  const query = new URLSearchParams({ ...fields, frames, actionValues: 'true' });
  const learned = await callWithRetry('GET', `games/${id}/policy?${query}`, { signal });
  const last = { ...learned, round: learned.curve.length };
  return { ...learned, frames: [...(learned.frames?.slice(0, -1) ?? []), last] };
}

/**
 * @param {World} world
 * @param {PolicyRows} rows
 * @param {number} slip
 * @param {AbortSignal} signal
 * @returns {Promise<Evaluation>}
 */
export function evaluate({ id }, rows, slip, signal) {
  return callWithRetry('POST', `games/${id}/evaluate`, { json: { ...rows, slip }, signal });
}

/**
 * The fields of a new game on this world, whose agent follows the policy.
 * @param {World} world
 * @param {PolicyRows} rows
 * @param {number} slip
 */
export function raceFields(world, { policy, withKey }, slip) {
  const { start, target, rewards, onPit, maxTurns, chests } = world;
  const walls = () => world.maze.map((row) => row.map((open) => (open ? '.' : '#')).join(''));
  return {
    ...{ tiles: world.tiles ?? walls(), start, target, slip, rewards, onPit, maxTurns },
    ...(chests?.length ? { chests } : {}),
    minReward: world.minReward ?? 'none',
    difficulty: options.get().difficulty,
    agentPolicy: policy,
    agentPolicyWithKey: withKey,
  };
}

/**
 * Runs one task at a time. Of those asked for meanwhile, only the last runs.
 * @param {AbortSignal} signal Drops the task that is waiting.
 * @returns {(task: () => Promise<unknown>) => Promise<void>}
 */
export function oneAtATime(signal) {
  /** @type {(() => Promise<unknown>) | null} */
  let waiting = null;
  let busy = false;
  return async (task) => {
    waiting = task;
    while (waiting && !busy && !signal.aborted) {
      const next = waiting;
      [waiting, busy] = [null, true];
      await attempt(next);
      busy = false;
    }
  };
}
