// The file tree and the outline.
import { find, findAll, root, siteUrl } from './dom';
import { PartLoader } from './parts';

async function loadTree(tree: HTMLElement, encodedPath: string): Promise<void> {
  if (!tree.checkVisibility() || tree.hasChildNodes()) return;
  // The path is encoded already, and need not be valid UTF-8.
  const url = siteUrl('tree/');
  url.search += `${url.search ? '&' : ''}open=${encodedPath}`;
  const branches = await new PartLoader().load(url);
  if (!branches) return;
  tree.replaceChildren(branches);
  const current = find('[aria-current]', tree);
  tree.scrollTop = (current?.offsetTop ?? 0) - tree.clientHeight / 3;
}

function filterOutline(outline: HTMLElement, typed: string): void {
  outline.classList.toggle('filtered', typed !== '');
  for (const entry of findAll('a', outline)) {
    entry.hidden = !entry.firstChild?.textContent?.toLowerCase().includes(typed.toLowerCase());
  }
}

function togglePane(pane: HTMLElement, name: string): void {
  // Beside a gutter the panes start hidden, whatever the reader chose for other pages.
  if (pane.closest('.crowded')) {
    pane.classList.toggle('shown');
    return;
  }
  const state = (root.dataset[name] = pane.checkVisibility() ? 'hidden' : 'shown');
  // On a phone a pane covers the source, so it is not kept for the next page.
  if (innerWidth > 700) document.cookie = `descry-${name}=${state}; Path=/; Max-Age=31536000; SameSite=Lax`;
}

export function setUpSidePanes(source: HTMLElement): void {
  const tree = find('.pane.tree');
  const showTree = (): void => void (tree && loadTree(tree, source.dataset.path ?? ''));
  showTree();
  window.addEventListener('resize', showTree);

  for (const button of findAll('[data-toggles]')) {
    const name = button.dataset.toggles ?? '';
    const pane = find(`.pane.${name}`);
    button.hidden = !pane;
    button.addEventListener('click', () => {
      if (pane) togglePane(pane, name);
      showTree();
    });
  }

  const outline = find('.pane.outline');
  const box = outline && find<HTMLInputElement>('input', outline);
  if (!outline || !box) return;
  box.addEventListener('input', () => filterOutline(outline, box.value));
  box.addEventListener('keydown', (event) => {
    if (event.key === 'Enter') find('a:not([hidden])', outline)?.click();
  });
}
