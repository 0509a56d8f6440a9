import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { startSite } from './site.mjs';

const repeated = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('');
const oddNames = [
  'C#/a.cs',
  'x::y.js',
  'gtk+/b.c',
  'my dir/c.c',
  '50%25.txt',
  '<img src=x onerror=fail()>.txt',
];
const files = {
  'app/geometry.h': 'int area(int width, int height);\n',
  'app/geometry.c':
    '#include "geometry.h"\n\nint area(int width, int height) {\n  return width * height;\n}\n',
  'app/main.c': `#include "geometry.h"

int total(void) {
  int sum = 0;
${repeated(12, (index) => `  /* é */ sum += area(${index}, 2);\n`)}  return sum;
}

int main(void) {
  return total();
}
`,
  'app/long.c': `void filler(void) {\n${repeated(700, (index) => `  step(${index}); // ${'-'.repeat(190)}\n\n`)}}\nint last(void) { return filler(); }\n`,
  'app/README.md': '# Shapes\n\nSee [the program](main.c).\n\n- [x] done\n\n<script>fail()</script>\n',
  'app/picture.svg': '<svg xmlns="http://www.w3.org/2000/svg"><script>fail()</script></svg>',
  'tools/run.py': 'import helper.text\n\nprint("area")\n',
  'tools/mail.py': 'notify("ada@example.org", subject)\n',
  'tools/helper/text.py': 'WIDTH = 80  # For tools/run.py.\n',
  ...Object.fromEntries(oddNames.map((name, index) => [`odd/${name}`, `needle number${index}\n`])),
};

let site;
const config = '[display]\nobfuscate_email = true\n';
before(async () => (site = await startSite({ files, args: ['--projects'], config })));
after(() => site.close());

/** The middle of a word on a line of the source view, where it has no element of its own. */
async function placeOf(page, line, word) {
  await page.locator('html[data-ready] .source').waitFor();
  const locate = ([line, word]) => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    walker.currentNode = document.querySelector(`a.l[name="${line}"]`);
    while (!walker.nextNode().data.includes(word));
    const range = new Range();
    range.setStart(walker.currentNode, walker.currentNode.data.indexOf(word));
    range.setEnd(walker.currentNode, range.startOffset + word.length);
    const { x, y, width, height } = range.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  return page.evaluate(locate, [line, word]);
}

const chosenLines = (page) => page.locator('a.l.on').allTextContents();

test('search, all lines, source, definition, references and back', async () => {
  const page = await site.open('/');
  await page.getByRole('combobox', { name: 'Search' }).pressSequentially('refs:are');
  await page.getByRole('option', { name: 'area' }).click();
  await page.getByRole('link', { name: '[all …]' }).click();
  await page.getByRole('heading', { name: 'Lines Matching refs:area' }).waitFor();
  assert.equal(await page.locator('a.s').count(), 12);
  await page.locator('a.s').last().click();

  await page.mouse.move(...(await placeOf(page, 16, 'area')));
  assert.deepEqual(await chosenLines(page), ['16']);
  assert.match(await page.getByRole('tooltip').textContent(), /area\(int width, int height\)/);
  await page.mouse.click(...(await placeOf(page, 16, 'area')));
  await page.locator('.popup a:focus').press('Enter');
  await page.waitForURL('/xref/app/geometry.c#3');

  await page.mouse.click(...(await placeOf(page, 3, 'area')));
  await page.getByRole('link', { name: 'References' }).click();
  const panel = page.getByRole('region', { name: 'References' });
  await panel.getByText('Calls 12 in 1 file').waitFor();
  await site.expectAccessible(page);
  await panel.locator('a.s[href$="main.c#5"]').click();
  await panel.locator('.hit.on', { hasText: 'area(0, 2)' }).waitFor();
  assert.deepEqual(await chosenLines(page), ['5']);

  await panel.getByRole('link', { name: 'Callers' }).click();
  await panel.getByLabel('Callers of total').click();
  await panel.locator('.node .node').getByRole('link', { name: 'main' }).click();
  await page.locator('a.l.on[name="20"]').waitFor();

  // Playwright's goBack asks the browser for its history, which fails while it swaps one document for another.
  while (!page.url().includes('/search')) {
    const left = page.url();
    await page.evaluate(() => setTimeout(() => history.back()));
    await page.waitForURL((url) => url.href !== left);
  }
  assert.equal(await page.locator('#search-query').inputValue(), 'refs:area');
  await page.getByRole('link', { name: 'geometry.h' }).waitFor();
});

test('results by keyboard, with switches, projects and context', async () => {
  const page = await site.open('/help');
  await page.getByLabel('Regular expression').check();
  await page.keyboard.press('/');
  await page.keyboard.type('wid.h');
  await page.keyboard.press('Enter');
  await page.waitForURL('/search?q=wid.h&mode=regex');

  await page.locator('.picker summary').click();
  await page.getByLabel('Filter projects').fill('ap');
  await page.getByRole('button', { name: 'Select all' }).click();
  await page.waitForURL(/project=app&/);
  await page.keyboard.press('Escape');
  const row = page.locator('tr.file', { hasText: 'geometry.c' });
  await row.getByRole('link', { name: 'Context' }).click();
  await row.getByText('#include').waitFor();

  await row.locator('td.f a').focus();
  for (const key of ['j', 'j', 'j', 'k', 'Enter']) await page.keyboard.press(key);
  await page.waitForURL('/xref/app/geometry.c#2');
});

test('go to file, symbol, include and import', async () => {
  const page = await site.open('/xref/app/');
  const goTo = async (key, text, destination) => {
    await page.locator('html[data-ready]').waitFor();
    await page.keyboard.press(key);
    await page.keyboard.type(text);
    await page.keyboard.press('Enter');
    await page.waitForURL(destination);
  };
  await goTo('t', 'geomc', '/xref/app/geometry.c');
  await goTo('s', 'totl', '/xref/app/main.c#3');
  await goTo('l', '20', '/xref/app/main.c#20');
  await page.getByRole('link', { name: '"geometry.h"' }).click();
  await page.waitForURL('/xref/app/geometry.h');

  await page.goto('/xref/tools/run.py');
  await page.mouse.click(...(await placeOf(page, 1, 'text')));
  await page.getByRole('link', { name: 'tools/helper/text.py' }).click();
  await page.waitForURL('/xref/tools/helper/text.py');
  await page.keyboard.press('f');
  await page.getByRole('navigation', { name: 'Files' }).getByText('app').click();
  await page.getByRole('link', { name: 'long.c' }).waitFor();
  await page.keyboard.press('?');
  await page.getByRole('dialog').getByText('Copy a permalink').waitFor();
});

test('reading a long file', async () => {
  const page = await site.open('/xref/app/long.c#900-902', {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await page.locator('.current-scope', { hasText: 'filler(void)' }).waitFor();
  assert.deepEqual(await chosenLines(page), ['900', '901', '902']);
  await page.locator('a.l[name="904"]').click({ modifiers: ['Shift'] });
  await page.waitForURL(/#900-904$/);

  await page.locator('.outline').getByRole('link', { name: 'last' }).click();
  await page.waitForURL(/#1403$/);
  await page.goBack();
  await page.waitForFunction(() => {
    const { top } = document.querySelector('a.l[name="900"]').getBoundingClientRect();
    return top > 0 && top < innerHeight;
  });

  await page.evaluate(() => getSelection().selectAllChildren(document.querySelector('.source')));
  await page.keyboard.press('Control+c');
  assert.equal(
    (await page.evaluate(() => navigator.clipboard.readText())).trimEnd(),
    files['app/long.c'].trimEnd(),
  );
  assert.ok(await page.evaluate(() => getSelection().empty() ?? window.find('step(123)')));

  await page.keyboard.press('z');
  assert.equal(await page.locator('a.l[name="900"]').isVisible(), false);
  await page.mouse.move(...(await placeOf(page, 1403, 'filler')));
  await page.keyboard.press('3');
  await page.waitForURL(/hl3=filler/);
  await page.reload();
  assert.equal(await page.evaluate(() => CSS.highlights.get('colour-3').size), 2);
  await page.keyboard.press('n');
  assert.equal(
    await page.evaluate(() => [...CSS.highlights.get('current')][0].startContainer.data.includes('filler')),
    true,
  );
});

test("OpenGrok's scope anchors and its box to focus", async () => {
  // These are the hashes of `3area(int width,int height)` and `20main(void)`.
  const page = await site.open('/source/xref/app/geometry.c#scope_id_12259ff2');
  await page.locator('a.l.on[name="3"]').waitFor();
  await page.goto('/source/xref/app/main.c#scope_id_3e04a1a4');
  await page.locator('a.l.on[name="20"]').waitFor();
  await page.goto('/source/search?full=area&si=refs');
  await page.locator('#refs:focus').waitFor();
});

test('a comment leads to the file that it names', async () => {
  const page = await site.open('/xref/tools/helper/text.py');
  await page.mouse.click(...(await placeOf(page, 1, 'run')));
  assert.match(await page.getByRole('link', { name: 'Search the web' }).getAttribute('href'), /\?q=run$/);
  await page.getByRole('link', { name: 'Find the file' }).click();
  await page.getByRole('link', { name: 'tools/run.py' }).waitFor();
});

test('a disguised address does not move the names after it', async () => {
  const page = await site.open('/xref/tools/mail.py');
  assert.match(await page.textContent('.source'), /ada \(at\) example/);
  await page.mouse.click(...(await placeOf(page, 1, 'subject')));
  const references = page.getByRole('dialog').getByRole('link', { name: 'References' });
  assert.match(await references.getAttribute('href'), /at=1\.27&/);
});

test('without JavaScript, under a prefix', async () => {
  const page = await site.open('/source/', { javaScriptEnabled: false });
  await page.getByLabel('Symbol', { exact: true }).fill('total');
  await page.keyboard.press('Enter');
  await page.locator('a.s[href$="#21"]').click();
  await page.getByRole('link', { name: 'Link every name' }).click();
  await page.locator('.source').getByRole('link', { name: 'area' }).first().click();
  await page.waitForURL('/source/xref/app/geometry.c#3');

  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByLabel('Theme').selectOption('dark');
  await page.getByRole('button', { name: 'Save' }).click();
  await page.locator('html[data-theme=dark]').waitFor();
});

test('names and contents stay text', async () => {
  const page = await site.open('/');
  for (const [index, path] of oddNames.entries()) {
    await page.goto('/search?q=needle');
    await page.getByRole('link', { name: path.split('/').at(-1), exact: true }).click();
    await page.mouse.click(...(await placeOf(page, 1, `number${index}`)));
    await page.getByRole('dialog').getByRole('link', { name: 'Search text' }).waitFor();
  }
  // If any of these ran its script, closing the site would report it.
  for (const path of ['/raw/app/picture.svg', '/xref/app/picture.svg?view=rendered', '/xref/app/'])
    await page.goto(path);
  await page.goto('/xref/app/main.c?panel=symbol/../raw/app/README.md');
  assert.equal(await page.locator('.panel').count(), 0);
});

test('pages are accessible in both themes, and fit a phone', async () => {
  const paths = [
    '/',
    '/search?q=area',
    '/search?q=aera',
    '/more/app/main.c?refs=sum',
    '/xref/app/',
    '/xref/app/main.c#5',
    '/symbol?name=total&view=callers',
    '/help',
    '/settings',
    '/status',
    '/xref/absent',
  ];
  const page = await site.open('/');
  for (const [index, path] of paths.entries()) {
    await page.emulateMedia({ colorScheme: index % 2 ? 'dark' : 'light' });
    await page.setViewportSize({ width: 1280, height: 800 });
    await page.goto(path);
    await site.expectAccessible(page);
    await page.setViewportSize({ width: 360, height: 700 });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, path);
  }
});
