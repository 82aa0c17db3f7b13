init([block(a), block(b), block(c), block(d), block(e), block(f),
      onFloor(a), on(c, a), on(d, c), clear(d),
      onFloor(e), clear(e),
      onFloor(f), on(b, f), clear(b)]).
goal([on(a, b)]).
