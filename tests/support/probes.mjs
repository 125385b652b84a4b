// Ways to see what a running server is doing, and to wait for it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sampleOf } from './metrics.mjs';
import { eventually } from './retry.mjs';
import { binary, tempFolder } from './server.mjs';
import { request } from './wire.mjs';

export const LONG = process.env.TREASURE_MAZE_LONG === '1';
export const KIB = 1024;
export const MIB = 1024 * KIB;

/** Waits until `condition` holds. */
export const until = (what, condition) =>
  eventually(async () => assert.ok(await condition(), `gave up waiting until ${what}`));

export const metric = async (server, name) =>
  sampleOf((await request(server, 'GET', '/metrics')).text, name);

export const untilMetric = (server, name, value) =>
  until(`${name} is ${value}`, async () => (await metric(server, name)) === value);

export const residentBytes = ({ pid }) =>
  KIB * Number(/^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);

/** A reason to skip, if AddressSanitizer's own memory would swamp a measurement of the server's. */
export const sanitized =
  readFileSync(binary()).includes('__asan_init') && 'AddressSanitizer holds on to freed memory';

export const sizeOf = (file) => statSync(file, { throwIfNoEntry: false })?.size ?? 0;
export const bytesOnDisk = (dataFile) => sizeOf(dataFile) + sizeOf(`${dataFile}-wal`);
export const inMib = (bytes) => `${(bytes / MIB).toFixed(1)} MiB`;

/** Copies a data file, with its WAL if it has one, and gives the copy's path. */
export function copyOfData(dataFile) {
  const copy = join(tempFolder(), 'games.db');
  for (const suffix of ['', '-wal'].filter((end) => existsSync(dataFile + end))) {
    copyFileSync(dataFile + suffix, copy + suffix);
  }
  return copy;
}

export const sql = (file, statement, ...flags) =>
  execFileSync('sqlite3', [...flags, file, statement], { encoding: 'utf8' }).trim();

/** Counts rows without writing to the file, so a server may be using it. */
export const countRows = (file, rows) =>
  Number(sql(file, `SELECT count(*) FROM ${rows}`, '-readonly', '-cmd', '.timeout 60000'));
