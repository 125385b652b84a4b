// Reads server-sent events. Nothing is read ahead, so a test that stops asking is a slow watcher.
import assert from 'node:assert/strict';
import { checkSchema } from './spec.mjs';

async function* blocks(response) {
  let rest = '';
  for await (const chunk of response.setEncoding('utf8')) {
    const parts = (rest + chunk).split('\n\n');
    rest = parts.pop();
    yield* parts;
  }
}

function parseBlock(block) {
  const lines = block.split('\n').filter((line) => !/^(:|retry:)/.test(line));
  const fields = Object.fromEntries(lines.map((line) => /^(\w+): ?(.*)$/s.exec(line).slice(1)));
  assert.equal(Object.keys(fields).length, lines.length, `a field is repeated in ${block}`);
  return lines.length > 0 ? { ...fields, data: JSON.parse(fields.data) } : undefined;
}

export class EventStream {
  #response;
  #schema;
  #blocks;

  constructor(response, schema) {
    this.#response = response;
    this.#schema = schema;
    this.#blocks = blocks(response);
  }

  /** The next event or comment as it was sent, or undefined once the server has ended the stream. */
  async nextBlock() {
    return (await this.#blocks.next()).value;
  }

  /** The next {id, event, data}, checked against the OpenAPI description, or undefined at the end. */
  async next() {
    const block = await this.nextBlock();
    if (block === undefined) {
      return undefined;
    }
    const event = parseBlock(block);
    if (!event) {
      return this.next();
    }
    checkSchema(this.#schema, event, `the event "${event.event}"`);
    return event;
  }

  /** The events up to and including the first with this name, or the first that this function accepts. */
  async until(wanted) {
    const accepts = typeof wanted === 'string' ? ({ event }) => event === wanted : wanted;
    const events = [];
    do {
      events.push(await this.next());
      assert.ok(events.at(-1), `the stream ended while waiting for ${wanted}`);
    } while (!accepts(events.at(-1)));
    return events;
  }

  close() {
    this.#response.destroy();
  }
}
