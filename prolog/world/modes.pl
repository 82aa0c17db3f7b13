:- module(pyl_modes,
          [ note_inputs/1               % +Rules
          ]).
:- use_module(library(lists)).
:- use_module(conditions).
:- use_module(predicates).

/** <module> Which arguments a background predicate must be given

A helper such as `differ(X, Y) :- X \== Y` is a test, and gives wrong answers
until its arguments have values. A list of conditions delays it until then.
*/

%!  note_inputs(+Rules:list) is det.
%
%   Declare each argument that one of the Head-Body Rules tests before it binds it, or never binds.

note_inputs(Rules) :-
    (   member(Head-Body, Rules),
        compound(Head),
        indicator(Head, Indicator),
        arg(Position, Head, Argument),
        var(Argument),
        \+ input_argument(Indicator, Position),
        term_singletons(Head, Singletons),
        identical_member(Singletons, Argument),
        \+ binds(Body, Argument)
    ->  declare_input(Indicator, Position),
        note_inputs(Rules)
    ;   true
    ).

binds(Body, Variable) :-
    conjuncts(Body, Conditions),
    member(Condition, Conditions),
    occurs_in(Condition, Variable),
    !,
    (   nonvar(Condition), Condition = (Left ; Right)
    ->  (   asks_for_mode(Left, Variable) -> true ; binds(Left, Variable), binds(Right, Variable) )
    ;   nonvar(Condition), Condition = (If -> Then)
    ->  Then \== fail, binds((If, Then), Variable)
    ;   asks_for_mode(Condition, Variable)
    ->  true
    ;   needed_variables(Condition, Needed),
        \+ identical_member(Needed, Variable)
    ).

% A rule that asks whether its argument has a value was written to work either way.
asks_for_mode(Condition, Variable) :-
    body_literal(Condition, Literal),
    ( Literal == var(Variable) ; Literal == nonvar(Variable) ),
    !.
