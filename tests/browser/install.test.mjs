import assert from 'node:assert/strict';
import { suite } from './support.mjs';

// The headless shell installs nothing, and so finds no fault in any manifest.
suite(
  'the page as an app',
  (test) => {
    test('comes with a manifest that the browser can install from', async ({ open, url }) => {
      const { page } = await open();
      const browser = await page.context().newCDPSession(page);
      const { errors, manifest } = await browser.send('Page.getAppManifest');
      assert.deepEqual([errors, manifest.startUrl], [[], `${url}/`]);
      const { installabilityErrors } = await browser.send('Page.getInstallabilityErrors');
      // A test's profile is private, which is the only thing that may stand in the way.
      const faults = installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito');
      assert.deepEqual(faults, []);
      for (const icon of manifest.icons) {
        assert.equal((await fetch(icon.url)).headers.get('content-type'), 'image/png');
      }
    });
  },
  { whole: true },
);
