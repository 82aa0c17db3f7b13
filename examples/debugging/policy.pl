% Put one block on another. This policy has two bugs, which docs/debug-a-rule.md tracks down.
achieve(on(A, B), move(A, B)) :- clear(A), clear(B).
achieve(on(A, _), Action) :- achieve(clear(A), Action).
achieve(on(_, B), Action) :- achieve(clear(B), Action).

achieve(clear(A), move(X, Y)) :- on(X, A), clear(X), clear(Y).
