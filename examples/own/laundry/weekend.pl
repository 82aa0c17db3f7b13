init([in(rug, left), in(curtain, right), washed(curtain), onLine(coat), washed(coat),
      dirty(apron), dirty(jeans), dirty(sheet), dirty(vest), dirty(hat)]).
goal([folded(apron), folded(coat), folded(jeans), folded(sheet), folded(vest)]).
