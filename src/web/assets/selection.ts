// The chosen lines, which the address's fragment states: #12, #12-20 or #name. Also the links that carry them.
import {
  amendAddress,
  announce,
  closest,
  debounced,
  find,
  findAll,
  linkUrl,
  make,
  onPlainClick,
} from './dom';
import { bindKey } from './keys';
import { showPalette } from './palette';
import { PartLoader } from './parts';
import { lineOfScope } from './scope_anchors';
import type { Scopes } from './scopes';
import type { SourceText } from './source_text';

function fragmentName(): string {
  const parameters = new URLSearchParams(location.search);
  try {
    return decodeURIComponent(location.hash.slice(1)) || (parameters.get('fi') ?? parameters.get('h') ?? '');
  } catch {
    return '';
  }
}

async function copyPermalink(link: HTMLElement): Promise<void> {
  const part = await new PartLoader().load(linkUrl(link));
  if (!part || part.firstElementChild) return;
  const url = new URL(part.textContent + location.hash, location.href);
  history.replaceState(history.state, '', url);
  try {
    await navigator.clipboard.writeText(url.href);
    announce('Copied the link.');
  } catch {
    announce('The link is in the address bar.');
  }
}

export class LineSelection {
  private anchor = 0;

  constructor(
    private readonly text: SourceText,
    private readonly scopes: Scopes,
  ) {
    text.element.addEventListener('click', (event) => this.onClick(event));
    text.element.addEventListener('mouseover', (event) => {
      const number = closest(event, 'a.l:not([href])');
      number?.setAttribute('href', `#${number.textContent}`);
    });
    window.addEventListener('hashchange', () => this.followAddress());
    // Browsers remember how far the window was scrolled, but not a pane.
    const remember = (): void => history.replaceState({ top: text.element.scrollTop }, '');
    text.element.addEventListener('scroll', debounced(400, remember), { passive: true });
    document.addEventListener('click', remember, { capture: true });

    onPlainClick('[data-permalink]', (link, event) => {
      event.preventDefault();
      void copyPermalink(link);
    });
    bindKey('l', () => {
      showPalette('Go to line', (line) =>
        text.numberOf(Number(line))
          ? make('a', { href: `#${line}` }, `Line ${line}`)
          : new DocumentFragment(),
      );
    });
    this.followAddress();
  }

  private linesInAddress(): [number, number] | undefined {
    const name = fragmentName();
    const [, from, to = from] = /^L?(\d+)(?:-L?(\d+))?$/.exec(name) ?? [];
    if (from) return [Number(from), Number(to)];
    if (!name) return undefined;
    // Locals and prototypes have no anchor, so their first occurrence serves.
    const [word] = this.text.words(this.text.element, 1, [name]);
    const node = find(`a[name="${CSS.escape(name)}"]`, this.text.element) ?? word?.node;
    const line = node ? this.text.placeOf(node).line : lineOfScope(name, this.text);
    return line ? [line, line] : undefined;
  }

  private followAddress(): void {
    const [from, to] = this.linesInAddress() ?? [0, 0];
    this.anchor = from;
    this.mark(from, to);
    this.scopes.reveal(from);
    const { top } = (history.state ?? {}) as { top?: number };
    if (top === undefined) this.text.numberOf(Math.min(from, to))?.scrollIntoView({ inline: 'end' });
    else this.text.element.scrollTop = top;
    // A fragment makes browsers pass over `autofocus`, and focus its own link.
    if (!document.activeElement?.closest('input, .panel')) this.text.element.focus({ preventScroll: true });
  }

  private onClick(event: MouseEvent): void {
    const line = Number(closest(event, 'a.l')?.textContent);
    if (!line || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!event.shiftKey || !this.anchor) this.anchor = line;
    const [from, to] = [Math.min(this.anchor, line), Math.max(this.anchor, line)];
    amendAddress((url) => (url.hash = from === to ? `${from}` : `${from}-${to}`));
    getSelection()?.removeAllRanges();
    this.mark(from, to);
  }

  private mark(from: number, to: number): void {
    for (const number of findAll('a.l.on', this.text.element)) number.classList.remove('on');
    const first = Math.min(from, to);
    for (let line = first; line <= Math.max(from, to); line++) {
      const number = this.text.numberOf(line);
      if (!number) break;
      number.classList.add('on');
    }
    this.scopes.choose(first);
    for (const link of findAll<HTMLAnchorElement>('a[data-keeps-line]')) link.hash = location.hash;
    for (const link of findAll<HTMLAnchorElement>('a[data-editor]')) {
      const url = linkUrl(link);
      url.searchParams.set('line', String(first || 1));
      link.href = url.href;
    }
  }
}
