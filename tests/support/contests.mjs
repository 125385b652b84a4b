// Setting up contests for tests.
import { setTimeout as pause } from 'node:timers/promises';

/** A running contest between Ada and Bo, unless `fields` says otherwise. */
export async function runningContest(api, fields) {
  const contest = await api.newContest({ entrants: ['Ada', 'Bo'], ...fields });
  await api.host(contest, 'start');
  return contest;
}

/** Repeats a call for as long as `isPassing` accepts what it throws. */
export async function retry(call, isPassing) {
  for (;;) {
    try {
      return await call();
    } catch (error) {
      if (!isPassing(error)) {
        throw error;
      }
      await pause(50);
    }
  }
}
