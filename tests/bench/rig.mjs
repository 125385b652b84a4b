// What every benchmark stands on: servers on one core, clients on the other, and tables of results.
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { pipeline } from '../support/bulk.mjs';
import { range } from '../support/mazes.mjs';
import { binary, launch, serving, tempFolder } from '../support/server.mjs';

export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
export const SECONDS = Number(process.env.BENCH_SECONDS ?? 2);

// The original maze, where stepping to and fro costs nothing and so never ends the game.
export const ENDLESS = { maze: 'original', maxTurns: 1_000_000, rewards: { revisit: 0, wall: 0 } };

export const median = (values) => percentile(values, 50);
export const percentile = (values, rank) =>
  [...values].sort((a, b) => a - b)[Math.floor(((values.length - 1) * rank) / 100)];

/** scripts/bench has pinned this process, and so wrk, to core 1. */
export const startPinned = (...command) => serving(launch('taskset', ['-c', '0', ...command]));

export const newDataFile = () => join(tempFolder(), 'games.db');
export const besideBench = (name) => fileURLToPath(new URL(name, import.meta.url));
export const bearer = (key) => ({ Authorization: `Bearer ${key}` });

/** The product with default settings, but for the limits on how much one address may make. */
export async function startProduct(data = newDataFile(), memory = '8G') {
  const limits = ['--create-rate', '0', '--max-memory', memory];
  return { ...(await startPinned(binary(), '--port', '0', '--data', data, ...limits)), data };
}

const agent = new Agent({ keepAlive: true });

/** Gives the body and the milliseconds to its last byte. Any error status fails the benchmark. */
export function timedCall({ url }, method, path, body = '', headers = {}) {
  const payload = typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body);
  return new Promise((done, fail) => {
    const began = performance.now();
    const chunks = [];
    request(url + path, { method, agent, headers }, (response) => {
      response.on('data', (chunk) => chunks.push(chunk));
      response.on('end', () => {
        const ms = performance.now() - began;
        const bytes = Buffer.concat(chunks);
        if (response.statusCode < 400) {
          done({ ms, bytes });
        } else {
          fail(new Error(`${method} ${path}: ${bytes}`));
        }
      });
    })
      .on('error', fail)
      .end(payload);
  });
}

export const call = async (...args) => JSON.parse((await timedCall(...args)).bytes);

/** `fields` go as JSON, or as pairs if they are text already. */
export function rawRequest(method, path, fields = '') {
  const [kind, body] =
    typeof fields === 'string'
      ? ['x-www-form-urlencoded', fields]
      : ['json', JSON.stringify(fields)];
  const type = body && `Content-Type: application/${kind}\r\nContent-Length: ${body.length}\r\n`;
  return `${method} ${path} HTTP/1.1\r\nHost: localhost\r\n${type}\r\n${body}`;
}

/** A step down and a step up, for the game whose id takes the place of {id}. */
export const toAndFro = (more) =>
  ['down', 'up'].map((action) => rawRequest('POST', '/api/games/{id}/act', { action, ...more }));

/** Sockets that have each asked for `path` and had the first of its reply. */
export async function openSockets({ port }, path, count) {
  const sockets = [];
  while (sockets.length < count) {
    const socket = connect(port, '127.0.0.1');
    socket.write(rawRequest('GET', path));
    await once(socket, 'data');
    sockets.push(socket);
  }
  return sockets;
}

/** The ids of `count` new games. */
export function makeGames(server, count, fields = ENDLESS) {
  const creation = rawRequest('POST', '/api/games', { ...fields, format: 'text' });
  return pipeline(server, Array(count).fill(creation), 201);
}

/** A move's reply, for a baseline to give. */
export async function actReply(product) {
  const [id] = await makeGames(product, 1);
  return String((await timedCall(product, 'POST', `/api/games/${id}/act`, 'action=3')).bytes);
}

export async function nodeBaseline(reply) {
  const server = await startPinned('node', besideBench('baseline.mjs'), reply);
  return { name: "Node's `http`, constant reply", server };
}

/** The median `ms` of what `job(round)` gives. */
export async function medianMs(job, rounds = ROUNDS) {
  const times = [];
  for (const round of range(rounds)) {
    times.push((await job(round)).ms);
  }
  return median(times);
}

export const figure = (value) =>
  value.toLocaleString(
    'en',
    value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );

/** As Markdown, ready for docs/performance.md. */
export function printTable(heading, rows) {
  const lines = [heading, heading.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`);
  console.log(`\n${lines.join('\n')}`);
}
