// The API through fetch, for tests whose subject is something else.
import assert from 'node:assert/strict';

/** A function that calls the API of the server at `url`, and expects success. */
export function apiOf(url) {
  return async (method, path, fields, key) => {
    const headers = key ? { Authorization: `Bearer ${key}` } : {};
    const response = await fetch(`${url}/api/${path}`, {
      method,
      headers,
      body: fields && JSON.stringify(fields),
    });
    const text = await response.text();
    assert.ok(response.ok, `${method} ${path}: ${text}`);
    return text && JSON.parse(text);
  };
}
