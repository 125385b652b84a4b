// Real shards behind real HAProxy, run from docker/haproxy.cfg with only its addresses changed.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { retry } from './retry.mjs';
import { freePort, launch, startServer, tempFolder } from './server.mjs';

const CONFIG = new URL('../../docker/haproxy.cfg', import.meta.url);

export const shardOf = (id) => parseInt(id.slice(-2), 16);

export const shardOptions = (shard) => ['--shard', String(shard), '--trusted-proxy', '127.0.0.1'];

/** Pass the `data` and `port` of a shard that has stopped to start it again. */
export const startShard = (shard, where) => startServer({ args: shardOptions(shard), ...where });

/** `drained` lists shards' numbers. */
export async function startProxy(shards, { drained = [], env = {} } = {}) {
  const port = await freePort();
  const line = (shard, k) =>
    `    server shard-${k} 127.0.0.1:${shard.port}${drained.includes(k) ? ' weight 0' : ''}\n`;
  const config = join(tempFolder(), 'haproxy.cfg');
  writeFileSync(
    config,
    readFileSync(CONFIG, 'utf8')
      .replace('bind :8080', `bind 127.0.0.1:${port}`)
      .replace(/^ *server shard-[^]*/m, shards.map(line).join('')),
  );
  const { child, exited, output } = launch('haproxy', ['-db', '-f', config], { env });
  const url = `http://127.0.0.1:${port}`;
  await retry(
    () => fetch(`${url}/health`),
    () => child.exitCode === null,
  ).catch(() => assert.fail(`HAProxy did not start:\n${output()}`));
  const kill = () => {
    child.kill('SIGKILL');
    return exited;
  };
  return { url, port, pid: child.pid, output, kill };
}
