#| a #| nested |# one |#
(defvar *limit* 10) ; it's a limit
(defun string-quote-p (char)
  "Is it \"the\"
quote?"
  (eql char #\"))
(define (square x)
  (* x x))
