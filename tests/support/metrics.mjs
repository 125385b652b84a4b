import assert from 'node:assert/strict';

/** One sample from the text of /metrics, named without its prefix but with its labels. */
export function sampleOf(text, name) {
  const line = text.split('\n').find((sample) => sample.startsWith(`treasure_maze_${name} `));
  assert.ok(line, `/metrics lacks ${name}:\n${text}`);
  return Number(line.split(' ').at(-1));
}
