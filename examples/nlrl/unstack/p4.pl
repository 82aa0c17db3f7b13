% Towers, from the bottom up: abcde
init([floor(floor), on(a, floor), on(b, a), on(c, b), on(d, c), on(e, d), top(e)]).
goal([unstack]).
