package demo;

public class Box<T> extends Base {
  private Color Color;
  record Pair(int left, int right) {}

  @Override
  public String show(Map<String, T> items, int... sizes) {
    String block = """
        say "hi" // inside
        """;
    return block + '"' + 1_000; /* end */
  }
}
