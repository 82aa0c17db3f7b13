% Towers, from the bottom up: ba cd
init([floor(floor), on(b, floor), on(a, b), top(a), on(c, floor), on(d, c), top(d)]).
goal([unstack]).
