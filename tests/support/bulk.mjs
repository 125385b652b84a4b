// Many games at once, through the light client.
import assert from 'node:assert/strict';
import { connect } from 'node:net';
import { range } from './mazes.mjs';
import { Wire } from './wire.mjs';

const CONNECTIONS = 64;
const PIPELINES = 16;
const IN_FLIGHT = 256;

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

async function pipelineOnSocket({ port }, requests, status) {
  const socket = connect(port, '127.0.0.1').setEncoding('latin1');
  const ids = [];
  let [sent, answered, unread] = [0, 0, ''];
  const send = () => socket.write(requests.slice(sent, (sent = answered + IN_FLIGHT)).join(''));
  send();
  for await (const chunk of socket) {
    const lines = (unread + chunk).split('\n');
    unread = lines.pop();
    for (const line of lines) {
      if (line.startsWith('HTTP/1.1 ')) {
        assert.ok(line.startsWith(`HTTP/1.1 ${status} `), line);
      } else if (line.startsWith('Location:')) {
        ids.push(line.slice(-37, -1));
      } else if (line === '\r') {
        answered++;
      }
    }
    if (answered === requests.length) {
      return ids;
    }
    send();
  }
  throw new Error('The server hung up.');
}

/**
 * Sends whole requests without waiting for replies, which is several times quicker than `callMany`.
 * Asserts each status, and gives the ids in the replies' Locations.
 */
export async function pipeline(server, requests, status) {
  const share = Math.ceil(requests.length / PIPELINES);
  const shares = range(Math.ceil(requests.length / share)).map((index) =>
    pipelineOnSocket(server, requests.slice(index * share, (index + 1) * share), status),
  );
  return (await Promise.all(shares)).flat();
}
