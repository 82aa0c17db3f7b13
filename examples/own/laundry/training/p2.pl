% The machine is taken by something that nobody asked for.
init([dirty(shirt), in(towel, washer)]).
goal([folded(shirt)]).
