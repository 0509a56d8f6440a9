// A list under a text box, moved through with the arrow keys while the focus stays in the box.
import { closest, findAll, make } from './dom';

export class OptionList {
  readonly element: HTMLElement;
  private options: HTMLElement[] = [];
  private chosen = -1;

  constructor(
    private readonly box: HTMLInputElement,
    private readonly accept: (option: HTMLElement) => void,
  ) {
    const id = `${box.id}-options`;
    this.element = make('div', { id, className: 'choices', role: 'listbox', ariaLabel: 'Suggestions' });
    box.role = 'combobox';
    box.ariaAutoComplete = 'list';
    box.setAttribute('aria-controls', id);
    box.addEventListener('keydown', (event) => this.onKey(event));
    this.element.addEventListener('mousedown', (event) => event.preventDefault());
    this.element.addEventListener('click', (event) => {
      const option = closest(event, 'div[role=option]');
      if (option) accept(option);
    });
    this.clear();
  }

  show(content: Node, chosen = -1): void {
    this.element.replaceChildren(content);
    this.options = findAll(':scope > a, :scope > [data-before]', this.element);
    this.options.forEach((option, index) => {
      Object.assign(option, { id: `${this.element.id}-${index}`, role: 'option', tabIndex: -1 });
    });
    this.element.hidden = !this.element.hasChildNodes();
    this.box.ariaExpanded = String(!this.element.hidden);
    this.choose(chosen);
  }

  clear(): void {
    this.show(new DocumentFragment());
  }

  private choose(index: number): void {
    this.chosen = index;
    this.options.forEach((option, other) => (option.ariaSelected = String(other === index)));
    const option = this.options[index];
    option?.scrollIntoView({ block: 'nearest' });
    if (option) this.box.setAttribute('aria-activedescendant', option.id);
    else this.box.removeAttribute('aria-activedescendant');
  }

  private onKey(event: KeyboardEvent): void {
    const count = this.options.length;
    const option = this.options[this.chosen];
    if (count === 0 || event.isComposing) return;
    if (event.key === 'ArrowDown') this.choose((this.chosen + 1) % count);
    else if (event.key === 'ArrowUp') this.choose((Math.max(this.chosen, 0) + count - 1) % count);
    else if (event.key === 'Enter' && option) this.accept(option);
    else return;
    event.preventDefault();
  }
}
