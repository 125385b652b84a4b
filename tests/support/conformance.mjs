// Runs MCP's conformance suite. It imports fs.globSync, which came with Node 22, for a command that
// the tests do not use; so here it is given a stand-in that an older Node can load.
import { register } from 'node:module';

const fs = `export * from 'node:fs'; export const globSync = undefined;`;
const hooks = `export const resolve = (name, context, next) =>
  name === 'fs' && context.parentURL.includes('/@modelcontextprotocol/conformance/dist/')
    ? { url: ${JSON.stringify(`data:text/javascript,${encodeURIComponent(fs)}`)}, shortCircuit: true }
    : next(name, context);`;

register(`data:text/javascript,${encodeURIComponent(hooks)}`);
await import('../node_modules/@modelcontextprotocol/conformance/dist/index.js');
