init([block(a), block(b), block(c), block(d), block(e), on(e, a), on(a, b), onFloor(b), clear(e), on(c, d), onFloor(d), clear(c)]).
goal([unstack]).
