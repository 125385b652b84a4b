// Stored samples: for each version of the data file, vN.db, and in vN.json calls with their replies.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { request } from './wire.mjs';

export const SAMPLES = fileURLToPath(new URL('../durability/samples/', import.meta.url));

// Games and contests expire by the clock, and a sample must still open in many years.
export const NEVER_EXPIRE = ['--game-ttl', '100000d'];

export const readSample = (version) => ({
  file: `${SAMPLES}v${version}.db`,
  ...JSON.parse(readFileSync(`${SAMPLES}v${version}.json`, 'utf8')),
});

/** Makes a sample's call, and gives the parts of the reply that last: not the time, nor wording. */
export async function lastingReply(server, { method, path, key }) {
  const headers = key ? [`Authorization: Bearer ${key}`] : [];
  const { status, body } = await request(server, method, path, { headers });
  const { serverTime, detail, ...lasting } = body;
  return { status, body: lasting };
}

/** `actual` without the members that `expected` lacks, since later releases may add some. */
export function narrowTo(expected, actual) {
  if (!(expected instanceof Object && actual instanceof Object)) {
    return actual;
  }
  return Array.isArray(actual)
    ? actual.map((item, index) => narrowTo(expected[index], item))
    : Object.fromEntries(
        Object.keys(expected).map((key) => [key, narrowTo(expected[key], actual[key])]),
      );
}
