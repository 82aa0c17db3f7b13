:- module(pyl_simplify,
          [ simplified/3                % +Known, +Formula0, -Formula
          ]).
:- use_module('../world/conditions').

/** <module> Simplifying a regressed formula

    ?- simplified([clear(X)], (clear(X), \+ (a == b, heavy(X))), Formula).
    Formula = true.
*/

%!  simplified(+Known:list, +Formula0, -Formula) is det.
%
%   Formula means the same wherever the conditions Known hold. It may be `true` or `fail`.

simplified(Known, (Left0, Right0), Formula) :-
    !,
    simplified(Known, Left0, Left),
    simplified(Known, Right0, Right),
    (   ( Left == fail ; Right == fail ) -> Formula = fail
    ;   Left == true -> Formula = Right
    ;   Right == true -> Formula = Left
    ;   Formula = (Left, Right)
    ).
simplified(Known, (Left0 ; Right0), Formula) :-
    Left0 \= (_ -> _),
    !,
    simplified(Known, Left0, Left),
    simplified(Known, Right0, Right),
    (   Left == fail -> Formula = Right
    ;   Right == fail -> Formula = Left
    ;   ( Left == true ; Right == true ), bound_by(Known, Left-Right) -> Formula = true
    ;   Formula = (Left ; Right)
    ).
simplified(Known, \+ Negated0, Formula) :-
    \+ identical_member(Known, \+ Negated0),
    !,
    simplified(Known, Negated0, Negated),
    (   Negated == true -> Formula = fail
    ;   Negated == fail -> Formula = true
    ;   bound_by(Known, Negated) -> negation(Negated, Formula)
    ;   Formula = (\+ Negated)
    ).
simplified(Known, Literal, Formula) :-
    (   identical_member(Known, Literal), ( Literal \= (\+ _) ; bound_by(Known, Literal) ) -> Formula = true
    ;   negation(Literal, Opposite), identical_member(Known, Opposite) -> Formula = fail
    ;   decided(Literal, Value) -> Formula = Value
    ;   Formula = Literal
    ).

decided(X = Y, Value) :- decided(X == Y, Value).
decided(X == Y, Value) :- (   X == Y -> Value = true ; X \= Y -> Value = fail ).
decided(X \== Y, Value) :- (   X == Y -> Value = fail ; X \= Y -> Value = true ).
