:- module(pyl_bodies,
          [ compile_policy_body/3,      % +Origin, +Body, -Goal
            policy_holds/1,             % +Body
            subgoal_test/3,             % +Origin, ?Subgoal, -Holds
            subgoal_holds/1,            % +Subgoal
            check_goal/2,               % +Origin, ?Goal
            looked_up/1,                % +Condition
            plain_fact/1,               % +Condition
            leading_facts/3             % +Conditions, -Facts, -Rest
          ]).
:- use_module(library(apply)).
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/guards').
:- use_module('../world/predicates').
:- use_module(agenda).
:- use_module(clauses).
:- use_module(modules, []).
:- use_module(odds, []).
:- use_module(paths, []).
:- use_module(reliance).
:- use_module(spelling).

/** <module> Compiling the conditions of a policy's clauses

A literal is one of the policy's own predicates, else a word of the policy
language, else the domain's.
*/

%!  compile_policy_body(+Origin, +Body, -Goal) is det.
%!  policy_holds(+Body) is nondet.
%
%   Goal proves Body, which is in the policy's language, in the current state.

compile_policy_body(Origin, Body, Goal) :-
    (   looked_up(Body) -> domain_literal(Origin, Body, Goal) ; compile_with(policy_literal, Origin, Body, Goal) ).

policy_holds(Body) :-
    compile_policy_body(clause(Body, nowhere, []), Body, Goal),
    call(Goal).

policy_literal(Origin, Literal, Goal) :-
    (   callable(Literal), policy_defines(Literal, Stored)
    ->  Goal = Stored
    ;   callable(Literal), policy_word(Literal)
    ->  word_goal(Literal, Origin, Goal)
    ;   domain_literal(Origin, Literal, Goal)
    ).

word_goal(true, _, true).
word_goal(before(_, _), _, fail).
word_goal(fact(Literal), Origin, Goal) :-
    domain_literal(Origin, Literal, Goal).
word_goal(goal(Fact), Origin, Lookup) :-
    check_goal(Origin, Fact),
    goal_lookup(Fact, _, Lookup).
word_goal(achieve(Subgoal, Action), Origin, (\+ Holds, pyl_modules:pursue(Subgoal, Action, _))) :-
    check_action(Origin, Action),
    subgoal_test(Origin, Subgoal, Holds).
word_goal(achievable(Subgoal), Origin, (\+ Holds -> pyl_modules:offers_action(Subgoal) ; true)) :-
    subgoal_test(Origin, Subgoal, Holds).
word_goal(toward(Named, From, To, Next), Origin, pyl_paths:toward(Kept, Link, From, To, Next)) :-
    link_literal(Named, [Here, There], Hop),
    Link = link(Named, Here, There, 1, _),
    compile_link(Origin, Hop, Link, Kept).
word_goal(toward(Named, From, To, Next, Cost), Origin, pyl_paths:toward(Kept, Link, From, To, Next, Cost)) :-
    link_literal(Named, [Here, There, Price], Hop),
    Link = link(Named, Here, There, Price, _),
    compile_link(Origin, Hop, Link, Kept).
word_goal(toward(Named, From, To, Action, Chance, Cost), Origin,
          pyl_odds:toward(Kept, Link, From, To, Action, Chance, Cost)) :-
    link_literal(Named, [Here, Taken, Price, Probability, There], Hop),
    Link = link(Named, Here, hop(Taken, Price, Probability), There, _),
    compile_link(Origin, Hop, Link, Kept).

compile_link(Origin, Hop, link(_, _, _, _, Goal), Kept) :-
    policy_literal(Origin, Hop, Goal),
    relies_on(Hop, Reliance),
    (   Reliance == modules
    ->  Kept = kept(step, [])
    ;   format(atom(Name), '~q', [Reliance]),
        maplist(stored_predicate, Reliance, Fluents),
        Kept = kept(Name, Fluents)
    ).

%!  subgoal_test(+Origin, ?Subgoal, -Holds) is det.
%!  subgoal_holds(+Subgoal) is nondet.
%
%   Holds proves Subgoal, which may be known only when the rule runs.

subgoal_test(Origin, Subgoal, Holds) :-
    (   unknown_yet(Subgoal)
    ->  Holds = pyl_bodies:subgoal_holds(Subgoal)
    ;   state_fact(Subgoal)
    ->  goal_literal(Origin, Subgoal, Holds)
    ;   compile_with(goal_literal, Origin, Subgoal, Holds)
    ).

unknown_yet(Goal) :-
    body_literal(Goal, Part),
    var(Part),
    !.

subgoal_holds(Subgoal) :-
    storable(Subgoal),
    (   unknown_yet(Subgoal) -> throw(error(instantiation_error, _)) ; true ),
    (   literal_kind(Subgoal, fluent)
    ->  once(stored(Subgoal, Holds))
    ;   compile_with(goal_literal, clause(Subgoal, nowhere, []), Subgoal, Holds)
    ),
    call(Holds).

% Goals are in the domain's language, so the policy's words mean nothing in them.
goal_literal(Origin, Literal, Goal) :-
    (   callable(Literal), Literal \= before(_, _), policy_defines(Literal, Stored)
    ->  Goal = Stored
    ;   domain_literal(Origin, Literal, Goal)
    ).

%!  check_goal(+Origin, ?Goal) is det.

check_goal(Origin, Goal) :-
    subgoal_test(Origin, Goal, _).

% A policy that declares succ/2 dynamic means facts, even in a problem that has none.
domain_literal(_, Literal, Goal) :-
    literal_kind(Literal, fluent),
    Literal \= (_ is _),
    !,
    once(stored(Literal, Goal)).
domain_literal(Origin, Literal, Goal) :-
    compile_literal(Origin, Literal, Compiled),
    note_predicate(Origin, Literal),
    indicator(Literal, Indicator),
    (   has_builtin(Literal), policy_declares(Indicator), stored(Literal, Stored), Stored == Compiled
    ->  Goal = ( \+ pyl_predicates:predicate_kind(Indicator, builtin), Compiled )
    ;   Goal = Compiled
    ).

%!  leading_facts(+Conditions, -Facts, -Rest) is det.
%
%   Conditions start with Facts, which are looked up in the state.

leading_facts([First|Conditions], [First|Facts], Rest) :-
    looked_up(First),
    !,
    leading_facts(Conditions, Facts, Rest).
leading_facts(Rest, [], Rest).

%!  looked_up(+Condition) is semidet.
%
%   Condition is a fact of the state, as a policy reads it.

looked_up(Condition) :-
    state_fact(Condition),
    \+ policy_word(Condition),
    \+ policy_defines(Condition, _).

%!  plain_fact(+Condition) is semidet.
%
%   Condition is looked up, whatever its arguments are: no builtin shares its name.

plain_fact(Condition) :-
    looked_up(Condition),
    \+ has_builtin(Condition).
