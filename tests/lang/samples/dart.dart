class Counter {
  final int step = 1;
  String get label => r'$raw\';
  String show(int value) {
    /* a /* nested */ one */
    return 'at $value of ${limits['max']}';
  }
}
