(* a (* nested *) one *)
type 'a box = { item : 'a }
let describe x' =
  print_string {id|raw "|} text|id};
  '"'
external verify : int -> bool = "verify"
