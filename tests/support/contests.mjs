// Setting up contests for tests.

/** A running contest between Ada and Bo, unless `fields` says otherwise. */
export async function runningContest(api, fields) {
  const contest = await api.newContest({ entrants: ['Ada', 'Bo'], ...fields });
  await api.host(contest, 'start');
  return contest;
}
