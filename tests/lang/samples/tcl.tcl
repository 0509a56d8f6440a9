# A comment.
proc greet {name} {
  set color #fff ;# another
  puts "hi $name \" there"
}
