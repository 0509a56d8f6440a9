-module(cart).
-record(item, {price}).
total([]) -> $"; % it's empty
total([_ | Rest]) ->
    io:format("~p%~n", ['an atom', $%]),
    total(Rest).
