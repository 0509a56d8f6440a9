// Completes the word at the caret, in the search bar and in the labelled fields.
import { findAll, root, siteUrl } from './dom';
import { OptionList } from './option_list';
import { PartLoader } from './parts';
import { searchParameters } from './search';

function complete(box: HTMLInputElement): void {
  const loader = new PartLoader();
  const list = new OptionList(box, (option) => {
    const { before = '', after = '' } = option.dataset;
    box.value = before + after;
    box.setSelectionRange(before.length, before.length);
    box.dispatchEvent(new Event('input', { bubbles: true }));
  });
  list.element.classList.add('completions');
  box.after(list.element);

  const close = (): void => {
    loader.cancel();
    list.clear();
  };
  const refresh = async (): Promise<void> => {
    const url = siteUrl('complete');
    url.search = searchParameters().toString();
    url.searchParams.set('box', box.name);
    const typed = box.value.slice(0, box.selectionStart ?? undefined);
    url.searchParams.set('caret', String(new TextEncoder().encode(typed).length));
    const options = await loader.load(url);
    if (!options) return;
    const changes = findAll('[data-before]', options).some(
      ({ dataset }) => `${dataset.before}${dataset.after}` !== box.value,
    );
    if (changes) list.show(options);
    else list.clear();
  };

  box.addEventListener('input', (event) => (event.isTrusted && box.value ? void refresh() : close()));
  box.addEventListener('blur', close);
  box.addEventListener('keydown', (event) => {
    if (event.key !== 'Escape' || list.element.hidden) return;
    event.preventDefault();
    close();
  });
}

export function setUpCompletion(): void {
  if (root.dataset.completion !== 'off') findAll<HTMLInputElement>('[data-completes]').forEach(complete);
}
