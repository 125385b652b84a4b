// Wins a game, and makes a few other calls, through the client that @hey-api/openapi-ts makes.
import { act, actInBatch, createContest, createGame, solveFile, solveGame } from './sdk';
import { client } from './sdk/client.gen';

export async function play(baseUrl: string) {
  client.setConfig({ baseUrl });
  const { data: game } = await createGame({ body: { maze: 'original' }, throwOnError: true });
  const path = { id: game.id };
  await act({ path, body: { action: 'down' } });
  const { data: solution } = await solveGame({ path, query: { from: [1, 0] }, throwOnError: true });
  const { data: result } = await act({ path, body: { actions: solution.actions } });
  const { error } = await act({ path, body: { action: 0 } });
  const { data: batch } = await actInBatch({
    body: { ids: [game.id], actions: 'D', autoReset: true },
  });
  const { data: file } = await solveFile({
    query: { start: [0, 1], target: [1, 1] },
    body: '..\n#.\n',
  });
  const { data: contest } = await createContest({ body: { game: { rows: 5 } } });
  return {
    status: result?.status,
    refusal: error?.code,
    batched: batch && 'results' in batch && batch.results.length,
    fileRoute: file?.actions,
    contest: contest?.state,
  };
}
