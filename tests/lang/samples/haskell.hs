{- a {- nested -} one -}
data Shape = Circle | Square
class Sized a where
  size :: a -> Int
area' :: Shape -> Char
area' Circle = '"' -- round
area' x' = x' --> "a\"b"
main = print 1
