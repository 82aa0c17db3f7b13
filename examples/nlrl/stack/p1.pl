% Towers, from the bottom up: a b c d
init([floor(floor), on(a, floor), top(a), on(b, floor), top(b), on(c, floor), top(c), on(d, floor), top(d)]).
goal([stack]).
