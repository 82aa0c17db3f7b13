init([dirty(shirt), dirty(sock), dirty(scarf), in(towel, left), washed(towel), empty(right)]).
goal([folded(shirt), folded(scarf), folded(towel)]).
