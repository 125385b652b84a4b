// The time for each form of a game, beside its JSON.
import { call, figure, medianMs, printTable, startProduct, timedCall } from './rig.mjs';

const SIDES = [21, 211, 2047];
const FORMS = ['json', 'text', 'report', 'ansi', 'svg', 'png', 'png&style=lines'];

export async function pictures() {
  const server = await startProduct();
  const rows = FORMS.map((form) => [`\`format=${form}\``]);
  for (const side of SIDES) {
    const fields = { rows: side, cols: side, generator: 'backtracker', seed: 1, observe: false };
    const { id } = await call(server, 'POST', '/api/games', fields);
    for (const [index, form] of FORMS.entries()) {
      const look = () => timedCall(server, 'GET', `/api/games/${id}?format=${form}`);
      rows[index].push(figure(await medianMs(look)));
    }
  }
  printTable(['snapshot, ms', ...SIDES.map((side) => `${side}x${side}`)], rows);
  await server.kill();
}
