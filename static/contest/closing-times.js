// Closing times, between the server's form and a date-and-time field's.

const FARTHEST_MS = 366 * 86400000;

/**
 * @param {string} local The value of a date-and-time field.
 * @param {string} [serverTime]
 */
export function futureTime(local, serverTime) {
  const time = new Date(local);
  const ahead = time.getTime() - (serverTime ? Date.parse(serverTime) : Date.now());
  if (!(ahead > 0 && ahead <= FARTHEST_MS)) {
    throw new Error('Choose a closing time that is still to come, and within a year.');
  }
  return time.toISOString();
}

/** @param {string | null} time */
export function fieldValueOf(time) {
  if (!time) {
    return '';
  }
  const offset = new Date(time).getTimezoneOffset() * 60000;
  return new Date(Date.parse(time) - offset).toISOString().slice(0, 16);
}
