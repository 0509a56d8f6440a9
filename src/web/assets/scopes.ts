// The functions and types of a file, read from its outline: the header that names the current one, and folding.
import { closest, find, findAll, isWithin, make } from './dom';
import { bindKey } from './keys';
import type { SourceText } from './source_text';

interface Scope {
  entry: HTMLElement;
  first: number;
  last: number;
}

export class Scopes {
  private readonly all: Scope[];
  /** For each folded scope, by its first line: the hidden element in each chunk that it reaches. */
  private readonly folds = new Map<number, { last: number; covers: HTMLElement[] }>();
  private current: Scope | undefined;
  private chosenLine = 0;

  constructor(private readonly text: SourceText) {
    this.all = findAll('.outline a[data-end]').map((entry) => ({
      entry,
      first: Number(entry.getAttribute('href')?.slice(1)),
      last: Number(entry.dataset.end),
    }));
    text.element.addEventListener('scroll', () => this.showCurrent(), { passive: true });
    // Lines are cut at their numbers, which a gutter would precede.
    if (!text.element.classList.contains('has-gutter')) this.offerFolding();
  }

  choose(line: number): void {
    this.chosenLine = line;
    this.showCurrent();
  }

  /** Unfolds whatever hides a line. */
  reveal(line: number): void {
    for (const [first, { last }] of this.folds) {
      if (first < line && line <= last) this.unfold(first);
    }
  }

  private around(line: number): Scope | undefined {
    return this.all.findLast(({ first, last }) => first <= line && line <= last);
  }

  /** The chosen line while it is on the screen, and otherwise the top one. */
  private readingLine(): number {
    const chosen = this.chosenLine && this.text.numberOf(this.chosenLine);
    return chosen && isWithin(chosen.getBoundingClientRect(), this.text.element)
      ? this.chosenLine
      : this.text.topLine();
  }

  private showCurrent(): void {
    const scope = this.around(this.readingLine());
    const header = find('.current-scope');
    if (!header || scope === this.current) return;
    this.current?.entry.removeAttribute('aria-current');
    this.current = scope;
    header.replaceChildren(...(scope?.entry.cloneNode(true).childNodes ?? []));
    if (!scope) {
      header.removeAttribute('href');
      return;
    }
    header.setAttribute('href', `#${scope.first}`);
    scope.entry.ariaCurrent = 'true';
    const list = scope.entry.closest('.entries');
    if (list && !isWithin(scope.entry.getBoundingClientRect(), list))
      scope.entry.scrollIntoView({ block: 'center' });
  }

  private offerFolding(): void {
    const byLine = new Map(this.all.toReversed().map((scope) => [scope.first, scope]));
    const observer = new IntersectionObserver((entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        observer.unobserve(target);
        for (const number of this.text.numbersIn(target as HTMLElement)) {
          if (!byLine.has(Number(number.name))) continue;
          number.after(
            make('button', { className: 'fold', value: number.name, ariaLabel: 'Fold', tabIndex: -1 }),
          );
        }
      }
    });
    for (const chunk of this.text.chunks) observer.observe(chunk);

    this.text.element.addEventListener('click', (event) => {
      this.toggle(byLine.get(Number(closest(event, 'button.fold')?.getAttribute('value'))));
    });
    bindKey('z', () => this.toggle(this.around(this.readingLine())));
  }

  private toggle(scope: Scope | undefined): void {
    if (!scope) return;
    if (this.folds.has(scope.first)) this.unfold(scope.first);
    else this.fold(scope);
  }

  private fold({ first, last }: Scope): void {
    // Covers never nest or overlap.
    for (const [other, fold] of this.folds) {
      if (other < last && first < fold.last) this.unfold(other);
    }
    const end = this.text.numberOf(last + 1);
    const covers: HTMLElement[] = [];
    let node: Node | null | undefined = this.text.numberOf(first + 1);
    while (node && node !== end) {
      const chunk: HTMLElement = node.parentElement as HTMLElement;
      const cover: HTMLElement = chunk.insertBefore(make('span', { className: 'folded' }), node);
      while ((node = cover.nextSibling) && node !== end) cover.append(node);
      // The browser's find still sees the text, and unfolds it.
      cover.setAttribute('hidden', 'until-found');
      cover.addEventListener('beforematch', () => setTimeout(() => this.unfold(first)));
      chunk.classList.add('has-folds');
      covers.push(cover);
      node ??= chunk.nextElementSibling?.firstChild;
    }
    this.folds.set(first, { last, covers });
    this.text.numberOf(first)?.classList.add('is-folded');
  }

  private unfold(first: number): void {
    for (const cover of this.folds.get(first)?.covers ?? []) cover.replaceWith(...cover.childNodes);
    this.folds.delete(first);
    this.text.numberOf(first)?.classList.remove('is-folded');
  }
}
