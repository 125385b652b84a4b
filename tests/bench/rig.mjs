// What every benchmark stands on: servers on one core, clients on the other, and tables of results.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';

import { range } from '../support/mazes.mjs';
import { launch, serving, tempFolder } from '../support/server.mjs';

export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
export const SECONDS = Number(process.env.BENCH_SECONDS ?? 2);

// The original maze, where stepping to and fro costs nothing and so never ends the game.
export const ENDLESS = { maze: 'original', maxTurns: 1_000_000, rewards: { revisit: 0, wall: 0 } };

export const median = (values) => percentile(values, 50);
export const percentile = (values, rank) =>
  [...values].sort((a, b) => a - b)[Math.floor(((values.length - 1) * rank) / 100)];

/** scripts/bench has pinned this process, and so wrk, to core 1. */
export const startPinned = (...command) => serving(launch('taskset', ['-c', '0', ...command]));

/** The product with default settings, but for the limits on how much one address may make. */
export async function startProduct(data = join(tempFolder(), 'games.db')) {
  const limits = ['--create-rate', '0', '--max-memory', '8G'];
  const binary = process.env.TREASURE_MAZE_BIN;
  return { ...(await startPinned(binary, '--port', '0', '--data', data, ...limits)), data };
}

export function residentBytes({ pid }) {
  return 1024 * /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1];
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

function pipelineGames({ port }, count, options) {
  const text = rawRequest('POST', '/api/games', { ...options, format: 'text' });
  const socket = connect(port, '127.0.0.1').setEncoding('latin1');
  const ids = [];
  let unread = '';
  let sent = 0;
  const send = () => {
    const more = Math.min(count, ids.length + 256) - sent;
    sent += more;
    socket.write(text.repeat(more));
  };
  return new Promise((done, fail) => {
    socket.on('error', fail).on('data', (chunk) => {
      const lines = (unread + chunk).split('\n');
      unread = lines.pop();
      for (const line of lines) {
        assert.doesNotMatch(line, /^HTTP\/1.1 [45]/);
        if (line.startsWith('Location:')) {
          ids.push(line.slice(-37, -1));
        }
      }
      if (ids.length < count) {
        send();
      } else {
        socket.destroy();
        done(ids);
      }
    });
    send();
  });
}

/** The ids of `count` new games. */
export async function makeGames(server, count, options = ENDLESS) {
  const share = count / 16;
  assert.ok(Number.isInteger(share), 'games are made in sixteens');
  return (await Promise.all(range(16).map(() => pipelineGames(server, share, options)))).flat();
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
