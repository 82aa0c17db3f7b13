% Towers, from the bottom up: abcd
init([floor(floor), on(a, floor), on(b, a), on(c, b), on(d, c), top(d)]).
goal([unstack]).
