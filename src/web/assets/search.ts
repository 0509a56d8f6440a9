// The search form: tidy addresses, results while typing, and more context in place.
import { debounced, find, findAll, linkUrl, make, onPlainClick, root, siteUrl } from './dom';
import { PartLoader } from './parts';
import { shortenProjects } from './picker';

const typingPause = 80;
const contextStep = 5;

export function searchParameters(): URLSearchParams {
  const parameters = new URLSearchParams();
  for (const [name, value] of new FormData(find<HTMLFormElement>('#search-form') ?? undefined)) {
    if (typeof value === 'string' && value) parameters.append(name, value);
  }
  shortenProjects(parameters);
  return parameters;
}

function searchUrl(): URL {
  const url = siteUrl('search');
  url.search = searchParameters().toString();
  return url;
}

function showResultsWhileTyping(form: HTMLFormElement): void {
  const loader = new PartLoader();
  let hasOwnEntry = false;
  let isLeaving = false;
  const refresh = async (): Promise<void> => {
    if (isLeaving) return;
    const url = searchUrl();
    // Coming back to these results must not jump to a lone hit.
    url.searchParams.set('xrd', '1');
    const output = await loader.load(url);
    if (!output) return;
    find('#search-output')?.replaceWith(
      find('#search-output', output) ?? make('div', { id: 'search-output' }, output),
    );
    document.title = url.searchParams.get('q') ?? 'Search';
    history[hasOwnEntry ? 'replaceState' : 'pushState'](null, '', url);
    hasOwnEntry = true;
    shown = location.search;
  };
  let shown = location.search;
  const refreshSoon = debounced(typingPause, () => void refresh());
  document.addEventListener('input', ({ target }) => {
    isLeaving = false;
    if (target && 'form' in target && target.form === form) refreshSoon();
  });
  form.addEventListener('submit', () => {
    isLeaving = true;
    loader.cancel();
  });
  window.addEventListener('popstate', () => {
    if (location.search !== shown) location.reload();
  });
}

async function expandContext(link: HTMLElement): Promise<void> {
  const url = linkUrl(link);
  const part = await new PartLoader().load(url);
  const lines = part && find('code.con', part);
  if (!lines) return;
  link.nextElementSibling?.replaceWith(lines);
  url.searchParams.set('context', String(Number(url.searchParams.get('context')) + contextStep));
  link.setAttribute('href', url.href);
}

export function setUpSearch(): void {
  const form = find<HTMLFormElement>('#search-form');
  if (!form) return;
  const modes = findAll<HTMLInputElement>('[name=mode]', form);
  for (const mode of modes) {
    mode.addEventListener('input', () => modes.forEach((other) => (other.checked &&= other === mode)));
  }
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    location.assign(searchUrl());
  });
  if (find('#search-output') && root.dataset.live !== 'off') showResultsWhileTyping(form);
  onPlainClick('a.expand', (link, event) => {
    event.preventDefault();
    void expandContext(link);
  });
}
