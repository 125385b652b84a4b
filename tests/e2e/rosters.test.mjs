import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite } from '../support/client.mjs';
import { range } from '../support/mazes.mjs';
import { launch, succeeds, tempFolder } from '../support/server.mjs';

const GRADEBOOK = [
  'Student,ID,SIS Login ID,Section,Lab 1 (77)',
  ',,,,Manual Posting',
  '"    Points Possible",,,,10',
  '"Hopper, Grace",11,grace@example.edu,B,9',
  '"Lovelace, Ada",12,ada@example.edu,A,',
  '"Student, Test",99,0a1b,A,',
  '',
].join('\r\n');

describe('rosters', () => {
  const api = serverForSuite();
  const read = (roster, fields) => api.post('/api/rosters', { roster, ...fields });
  const namesIn = async (...args) => (await read(...args)).entrants.map(({ name }) => name);

  for (const field of ['roster', 'entrants']) {
    it(`a gradebook sent as ${field} gives its students, and nothing else of it is kept`, async () => {
      const contest = await api.newContest({ [field]: GRADEBOOK, refColumn: 'id' });
      assert.deepEqual(
        contest.entrants.map(({ name, ref }) => [name, ref]),
        [
          ['Hopper, Grace', '11'],
          ['Lovelace, Ada', '12'],
        ],
      );
      assert.deepEqual(contest.read, {
        nameColumn: 'Student',
        refColumn: 'ID',
        ignored: [2, 3, 6],
      });
      const stored = ['', '-wal'].map((end) => readFileSync(api.server.dataFile + end)).join();
      assert.ok(stored.includes('Lovelace, Ada') && !stored.includes('example.edu'));
      assert.doesNotMatch(JSON.stringify(await api.contest(contest)), /example|"ref"/);
    });
  }

  const forms = {
    'a plain list': 'Ada Lovelace\n\n Zoë \n',
    'one column with a heading': '\uFEFFName\r\nAda Lovelace\r\nZoë',
    semicolons: 'sep=;\nE-mail;Full name\nada@example.edu;Ada Lovelace\nz@example.edu;Zoë\n',
    tabs: 'Name\tEmail\nAda Lovelace\ta@example.edu\nZoë\t\n',
    'a title, empty rows and old line ends': 'CS 101,\r,\rNAME,Email\rAda Lovelace,a\r,\rZoë,z\r',
    'notes above the headings': 'Section,B\nName,ID,Role\nAda Lovelace,1,Student\nZoë,2,Student\n',
    'names in two parts': 'Last Name,First Name,Username\nLovelace,Ada,al\n,Zoë,z\n',
    'a note over two lines': 'Name,Note\nAda Lovelace,"late,\nexcused"\nZoë,\n',
    'two exports pasted together': 'Name,ID\nAda Lovelace,1\nName,ID\nZoë,2\n',
    'a copy from a chat': '```csv\nName,ID\nAda Lovelace,1\nZoë,2\n```\n',
  };
  for (const [form, text] of Object.entries(forms)) {
    it(`reads ${form}`, async () => {
      assert.deepEqual(await namesIn(text), ['Ada Lovelace', 'Zoë']);
    });
  }

  it('keeps a comma or a quote that is part of a listed name', async () => {
    assert.deepEqual(
      await namesIn('\uFEFFLovelace, Ada\r\n\r\n"Hopper, Grace"\nBo "B" Li\nTeam\n'),
      ['Lovelace, Ada', 'Hopper, Grace', 'Bo "B" Li', 'Team'],
    );
  });

  it('takes a suffix for part of a name, and any line in quotes for one name', async () => {
    assert.deepEqual(await namesIn('King, Martin, Jr.\n"Team 7, late"\n'), [
      'King, Martin, Jr.',
      'Team 7, late',
    ]);
  });

  it('puts a list of email addresses on the board only when told to', async () => {
    for (const text of ['ada@example.edu', 'Name\nada@example.edu', 'Bo\nAda <ada@example.edu>']) {
      await refused(api.newContest({ entrants: text }), 'ambiguous_roster', { detail: /email/ });
      assert.match((await namesIn(text, { nameColumn: 1 })).at(-1), /ada@example/);
    }
  });

  it('asks which column has the names where that is unclear', async () => {
    const unclear = [
      ['Name,Nickname\nAda Lovelace,Ada\n', ['Name', 'Nickname'], 'nickname'],
      ['Matrikel,Vorname\n7,Ada\n', ['Matrikel', 'Vorname'], 'Vorname'],
      ['Nom,Role\nAda,Student\n', ['Nom', 'Role'], 'Nom'],
      ['ada@example.edu,Ada\n', ['ada@example.edu', 'Ada'], 2],
      ['Ada, ada@example.edu\n', ['Ada', 'ada@example.edu'], '1'],
      ['Ada, S1234567\n', ['Ada', 'S1234567'], 1],
      ['Ada, alovelace, A-\n', ['Ada', 'alovelace', 'A-'], 1],
      ['Name,Handle\nada@example.edu,Ada\n', ['Name', 'Handle'], 2],
    ];
    for (const [text, columns, nameColumn] of unclear) {
      for (const field of ['roster', 'entrants']) {
        await refused(api.newContest({ [field]: text }), 'ambiguous_roster', {
          field: 'nameColumn',
          columns,
        });
      }
      assert.deepEqual(await namesIn(text, { nameColumn }), ['Ada']);
    }
    await refused(read('Email\nada@example.edu\n'), 'ambiguous_roster');
    await refused(read(GRADEBOOK, { refColumn: 'Number' }), 'ambiguous_roster', {
      field: 'refColumn',
    });
  });

  it('numbers namesakes whom their ids tell apart', async () => {
    const text = 'Name,ID\nWei Li,1\nwei li,2\nWei Li,3\n';
    assert.deepEqual(await namesIn(text, { refColumn: 'ID' }), [
      'Wei Li',
      'wei li (2)',
      'Wei Li (3)',
    ]);
    await refused(read(text), 'invalid_field', { detail: /Lines 2 and 3/ });
  });

  it('names the line that would otherwise lose or garble a student', async () => {
    const faults = [
      ['Name,ID\nAda,1\n,2\n', /Line 3 has no name/],
      ['Name,ID\nAda,1\nHopper, Grace,2\n', /Line 3 has more cells/],
      ['Name,Note\nAda,"oops\nBo,\n', /quote on line 2/],
      [`Name\n${'x'.repeat(65)}\n`, /Line 2 .* 64 characters/],
      [range(5001).join('\n'), /more than 5000/],
      [`Name${',x'.repeat(5000)}\n`, /more than 4096 columns/],
    ];
    for (const [text, detail] of faults) {
      await refused(read(text), 'invalid_field', { field: 'roster', detail });
    }
    await refused(api.send('/api/rosters', 'roster=Zo%EB'), 'invalid_field', { detail: /UTF-8/ });
  });

  it('never turns an empty roster into open entry', async () => {
    const empty = [
      { roster: '' },
      { roster: 'Name,Email\n' },
      { entrants: ' \n' },
      { entrants: [] },
    ];
    for (const fields of [...empty, { entry: 'roster' }, { refColumn: 'ID' }]) {
      await refused(api.newContest(fields), 'invalid_field');
    }
    const file = join(tempFolder(), 'empty.csv');
    writeFileSync(file, '');
    const curl = ['-s', `${api.url}/api/contests`, '-d', 'mazes=2', '--data-urlencode'];
    const reply = await succeeds(launch('curl', [...curl, `entrants@${file}`]));
    assertHas(JSON.parse(reply), { code: 'invalid_field', detail: /empty/ });
    assertHas(await api.send('/api/contests', 'entry=open&'), { entry: 'open' });
  });
});
