% Towers, from the bottom up: abcdef
init([floor(floor), on(a, floor), on(b, a), on(c, b), on(d, c), on(e, d), on(f, e), top(f)]).
goal([unstack]).
