import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { describe, it } from 'node:test';
import { refused, serverForSuite } from '../support/client.mjs';

const SCALE = 4;
const MARGIN = 4;

/** What zbar reads from a picture of the modules. */
function scan(modules) {
  const side = (modules.length + 2 * MARGIN) * SCALE;
  const at = (pixel) => Math.floor(pixel / SCALE) - MARGIN;
  const pixels = Array.from(
    { length: side * side },
    (_, index) => modules[at(index / side)]?.[at(index % side)] ?? 0,
  );
  const input = `P1 ${side} ${side} ${pixels.join(' ')}\n`;
  const options = ['--quiet', '--nodbus', '--raw', '--oneshot', '-Sbinary', 'pbm:-'];
  return execFileSync('zbarimg', options, { input, encoding: 'utf8' });
}

describe('QR codes', () => {
  const api = serverForSuite();
  const encode = (text) => api.get('/api/qr-code', { text });

  it('scan as the text that was given', async () => {
    for (const text of ['http://192.168.1.7:8080/#/race/a?b=1&c', '007', 'Zoë', 'x'.repeat(400)]) {
      assert.equal(scan((await encode(text)).modules), text);
    }
  });

  it('need 1 to 400 bytes of text', async () => {
    for (const query of [{ text: 'é'.repeat(201) }, { text: '' }, {}]) {
      await refused(api.get('/api/qr-code', query), 'invalid_field', { field: 'text' });
    }
  });
});
