class Builder {
  String label(String name) {
    def pattern = ~/a"b[/]/
    return "${name.trim()}" + '''not ${code}''' // done
  }
}
def half(n) { n / 2 / 1 }
