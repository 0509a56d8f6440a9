// What appears beside a name: its signature when the pointer rests on it, and its menu when it is clicked.
import { find, findAll, make } from './dom';
import { PartLoader } from './parts';
import { boxOf, type Word } from './source_text';

function placeBeside(popup: HTMLElement, word: Word): void {
  const box = boxOf(word);
  const fitsBelow = box.bottom + popup.offsetHeight + 8 < innerHeight;
  popup.style.left = `${Math.max(4, Math.min(box.left - 10, innerWidth - popup.offsetWidth - 8))}px`;
  popup.style.top = `${fitsBelow ? box.bottom + 4 : Math.max(4, box.top - popup.offsetHeight - 4)}px`;
}

function moveFocus(menu: HTMLElement, event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const items = findAll('a, button', menu);
  items.at((items.findIndex((item) => item === document.activeElement) + step) % items.length)?.focus();
}

export class NameMenu {
  private readonly loader = new PartLoader();
  private popup: HTMLElement | undefined;
  /** True from the click on, so that a signature cannot displace a menu that is on its way. */
  isOpen = false;

  constructor(private readonly pane: HTMLElement) {}

  async showSignature(word: Word, url: URL): Promise<void> {
    if (this.isOpen) return;
    const part = await this.loader.load(url, 'menu');
    const likeliest = part && find('.choices > a', part);
    if (likeliest)
      this.show(
        word,
        make('div', { className: 'popup signature', role: 'tooltip' }, ...likeliest.childNodes),
      );
  }

  async showMenu(word: Word, url: URL, commands: HTMLElement[]): Promise<void> {
    this.close();
    this.isOpen = true;
    const part = await this.loader.load(url, 'menu');
    if (!part) return;
    find('.commands', part)?.append(...commands);
    const menu = make('div', { className: 'popup', role: 'dialog', ariaLabel: word.text }, part);
    menu.addEventListener('keydown', (event) => moveFocus(menu, event));
    menu.addEventListener('click', () => setTimeout(() => this.close()));
    this.show(word, menu);
    find('a', menu)?.focus();
  }

  close(): void {
    this.loader.cancel();
    if (this.popup?.contains(document.activeElement)) this.pane.focus({ preventScroll: true });
    this.popup?.remove();
    this.isOpen = false;
  }

  private show(word: Word, popup: HTMLElement): void {
    this.popup?.remove();
    this.popup = document.body.appendChild(popup);
    placeBeside(popup, word);
  }
}
