// Waiting for a condition.
import { AssertionError } from 'node:assert';
import { setTimeout as pause } from 'node:timers/promises';

// Only there so that a fault ends the test; it says nothing about speed.
const PATIENCE_MS = 120_000;

/** Repeats a call while `isTemporary` accepts what it throws. */
export async function retry(call, isTemporary, patience = PATIENCE_MS) {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await call();
    } catch (error) {
      if (Date.now() > deadline || !isTemporary(error)) {
        throw error;
      }
      await pause(25);
    }
  }
}

/** Repeats a check until its assertions hold. */
export const eventually = (check) => retry(check, (error) => error instanceof AssertionError);
