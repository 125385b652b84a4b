// Sets up a race among friends: an open contest of one maze, ranked by time.
import { call } from '../lib/api.js';
import { onSubmit } from '../lib/forms.js';
import { DEFAULT_OPTIONS, gameFields } from '../play/plans.js';
import { join, raceHosts, seats } from './seats.js';
/** @import { Visit } from '../lib/types.js' */

/** @param {Visit} visit */
export function mount({ signal }) {
  onSubmit('invite', async ({ name = '', size, sight, ...ticked }) => {
    const recipe = { size: Number(size), sight: Number(sight), sea: Object.keys(ticked) };
    const { seed, difficulty, ...game } = gameFields({ ...DEFAULT_OPTIONS, ...recipe });
    // Nobody should be out of a race among friends at the first whirlpool.
    const fields = Object.entries({ ...game, onPit: 'restart' });
    const body = new URLSearchParams([
      ['name', 'Race among friends'],
      ['rankBy', 'time'],
      ...fields.map(([field, value]) => [`game.${field}`, value]),
    ]);
    const { id, hostKey } = await call('POST', 'contests', { body, signal });
    const seat = await join(id, name, signal);
    raceHosts.set(id, { name: seat.name, hostKey });
    seats.set(id, seat);
    location.hash = `#/race/${id}`;
  });
}
