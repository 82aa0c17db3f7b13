:- module(pyl_wishes,
          [ note_wishes/1,              % +Problems
            other_wish/3,               % +Head, +Action, -Wish
            is_for_good/1,              % +Wish
            clashes/2,                  % +Goals, +Pair
            wish_guard/2                % +Wish, -Guard
          ]).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module('../world/conditions').
:- use_module(matching).
:- use_module(regression).

/** <module> Side effects that another goal may have a wish about

An action that reaches one goal may also give that goal's object a value of another kind, such as a colour. The term
wish(Wanted, Other, Value) stands for this: the action gives Value, where a goal Wanted may ask for Other.
*/

:- dynamic wished/1.

%!  note_wishes(+Problems:list) is det.
%
%   Find the relations of which the goals want one value at most for each object.

note_wishes(Problems) :-
    retractall(wished(_)),
    forall(( distinct(Name, ( member(problem(_, Goals), Problems), member(Goal, Goals), functor(Goal, Name, 2) )),
             One =.. [Name, Object, _], Other =.. [Name, Object, _],
             \+ ( member(problem(_, Listed), Problems), select(One, Listed, Rest), memberchk(Other, Rest) )
           ),
           assertz(wished(Name))).

%!  other_wish(+Head, +Action, -Wish) is nondet.

other_wish(Head, Action, wish(Wanted, Other, Value)) :-
    nonvar(Head),
    wished(Name),
    \+ functor(Head, Name, 2),
    Effect =.. [Name, Object, Value],
    Wanted =.. [Name, Object, Other],
    term_variables(Head-Action, Variables),
    once(( regress(Effect, Action, _, _), all_distinct(Variables),
           var(Object), occurs_in(Head, Object), bound_by(Action, Value), \+ ( var(Value), occurs_in(Head, Value) )
         )),
    (   var(Value) -> true ; has_alternative(Head, Effect) ).

% A fixed value is a choice only where another way to the goal gives a different one.
has_alternative(Head, Effect) :-
    \+ \+ ( copy_term(Head-Effect, Goal-Own), Own =.. [Name, Object, Value], Other =.. [Name, Object, Different],
            regress(Goal, Action, _, _), regress(Other, Action, _, _), atomic(Different), Different \== Value,
            \+ regress(Own, Action, _, _)
          ).

%!  is_for_good(+Wish) is semidet.
%
%   No action takes such a value away again.

is_for_good(wish(Wanted, _, _)) :-
    \+ regress(\+ Wanted, _, _, _).

%!  clashes(+Goals:list, +Pair) is semidet.
%
%   Pair is General-Ground, and one of Goals goes against the wish Ground.

clashes(Goals, _-wish(Wanted, Other, Value)) :-
    \+ \+ ( member(Wanted, Goals), Other \== Value ).

%!  wish_guard(+Wish, -Guard) is det.

wish_guard(wish(Wanted, Other, Value), \+ (@(goal(Wanted)), Other \== Value)).
