// Holds calls and replies to the OpenAPI description, so that it cannot drift from the server.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

export const spec = JSON.parse(
  readFileSync(new URL('../../server/rest/openapi.json', import.meta.url), 'utf8'),
);

// Compiling is most of what a short test file costs. So the components are added once, for all
// schemas to share, and ajv's slow passes are left out: `scripts/lint openapi` checks the file.
const ajv = addFormats(
  new Ajv({
    strictTypes: false,
    meta: false,
    validateSchema: false,
    inlineRefs: false,
    code: { optimize: false },
  }),
);
ajv.addKeyword('components');
ajv.addSchema({ components: spec.components }, 'spec');

const withSharedRefs = (schema) =>
  JSON.parse(JSON.stringify(schema).replaceAll('"#/components/', '"spec#/components/'));

const validators = new Map();

/** Asserts that `value` fits a schema from the description. */
export function checkSchema(schema, value, what) {
  if (!validators.has(schema)) {
    validators.set(schema, ajv.compile(withSharedRefs(schema)));
  }
  const validate = validators.get(schema);
  if (!validate(value)) {
    const faults = validate.errors.map(
      (e) => `${e.instancePath} ${e.message} ${JSON.stringify(e.params)}`,
    );
    assert.fail(
      `${what} does not fit openapi.json:\n${faults.join('\n')}\n${JSON.stringify(value).slice(0, 2000)}`,
    );
  }
}

/** What a node refers to, or else the node. */
export const follow = (node) =>
  node?.$ref
    ? node.$ref
        .split('/')
        .slice(1)
        .reduce((at, key) => at[key], spec)
    : node;

/** Every operation, with literal paths ahead of the patterns that would also match them. */
export const operations = Object.entries(spec.paths)
  .flatMap(([path, { parameters = [], ...methods }]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      path,
      method: method.toUpperCase(),
      pattern: new RegExp(`^${path.replace('{path}', '.*').replace(/\{\w+\}/, '[^/]+')}$`),
      parameters: [...parameters, ...(operation.parameters ?? [])].map(follow),
    })),
  )
  .sort((a, b) => a.path.includes('{') - b.path.includes('{'));

// What any path may answer to a call that names no operation.
const unrouted = {
  responses: {
    204: { headers: { Allow: { required: true } } },
    404: spec.components.responses.NotFound,
    405: {
      headers: { Allow: { required: true } },
      content: { 'application/problem+json': { schema: spec.components.schemas.Problem } },
    },
  },
};

function findOperation(method, target) {
  const pathname = target.split('?')[0];
  const path = operations.find(({ pattern }) => pattern.test(pathname))?.path;
  const verb = method === 'HEAD' ? 'GET' : method;
  return (
    operations.find((operation) => operation.path === path && operation.method === verb) ?? unrouted
  );
}

/** Asserts that a reply's status, headers and content type are described. Returns its body's schema, if any. */
export function checkHead(method, target, { status, headers }) {
  const what = `${status} from ${method} ${target}`;
  const response = follow(findOperation(method, target).responses[status]);
  assert.ok(response, `${what} is not in openapi.json`);
  for (const [name, header] of Object.entries(response.headers ?? {})) {
    assert.ok(!follow(header).required || headers[name.toLowerCase()], `${what} lacks ${name}`);
  }
  if (!response.content) {
    return undefined;
  }
  const type = headers['content-type']?.split(';')[0];
  const media = response.content[type] ?? response.content['*/*'];
  assert.ok(media, `${what} has the undescribed content type ${type}`);
  return media.schema;
}

/** Asserts that the description allows the fields of a call that the server accepted. */
export function checkAccepted(method, path, { json, query = {} }) {
  const { requestBody, parameters } = findOperation(method, path);
  for (const name of Object.keys(query)) {
    assert.ok(
      parameters.some((known) => known.name === name),
      `${name} of ${method} ${path} is not in openapi.json`,
    );
  }
  if (json !== undefined) {
    assert.ok(requestBody, `the body of ${method} ${path} is not in openapi.json`);
    checkSchema(
      requestBody.content['application/json'].schema,
      json,
      `the body of ${method} ${path}`,
    );
  }
}
