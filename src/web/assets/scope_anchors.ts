// OpenGrok's `#scope_id_HASH` bookmarks. The hash is Java's, of a function's line, name and signature.
import { find, findAll } from './dom';
import type { SourceText } from './source_text';

function javaHash(text: string): string {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) >>> 0;
  return hash.toString(16);
}

/** Universal Ctags respaces the signatures of C and C++: `(char * a,int b[])`. */
function respaced(signature: string): string {
  const tokens = signature.match(/"(?:\\.|[^"])*"|\w+|&&|\S/g) ?? [];
  const hasSpace = (token: string, next: string): boolean =>
    token === '*' ? !/^[*,)]/.test(next) : /^[\w>&]/.test(token) && /^[\w(*&]/.test(next);
  return tokens.map((token, at) => token + (hasSpace(token, tokens[at + 1] ?? ')') ? ' ' : '')).join('');
}

/** What ctags may have taken for a function's name and signature together. */
function spellingsOf(name: string, signature: string, line: string): string[] {
  const spelt = [signature, respaced(signature), `${respaced(signature)} const`, 'null'];
  const withResultType = line.slice(line.indexOf(name)).replace(/\s*\{.*/s, '');
  const byItsMacro = `${/^\w+/.exec(line)?.[0]}${respaced(signature)}`;
  return [...spelt.map((spelling) => name + spelling), withResultType, byItsMacro];
}

export function lineOfScope(anchor: string, text: SourceText): number | undefined {
  const hash = /^scope_id_([0-9a-f]+)$/.exec(anchor)?.[1];
  if (!hash) return undefined;
  for (const entry of findAll('.outline a:is(.xf, .xmt)')) {
    const line = Number(entry.getAttribute('href')?.slice(1));
    const signature = find('.scope-signature', entry)?.textContent ?? '';
    const spellings = spellingsOf(entry.firstChild?.textContent ?? '', signature, text.textOf(line));
    if (spellings.some((spelling) => javaHash(`${line}${spelling}`) === hash)) return line;
  }
  return undefined;
}
