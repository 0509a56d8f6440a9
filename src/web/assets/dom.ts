// Small helpers for finding, making and watching elements, and for the state that the URL holds.

export const root = document.documentElement;
export const base = root.dataset.base ?? '';

export function find<Found extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found | null {
  return within.querySelector<Found>(selector);
}

export function findAll<Found extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found[] {
  return [...within.querySelectorAll<Found>(selector)];
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function closest(event: Event, selector: string): HTMLElement | null {
  return event.target instanceof Element ? event.target.closest<HTMLElement>(selector) : null;
}

/** Whether a box can be seen, going by height, in a pane that scrolls. */
export function isWithin(box: DOMRect, pane: Element): boolean {
  const { top, bottom } = pane.getBoundingClientRect();
  return box.height > 0 && box.top >= top && box.bottom <= bottom;
}

/** Clicks with a modifier are left to the browser, which opens a tab or a window. */
export function onPlainClick(
  selector: string,
  handle: (element: HTMLElement, event: MouseEvent) => void,
): void {
  document.addEventListener('click', (event) => {
    const element = closest(event, selector);
    if (element && !event.defaultPrevented && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
      handle(element, event);
    }
  });
}

export function debounced(milliseconds: number, action: () => void): () => void {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

/** A route of this site, inside the page's revision. */
export function siteUrl(route: string, parameters: Record<string, string> = {}): URL {
  const url = new URL(`${base}/${route}`, location.href);
  for (const [name, value] of Object.entries({ r: root.dataset.revision ?? '', ...parameters })) {
    if (value) url.searchParams.set(name, value);
  }
  return url;
}

export function linkUrl(link: Element): URL {
  return new URL(link.getAttribute('href') ?? '', location.href);
}

/** Changes the address without adding to the history. */
export function amendAddress(amend: (url: URL) => void): void {
  const url = new URL(location.href);
  amend(url);
  history.replaceState(history.state, '', url);
}

export function announce(message: string): void {
  find('.toast')?.remove();
  const toast = document.body.appendChild(make('p', { className: 'toast', role: 'status' }, message));
  setTimeout(() => toast.remove(), 2500);
}
