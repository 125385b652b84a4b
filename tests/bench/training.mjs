// The suite that measures training from Python, beside Gymnasium's FrozenLake.

import { range } from '../support/mazes.mjs';
import { launch, succeeds } from '../support/server.mjs';
import { besideBench, figure, median, printTable, ROUNDS, SECONDS, startProduct } from './rig.mjs';

const SCRIPT = besideBench('training.py');

export async function training() {
  const server = await startProduct();
  const args = [SCRIPT, server.url, String(SECONDS / 4)];
  const rounds = [];
  for (const round of range(ROUNDS)) {
    rounds[round] = JSON.parse(await succeeds(launch(process.env.BENCH_PYTHON, args)));
  }
  const [peer] = Object.keys(rounds[0]);
  printTable(
    ['from Python', 'steps a second', 'x FrozenLake'],
    Object.keys(rounds[0]).map((name) => [
      name,
      figure(median(rounds.map((rates) => rates[name]))),
      figure(median(rounds.map((rates) => rates[name] / rates[peer]))),
    ]),
  );
  await server.kill();
}
