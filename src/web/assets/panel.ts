// The panel below the source: references and trees. It is in the address, and follows the reader from hit to hit.
import { amendAddress, base, find, findAll, linkUrl, make, onPlainClick } from './dom';
import { PartLoader } from './parts';

function leadsToThisFile(url: URL): boolean {
  const here = new URL(location.href);
  return url.pathname === here.pathname && url.searchParams.get('r') === here.searchParams.get('r');
}

function makeGrip(panel: HTMLElement): HTMLElement {
  const grip = make('div', { className: 'grip' });
  grip.addEventListener('pointerdown', (event) => grip.setPointerCapture(event.pointerId));
  grip.addEventListener('pointermove', (event) => {
    if (grip.hasPointerCapture(event.pointerId)) panel.style.height = `${innerHeight - event.clientY}px`;
  });
  return grip;
}

export class Panel {
  private readonly loader = new PartLoader();
  private readonly element = make('section', { className: 'panel', ariaLabel: 'References', tabIndex: -1 });
  private address = '';

  constructor(private readonly pane: HTMLElement) {
    onPlainClick('a[data-panel]', (link, event) => {
      event.preventDefault();
      void this.open(linkUrl(link));
    });
    onPlainClick('.panel a[href], .popup a[href]', (link, event) => this.follow(link, event));
    window.addEventListener('hashchange', () => this.markCurrentHit());
    const address = new URLSearchParams(location.search).get('panel');
    // The address may come from anyone's link, so it can name only the pages that are meant for the panel.
    const url = new URL(`${location.origin}${base}/${address ?? ''}`);
    if (['symbol', 'includers'].some((route) => url.pathname.startsWith(`${base}/${route}/`)))
      void this.open(url);
  }

  async open(url: URL): Promise<void> {
    const content = await this.loader.load(url);
    if (!content) return;
    const close = make('button', { onclick: () => this.close(), ariaLabel: 'Close the panel' }, '×');
    const tools = make('div', { className: 'tools' }, make('a', { href: url.href }, 'Open as a page'), close);
    (find('.path-bar', content) ?? content).append(tools);
    this.element.replaceChildren(makeGrip(this.element), content);
    this.pane.after(this.element);
    this.element.focus();
    this.address = (url.pathname + url.search).slice(base.length + 1);
    amendAddress((here) => here.searchParams.set('panel', this.address));
    this.markCurrentHit();
  }

  close(): void {
    this.loader.cancel();
    if (!this.element.isConnected) return;
    this.element.remove();
    this.pane.focus({ preventScroll: true });
    amendAddress((here) => here.searchParams.delete('panel'));
  }

  private follow(link: HTMLElement, event: MouseEvent): void {
    const url = linkUrl(link);
    if (url.origin !== location.origin || !url.pathname.startsWith(`${base}/xref/`)) return;
    event.preventDefault();
    if (leadsToThisFile(url)) {
      if (location.hash === url.hash) history.replaceState(null, '', location.pathname + location.search);
      location.hash = url.hash;
      return;
    }
    if (this.element.contains(link)) url.searchParams.set('panel', this.address);
    location.assign(url);
  }

  private markCurrentHit(): void {
    for (const link of findAll<HTMLAnchorElement>('a.s', this.element)) {
      const isCurrent = link.hash === location.hash && link.pathname === location.pathname;
      link.parentElement?.classList.toggle('on', isCurrent);
      if (isCurrent) link.scrollIntoView({ block: 'nearest' });
    }
  }
}
