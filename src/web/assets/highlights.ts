// Names highlighted in up to six colours. The address lists them, as hl2=name to hl7=name after their keys.
import { amendAddress } from './dom';
import { rangeOf, type SourceText, type Word } from './source_text';

export const colourKeys = ['2', '3', '4', '5', '6', '7'];

/** Paints words without changing the document, in the stylesheet's ::highlight() of that name. */
export function paint(style: string, words: Iterable<Word>, priority = 0): void {
  const highlight = new Highlight();
  highlight.priority = priority;
  for (const word of words) highlight.add(rangeOf(word));
  CSS.highlights.set(style, highlight);
}

export class Highlights {
  private readonly nameOfKey = new Map<string, string>();

  constructor(private readonly text: SourceText) {
    const parameters = new URLSearchParams(location.search);
    for (const key of colourKeys) {
      const name = parameters.get(`hl${key}`);
      if (name) this.set(key, name);
    }
  }

  names(): string[] {
    return [...this.nameOfKey.values()];
  }

  /** Without a key, takes the first colour that is free. */
  toggle(name: string, key?: string): void {
    const old = colourKeys.find((other) => this.nameOfKey.get(other) === name);
    if (old) this.set(old, '');
    if (old && (!key || key === old)) return;
    this.set(key ?? colourKeys.find((other) => !this.nameOfKey.has(other)) ?? '2', name);
  }

  clear(): void {
    for (const key of [...this.nameOfKey.keys()]) this.set(key, '');
  }

  private set(key: string, name: string): void {
    if (name) this.nameOfKey.set(key, name);
    else this.nameOfKey.delete(key);
    paint(`colour-${key}`, name ? this.text.words(this.text.element, 1, [name]) : []);
    amendAddress((url) =>
      name ? url.searchParams.set(`hl${key}`, name) : url.searchParams.delete(`hl${key}`),
    );
  }
}
