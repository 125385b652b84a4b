import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite } from '../support/client.mjs';

describe("entrants' names", () => {
  const api = serverForSuite();

  it('may be any reasonable Unicode, and come back unchanged in replies and events', async () => {
    const names = [
      'Zoë',
      '李雷',
      'مريم',
      '👩‍🚀',
      '<img src=x>',
      'a"b\\c',
      "'); DROP TABLE games;--",
      'data: x',
      '100%s%n',
      '語'.repeat(64),
    ];
    const contest = await api.newContest();
    for (const name of names) {
      assertHas(await api.join(contest, name), { name });
    }
    for (const board of [
      await api.contest(contest),
      (await (await api.contestEvents(contest)).next()).data,
    ]) {
      assert.deepEqual(board.standings.map(({ name }) => name).sort(), names.sort());
    }
  });

  it('must be short, visible and on one line', async () => {
    const contest = await api.newContest();
    for (const name of [
      '',
      '   ',
      '\u200B',
      'x'.repeat(65),
      'A\nevent: gone',
      'A\tB',
      'A\u0085B',
      'A\u202EB',
      undefined,
    ]) {
      await refused(api.join(contest, name), 'invalid_field', { field: 'name' });
    }
    await assert.rejects(
      api.send(`/api/contests/${contest.id}/join`, 'name=%ff'),
      ({ problem }) => problem?.status === 400,
    );
    assertHas(await api.contest(contest), { standings: [] });
  });

  it('are unique however they are cased, composed or padded', async () => {
    const contest = await api.newContest();
    await api.join(contest, 'Zoë');
    for (const name of ['Zoë', 'ZOË', 'Zoe\u0308', 'Ｚｏë', ' Zoë ', 'Zo\u200Bë']) {
      await refused(api.join(contest, name), 'invalid_field', { field: 'name' });
    }
  });

  it('stay text in a spreadsheet', async () => {
    const cells = {
      '=1+1': `"'=1+1"`,
      '+1': `"'+1"`,
      '-1': `"'-1"`,
      '@SUM(A1)': `"'@SUM(A1)"`,
      'a;=1+1': `"a;'=1+1"`,
      'Lovelace, Ada': '"Lovelace, Ada"',
      'a"b': '"a""b"',
      Zoë: 'Zoë',
    };
    for (const [name, cell] of Object.entries(cells)) {
      const csv = await api.contest(await api.newContest({ entrants: [name] }), { format: 'csv' });
      assert.equal(csv, `\uFEFFrank,name,solved,turns,time\r\n1,${cell},0,0,\r\n`);
    }
  });
});
