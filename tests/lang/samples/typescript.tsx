interface Props {
  title?: string;
}
enum Mode { Fast, Slow = 2 }
type Id<T> = string | T;
export class Panel<T> {
  private open = false;
  render<U>(props: Map<string, U>, depth = 0): Element {
    const style = { width: 1 };
    return <b title={`${props}`}>it's <br /></b>; /* end */
  }
}
export const check = (text: string): boolean => /^a'/.test(text);
