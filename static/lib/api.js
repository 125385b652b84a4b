// Calls to the server. Paths are relative, so the page works under any prefix.
/** @import { Problem } from './types.js' */

const LONGEST_WAIT_MS = 2000;
const FILE_TYPES = /^(image\/|text\/csv)/;
const RECONNECTING = 'Connection lost. Trying again…';

/** A call that the server refused, or (with status 0) never answered. */
export class ApiError extends Error {
  /** @param {Problem} problem */
  constructor(problem, message = 'The server cannot be reached.') {
    super(message);
    this.problem = problem;
  }
}

/**
 * @param {unknown} error
 * @param {...string} codes
 */
export function hasCode(error, ...codes) {
  return error instanceof ApiError && codes.includes(error.problem.code ?? '');
}

/**
 * @typedef {object} Call
 * @property {object} [json]
 * @property {BodyInit} [body]
 * @property {string} [key] A host key or an entrant's token.
 * @property {AbortSignal} [signal]
 * @property {number} [timeout] In milliseconds.
 */

/**
 * @param {string} method
 * @param {string} path Below api/.
 * @param {Call} [options]
 * @returns {Promise<any>}
 */
export async function call(method, path, { json, body, key, signal, timeout = 60000 } = {}) {
  signal?.throwIfAborted();
  const request = new Request(`api/${path}`, {
    method,
    body: json ? JSON.stringify(json) : body,
    headers: key ? { Authorization: `Bearer ${key}` } : {},
    signal: AbortSignal.timeout(timeout),
  });
  const { ok, reply } = await exchange(request);
  const refusals = !ok && reply.status ? await import('./refusals.js').catch(() => null) : null;
  signal?.throwIfAborted();
  if (!ok) {
    throw new ApiError(reply, refusals?.wordsFor(reply));
  }
  return reply;
}

/** @param {Request} request */
async function exchange(request) {
  try {
    const response = await fetch(request);
    const form = FILE_TYPES.test(response.headers.get('Content-Type') ?? '') ? 'blob' : 'json';
    return { ok: response.ok, reply: response.status === 204 ? null : await response[form]() };
  } catch {
    // A proxy's own error page is not JSON, so it lands here too.
    return { ok: false, reply: { status: 0 } };
  }
}

/** Fires `change` when calls start or stop failing. */
export const connection = new EventTarget();

/** @type {Map<object, string>} */
const troubles = new Map();

/** Why calls are being retried, or '' when all is well. */
export function trouble() {
  return [...troubles.values()][0] ?? '';
}

/**
 * Repeats a call until the server can answer it. Only for calls that are safe to repeat.
 * @param {string} method
 * @param {string} path
 * @param {Call & {signal: AbortSignal}} options
 */
export async function callWithRetry(method, path, options) {
  try {
    for (let wait = 250; ; wait = Math.min(wait * 2, LONGEST_WAIT_MS)) {
      try {
        return await call(method, path, options);
      } catch (error) {
        troubles.set(options, retryNotice(error));
        connection.dispatchEvent(new Event('change'));
        await sleep(wait, options.signal);
      }
    }
  } finally {
    if (troubles.delete(options)) {
      connection.dispatchEvent(new Event('change'));
    }
  }
}

/**
 * Words for a failure that may pass. Any other is thrown on.
 * @param {unknown} error
 */
function retryNotice(error) {
  if (!(error instanceof ApiError) || (error.problem.status > 0 && error.problem.status < 500)) {
    throw error;
  }
  return error.problem.code ? `${error.message} Trying again…` : RECONNECTING;
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function sleep(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
