// Uses every tool through the official SDK, over both transports. Usage: URL TOKEN DESCRY SOURCE DATA
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

const [url, token, descry, source, data] = process.argv.slice(2);

async function connect(transport) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  const call = async (name, args, isError = false) => {
    const result = await client.callTool({ name, arguments: args });
    assert.equal(result.isError, isError, result.content[0].text);
    return result.content[0].text;
  };
  return { client, call };
}

async function useEveryTool({ client, call }) {
  const shapes = 'open/shapes.c';
  const notes = 'open/doc/notes.txt';
  const uses = {
    search: [{ query: 'defs:area', project: 'open' }, /open\/shapes.c\n4: int area\(.*\[function\]/],
    read: [{ path: shapes, start_line: 5, end_line: 5 }, /\n5\t {2}return figure->sides \* 2;\n$/],
    find_files: [{ name: 'dcnot' }, /^open\/doc\/notes.txt\n/],
    projects: [{}, /open {2}path: open\//],
    outline: [{ path: shapes }, /4-6 function area\(/],
    definition: [{ name: 'area', path: shapes, line: 8 }, /open\/shapes.c:4-6 function area/],
    references: [{ name: 'area', project: 'open' }, /open\/shapes.c:8 call in report/],
    callers: [{ name: 'area', project: 'open' }, /function report.*call on line 8/],
    history: [{ path: notes }, /2024-03-01 Tester: Extend the notes\n.*Add shapes/],
    blame: [{ path: notes, start_line: 2 }, /Extend the notes\n2\tsecond line/],
    diff: [{ path: 'open', revision: 'main' }, /Extend the notes[^]*\n\+second line/],
  };
  const { tools } = await client.listTools();
  assert.deepEqual(tools.map((tool) => tool.name).sort(), Object.keys(uses).sort());
  for (const [name, [args, expected]] of Object.entries(uses)) assert.match(await call(name, args), expected);

  assert.match(await call('read', { path: shapes, start_lien: 1 }, true), /did you mean "start_line"/);
  assert.match(await call('search', { query: 'regex:/(/' }, true), /regex/);
  await call('read', { path: '../descry.toml' }, true);
  await assert.rejects(client.callTool({ name: 'nothing' }), /no tool/);
  await client.ping();
}

async function followCursors({ call }, name, args) {
  const pages = [];
  for (let cursor = ''; cursor !== undefined; cursor = /with cursor "(\d+)"/.exec(pages.at(-1))?.[1]) {
    pages.push(await call(name, { ...args, cursor, max_bytes: 500 }));
    assert.ok(Buffer.byteLength(pages.at(-1)) <= 500);
  }
  assert.ok(pages.length > 1);
  return pages.join('');
}

const headers = { Authorization: `Bearer ${token}` };
const remote = await connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit: { headers } }));
await useEveryTool(remote);
assert.doesNotMatch(await remote.call('search', { query: 'area' }), /closed/);
assert.ok((await remote.call('read', { path: 'open/shapes.c' })).includes(`${url}/xref/open/shapes.c#LINE`));
await remote.client.close();
await assert.rejects(connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`))), /token/);

execFileSync(descry, ['index', source, '--projects', '--data', data]);
const args = ['mcp', '--data', data];
const local = await connect(new StdioClientTransport({ command: descry, args }));
await useEveryTool(local);
const lines = Array.from({ length: 100 }, (_, index) => `fresh line ${index + 1}`);
writeFileSync(`${source}/open/long.txt`, lines.join('\n'));
assert.match(await local.call('search', { query: 'fresh' }), /open\/long.txt[^]*\[cut: more lines/);
assert.deepEqual((await followCursors(local, 'read', { path: 'open/long.txt' })).match(/fresh line \d+/g), lines);
const paths = (await followCursors(local, 'search', { query: 'area', files: 1 })).match(/^(open|closed)\/\S+$/gm);
assert.equal(new Set(paths).size, 4);
await local.client.close();
