% Towers, from the bottom up: a b c d e f g
init([floor(floor), on(a, floor), top(a), on(b, floor), top(b), on(c, floor), top(c), on(d, floor),
      top(d), on(e, floor), top(e), on(f, floor), top(f), on(g, floor), top(g)]).
goal([stack]).
