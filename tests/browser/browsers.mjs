// Finds and starts browsers.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** Leads to loopback, yet is no secure context, like a server on a classroom's network. */
export const LAN_HOST = 'classroom.test';

const WHOLE_CHROMIUM = ['chromium', 'chromium-browser', 'google-chrome'];

/** The program that `variable` names, or else the first of `names` that is on PATH. */
export function findProgram(variable, names) {
  const folders = process.env.PATH.split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? onPath.find((candidate) => existsSync(candidate));
  assert.ok(path, `put ${names[0]} on PATH, or set ${variable} to its path`);
  return path;
}

/**
 * The headless shell is Chromium's engine without the browser around it, and does a test's work on
 * about a third of the CPU. `whole` is for what only the browser does, such as installing an app.
 */
export function launchChromium({ whole = false } = {}) {
  const names = whole ? WHOLE_CHROMIUM : ['chromium-headless-shell', ...WHOLE_CHROMIUM];
  const args = ['--disable-gpu', `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`];
  return chromium.launch({ executablePath: findProgram('CHROMIUM', names), args });
}
