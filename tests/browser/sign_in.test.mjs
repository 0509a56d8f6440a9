import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before, test } from 'node:test';
import { descry, startSite } from './site.mjs';

let site;
before(async () => {
  const hash = execFileSync(descry, ['hash-secret', 'password'], { input: 'correct horse' });
  site = await startSite({ files: { 'a.c': 'int a;\n' }, config: `[[auth.user]]\nname = 'ada'\n${hash}` });
});
after(() => site.close());

test('signing in leads to the page that was asked for, also after a wrong password', async () => {
  const page = await site.open('/xref/a.c?view=links');
  await page.getByLabel('User name').fill('ada');
  await page.getByLabel('Password').fill('wrong');
  await page.keyboard.press('Enter');
  await page.getByRole('alert').waitFor();
  await site.expectAccessible(page);
  await page.locator('[name=password]:focus').fill('correct horse');
  await page.keyboard.press('Enter');
  await page.waitForURL('/xref/a.c?view=links');

  await page.getByRole('link', { name: 'Sign out' }).click();
  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.waitForURL('/login');
  assert.equal((await page.request.get('/raw/a.c')).status(), 401);
});
