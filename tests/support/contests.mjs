// Setting up contests for tests.

/** A running contest between Ada and Bo, unless `fields` says otherwise. */
export async function runningContest(api, fields) {
  const contest = await api.newContest({ entrants: ['Ada', 'Bo'], ...fields });
  await api.host(contest, 'start');
  return contest;
}

export const fromNow = (milliseconds) => new Date(Date.now() + milliseconds).toISOString();

/** The calls that a contest's host makes, beyond those of `api.host`. */
export function asHost(api, { id, hostKey: key }) {
  const call = async (method, path, options) =>
    (await api.call(method, `/api/contests/${id}${path}`, { key, ...options })).body;
  return {
    get: (path, query) => call('GET', `/${path}`, { query }),
    change: (json) => call('PATCH', '', { json }),
    add: (json) => call('POST', '/entrants', { json }),
    remove: (name) => call('DELETE', '/entrants', { query: { name } }),
    extend: (name, closesAt) => call('PATCH', '/entrants', { query: { name }, json: { closesAt } }),
  };
}
