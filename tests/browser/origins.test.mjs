import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after, before, describe, it } from 'node:test';
import { serverForTest } from '../support/client.mjs';
import { LAN_HOST, launchChromium } from './browsers.mjs';

describe('another website, in Chromium', () => {
  let browser;
  let site;
  before(async () => {
    site = createServer((_, reply) => reply.end('<p>Another site')).listen(0, '127.0.0.1');
    [browser] = await Promise.all([launchChromium(), once(site, 'listening')]);
  });
  after(async () => {
    await browser.close();
    site.close();
  });

  const siteAt = (host) => `http://${host}:${site.address().port}`;
  const onLan = (api) => api.url.replace('127.0.0.1', LAN_HOST);

  /** Posts to `url` from a page at `from`, by script and then by form. Gives the form's status. */
  async function postFrom(from, url) {
    const page = await browser.newPage();
    await page.goto(from);
    await page.evaluate(
      (to) => fetch(to, { method: 'POST', mode: 'no-cors' }).catch(() => {}),
      url,
    );
    const answered = page.waitForResponse((reply) => reply.request().isNavigationRequest());
    await page.evaluate((action) => {
      const { document } = globalThis;
      const form = Object.assign(document.createElement('form'), { action, method: 'post' });
      document.body.appendChild(form).submit();
    }, url);
    const status = (await answered).status();
    await page.close();
    return status;
  }

  it('cannot make a game, from another host or another port, secure or not', async (t) => {
    const api = await serverForTest(t, { args: ['--allowed-host', LAN_HOST] });
    for (const [from, to] of [
      [siteAt('localhost'), api.url],
      [siteAt('127.0.0.1'), api.url],
      [siteAt(LAN_HOST), onLan(api)],
    ]) {
      assert.equal(await postFrom(from, `${to}/api/games`), 403);
    }
    assert.equal(await api.metric('games'), 0);
  });

  it('can once --cors-origin names it', async (t) => {
    const api = await serverForTest(t, { args: ['--cors-origin', siteAt('localhost')] });
    assert.equal(await postFrom(siteAt('localhost'), `${api.url}/api/games`), 201);
    assert.equal(await api.metric('games'), 2);
  });

  it('gains nothing by pointing its own name at the server', async (t) => {
    const api = await serverForTest(t);
    const page = await browser.newPage();
    const reply = await page.goto(`${onLan(api)}/health`);
    assert.equal(reply.status(), 403);
    assert.match(await reply.text(), /--allowed-host/);
  });
});
