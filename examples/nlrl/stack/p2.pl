% Towers, from the bottom up: a b d c
init([floor(floor), on(a, floor), top(a), on(b, floor), top(b), on(d, floor), top(d), on(c, floor), top(c)]).
goal([stack]).
