:- module(pyl_antiunify,
          [ abstract_facts/3,           % +Names, +Facts, -Description
            anti_unify/3,               % +Description1, +Description2, -General
            entails/2,                  % +Description, +Literal
            named_arguments/3,          % +Term, +Kind, -Names
            instantiate/4               % +Goal, +Action, +Described, -Term
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).

/** <module> Anti-unification of sets of facts

A description is an ordered set of ground literals, whose arguments are

  - goal(N) or action(N): the goal's or the action's Nth argument;
  - `?`: an anonymous term, different at each place.

No literal in it follows from another, so it holds no counts of anonymous facts.

    ?- anti_unify([clear(action(1)), on(action(1), action(2))], [on(action(1), ?), red(?)], General).
    General = [on(action(1), ?)].
*/

%!  named_arguments(+Term, +Kind, -Names:list) is det.
%
%   Names holds Object-Name for each argument of Term. Kind is `goal` or `action`.

named_arguments(\+ Fact, Kind, Names) :-
    !,
    named_arguments(Fact, Kind, Names).
named_arguments(Term, Kind, Names) :-
    Term =.. [_|Objects],
    foldl(named(Kind), Objects, Names, 1, _).

named(Kind, Object, Object-Name, Position, Next) :-
    Name =.. [Kind, Position],
    Next is Position + 1.

%!  abstract_facts(+Names, +Facts, -Description) is det.
%
%   Describe Facts, keeping the objects in Names. An object with two names
%   appears under both, and the two are said to be equal.

abstract_facts(Names, Facts, Description) :-
    findall(Literal,
            (   member(Fact, Facts),
                Fact =.. [Predicate|Objects],
                maplist(name_of(Names), Objects, Arguments),
                Literal =.. [Predicate|Arguments]
            ;   member(Object-Name, Names), member(Same-Other, Names), Object == Same, Name @< Other,
                Literal = (Name == Other)
            ),
            Literals),
    reduced(Literals, Description).

name_of(Names, Object, Name) :-
    (   member(Named-Name, Names), Named == Object *-> true ; Name = (?) ).

%!  anti_unify(+Description1, +Description2, -General) is det.
%
%   General is the most specific description that both entail. Terms that fail
%   to unify become anonymous, and a fact whose predicate one side lacks is dropped.

anti_unify(Description1, Description2, General) :-
    findall(Literal,
            ( member(First, Description1),
              functor(First, Predicate, Arity),
              functor(Second, Predicate, Arity),
              member(Second, Description2),
              (   memberchk(Predicate, [==, \==]) -> First == Second ; true ),
              First =.. [_|Firsts],
              Second =.. [_|Seconds],
              maplist(common_term, Firsts, Seconds, Arguments),
              Literal =.. [Predicate|Arguments]
            ),
            Literals),
    reduced(Literals, General).

common_term(First, Second, Common) :-
    (   First == Second -> Common = First ; Common = (?) ).

reduced(Literals, Description) :-
    sort(Literals, Distinct),
    exclude(follows_from_another(Distinct), Distinct, Description).

follows_from_another(Literals, Literal) :-
    pattern(Literal, Pattern),
    member(Pattern, Literals),
    Pattern \== Literal,
    !.

%!  entails(+Description, +Literal) is semidet.

entails(Description, Literal) :-
    pattern(Literal, Pattern),
    memberchk(Pattern, Description).

pattern(Literal, Pattern) :-
    Literal =.. [Predicate|Arguments],
    maplist(open_argument, Arguments, Open),
    Pattern =.. [Predicate|Open].

open_argument(Argument, Open) :-
    (   Argument == (?) -> true ; Open = Argument ).

%!  instantiate(+Goal, +Action, +Described, -Term) is det.
%
%   Term is the literal Described, over the arguments of Goal and Action.

instantiate(Goal, Action, Described, Term) :-
    Described =.. [Predicate|Names],
    maplist(argument_named(Goal, Action), Names, Arguments),
    Term =.. [Predicate|Arguments].

argument_named(_, _, ?, _) :- !.
argument_named(_, Action, action(Position), Argument) :- !, arg(Position, Action, Argument).
argument_named(Goal, _, goal(Position), Argument) :-
    (   Goal = (\+ Fact) -> true ; Fact = Goal ),
    arg(Position, Fact, Argument).
