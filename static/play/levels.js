// The ladder. Each `pace` comes from tests/browser/simulate-ladder.mjs.

/** @type {[string, number, string, number, number, string, number][]} */
const TABLE = [
  ['Calm Cove', 7, 'backtracker', 0, 0, 'medium', 475],
  ['Gull Rocks', 9, 'wilson', 0, 0, 'medium', 520],
  ['Eel Channel', 11, 'backtracker', 0.1, 0, 'hard', 470],
  ['Twin Straits', 13, 'wilson', 0.2, 0, 'hard', 490],
  ['Mangroves', 15, 'backtracker', 0.3, 0, 'hard', 400],
  ['Morning Mist', 15, 'wilson', 0.3, 5, 'hard', 500],
  ['Grey Sound', 17, 'wilson', 0.4, 5, 'hard', 465],
  ['Coral Knot', 17, 'wilson', 0.4, 4, 'hard', 415],
  ['Wreck Bay', 19, 'wilson', 0.5, 4, 'hard', 370],
  ['The Narrows', 19, 'backtracker', 0.5, 3, 'hard', 295],
  ['Ghost Reef', 21, 'wilson', 0.6, 3, 'hard', 285],
  ['Skull Deep', 23, 'wilson', 0.7, 2, 'hard', 240],
];

/** A `sight` of 0 is no fog, and `pace` is the rival's milliseconds for a move. */
export const LEVELS = TABLE.map(([name, size, generator, loops, sight, difficulty, pace]) => {
  return { name, size, generator, loops, sight, difficulty, pace };
});
