# Sums.
function add(left, right) {
  return left / right / 2
}
/it's/ { print "a#b" }
