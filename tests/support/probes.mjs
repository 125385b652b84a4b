// Ways to see what a running server is doing, and to wait for it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { sampleOf } from './metrics.mjs';
import { eventually } from './retry.mjs';
import { binary } from './server.mjs';
import { request } from './wire.mjs';

export const LONG = process.env.TREASURE_MAZE_LONG === '1';
export const KIB = 1024;
export const MIB = 1024 * KIB;
export const inMib = (bytes) => `${(bytes / MIB).toFixed(1)} MiB`;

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
