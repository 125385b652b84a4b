// Waiting for a condition.
import { AssertionError } from 'node:assert';
import { setTimeout as pause } from 'node:timers/promises';

const ATTEMPTS = 1200;

/** Repeats a call while `isPassing` accepts what it throws, for about a minute. */
export async function retry(call, isPassing) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await call();
    } catch (error) {
      if (attempt === ATTEMPTS || !isPassing(error)) {
        throw error;
      }
      await pause(50);
    }
  }
}

/** Repeats a check until its assertions hold. */
export const eventually = (check) => retry(check, (error) => error instanceof AssertionError);
