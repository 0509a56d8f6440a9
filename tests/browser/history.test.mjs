import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { after, before, test } from 'node:test';
import { startSite } from './site.mjs';

const oddNames = ['C#/a.cs', 'x::y.js', 'gtk+/b.c', 'my dir/c.c', '50%25.txt', 'icon@2x.txt'];
const markup = '<img src=x onerror=fail()>';
const filler = Array.from({ length: 40 }, (_, index) => `int filler${index};\n`).join('');
const program = (value, last = '') => `int total(void) {\n  return ${value};\n}\n${filler}${last}`;

function makeRepository(top) {
  const env = { ...process.env, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  const identity = ['-c', 'user.name=Ada & Co', '-c', 'user.email=ada@example.org'];
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: top, env, stdio: 'pipe' });
  const write = (path, text) => {
    mkdirSync(dirname(join(top, path)), { recursive: true });
    writeFileSync(join(top, path), text);
  };
  let day = 0;
  const commit = (message) => {
    env.GIT_AUTHOR_DATE = env.GIT_COMMITTER_DATE = `2024-03-0${++day}T12:00:00Z`;
    git('add', '--all');
    git('commit', '-m', message);
  };

  write('old.c', program(1));
  git('init', '--initial-branch=main');
  for (const name of oddNames) write(`odd/${name}`, `first ${name}\n`);
  commit('Add the total');
  git('tag', 'v1');
  renameSync(join(top, 'old.c'), join(top, 'new.c'));
  commit('Rename it');
  write('new.c', program(2, 'int last;\n'));
  for (const name of oddNames) write(`odd/${name}`, `second ${name}\n`);
  commit(`Fix #42 ${markup}\n\nThe reason, with a bell: \u0007.`);
  git('clone', '--bare', '.', '../releases');
  write('new.c', program(2, 'int last;\nint draft;\n'));
}

let site;
before(async () => {
  site = await startSite({
    prepare: (root) => makeRepository(join(root, 'app')),
    args: ['--projects'],
    config: `[[project]]
name = 'releases'
revisions = ['main', 'v*']
[history]
author_url = '/people/{user}'
[[history.link]]
pattern = '#(\\d+)'
url = '/bugs/{}'
`,
  });
});
after(() => site.close());

async function follow(page, selector) {
  await Promise.all([page.waitForEvent('load'), page.locator(selector).first().click()]);
}
const texts = (page, selector) => page.locator(selector).allTextContents();

test('a log follows a rename, links what is configured and keeps messages as text', async () => {
  const page = await site.open('/xref/app/new.c');
  await follow(page, '.tabs >> text=History');
  const messages = await texts(page, '#revisions td.message');
  assert.equal(messages.length, 3);
  assert.ok(messages[0].includes(markup));
  assert.deepEqual(await texts(page, '#revisions a[href="/bugs/42"]'), ['#42']);
  assert.equal(await page.locator('#revisions a[href="/people/ada"]').count(), 3);
  assert.deepEqual(await texts(page, 'tr:last-child .revtags'), ['v1']);
  await site.expectAccessible(page);

  await follow(page, '#revisions tr:last-child td.revision a');
  assert.match(page.url(), /\/xref\/app\/old\.c\?r=[0-9a-f]{40}$/);
  assert.match(await page.textContent('.outline'), /total/);
  const raw = await page.request.get(await page.getAttribute('.tabs >> text=Raw', 'href'));
  assert.equal(await raw.text(), program(1));
});

test('two chosen revisions are compared in each format', async () => {
  const page = await site.open('/history/app/new.c');
  await page.check('tr:last-child input[name=r1]');
  await follow(page, 'text=Compare');
  assert.deepEqual(await texts(page, '#difftable mark'), ['1', '2']);
  assert.match(await page.textContent('#difftable .gap'), /25 unchanged lines hidden/);
  await site.expectAccessible(page);
  await page.keyboard.press('n');
  await page.keyboard.press('n');
  assert.match(await page.textContent('tr.on'), /int last;/);

  await follow(page, 'text=Unified');
  assert.deepEqual(await texts(page, '#difftable del.d'), ['2']);
  assert.deepEqual(await texts(page, '#difftable span.a'), ['2', '44']);
  await follow(page, 'text=All lines');
  assert.equal(await page.locator('#difftable tr').count(), 45);
  await follow(page, 'a:text-is("Patch")');
  const patch = await page.request.get(await page.getAttribute('.history-actions >> text=Download', 'href'));
  assert.match(await patch.text(), /^--- a\/old\.c\n\+\+\+ b\/new\.c\n@@ -1,5 \+1,5 @@\n/);
});

test('blame marks uncommitted lines, and steps back before a change', async () => {
  const page = await site.open('/xref/app/new.c?a=true');
  assert.equal(await page.locator('span.blame').count(), 45);
  assert.equal(await page.locator('span.blame').last().textContent(), 'Not committed');
  assert.match(await page.locator('a.r').first().getAttribute('title'), /changeset: \w+\n.*\nuser: Ada & Co/);
  await site.expectAccessible(page);
  assert.equal(await page.locator('.outline').isVisible(), false);
  await page.keyboard.press('o');
  assert.equal(await page.locator('.outline').isVisible(), true);

  await follow(page, '.blame a.before');
  assert.match(await page.textContent('.source'), /return 1;/);
  await follow(page, 'a.r');
  assert.match(page.url(), /\/xref\/app\/old\.c\?a=true&r=\w+#1$/);
  await follow(page, '.blame a.subject');
  assert.equal(await page.textContent('h1'), 'Add the total');
});

test('commits are found by search, and open whole', async () => {
  const page = await site.open('/commits');
  await page.fill('[name=message]', 'reason');
  await page.fill('.commit-search [name=path]', 'app');
  await page.fill('[name=until]', '2024-03-03');
  await follow(page, '.commit-search button');
  assert.equal(await page.locator('#revisions tbody tr').count(), 1);
  await site.expectAccessible(page);
  await follow(page, 'td.revision a');
  assert.equal(await page.textContent('h1'), `Fix #42 ${markup}`);
  assert.equal(await page.locator('table.diff').count(), oddNames.length + 1);
  await site.expectAccessible(page);

  await page.goto('/commits?project=releases');
  await follow(page, '.commit-search button');
  assert.deepEqual(await texts(page, 'a.row-links'), ['/releases', '/releases', '/releases']);

  await page.goto('/search?hist=reason&full=total&project=app&project=releases');
  assert.deepEqual(await texts(page, '.commit-hit .message-line b'), ['reason', 'reason']);
  await follow(page, '.commit-hit >> text=diff');
  assert.deepEqual(await texts(page, '#difftable mark'), ['1', '2']);
});

test('the revision switcher keeps the view, and releases can be compared', async () => {
  const page = await site.open('/xref/releases/odd/gtk%2B/b.c?a=true');
  await page.click('summary:has-text("Revision")');
  await follow(page, '.menu a:text-is("v1")');
  assert.deepEqual(await texts(page, '.blame .subject'), ['Add the total']);
  await follow(page, '.tabs >> text=History');
  assert.equal(await page.locator('#revisions tbody tr').count(), 1);

  for (const other of ['main', 'app']) {
    await page.goto('/diff/releases/odd/gtk%2B/b.c?r=v1');
    await follow(page, `.changes a:text-is("${other}")`);
    assert.deepEqual(await texts(page, '#difftable mark'), ['second', 'first']);
  }
});

test('a commit leads to the whole tree as it was', async () => {
  const page = await site.open('/');
  await page.locator('.repository-lines', { hasText: 'git main' }).first().waitFor();
  await site.expectAccessible(page);
  await page.goto('/xref/app/');
  assert.deepEqual(await texts(page, 'td.last-commit'), [`Fix #42 ${markup}`, `Fix #42 ${markup}`]);
  await site.expectAccessible(page);

  await page.goto('/commit/app?r=v1');
  await follow(page, 'text=Browse files');
  assert.deepEqual(await texts(page, '#dirlist td:first-child'), ['odd/', 'old.c']);
  await site.expectAccessible(page);
  await follow(page, '#dirlist >> text=odd/');
  await follow(page, '#dirlist >> text=x::y.js');
  assert.match(await page.textContent('.source'), /first x::y.js/);
  await follow(page, '#Masthead >> text=app');
  await follow(page, '#dirlist >> text=old.c');
  assert.match(await page.textContent('.source'), /return 1;/);

  assert.equal((await page.goto('/xref/app/?r=unheard-of')).status(), 404);
  assert.match(await page.textContent('.banner'), /no revision unheard-of/);
});

test('a bookmark of the newest commit navigates as the current file does', async () => {
  const page = await site.open('/xref/app/odd/gtk%2B/b.c?r=HEAD');
  assert.match(await page.textContent('.banner'), /The current version is the same/);
  assert.equal(await page.locator('.source[data-indexed]').count(), 1);
});

test('punctuation in a path survives every link', async () => {
  const page = await site.open('/');
  for (const name of oddNames) {
    await page.goto(`/history/app/odd/${name.split('/').map(encodeURIComponent).join('/')}`);
    await follow(page, '.row-links >> text=diff');
    assert.deepEqual(await texts(page, '#difftable td'), [`1first ${name}`, `1second ${name}`]);
    await follow(page, '.sides-compared a');
    const raw = await page.request.get(await page.getAttribute('.tabs >> text=Raw', 'href'));
    assert.equal(await raw.text(), `first ${name}\n`);
  }
});

test('the pages about history fit a phone', async () => {
  const page = await site.open('/', { viewport: { width: 360, height: 700 }, colorScheme: 'dark' });
  const diff = '/diff/app/new.c?r1=HEAD~1&r2=HEAD';
  for (const path of ['/history/app/new.c', '/commits', '/commit/app?r=HEAD', '/repositories', diff]) {
    await page.goto(path);
    await site.expectAccessible(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, path);
  }
  const shown = await texts(page, '#difftable td:visible');
  assert.deepEqual(shown.slice(0, 3), ['1int total(void) {', '2  return 1;', '2  return 2;']);
});

test('the feed is well-formed XML', async () => {
  const page = await site.open('/history/app');
  const feed = await (await page.request.get(await page.getAttribute('#rssi', 'href'))).text();
  const items = await page.evaluate((xml) => {
    const parsed = new window.DOMParser().parseFromString(xml, 'text/xml');
    return [...parsed.querySelectorAll('item > description')].map((element) => element.textContent);
  }, feed);
  assert.equal(items.length, 3);
  assert.match(items[0], /^<pre>Fix #42 &lt;img/);
});
