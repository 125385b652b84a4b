// Looks into the server's pictures.
import assert from 'node:assert/strict';
import { inflateSync } from 'node:zlib';

/** The bytes of a call that must succeed. */
export async function fetchBytes(url, options) {
  const response = await fetch(url, options);
  const bytes = Buffer.from(await response.arrayBuffer());
  assert.ok(response.ok, `${url}: ${bytes}`);
  return bytes;
}

/** Gives {width, height, text, colourAt(x, y)}. It knows only the form that the server writes. */
export function openPng(bytes) {
  const chunks = {};
  for (let at = 8; at < bytes.length; at += 12 + bytes.readUInt32BE(at)) {
    const data = bytes.subarray(at + 8, at + 8 + bytes.readUInt32BE(at));
    (chunks[bytes.toString('latin1', at + 4, at + 8)] ??= []).push(data);
  }
  const [width, height] = [0, 4].map((at) => chunks.IHDR[0].readUInt32BE(at));
  const rows = inflateSync(Buffer.concat(chunks.IDAT));
  const bits = chunks.IHDR[0][8];
  const stride = Math.ceil((width * bits) / 8) + 1;
  assert.equal(rows.length, stride * height);
  // A row's first byte is its filter: 0 for none, or 2 for the difference from the row above.
  for (let at = stride; at < rows.length; at++) {
    rows[at] += at % stride > 0 && rows[at - (at % stride)] === 2 ? rows[at - stride] : 0;
  }
  const colourAt = (x, y) => {
    const byte = rows[y * stride + 1 + ((x * bits) >> 3)];
    const index = 3 * ((byte >> (8 - bits - ((x * bits) % 8))) % 2 ** bits);
    return chunks.PLTE[0].toString('hex', index, index + 3);
  };
  return { width, height, text: String(chunks.tEXt[0]), colourAt };
}
