// Makes every name in the source act as a link, though it has no element: by pointer and by key.
import { announce, closest, debounced, isWithin, make, siteUrl } from './dom';
import { colourKeys, Highlights, paint } from './highlights';
import { bindKey } from './keys';
import { NameMenu } from './name_menu';
import type { Panel } from './panel';
import type { Scopes } from './scopes';
import { boxOf, isCode, type SourceText, type Word } from './source_text';

const hoverPause = 400;
const importingLine = /\b(?:import|from|require|include|use|using|source|mod)\b/;

/** The stretch of text round a word that `pattern` matches. */
function around({ node, start }: Word, pattern: RegExp): string {
  const covers = (match: RegExpExecArray): boolean =>
    match.index <= start && start < match.index + match[0].length;
  return [...node.data.matchAll(pattern)].find(covers)?.[0] ?? '';
}

export class Names {
  private readonly menu: NameMenu;
  private readonly highlights: Highlights;
  /** What the keys act on: the name last pointed at or stepped to. */
  private current: Word | undefined;
  private hovered: Word | undefined;

  constructor(
    private readonly text: SourceText,
    private readonly scopes: Scopes,
    private readonly panel: Panel,
  ) {
    this.menu = new NameMenu(text.element);
    this.highlights = new Highlights(text);
    this.watchPointer();
    this.bindKeys();
  }

  private watchPointer(): void {
    const pane = this.text.element;
    const showSignature = debounced(hoverPause, () => {
      if (this.hovered) void this.menu.showSignature(this.hovered, this.urlOf(this.hovered));
    });
    const hover = (word: Word | undefined): void => {
      if (this.menu.isOpen || (word?.node === this.hovered?.node && word?.start === this.hovered?.start))
        return;
      this.hovered = word;
      this.menu.close();
      pane.style.cursor = word ? 'pointer' : '';
      if (word) this.choose(word);
      else paint('current', []);
      showSignature();
    };
    pane.addEventListener('mousemove', (event) => {
      const word = event.buttons === 0 ? this.text.wordAt(event.clientX, event.clientY) : undefined;
      hover(word && isCode(word) ? word : undefined);
    });
    pane.addEventListener('mouseleave', () => hover(undefined));
    pane.addEventListener('wheel', () => this.menu.close(), { passive: true });
    pane.addEventListener('click', (event) => this.onClick(event));
    document.addEventListener('pointerdown', (event) => {
      if (!closest(event, '.popup')) this.menu.close();
    });
  }

  private onClick(event: MouseEvent): void {
    const word = this.text.wordAt(event.clientX, event.clientY);
    if (!word || closest(event, 'button') || event.detail > 1 || !getSelection()?.isCollapsed) return;
    event.preventDefault();
    this.choose(word);
    if (event.ctrlKey || event.metaKey) this.goToDefinition(word);
    else this.showMenu(word);
  }

  private bindKeys(): void {
    const bindToName = (key: string, action: (word: Word) => void): void =>
      bindKey(key, () => {
        this.hovered = undefined;
        if (this.current) action(this.current);
        else announce('Point at a name first, or step to one with n.');
      });
    const closingMenu = (action: (word: Word) => void) => (word: Word) => {
      this.menu.close();
      action(word);
    };
    bindToName('1', (word) => (this.menu.isOpen ? this.menu.close() : this.showMenu(word)));
    bindToName(
      'd',
      closingMenu((word) => this.goToDefinition(word)),
    );
    bindToName(
      'r',
      closingMenu((word) => void this.panel.open(this.urlOf(word))),
    );
    for (const key of colourKeys)
      bindToName(
        key,
        closingMenu((word) => this.highlights.toggle(word.text, key)),
      );
    bindKey('8', () => this.highlights.clear());
    bindKey('n', () => this.step(1));
    bindKey('b', () => this.step(-1));
    bindKey('Escape', () => (this.menu.isOpen ? this.menu.close() : this.panel.close()));
  }

  private choose(word: Word): void {
    this.current = word;
    paint('current', [word], 1);
  }

  private urlOf(word: Word, route = 'symbol'): URL {
    const { path = '', indexed } = this.text.element.dataset;
    const { line, before } = this.text.placeOf(word.node);
    const start = before + word.node.data.slice(0, word.start);
    const column = new TextEncoder().encode(start).length + 1;
    return siteUrl(`${route}/${path}`, {
      at: indexed === undefined ? '' : `${line}.${column}`,
      name: word.text,
      target: importingLine.test(start) ? around(word, /[\p{L}\p{N}_.:/@-]+/gu) : '',
    });
  }

  private goToDefinition(word: Word): void {
    location.assign(this.urlOf(word, 'definition'));
  }

  private showMenu(word: Word): void {
    const onclick = (): void => this.highlights.toggle(word.text);
    const commands: HTMLElement[] = [make('button', { onclick }, 'Highlight ', make('kbd', {}, '2'))];
    const webSearch = `https://www.google.com/search?q=${encodeURIComponent(word.text)}`;
    commands.push(make('a', { href: webSearch, rel: 'noreferrer' }, 'Search the web'));
    const href = around(word, /https?:\/\/[^\s"'<>)\]]*[^\s"'<>)\].,;]/g);
    if (href) commands.push(make('a', { href, rel: 'noreferrer' }, 'Open the link'));
    const path = isCode(word) || href ? '' : around(word, /[\w+-]+(?:[./][\w+-]+)+/g);
    if (path) commands.push(make('a', { href: siteUrl('find/file', { text: path }).href }, 'Find the file'));
    void this.menu.showMenu(word, this.urlOf(word), commands);
  }

  /** To the next highlighted name or, if none is highlighted, to the next name in the code. */
  private step(direction: 1 | -1): void {
    this.menu.close();
    const names = this.highlights.names();
    const from =
      this.current && this.isOnScreen(this.current) ? this.current : this.text.numberOf(this.text.topLine());
    for (const word of this.text.words(
      from ?? this.text.element,
      direction,
      names.length > 0 ? names : undefined,
    )) {
      if (names.length === 0 && !isCode(word)) continue;
      const { line } = this.text.placeOf(word.node);
      this.scopes.reveal(line);
      if (!this.isOnScreen(word)) this.text.numberOf(line)?.scrollIntoView({ inline: 'end' });
      this.choose(word);
      return;
    }
    announce(direction > 0 ? 'That was the last.' : 'That was the first.');
  }

  private isOnScreen(word: Word): boolean {
    return isWithin(boxOf(word), this.text.element);
  }
}
