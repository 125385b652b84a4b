import { readFileSync } from 'node:fs';

/** A module of static/ that imports nothing. Node would take its file for CommonJS. */
export function importFromPage(path) {
  const source = readFileSync(new URL(`../../static/${path}`, import.meta.url));
  return import(`data:text/javascript;base64,${source.toString('base64')}`);
}
