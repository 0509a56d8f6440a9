// The choice of projects: a filter, and buttons that act on what the filter leaves.
import { find, findAll } from './dom';

function namesOf(options: Iterable<HTMLOptionElement>): Set<string> {
  return new Set([...options].map((option) => option.value));
}

/** States the choice briefly: nothing for every project, and a group for all of its projects. */
export function shortenProjects(parameters: URLSearchParams): void {
  const list = find<HTMLSelectElement>('select#project');
  if (!list) return;
  const chosen = namesOf(list.selectedOptions);
  parameters.delete('project');
  if (chosen.size === namesOf(list.options).size) return;
  const left = new Set(chosen);
  for (const group of findAll<HTMLOptGroupElement>('optgroup:not(.ungrouped)', list)) {
    const members = [...namesOf(findAll<HTMLOptionElement>('option', group))];
    if (members.length < 2 || !members.every((name) => chosen.has(name))) continue;
    if (members.filter((name) => left.delete(name)).length > 0) parameters.append('group', group.label);
  }
  for (const name of left) parameters.append('project', name);
}

function filter(list: HTMLSelectElement, text: string): void {
  for (const option of list.options) {
    const group = option.closest('optgroup')?.label ?? '';
    option.hidden = !`${option.value}\n${group}`.toLowerCase().includes(text.toLowerCase());
  }
  for (const group of findAll('optgroup', list)) group.hidden = !find('option:not([hidden])', group);
}

export function setUpPicker(): void {
  const list = find<HTMLSelectElement>('select#project');
  const box = find<HTMLInputElement>('.picker input');
  if (!list || !box) return;
  box.addEventListener('input', () => filter(list, box.value));
  list.addEventListener('input', () => {
    const names = [...namesOf(list.selectedOptions)];
    find('.picker summary :last-child')?.replaceChildren(
      names.length > 1 ? String(names.length) : (names[0] ?? 'all'),
    );
  });
  for (const button of findAll<HTMLButtonElement>('.picker button')) {
    button.addEventListener('click', () => {
      for (const option of list.options) {
        if (button.value === 'clear') option.selected = false;
        else if (!option.hidden) option.selected = button.value === 'all' || !option.selected;
      }
      list.dispatchEvent(new Event('input', { bubbles: true }));
    });
  }
}
