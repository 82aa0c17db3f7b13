% Towers, from the bottom up: abdc
init([floor(floor), on(a, floor), on(b, a), on(d, b), on(c, d), top(c)]).
goal([on(a, b)]).
