// Makes PNG files for tests, from rows of [red, green, blue, alpha] pixels.
import { deflateSync, gzipSync } from 'node:zlib';

// Each pass of an interlaced picture: its first x and y, and its steps in them.
const ADAM7 = ['0088', '4088', '0448', '2044', '0224', '1022', '0112'];

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const length = Buffer.alloc(4);
  length.writeUInt32BE(data.length);
  // A gzip stream ends with the same checksum, in the other byte order, and then a length.
  return Buffer.concat([length, body, gzipSync(body).subarray(-8, -4).reverse()]);
}

/** `size` is what the header claims, as [width, height]. */
export function png(rows, { interlaced = false, size = [rows[0].length, rows.length] } = {}) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, Number(interlaced)]);
  header.writeUInt32BE(size[0]);
  header.writeUInt32BE(size[1], 4);
  const lines = (interlaced ? ADAM7 : ['0011']).flatMap((pass) => {
    const [left, top, across, down] = [...pass].map(Number);
    return rows
      .filter((_, y) => y % down === top)
      .map((row) => Buffer.from([0, ...row.filter((_, x) => x % across === left).flat()]));
  });
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', header),
    chunk('IDAT', deflateSync(Buffer.concat(lines))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

const COLOURS = {
  '#': [0, 0, 0, 255],
  '.': [255, 255, 255, 255],
  ' ': [0, 0, 0, 0],
  S: [0, 200, 0, 255],
  G: [255, 0, 0, 255],
};

/** The pixels of a drawing whose rows and columns are `even` and `odd` pixels wide in turn. */
export function pixelsOf(drawing, even, odd = even, margin = 0) {
  const edge = (cell) => Math.round(Math.ceil(cell / 2) * even + Math.floor(cell / 2) * odd);
  const cellsAlong = (count) => [
    ...Array(margin).fill(-1),
    ...Array.from({ length: count }, (_, i) => Array(edge(i + 1) - edge(i)).fill(i)).flat(),
    ...Array(margin).fill(-1),
  ];
  const cols = cellsAlong(drawing[0].length);
  return cellsAlong(drawing.length).map((row) =>
    cols.map((col) => COLOURS[drawing[row]?.[col] ?? '.']),
  );
}
