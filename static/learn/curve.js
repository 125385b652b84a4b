// The learning curve, in the view's #curve.
import { byId, setTexts } from '../lib/dom.js';

const MOST_POINTS = 100;
const SMALLEST_CHANGE = 1e-10;

/**
 * @param {number[]} curve
 * @param {string} round What it has a point for: an episode's total, or else a greatest change.
 */
export function drawCurve(curve, round) {
  const plays = round === 'episode';
  const points = averaged(curve);
  const heights = plays ? points : points.map((change) => Math.log(change + SMALLEST_CHANGE));
  const [lowest, highest] = [Math.min(...heights), Math.max(...heights)];
  const line = heights.map((height, index) => [
    (100 * (index + 1)) / heights.length,
    100 - 100 * ((height - lowest) / (highest - lowest) || 0),
  ]);
  byId('curve').querySelector('polyline')?.setAttribute('points', line.join(' '));
  const [first, last] = [points[0], Number(points.at(-1))].map((point) => Number(point.toFixed(2)));
  setTexts({
    'curve-caption': plays
      ? `An episode’s total reward went from ${first} to ${last}.`
      : `The greatest change in a ${round} went from ${first} to ${last} (log scale).`,
  });
}

/** @param {number} share Of the way along the curve. */
export function markCurve(share) {
  for (const end of ['x1', 'x2']) {
    byId('curve')
      .querySelector('line')
      ?.setAttribute(end, `${100 * share}`);
  }
}

/** @param {number[]} curve */
function averaged(curve) {
  const width = Math.ceil(curve.length / MOST_POINTS);
  return Array.from({ length: Math.ceil(curve.length / width) }, (_, index) => {
    const run = curve.slice(index * width, (index + 1) * width);
    return run.reduce((sum, point) => sum + point) / run.length;
  });
}
