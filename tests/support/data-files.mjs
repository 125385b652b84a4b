// Ways to measure, copy and query a data file.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from './server.mjs';

export const sizeOf = (file) => statSync(file, { throwIfNoEntry: false })?.size ?? 0;
export const bytesOnDisk = (dataFile) => sizeOf(dataFile) + sizeOf(`${dataFile}-wal`);

/** Copies a data file, with its WAL if it has one, and gives the copy's path. */
export function copyOfData(dataFile) {
  const copy = join(tempFolder(), 'games.db');
  for (const suffix of ['', '-wal'].filter((end) => existsSync(dataFile + end))) {
    copyFileSync(dataFile + suffix, copy + suffix);
  }
  return copy;
}

export const sql = (file, statement, ...flags) =>
  execFileSync('sqlite3', [...flags, file, statement], { encoding: 'utf8' }).trim();

/** Counts rows without writing to the file, so a server may be using it. */
export const countRows = (file, rows) =>
  Number(sql(file, `SELECT count(*) FROM ${rows}`, '-readonly', '-cmd', '.timeout 60000'));
