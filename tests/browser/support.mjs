// Runs the real page in Chromium against the real server.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { startServer } from '../support/server.mjs';

export const SCREENS = {
  laptop: { viewport: { width: 1366, height: 768 } },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true },
  'phone held sideways': { viewport: { width: 844, height: 390 }, hasTouch: true },
};

export const ORIGINAL_ROUTE = 'DDRRUURRRRRDDDLLLDDDRRRD';
export const KEYS = { L: 'ArrowLeft', U: 'ArrowUp', R: 'ArrowRight', D: 'ArrowDown' };
/** Leads to loopback, yet is no secure context, like a server on a classroom's network. */
export const LAN_HOST = 'classroom.test';
const PATIENCE_MS = 30000;

/** The program that `variable` names, or else the first of `names` on PATH. */
export function findProgram(variable, names) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const path = process.env[variable] ?? onPath.find((candidate) => existsSync(candidate));
  assert.ok(path, `put ${names[0]} on PATH, or set ${variable} to its path`);
  return path;
}

export function launchChromium() {
  const executablePath = findProgram('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']);
  const args = ['--disable-gpu', `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`];
  return chromium.launch({ executablePath, args });
}

/** Repeats an assertion until it holds. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await sleep(20);
    }
  }
}

/** A function that calls the API of the server at `url`, and expects success. */
export function apiOf(url) {
  return async (method, path, fields, key) => {
    const headers = key ? { Authorization: `Bearer ${key}` } : {};
    const response = await fetch(`${url}/api/${path}`, {
      method,
      headers,
      body: fields && JSON.stringify(fields),
    });
    const text = await response.text();
    assert.ok(response.ok, `${method} ${path}: ${text}`);
    return text && JSON.parse(text);
  };
}

/** A module of static/ that imports nothing. Node would take its file for CommonJS. */
export function importFromPage(path) {
  const source = readFileSync(new URL(`../../static/${path}`, import.meta.url));
  return import(`data:text/javascript;base64,${source.toString('base64')}`);
}

/** The route that opens a game with these fields. */
export function challenge(fields) {
  return `#/challenge?${new URLSearchParams(fields)}`;
}

/** The controls within `root` that are under 44 px, cut off, covered, or too narrow for their words. */
export function faultyControls(page, root) {
  return page.locator(`${root} :is(button, a)`).evaluateAll((controls) =>
    controls.flatMap((control) => {
      const { x, y, width, height, right, bottom } = control.getBoundingClientRect();
      const top = document.elementFromPoint(x + width / 2, y + height / 2);
      const faults = {
        small: Math.min(width, height) < 44,
        cut: x < 0 || y < 0 || right > innerWidth || bottom > innerHeight,
        covered: !control.contains(top),
        spilt: control.scrollWidth > control.clientWidth,
      };
      const found = Object.keys(faults).filter((fault) => faults[fault]);
      return width && found.length ? `${control.textContent || control.ariaLabel}: ${found}` : [];
    }),
  );
}

/** One visitor, with storage of their own. */
class Visitor {
  constructor(page, api) {
    this.page = page;
    this.api = api;
  }

  button(name) {
    return this.page.getByRole('button', { name });
  }

  /** Another tab of the same browser, which shares its storage and its connections. */
  async newTab(route) {
    const page = await this.page.context().newPage();
    await page.goto(new URL(route, this.page.url()).href);
    return new Visitor(page, this.api);
  }

  /** Waits until an element is visible with this text. */
  sees(selector, expected) {
    const compare = expected instanceof RegExp ? assert.match : assert.equal;
    const element = this.page.locator(selector).filter({ visible: true });
    return eventually(async () => compare((await element.allInnerTexts()).join('\n'), expected));
  }

  seesShipAt(cell, ship = 'player') {
    return this.page.locator(`#board[data-${ship}="${cell}"]`).waitFor();
  }

  ready() {
    return this.page.locator('#board[aria-busy="false"]').waitFor();
  }

  /** The server's snapshot of the game being played. */
  async game() {
    await this.ready();
    const saved = await this.page.evaluate(
      () => sessionStorage[`treasure-maze:${location.pathname}:sitting`],
    );
    return this.api('GET', `games/${JSON.parse(saved).id}`);
  }

  /** The link in the Share dialog, once that has opened. */
  sharedLink() {
    return this.page.locator('#share[open] #share-link').inputValue();
  }

  async press(letters) {
    for (const letter of letters) {
      await this.page.keyboard.press(KEYS[letter]);
    }
  }

  /** Under fog, `twin` is a game on the same maze whose solution can be read. */
  async win(twin) {
    const { actions } = await this.api('GET', `games/${twin ?? (await this.game()).id}/solution`);
    await this.press(actions.map((action) => 'LURD'[action]));
    await this.sees('#result-title', 'Treasure found!');
  }

  /** Presses a button and gives the text of the file that it saves. */
  async download(control) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), control.click()]);
    return readFileSync(await download.path(), 'utf8');
  }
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
  const context = await browser.newContext({ ...screen, ...options });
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
export function suite(name, define, defaults = {}) {
  describe(name, () => {
    let browser;
    let server;
    before(async () => {
      const env = { TREASURE_MAZE_ALLOWED_HOST: LAN_HOST };
      [browser, server] = await Promise.all([launchChromium(), startServer({ env })]);
    });
    after(() => Promise.all([browser?.close(), server?.stop()]));
    define((sentence, run) =>
      it(sentence, async () => {
        const faults = [];
        const open = (route = '', options = {}) =>
          visit(browser, faults, route, { url: server.url, ...defaults, ...options });
        try {
          await run({ open, api: apiOf(server.url), url: server.url });
          assert.deepEqual(faults, []);
        } finally {
          await Promise.all(browser.contexts().map((context) => context.close()));
        }
      }));
  });
}

/** A suite whose ships jump from cell to cell. Drawing each frame of a glide is most of a test's work. */
export function calmSuite(name, define) {
  suite(name, define, { reducedMotion: 'reduce' });
}

/** Options for `open` that stop the page's clock. */
export const FROZEN = { frozenAt: '2030-05-17T12:00:00Z' };
