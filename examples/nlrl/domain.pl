% The blocks world of NLRL (Jiang and Luo, ICML 2019). The floor is an object.
% State facts: on/2, top/1 and floor/1.

action(move(X, Y), [top(X), top(Y), X \== Y, on(X, Z), \+ floor(Z)], [on(X, Y), top(Z)], [on(X, Z), top(Y)]).
action(move(X, Y), [top(X), top(Y), X \== Y, on(X, Z), floor(Z)], [on(X, Y)], [on(X, Z), top(Y)]).
action(move(X, Y), [top(X), floor(Y), on(X, Z), \+ floor(Z)], [on(X, Y), top(Z)], [on(X, Z)]).

% The two goals that are not single facts.
unstack :- \+ ( on(_, Y), \+ floor(Y) ).
stack :- \+ ( floor(F), on(X, F), on(Y, F), X \== Y ).
