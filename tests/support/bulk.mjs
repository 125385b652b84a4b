// Many games at once, through the light client.
import assert from 'node:assert/strict';
import { range } from './mazes.mjs';
import { Wire } from './wire.mjs';

const CONNECTIONS = 64;

/** Makes `call(wire, index)` for each index, asserts each status, and gives each reply's `id`. */
export async function callMany(server, count, status, call) {
  const ids = [];
  let next = 0;
  const work = async () => {
    const wire = await Wire.open(server);
    for (let index = next++; index < count; index = next++) {
      const reply = await call(wire, index);
      assert.equal(reply?.status, status, reply?.text);
      ids[index] = reply.body?.id;
    }
    wire.close();
  };
  await Promise.all(range(Math.min(CONNECTIONS, count)).map(work));
  return ids;
}

export const createMany = (server, count, fields = '') =>
  callMany(server, count, 201, (wire) => wire.call('POST', '/api/games?observe=false', fields));
