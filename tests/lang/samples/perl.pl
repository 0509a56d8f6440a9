package Shop::Cart;
sub total {
  my $last = $#items; # index
  $text =~ s{a{2}}{'b}g;
  $text =~ tr/a#/b"/ if m,a/",;
  print "sum $last\n", qw(it's (fine)), $h{s}, $y / 2;
  print <<"END" if /x'y/;
for $last
END
}

=pod

It's prose.

=cut
__END__
don't
