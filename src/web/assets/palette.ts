// Go to file and go to symbol, in a dialog.
import { linkUrl, make, onPlainClick } from './dom';
import { showDialog } from './keys';
import { OptionList } from './option_list';
import { PartLoader } from './parts';

/** Asks for a few characters; `choicesFor` gives the links that they may mean. */
export function showPalette(
  title: string,
  choicesFor: (text: string) => Promise<Node | undefined> | Node,
): void {
  const box = make('input', { id: 'palette-box', placeholder: title, ariaLabel: title, spellcheck: false });
  box.autocomplete = 'off';
  let refreshed = Promise.resolve();
  let isStale = false;
  // An Enter that outruns the answer waits for it, rather than choose from the last one.
  box.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || !isStale) return;
    event.stopImmediatePropagation();
    void refreshed.then(() => list.element.querySelector('a')?.click());
  });
  const list = new OptionList(box, (option) => option.click());
  const dialog = showDialog(title, box, list.element);
  dialog.classList.add('palette');
  list.element.addEventListener('click', () => dialog.close());

  const refresh = async (): Promise<void> => {
    isStale = true;
    const choices = await choicesFor(box.value.trim());
    if (!choices) return;
    isStale = false;
    list.show(choices, 0);
  };
  box.addEventListener('input', () => void (refreshed = refresh()));
}

export function setUpPalette(): void {
  onPlainClick('[data-palette]', (link, event) => {
    event.preventDefault();
    const loader = new PartLoader();
    const url = linkUrl(link);
    showPalette(`Go to ${link.textContent.toLowerCase()}`, (text) => {
      url.searchParams.set('text', text);
      return loader.load(url);
    });
  });
}
