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
