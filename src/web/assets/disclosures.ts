// What <details> elements lack: menus that close by themselves, and branches that load when they open.
import { find, findAll } from './dom';
import { PartLoader } from './parts';

async function loadBranch(details: HTMLDetailsElement): Promise<void> {
  const address = details.dataset.branch;
  if (!details.open || !address) return;
  const children = await new PartLoader().load(new URL(address, location.href), 'branch');
  if (!children) return;
  delete details.dataset.branch;
  find(':scope > div', details)?.replaceChildren(children);
}

function closeMenus(except: EventTarget | null): void {
  for (const menu of findAll<HTMLDetailsElement>('details.menu[open]')) {
    menu.open = except instanceof Node && menu.contains(except);
  }
}

export function setUpDisclosures(): void {
  const onToggle = (event: Event): void => {
    if (event.target instanceof HTMLDetailsElement) void loadBranch(event.target);
  };
  document.addEventListener('toggle', onToggle, { capture: true });
  document.addEventListener('click', (event) => closeMenus(event.target));
  document.addEventListener('keydown', (event) => {
    if (event.key === 'Escape') closeMenus(null);
  });
}
