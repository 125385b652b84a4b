// One TCP connection, for what an HTTP client will not do: broken framing, half a request, or a
// chosen source address. It is also several times lighter than the checking client.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { assertHas } from './client.mjs';

/** A request's line and headers. Each header is a whole line, so that one can be repeated. */
export const head = (method, target, ...headers) =>
  [`${method} ${target} HTTP/1.1`, 'Host: localhost', ...headers, '', ''].join('\r\n');

const whole = (method, target, body, headers) =>
  head(method, target, `Content-Length: ${body.length}`, ...headers) + body;

export const chunk = (text) => `${text.length.toString(16)}\r\n${text}\r\n`;

function parseHead(text) {
  const [statusLine, ...lines] = text.split('\r\n');
  const fields = lines.map((line) => /^(.*?): *(.*)$/.exec(line));
  return {
    status: Number(/^HTTP\/1\.[01] (\d{3}) /.exec(statusLine)[1]),
    headers: Object.fromEntries(fields.map(([, name, value]) => [name.toLowerCase(), value])),
  };
}

export class Wire {
  #socket;
  #unread = '';
  #wake = () => {};
  isOpen = true;

  /** Connects to a server, from another loopback address if `from` names one. */
  static async open({ port }, from) {
    const socket = connect({ host: '127.0.0.1', port, localAddress: from, noDelay: true });
    await once(socket, 'connect');
    return new Wire(socket);
  }

  constructor(socket) {
    this.#socket = socket.setEncoding('latin1');
    socket.on('data', (text) => {
      this.#unread += text;
      this.#wake();
    });
    // A reset is one more way to be hung up on, and 'close' follows it.
    socket.on('error', () => {});
    socket.on('close', () => {
      this.isOpen = false;
      this.#wake();
    });
  }

  write(text) {
    this.#socket.write(text, 'latin1');
    return this;
  }

  stopReading() {
    this.#socket.pause();
  }

  close() {
    this.#socket.destroy();
  }

  async #readUntil(isEnough) {
    while (!isEnough() && this.isOpen) {
      await new Promise((wake) => (this.#wake = wake));
    }
    return isEnough();
  }

  #take(length) {
    const text = this.#unread.slice(0, length);
    this.#unread = this.#unread.slice(length);
    return text;
  }

  /** The next {status, headers, text, body}, or undefined after a hang-up. Of a stream, the head. */
  async reply() {
    if (!(await this.#readUntil(() => this.#unread.includes('\r\n\r\n')))) {
      return undefined;
    }
    const { status, headers } = parseHead(this.#take(this.#unread.indexOf('\r\n\r\n') + 4).trim());
    const length = Number(headers['content-length'] ?? 0);
    assert.ok(await this.#readUntil(() => this.#unread.length >= length), 'a reply was cut short');
    const text = this.#take(length);
    const body = /json/.test(headers['content-type']) ? JSON.parse(text) : undefined;
    return { status, headers, text, body };
  }

  /** Waits for the server to hang up, and gives all that has not been read. */
  async rest() {
    await this.#readUntil(() => false);
    return this.#take(Infinity);
  }

  call(method, target, body = '', ...headers) {
    return this.write(whole(method, target, body, headers)).reply();
  }
}

/** Sends text on a connection of its own, and gives the reply. */
export async function exchange(server, text, from) {
  const wire = await Wire.open(server, from);
  return wire
    .write(text)
    .reply()
    .finally(() => wire.close());
}

export const request = (server, method, target, { body = '', headers = [], from } = {}) =>
  exchange(server, whole(method, target, body, headers), from);

/** Opens many connections, a few at a time so that the listen queue holds them. They end with `t`. */
export async function openMany(t, server, count, from) {
  const wires = [];
  t.after(() => wires.forEach((wire) => wire.close()));
  while (wires.length < count) {
    const length = Math.min(100, count - wires.length);
    wires.push(...(await Promise.all(Array.from({ length }, () => Wire.open(server, from)))));
  }
  return wires;
}

/** Asserts that a reply is this refusal, and that one which may pass says when to try again. */
export function assertRefusal(reply, status, code, detail = /./) {
  assert.equal(reply?.status, status, reply?.text.slice(0, 300));
  assertHas(reply.body, { status, code, detail });
  assert.ok(!('retry-after' in reply.headers) || status === 429 || status === 503);
}

/** Repeats a call until it is refused. Gives the bodies of the replies before that, and the refusal. */
export async function untilRefused(call, most = 10_000) {
  const accepted = [];
  let reply = await call();
  while (reply.status < 400) {
    assert.ok(accepted.push(reply.body) < most, `${most} calls were all accepted`);
    reply = await call();
  }
  return { accepted, refusal: reply };
}
