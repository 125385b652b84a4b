// Sets up a race among friends: an open contest of one maze, ranked by time.
import { call } from '../lib/api.js';
import { onSubmit } from '../lib/forms.js';
import { DEFAULT_OPTIONS } from '../play/plans.js';
import { seats } from './keys.js';

export function mount() {
  onSubmit('invite', async ({ name, size, sight }) => {
    const { generator, loops } = DEFAULT_OPTIONS;
    const game = {
      rows: Number(size),
      cols: Number(size),
      generator,
      loops,
      sight: Number(sight) || null,
    };
    const json = { name: 'Race among friends', rankBy: 'time', game };
    const { id, hostKey } = await call('POST', 'contests', { json });
    const entrant = await call('POST', `contests/${id}/join`, { json: { name } });
    seats.set(id, { ...entrant, hostKey });
    location.hash = `#/race/${id}`;
  });
}
