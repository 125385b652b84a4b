// Runs the real page in Chromium against the real server.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { apiOf } from '../support/api.mjs';
import { startServer } from '../support/server.mjs';
import { LAN_HOST, launchChromium } from './browsers.mjs';
import { PATIENCE_MS, Visitor } from './visitor.mjs';

export { ORIGINAL_ROUTE } from '../support/mazes.mjs';
export { importFromPage } from '../support/page-modules.mjs';
export { eventually } from './visitor.mjs';
export { LAN_HOST };

export const SCREENS = {
  laptop: { viewport: { width: 1366, height: 768 } },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true },
  'phone held sideways': { viewport: { width: 844, height: 390 }, hasTouch: true },
};

/** Options for `open` that stop the page's clock. */
export const FROZEN = { frozenAt: '2030-05-17T12:00:00Z' };
/** Options for `open` that let things move. Drawing each frame of a glide is most of a test's work. */
export const MOVING = { reducedMotion: 'no-preference' };
export const MARKUP_NAME = '<img src=x onerror=alert(1)>';

/** Each request is delayed by up to this much, to show up a test that does not wait for the page. */
const LAG_MS = Number(process.env.TREASURE_MAZE_LAG ?? 0);

/** The route that opens a game with these fields. */
export function challenge(fields) {
  return `#/challenge?${new URLSearchParams(fields)}`;
}

export const ALONE = challenge({ maze: 'original', mode: 'solo' });
export const HARD = challenge({ maze: 'original', difficulty: 'hard' });

export const textFile = (name, text) => ({
  name,
  mimeType: 'text/plain',
  buffer: Buffer.from(text),
});

/** Holds back matching requests until the returned function is called. */
export async function holdBack(page, pattern) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(pattern, (route) => released.then(() => route.continue()));
  return release;
}

/**
 * Opens a route. With `frozenAt`, the page's clock stands still until the test runs it, so a race
 * does not depend on the machine's speed. `prepare` sees the page before it loads.
 */
async function visit(
  browser,
  faults,
  route,
  { url, screen = SCREENS.laptop, frozenAt, prepare, ...options },
) {
  const context = await browser.newContext({ reducedMotion: 'reduce', ...screen, ...options });
  const page = await context.newPage();
  context.setDefaultTimeout(PATIENCE_MS);
  context.on('weberror', (event) => faults.push(event.error().stack));
  page.on(
    'console',
    (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()),
  );
  page.on(
    'request',
    (request) => request.url().includes(url) || faults.push(`outside: ${request.url()}`),
  );
  if (LAG_MS) {
    await context.route('**', (call) => pause(Math.random() * LAG_MS).then(() => call.continue()));
  }
  if (frozenAt) {
    await page.clock.install({ time: Date.parse(frozenAt) - 3600000 });
    await page.clock.pauseAt(frozenAt);
  }
  await prepare?.(page);
  await page.goto(`${url}/${route}`);
  return new Visitor(page, apiOf(url));
}

/**
 * A group of tests that share a browser and a server. Each gets `{open, api, url}`, and fails if a
 * page throws, breaks the Content-Security-Policy or calls anywhere else.
 */
export function suite(name, define, browserOptions) {
  describe(name, () => {
    let browser;
    let server;
    before(async () => {
      const env = { TREASURE_MAZE_ALLOWED_HOST: LAN_HOST };
      [browser, server] = await Promise.all([launchChromium(browserOptions), startServer({ env })]);
    });
    after(() => Promise.all([browser?.close(), server?.stop()]));
    define((sentence, run) =>
      it(sentence, async () => {
        const faults = [];
        const open = (route = '', options = {}) =>
          visit(browser, faults, route, { url: server.url, ...options });
        try {
          await run({ open, api: apiOf(server.url), url: server.url });
          assert.deepEqual(faults, []);
        } finally {
          await Promise.all(browser.contexts().map((context) => context.close()));
        }
      }));
  });
}
