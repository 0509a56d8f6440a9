/* a /* nested */ one */
enum Suit {
  case hearts
}
class Card {
  var rank = 0
  init(rank: Int) { self.rank = rank }
  func describe(to name: String) -> String {
    let raw = #"no \(code) "here""#
    return "\(name.prefix(2)) has \(lookup("x"))"
  }
}
extension Card {
  func banner() -> String {
    """
    "multi" \(rank)
    """
  }
}
