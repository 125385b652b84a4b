// When a replay's moves fell, and when to show them.
import { clamp } from '../board/camera.js';

/** A bot's burst of moves is spread out, and a long think is cut short. */
const SHORTEST_GAP_MS = 70;
const LONGEST_GAP_MS = 900;

/**
 * Each move's time by the race's clock, which starts with the first move. The server knows nothing
 * of pauses, so the longest gaps are cut down until the whole takes no more than `total`.
 * @param {{time: number}[]} moves
 * @param {number} total As the result showed it, or 0 if that is unknown.
 */
export function raceTimes(moves, total) {
  const gaps = moves.map(({ time }, index) => time - moves[Math.max(index - 1, 0)].time);
  const longest = total ? longestGapWithin(gaps, total) : Infinity;
  const times = runningTotals(gaps.map((gap) => Math.min(gap, longest)));
  return total && times.length > 0 ? [...times.slice(0, -1), total] : times;
}

/**
 * @param {number[]} gaps
 * @param {number} total
 */
function longestGapWithin(gaps, total) {
  let left = total;
  for (const [index, gap] of [...gaps].sort((a, b) => a - b).entries()) {
    const share = left / (gaps.length - index);
    if (gap > share) {
      return share;
    }
    left -= gap;
  }
  return Infinity;
}

/** @param {number[]} times */
export function watchableTimes(times) {
  return runningTotals(
    times.map((time, index) =>
      clamp(time - (times[index - 1] ?? 0), SHORTEST_GAP_MS, LONGEST_GAP_MS),
    ),
  );
}

/** @param {number[]} amounts */
function runningTotals(amounts) {
  let total = 0;
  return amounts.map((amount) => (total += amount));
}
