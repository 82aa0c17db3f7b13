% Towers, from the bottom up: acbd
init([floor(floor), on(a, floor), on(c, a), on(b, c), on(d, b), top(d)]).
goal([on(a, b)]).
