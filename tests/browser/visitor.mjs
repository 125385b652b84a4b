// What a person does on the page, and what they see.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { retry } from '../support/retry.mjs';

export const KEYS = { L: 'ArrowLeft', U: 'ArrowUp', R: 'ArrowRight', D: 'ArrowDown' };
export const PATIENCE_MS = 30000;

/** Repeats a check until it passes. Any call to a page may fail while that page is loading. */
export const eventually = (check) => retry(check, () => true, PATIENCE_MS);

/** One visitor, with storage of their own. */
export class Visitor {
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
    const id = twin ?? (await this.game()).id;
    // The page shows a move before the server has it, and the route must start where the ship is.
    const actions = await eventually(async () => {
      const solution = await this.api('GET', `games/${id}/solution`);
      assert.equal(await this.page.getAttribute('#board', 'data-player'), String(solution.path[0]));
      return solution.actions;
    });
    await this.press(actions.map((action) => 'LURD'[action]));
    await this.sees('#result-title', 'Treasure found!');
  }

  /** The controls within `root` that are under 44 px, cut off, covered, or too narrow for their words. */
  faultyControls(root) {
    return this.page.locator(`${root} :is(button, a)`).evaluateAll((controls) =>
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

  /** Headless Chromium calls every tab visible. */
  setHidden(hidden) {
    return this.page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);
  }

  /** Reads a maze into the editor. */
  async paste(text) {
    await this.page.getByLabel('Or paste a maze').fill(text);
    await this.page.getByRole('button', { name: 'Read', exact: true }).click();
  }

  /** Drops a file on an element. */
  async drop(selector, name, text) {
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([file.text], file.name));
        return transfer;
      },
      { name, text },
    );
    await this.page.dispatchEvent(selector, 'drop', { dataTransfer });
  }

  /** Changes the view, as a link within the page does. */
  go(route) {
    return this.page.evaluate((hash) => (location.hash = hash), route);
  }

  /** Presses a button and gives the text of the file that it saves. */
  async download(control) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), control.click()]);
    return readFileSync(await download.path(), 'utf8');
  }
}
