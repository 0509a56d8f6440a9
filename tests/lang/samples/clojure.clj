(def ^:private limit 10) ; it's a limit
(defn quote-char? [c]
  (or (= c \") (re-find #"a;b" c)))
