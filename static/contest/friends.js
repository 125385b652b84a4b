// Wires the buttons, forms and keys of a race among friends, or of a contest played by hand.
import { byId, onIntent } from '../lib/dom.js';
import { attempt, onSubmit } from '../lib/forms.js';
import { absolute, copyLink, reachWarning } from '../lib/notice.js';
import { drawQrCode } from '../lib/qr-code.js';
import { follow } from '../lib/stream.js';
import { addStyles } from '../lib/view-styles.js';
import { onSteer } from '../play/input.js';
import { followFromResults } from './friends-finish.js';
import { FriendlyRace } from './friends-race.js';
import { drawClock } from './friends-view.js';
import { confirmName, join, leaveGuardedSeat, signIn } from './seats.js';
/** @import { Visit } from '../lib/types.js' */

const COUNTDOWN_SECONDS = 3;
const TICK_MS = 100;
const CLOSE_WARNING = 'End the race for everyone? Its replays will open.';

await addStyles('contest/friends.css');

/** @param {Visit} visit */
export async function mount({ id, signal }) {
  const race = new FriendlyRace(id, signal);
  const ticker = setInterval(() => drawClock(race), TICK_MS);
  const link = byId('link', HTMLInputElement);
  /** @param {string} name */
  const joinAs = async (name) => {
    if (!race.amongFriends) {
      confirmName(name);
    }
    race.takeSeat(await join(id, name, signal));
  };
  link.value = absolute(`#/race/${id}`);
  if (!reachWarning()) {
    // The link itself is on show, so the lobby can do without its code.
    drawQrCode(byId('qr-code', HTMLCanvasElement), link.value, signal).catch(() => null);
  }
  signal.addEventListener('abort', () => {
    clearInterval(ticker);
    leaveGuardedSeat(id);
    if (race.seat && race.amongFriends) {
      followFromResults(id, race.hostKey);
    }
  });
  // Opening the same link again, or coming Back to a page held in memory, loads nothing.
  for (const arrival of ['popstate', 'pageshow']) {
    addEventListener(arrival, (event) => race.noteArrival(event), { signal });
  }
  onIntent(
    {
      ...hostIntents(race),
      copy: () => copyLink(link),
      sail: () => race.setSail(),
      retry: () => race.setSail(race.standing?.attempts),
      leave: () => race.leaveSeat(),
      token: () => race.askForToken(),
      rejoin: (name) => attempt(() => joinAs(name)),
    },
    signal,
  );
  onSteer((action, held) => race.steer(action, held), signal);
  onSubmit('join', ({ name = '' }) => joinAs(name));
  onSubmit('sign-in', async ({ token }) => race.takeSeat(await signIn(id, token.trim(), signal)));
  await follow(`contests/${id}`, { contest: (contest) => race.update(contest) }, signal);
}

/** @param {FriendlyRace} race */
function hostIntents(race) {
  return {
    start: () => race.command('POST', `start?countdown=${COUNTDOWN_SECONDS}`),
    rematch: () => race.command('POST', 'rematch'),
    close: () => confirm(CLOSE_WARNING) && race.command('POST', 'close'),
    remove: (/** @type {string} */ name) =>
      confirm(`Remove ${name} from the race?`) &&
      race.command('DELETE', `entrants?${new URLSearchParams({ name })}`),
  };
}
