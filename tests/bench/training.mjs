// The suite that measures training from Python, where the client is most of the cost.
import { fileURLToPath } from 'node:url';

import { range } from '../support/mazes.mjs';
import { launch, succeeds } from '../support/server.mjs';
import { figure, median, printTable, ROUNDS, SECONDS, startProduct } from './rig.mjs';

const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));

export async function training() {
  const python = process.env.GYMNASIUM_PYTHON;
  if (!python) {
    console.log('\nSkipped: set GYMNASIUM_PYTHON to a Python that has gymnasium.');
    return;
  }
  const server = await startProduct();
  const args = ['-B', pathOf('training.py'), server.url, String(SECONDS / 2)];
  const env = { PYTHONPATH: pathOf('../../docs/examples') };
  const rounds = [];
  for (const round of range(ROUNDS)) {
    rounds[round] = JSON.parse(await succeeds(launch(python, args, { env })));
  }
  const counts = Object.keys(Object.values(rounds[0])[0]);
  printTable(
    ['steps a second', ...counts.map((count) => `${figure(Number(count))} games`)],
    Object.keys(rounds[0]).map((name) => [
      name,
      ...counts.map((count) => figure(median(rounds.map((rates) => rates[name][count])))),
    ]),
  );
  await server.kill();
}
