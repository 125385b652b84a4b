// Shows a game live: anyone's by its watch id, or this tab's own beside the curl commands for it.
import { call, hasCode } from '../lib/api.js';
import { byId, onIntent, setTexts, showIf } from '../lib/dom.js';
import { attempt, download } from '../lib/forms.js';
import { absolute } from '../lib/notice.js';
import { follow } from '../lib/stream.js';
import { currentGame } from '../play/current.js';
import { noteHelp } from '../play/help.js';
import { Spectator } from './spectator.js';
/** @import { Visit } from '../lib/types.js' */

/** @param {Visit} visit */
export async function mount({ id, signal }) {
  const watchId = id || (await offerCommands(signal));
  const path = `watch/${watchId}`;
  const spectator = new Spectator(path, signal, id ? null : noteHelp);
  byId('replay', HTMLAnchorElement).hash = `#/replay/${watchId}`;
  const save = async () =>
    download('maze.png', await call('GET', `${path}?format=png`, { signal }));
  onIntent({ picture: () => attempt(save) }, signal);
  try {
    await follow(path, spectator.listeners, signal);
  } catch (error) {
    if (!hasCode(error, 'not_found') || !spectator.begun) {
      throw error;
    }
    spectator.lose();
  }
}

/** @param {AbortSignal} signal */
async function offerCommands(signal) {
  const { id, watchId } = await currentGame(signal);
  const commands = [
    `GAME=${absolute(`api/games/${id}`)}`,
    'curl "$GAME?format=text"',
    'curl $GAME/act -d action=down',
    'curl $GAME/act -d actions=RRDD',
    'curl -X POST $GAME/agent-move',
    'curl -X POST $GAME/reset',
  ];
  setTexts({ title: 'Play this with curl', commands: commands.join('\n') });
  showIf({ curl: true });
  return watchId;
}
