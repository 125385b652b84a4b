// Clients that are generated from the OpenAPI description must compile, and play.
import assert from 'node:assert/strict';
import { copyFileSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { serverForSuite } from '../support/client.mjs';
import { launch, succeeds, tempFolder } from '../support/server.mjs';
import { operations, spec } from '../support/spec.mjs';

const inTests = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const DESCRIPTION = inTests('../server/rest/openapi.json');
const COMPILE = '--strict --skipLibCheck --esModuleInterop --target es2022 --module commonjs';
const skip = parseInt(process.versions.node) < 20 && 'the generators need Node 20';

const GENERATORS = {
  'openapi-fetch': ['openapi-typescript', DESCRIPTION, '--output', 'schema.ts'],
  'hey-api': ['openapi-ts', '--input', DESCRIPTION, '--output', './sdk', '--no-log-file'],
};

describe('generated clients', () => {
  const api = serverForSuite();

  it('compile, and each wins a game', { skip }, async () => {
    const cwd = tempFolder();
    const run = (tool, ...args) =>
      succeeds(launch(inTests(`node_modules/.bin/${tool}`), args, { cwd }));
    const names = Object.keys(GENERATORS);
    symlinkSync(inTests('node_modules'), join(cwd, 'node_modules'));
    for (const [name, generator] of Object.entries(GENERATORS)) {
      copyFileSync(inTests(`e2e/clients/${name}.ts`), join(cwd, `${name}.ts`));
      await run(...generator);
    }
    await run('tsc', ...COMPILE.split(' '), '--types', 'ajv', ...names.map((name) => `${name}.ts`));
    for (const name of names) {
      const { play } = createRequire(import.meta.url)(join(cwd, `${name}.js`));
      assert.deepEqual(
        await play(api.url),
        { status: 'win', refusal: 'game_over', batched: 1, fileRoute: [3], contest: 'waiting' },
        name,
      );
    }
  });

  it('no property has a default, which openapi-typescript would take to mean required', () => {
    JSON.stringify(spec, (key, value) => {
      for (const [name, property] of key === 'properties' ? Object.entries(value) : []) {
        assert.equal(property.default, undefined, `${name} should give its default in words`);
      }
      return value;
    });
  });

  it('no list in a query is behind a $ref, where @hey-api would ignore explode', () => {
    const lists = operations.flatMap(({ parameters }) => parameters.filter((p) => 'explode' in p));
    assert.ok(lists.length > 0);
    for (const { name, schema } of lists) {
      assert.equal(schema.type, 'array', `${name} should spell out its schema`);
    }
  });
});
