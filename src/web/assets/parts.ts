// Fetches pieces of pages. The server writes and escapes them; the script builds no markup from text.
import { announce } from './dom';

/** One request at a time: a newer one cancels the last, which also stops its search on the server. */
export class PartLoader {
  private controller = new AbortController();

  cancel(): void {
    this.controller.abort();
  }

  /** A failure comes back as the piece that explains it; a cancelled or lost request as nothing. */
  async load(address: URL, part = '1'): Promise<DocumentFragment | undefined> {
    this.cancel();
    const { signal } = (this.controller = new AbortController());
    const url = new URL(address);
    url.searchParams.set('part', part);
    try {
      const response = await fetch(url, { signal, redirect: 'error' });
      const text = await response.text();
      if (signal.aborted) return undefined;
      const template = document.createElement('template');
      if (response.headers.get('content-type')?.startsWith('text/html')) template.innerHTML = text;
      else template.content.append(text);
      return template.content;
    } catch {
      if (!signal.aborted) announce('The server did not answer. Reload the page to try again.');
      return undefined;
    }
  }
}
