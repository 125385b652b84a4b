// Wins a game, and makes a few other calls, through the types that openapi-typescript makes.
import createClient from 'openapi-fetch';
import type { paths } from './schema';

export async function play(baseUrl: string) {
  const api = createClient<paths>({
    baseUrl,
    querySerializer: { array: { style: 'form', explode: false } },
  });
  const { data: game } = await api.POST('/api/games', { body: { maze: 'original' } });
  if (typeof game !== 'object') {
    throw new Error('no game');
  }
  const path = { id: game.id };
  await api.POST('/api/games/{id}/act', { params: { path }, body: { action: 'down' } });
  const { data: solution } = await api.GET('/api/games/{id}/solution', {
    params: { path, query: { from: [1, 0] } },
  });
  if (typeof solution !== 'object') {
    throw new Error('no solution');
  }
  const { data: result } = await api.POST('/api/games/{id}/act', {
    params: { path },
    body: { actions: solution.actions },
  });
  const { error } = await api.POST('/api/games/{id}/act', {
    params: { path },
    body: { action: 0 },
  });
  const { data: batch } = await api.POST('/api/batch', {
    body: { ids: [game.id], actions: 'D', autoReset: true },
  });
  const { data: file } = await api.POST('/api/solve', {
    params: { query: { start: [0, 1], target: [1, 1] } },
    body: '..\n#.\n',
    bodySerializer: (text) => text,
  });
  const { data: contest } = await api.POST('/api/contests', { body: { game: { rows: 5 } } });
  return {
    status: typeof result === 'object' && result.status,
    refusal: error?.code,
    batched: batch && 'results' in batch && batch.results.length,
    fileRoute: typeof file === 'object' && file.actions,
    contest: contest?.state,
  };
}
