// Requests that never finish.
import { head } from './wire.mjs';

/** Sends each of these connections one more byte at intervals, until `t` ends. */
export function drip(t, wires) {
  const timer = setInterval(() => wires.forEach((wire) => wire.write('a')), 200);
  t.after(() => clearInterval(timer));
}

export const UNFINISHED = {
  'request line': 'GET /',
  header: 'GET /health HTTP/1.1\r\nX-Slow: ',
  body: head('POST', '/api/games', 'Content-Length: 9000'),
  chunk: `${head('POST', '/api/games', 'Transfer-Encoding: chunked')}ffff\r\n`,
};
