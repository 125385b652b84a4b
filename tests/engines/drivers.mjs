// Firefox and WebKitGTK, as Debian ships them, behind the few calls that a short path needs.
import assert from 'node:assert/strict';
import { firefox } from 'playwright-core';
import { findProgram } from '../browser/browsers.mjs';
import { KEYS, eventually } from '../browser/visitor.mjs';
import { freePort, launch, tempFolder } from '../support/server.mjs';

/** WebDriver's codes for the arrow keys. */
const ARROWS = { L: '\uE012', U: '\uE013', R: '\uE014', D: '\uE015' };

export async function startFirefox() {
  const executablePath = findProgram('FIREFOX', ['firefox-esr', 'firefox']);
  const browser = await firefox.launch({ channel: 'moz-firefox', executablePath });
  const page = await browser.newPage();
  return {
    visit: (url) => page.goto(url),
    run: (expression) => page.evaluate(expression),
    press: (letter) => page.keyboard.press(KEYS[letter]),
    stop: () => browser.close(),
  };
}

/** WebKitGTK has no headless mode, so it gets a display of its own. */
export async function startWebKit() {
  const display = launch('Xvfb', ['-displayfd', '1', '-screen', '0', '1366x768x24']);
  const [, number] = await display.printed(/^(\d+)$/m);
  const port = await freePort();
  const env = { DISPLAY: `:${number}`, HOME: tempFolder(), WEBKIT_DISABLE_COMPOSITING_MODE: '1' };
  const driver = launch('WebKitWebDriver', [`--port=${port}`], { env });
  const send = async (method, path, fields) => {
    const body = JSON.stringify(fields);
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${JSON.stringify(value)}\n${driver.output()}`);
    return value;
  };
  await eventually(() => send('GET', 'status'));
  const session = `session/${(await send('POST', 'session', { capabilities: {} })).sessionId}`;
  return {
    visit: (url) => send('POST', `${session}/url`, { url }),
    run: (expression) =>
      send('POST', `${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
    press(letter) {
      const actions = ['keyDown', 'keyUp'].map((type) => ({ type, value: ARROWS[letter] }));
      return send('POST', `${session}/actions`, {
        actions: [{ type: 'key', id: 'keys', actions }],
      });
    },
    async stop() {
      await send('DELETE', session).finally(() => {
        driver.child.kill();
        display.child.kill();
      });
    },
  };
}
