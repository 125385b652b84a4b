// Runs the documentation's curl examples as a reader would: in order, in one shell.
import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { serverForSuite } from '../support/client.mjs';
import { launch, succeeds, tempFolder } from '../support/server.mjs';

const ROOT = fileURLToPath(new URL('../../', import.meta.url));

// An example that gets an error status fails, even inside a pipeline or $(...).
const STRICT_SHELL = `set -euo pipefail; shopt -s inherit_errexit
curl() { command curl --silent --show-error --fail-with-body "$@" || { echo "failed: curl $*" >&2; kill $$; }; }
`;

const readPage = (page) => readFileSync(join(ROOT, page), 'utf8');

/** Each sh block that calls the server, with the text block that follows it as its output, if any. */
function examplesIn(page) {
  const blocks = readPage(page).matchAll(
    /^```sh\n([^]*?)^```\n(?:\n?```(?:text|json)\n([^]*?)^```)?/gm,
  );
  return [...blocks]
    .map(([, commands, shown]) => ({ commands, shown }))
    .filter(({ commands }) => /\bcurl |docs\/examples\//.test(commands));
}

describe('the documentation', { concurrency: true }, () => {
  const api = serverForSuite();
  const localize = (text) => text.replaceAll('localhost:8080', new URL(api.url).host);

  /** Gives what each of the commands printed. */
  async function run(commands) {
    assert.ok(commands.length > 0, 'there are examples');
    const cwd = tempFolder();
    symlinkSync(join(ROOT, 'docs'), join(cwd, 'docs'));
    const script = STRICT_SHELL + localize(commands.join("\nprintf '\\0'\n"));
    return (await succeeds(launch('bash', ['-c', script], { cwd }))).split('\0');
  }

  for (const page of [
    'README.md',
    'docs/api.md',
    'docs/bots.md',
    'docs/learning.md',
    'docs/contests.md',
    'docs/text-and-pictures.md',
    'docs/mcp.md',
  ]) {
    it(`the examples in ${page} work, and print what it shows`, async () => {
      const examples = examplesIn(page);
      const outputs = await run(examples.map(({ commands }) => commands));
      for (const [index, { commands, shown }] of examples.entries()) {
        if (shown) {
          assert.equal(outputs[index].trim(), shown.trim(), commands);
        }
      }
    });
  }

  it("the README's curl example wins the original maze for 0.08", async () => {
    const outputs = await run(examplesIn('README.md').map(({ commands }) => commands));
    assert.match(outputs.join(''), /\b0\.08\b/);
  });

  it('the quick start at /api wins the original maze for 0.08', async () => {
    const commands = (await api.get('/api')).match(/^ +(?![A-Z]+ +\/)\S.*$/gm);
    assert.match((await run([commands.join('\n')]))[0], /\b0\.08\b/);
  });
});
