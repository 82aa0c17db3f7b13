init([tank(north), tank(east), tank(south), level(north, 5), level(east, 0), level(south, 1)]).
goal([balanced]).
