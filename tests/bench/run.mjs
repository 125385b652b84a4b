// Runs the suites that are named, or all of them. Start it through scripts/bench.
import { contests } from './contests.mjs';
import * as delays from './delays.mjs';
import * as jobs from './jobs.mjs';
import { learning } from './learning.mjs';
import { mcp } from './mcp.mjs';
import { peers } from './peers.mjs';
import { pictures } from './pictures.mjs';
import { packed } from './packed.mjs';
import * as rates from './rates.mjs';
import { proxy, shards } from './shards.mjs';
import { storage } from './storage.mjs';
import { training } from './training.mjs';

const suites = {
  ...rates,
  ...jobs,
  ...delays,
  contests,
  learning,
  mcp,
  packed,
  training,
  storage,
  peers,
  pictures,
  proxy,
  shards,
};
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(suites);

const unknown = chosen.find((name) => !Object.hasOwn(suites, name));
if (unknown) {
  console.error(`There is no suite "${unknown}". Choose from: ${Object.keys(suites).join(', ')}.`);
  process.exit(2);
}
for (const name of chosen) {
  console.log(`\n### ${name}`);
  await suites[name]();
}
process.exit(0);
