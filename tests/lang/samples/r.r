raw <- r"-(a )" b)-"
total.cost <- function(items, rate = 2) {
  paste("two
lines", 'it\'s') # done
}
