// The time to learn a policy, through HTTP, against the targets that keep the Learn view instant.
import assert from 'node:assert/strict';

import { call, figure, medianMs, printTable, startProduct, timedCall } from './rig.mjs';

const SLIPPERY = { rows: 101, cols: 101, seed: 1, slip: 0.2 };
const ON_ORIGINAL = ['algorithm=q-learning&start=random', { maze: 'original' }];

// Each is a name, a query, a game and a target in milliseconds.
const JOBS = [
  ['Q-learning from random starts, original maze', ...ON_ORIGINAL, 20],
  ['value iteration, slippery 101x101', '', SLIPPERY, 200],
  ['the same, `backtracker`', '', { ...SLIPPERY, generator: 'backtracker' }, 200],
  ['the same, open ground', '', { ...SLIPPERY, density: 1 }, 200],
  ['policy iteration, slippery 101x101', 'algorithm=policy-iteration', SLIPPERY],
];

export async function learning() {
  const server = await startProduct();
  const rows = [];
  for (const [name, query, fields, target] of JOBS) {
    const game = `/api/games/${(await call(server, 'POST', '/api/games', fields)).id}`;
    const learn = () => timedCall(server, 'GET', `${game}/policy?${query}`);
    const ms = await medianMs(learn);
    const learned = JSON.parse((await learn()).bytes);
    assert.ok(learned.complete, name);
    if (fields.maze) {
      const { wins } = await call(server, 'POST', `${game}/evaluate`, { policy: learned.policy });
      assert.equal(wins, 50);
    }
    rows.push([name, figure(learned.curve.length), figure(ms), target ?? 'none']);
  }
  printTable(['policy', 'rounds', 'ms', 'target, ms'], rows);
  await server.kill();
}
