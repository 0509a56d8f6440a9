// Single-key shortcuts. An element with data-key is clicked by that key; other keys are bound by bindKey().
import { closest, find, findAll, make, root, siteUrl } from './dom';
import { PartLoader } from './parts';

const actions = new Map<string, () => void>();

export function bindKey(key: string, action: () => void): void {
  actions.set(key, action);
}

/** A modal dialog that goes away when it is closed, or when a click falls beside it. */
export function showDialog(label: string, ...content: Node[]): HTMLDialogElement {
  const dialog = document.body.appendChild(make('dialog', { ariaLabel: label }, make('div', {}, ...content)));
  dialog.addEventListener('close', () => dialog.remove());
  dialog.addEventListener('click', (event) => {
    if (event.target === dialog) dialog.close();
  });
  dialog.showModal();
  return dialog;
}

async function showKeys(): Promise<void> {
  const list = await new PartLoader().load(siteUrl('help'));
  if (list && !find('dialog')) showDialog('Keys', list);
}

function stepThroughResults(step: number): void {
  const results = findAll(
    'a.s, td.f > a:first-child, a.all, #dirlist td:first-child > a, .node a.code',
  ).filter((link) => link.checkVisibility());
  const current = results.findIndex((link) => link === document.activeElement);
  const from = current < 0 ? results.findIndex((link) => link.closest('.hit.on')) : current;
  results[Math.max(0, from + step)]?.focus();
}

function focusSearch(): void {
  const box = find<HTMLInputElement>('#search-query');
  box?.focus();
  box?.select();
}

function onKey(event: KeyboardEvent): void {
  // AltGr, which some layouts need for brackets, is reported as Ctrl and Alt together.
  if (event.defaultPrevented || event.metaKey || event.ctrlKey !== event.altKey || find('dialog')) return;
  const field = closest(event, 'input:not([type=checkbox]), select, textarea');
  if (field) {
    if (event.key === 'Escape') field.blur();
    return;
  }
  if (root.dataset.keys === 'off' && event.key !== 'Escape') return;
  const element = findAll('[data-key]').find((candidate) => candidate.dataset.key === event.key);
  const action = actions.get(event.key) ?? element?.click.bind(element);
  if (!action) return;
  event.preventDefault();
  action();
}

export function setUpKeys(): void {
  bindKey('/', focusSearch);
  bindKey('?', () => void showKeys());
  bindKey('j', () => stepThroughResults(1));
  bindKey('k', () => stepThroughResults(-1));
  window.addEventListener('keydown', onKey);
}
