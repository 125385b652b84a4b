// Shows a link as a QR code, which the server encodes.
import { callWithRetry } from './api.js';

/** The light margin that scanners need, in modules. */
const MARGIN = 4;

/**
 * One pixel for each module, black on white in either theme. The class `qr-code` enlarges it.
 * @param {HTMLCanvasElement} canvas
 * @param {string} text
 * @param {AbortSignal} signal
 */
export async function drawQrCode(canvas, text, signal) {
  /** @type {{modules: number[][]}} */
  const { modules } = await callWithRetry('GET', `qr-code?${new URLSearchParams({ text })}`, {
    signal,
  });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  canvas.width = canvas.height = modules.length + 2 * MARGIN;
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.fillStyle = 'black';
  modules.forEach((row, y) =>
    row.forEach((dark, x) => dark && context.fillRect(x + MARGIN, y + MARGIN, 1, 1)),
  );
  canvas.hidden = false;
}
