// A small source tree, served by the real program on a free loopback port, and a browser to read it with.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import axe from 'axe-core';
import { launchChromium } from './chromium.mjs';

export const descry =
  process.env.DESCRY ?? fileURLToPath(new URL('../../build/release/descry', import.meta.url));

function addressOf(server) {
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (chunk) => {
      const [address] = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec((output += chunk)) ?? [];
      if (address) resolve(address);
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    server.on('exit', () => reject(new Error(`descry serve ended: ${output}`)));
  });
}

/** `args` go to `descry index`; `config` is the text of a configuration file. */
export async function startSite({ files = {}, prepare, args = [], config = '' }) {
  const folder = mkdtempSync(join(tmpdir(), 'descry-browser-'));
  const root = join(folder, 'tree');
  mkdirSync(root);
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), contents);
  }
  await prepare?.(root);
  writeFileSync(join(folder, 'descry.toml'), config);
  const common = ['--data', join(folder, 'data'), '--config', join(folder, 'descry.toml')];
  execFileSync(descry, ['index', root, ...common, ...args], { stdio: 'pipe' });

  const browser = await launchChromium();
  const server = spawn(descry, ['serve', ...common, '--listen', '127.0.0.1:0']);
  const ended = once(server, 'exit');
  process.on('exit', () => server.kill());
  const url = await addressOf(server);
  const faults = [];

  return {
    url,
    root,

    /** A page in a fresh profile, which replaces the last one. `options` are Playwright's, for a context. */
    async open(path, options = {}) {
      await Promise.all(browser.contexts().map((context) => context.close()));
      const page = await browser.newPage({
        baseURL: url,
        viewport: { width: 1280, height: 800 },
        ...options,
      });
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('console', (message) => {
        if (message.text().includes('Content Security Policy')) faults.push(message.text());
      });
      page.on('request', (request) => {
        if (!request.url().startsWith(url)) faults.push(`a request for ${request.url()}`);
      });
      await page.goto(path);
      return page;
    },

    async expectAccessible(page) {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() =>
        window.axe.run({ resultTypes: ['violations'], preload: false }),
      );
      const serious = violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
      assert.deepEqual(serious, [], `${page.url()}\n${serious.join('\n')}`);
    },

    /** Fails if any page threw, broke the content security policy or asked another host for something. */
    async close() {
      await browser.close();
      server.kill();
      await ended;
      rmSync(folder, { recursive: true });
      assert.deepEqual(faults, []);
    },
  };
}
