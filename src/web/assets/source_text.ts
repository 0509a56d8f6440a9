// Lines and words of the source view. A line is its number's link and the nodes up to the next one.
import { findAll } from './dom';

/** As html/source_view.cpp writes them. */
const linesPerChunk = 200;
const wordPattern = /[\p{L}\p{N}\p{M}_]+/gu;
/** The elements whose text is the file's, other than keywords, numbers and includes. */
const holdsWords = 'pre, .folded, .c, .s, .intelliWindow-symbol, pre > a:not([class])';

export interface Word {
  node: Text;
  start: number;
  text: string;
}

export function rangeOf({ node, start, text }: Word): StaticRange {
  return new StaticRange({
    startContainer: node,
    startOffset: start,
    endContainer: node,
    endOffset: start + text.length,
  });
}

export function boxOf({ node, start, text }: Word): DOMRect {
  const range = new Range();
  range.setStart(node, start);
  range.setEnd(node, start + text.length);
  return range.getBoundingClientRect();
}

export function isCode({ node }: Word): boolean {
  return !node.parentElement?.matches('.c, .s');
}

function wordsIn(node: Text): Word[] {
  if (!node.parentElement?.matches(holdsWords)) return [];
  return [...node.data.matchAll(wordPattern)]
    .filter(([text]) => !/^\d/.test(text))
    .map((match) => ({ node, start: match.index, text: match[0] }));
}

function isNumber(node: Node): node is HTMLAnchorElement {
  return node instanceof HTMLAnchorElement && node.classList.contains('l');
}

/** The sibling before a node, or before the token that holds it. */
function preceding(node: Node): Node | null {
  const parent = node.parentElement;
  return node.previousSibling ?? (!parent || parent.matches('pre, .folded') ? null : preceding(parent));
}

/** As the file has it, without any disguise of e-mail addresses. */
function originalText(node: Node): string {
  if (!(node instanceof Element)) return node.textContent ?? '';
  return node.matches('.at') ? '@' : [...node.childNodes].map(originalText).join('');
}

/** The first item that `isPast` holds for, given that it holds for all after that too. */
function firstPast(items: HTMLElement[], isPast: (item: HTMLElement) => boolean): HTMLElement | undefined {
  let [low, high] = [0, items.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(items[middle] as HTMLElement)) high = middle;
    else low = middle + 1;
  }
  return items[low];
}

export class SourceText {
  readonly chunks: HTMLElement[];
  private readonly numbers = new Map<HTMLElement, HTMLAnchorElement[]>();

  constructor(readonly element: HTMLElement) {
    this.chunks = findAll(':scope > pre', element);
  }

  numbersIn(chunk: HTMLElement): HTMLAnchorElement[] {
    const numbers = this.numbers.get(chunk) ?? findAll<HTMLAnchorElement>('a.l', chunk);
    this.numbers.set(chunk, numbers);
    return numbers;
  }

  numberOf(line: number): HTMLAnchorElement | undefined {
    const chunk = this.chunks[Math.floor((line - 1) / linesPerChunk)];
    return chunk && this.numbersIn(chunk)[(line - 1) % linesPerChunk];
  }

  textOf(line: number): string {
    let text = '';
    for (let node = this.numberOf(line)?.nextSibling; node && !text.endsWith('\n'); node = node.nextSibling)
      text += originalText(node);
    return text.trimEnd();
  }

  topLine(): number {
    const top = this.element.getBoundingClientRect().top + 4;
    const isPast = (item: HTMLElement): boolean => item.getBoundingClientRect().bottom > top;
    const chunk = firstPast(this.chunks, isPast);
    const shown = chunk ? this.numbersIn(chunk).filter((number) => !number.closest('.folded')) : [];
    return Number(firstPast(shown, isPast)?.textContent ?? 1);
  }

  /** The line of a node, and the text of that line that precedes it. */
  placeOf(node: Node): { line: number; before: string } {
    let before = '';
    let child: Node | null = node;
    while ((child = preceding(child))) {
      if (isNumber(child)) return { line: Number(child.name), before };
      before = originalText(child) + before;
    }
    return { line: 1, before };
  }

  wordAt(x: number, y: number): Word | undefined {
    const caret = document.caretPositionFromPoint(x, y);
    if (!(caret?.offsetNode instanceof Text) || !this.element.contains(caret.offsetNode)) return undefined;
    const word = wordsIn(caret.offsetNode).find(
      ({ start, text }) => start <= caret.offset && caret.offset <= start + text.length,
    );
    const box = word && boxOf(word);
    return box && box.left <= x && x <= box.right ? word : undefined;
  }

  /** The words after or before a word or an element. With `names`, only those spelt so. */
  *words(from: Word | Node, step: 1 | -1, names?: string[]): Generator<Word> {
    const wanted = (node: Text): Word[] => {
      if (names && !names.some((name) => node.data.includes(name))) return [];
      const words = wordsIn(node).filter(({ text }) => names?.includes(text) ?? true);
      return step > 0 ? words : words.reverse();
    };
    const walker = document.createTreeWalker(this.element, NodeFilter.SHOW_TEXT);
    walker.currentNode = from instanceof Node ? from : from.node;
    if (!(from instanceof Node))
      yield* wanted(from.node).filter(({ start }) => (start - from.start) * step > 0);
    while (step > 0 ? walker.nextNode() : walker.previousNode()) yield* wanted(walker.currentNode as Text);
  }
}
