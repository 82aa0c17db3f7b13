% Towers, from the bottom up: abcdefg
init([floor(floor), on(a, floor), on(b, a), on(c, b), on(d, c), on(e, d), on(f, e), on(g, f), top(g)]).
goal([unstack]).
