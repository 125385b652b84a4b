import assert from 'node:assert/strict';
import { utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pixelsOf, png } from '../support/png.mjs';
import { tempFolder } from '../support/server.mjs';
import { eventually, suite, textFile } from './support.mjs';

const FOR_SCRIPTS = /curl|--data|legend\.|\w=\w|verbatim|query|\/api/;

const choose = (maker, name, contents) =>
  maker.page.getByLabel('Maze file').setInputFiles(textFile(name, contents));

const drawn = (maker, rows) =>
  eventually(async () =>
    assert.equal(await maker.download(maker.button('Download')), `${rows.join('\n')}\n`),
  );

suite('importing a maze', (test) => {
  test('a pasted matrix is read with the ends that are typed beside it', async ({ open }) => {
    const maker = await open('#/editor');
    await maker.page.getByLabel('Or paste a maze').fill('1 0 1 1 1\n1 0 0 0 1\n1 1 1 0 1\n');
    await maker.page.getByLabel('Start', { exact: true }).fill('0,1');
    await maker.page.getByLabel('Treasure', { exact: true }).fill('2,3');
    await maker.button('Read').click();
    await maker.sees('#verdict', 'The shortest route is 4 steps.');
    assert.equal(await maker.download(maker.button('Download')), '#S###\n#...#\n###G#\n');
  });

  test('a dropped file is read, and a faulty one is explained and changes nothing', async ({
    open,
  }) => {
    const maker = await open('#/editor');
    await maker.sees('#verdict', /20 steps/);
    await maker.drop('#board', 'maze.txt', '\uFEFFS.#\r\n#.G\r\n');
    await maker.sees('#verdict', 'The shortest route is 3 steps.');
    await choose(maker, 'short.txt', '1,1,1\n1,1\n1,1,1\n');
    await maker.sees('#problem', /line 2/i);
    assert.equal(await maker.download(maker.button('Download')), 'S.#\n#.G\n');
  });

  test('readings are shown as pictures, and the chosen one is drawn', async ({ open }) => {
    const maker = await open('#/editor');
    await maker.paste('#####\n#m..#\n###z#');
    await maker.sees('#question > p', "Line 2, column 2: Nothing says what 'm' stands for.");
    const pictures = maker.page.locator('.readings canvas[data-painted]');
    await pictures.nth(1).waitFor();
    const [first, second] = await pictures.evaluateAll((all) => all.map((one) => one.toDataURL()));
    assert.notEqual(first, second);
    await maker.button('z for start, m for target').click();
    await drawn(maker, ['#####', '#G..#', '###S#']);
    assert.equal(await maker.page.locator('#question').count(), 0);
  });

  test('each symbol can be given its meaning', async ({ open }) => {
    const maker = await open('#/editor');
    await maker.paste('#####\n#m..#\n#.qz#');
    await maker.page.getByText('Say what each symbol is').click();
    for (const [symbol, role] of Object.entries({ m: 'treasure', z: 'start', q: 'whirlpool' })) {
      await maker.page.getByLabel(`Meaning of ${symbol}`).selectOption({ label: role });
    }
    await maker.button('Use these meanings').click();
    await drawn(maker, ['#####', '#G..#', '#.OS#']);
  });

  test('a matrix that was read inside out can be turned round, and back', async ({ open }) => {
    const maker = await open('#/editor');
    await maker.paste('Mine\n2 1 3\n0 0 0');
    await maker.sees('#read-as', 'Read 2 rows of 3 cells. Left out: line 1.');
    await maker.button('Swap land and water').click();
    await drawn(maker, ['S.G', '###']);
    await maker.button('Swap land and water').click();
    await drawn(maker, ['S#G', '...']);
  });

  test('a picture is read', async ({ open }) => {
    const maker = await open('#/editor');
    await choose(maker, 'maze.png', png(pixelsOf(['#.###', '#...#', '###.#'], 2, 12, 4)));
    await drawn(maker, ['#S###', '#...#', '###G#']);
  });

  test('the ends given for one maze do not overrule the next', async ({ open }) => {
    const maker = await open('#/editor');
    const start = maker.page.getByLabel('Start', { exact: true });
    await start.fill('1,0');
    await choose(maker, 'one.txt', 'S..\n..G');
    await drawn(maker, ['...', 'S.G']);
    await choose(maker, 'two.txt', '.S.\n..G');
    await drawn(maker, ['.S.', '..G']);
    assert.equal(await start.inputValue(), '');
  });

  test('a file that is corrected on disk can be read', async ({ open }) => {
    const maker = await open('#/editor');
    const path = join(tempFolder(), 'mine.txt');
    const picked = async (control) => {
      const [chooser] = await Promise.all([
        maker.page.waitForEvent('filechooser'),
        control.click(),
      ]);
      return () => chooser.setFiles(path);
    };
    writeFileSync(path, 'S..\n.#\n..G');
    await (
      await picked(maker.button('Choose a file'))
    )();
    await maker.sees('#problem', /line 2/i);
    writeFileSync(path, 'S..\n.##\n..G');
    utimesSync(path, 1e9, 1e9);
    const confirm = await picked(maker.page.getByRole('button', { name: 'Read', exact: true }));
    await maker.sees('#problem', 'mine.txt has changed or moved. Choose it again.');
    await confirm();
    await drawn(maker, ['S..', '.##', '..G']);
  });

  test('no message is written for a script', async ({ open }) => {
    const maker = await open('#/editor');
    for (const [text, words] of [
      ['', /empty/],
      ['S.#.G', /one line/],
      ['0 1\n0 0', /could be the wall/],
      ['S.\n.G\n\nG.\n.S', /second grid/],
      ['+--+-+\n|S  G|\n+--+-+', /out of line/],
      ['{"maze": ["..", ".."], "start": 4}', /start and target/],
    ]) {
      await maker.paste(text);
      await maker.sees('#problem, #reading', words);
      assert.doesNotMatch(await maker.page.locator('.panel').innerText(), FOR_SCRIPTS);
    }
  });
});
