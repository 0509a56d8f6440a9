=begin
it's a comment
=end
module Shop
  class Cart
    def empty?(strict)
      words = %w(a (b) c) + [10 % 3, ?", $']
      puts "total #{items.map { |i| "#{i}" }}" if name =~ /a#b/
      run(<<~ONE, <<'TWO')
        first #{strict}
      ONE
second #{not_code}
TWO
    rescue Error
      nil
    end
  end
end
class <<self
end
