:- module(pyl_select,
          [ needs_correction/1,         % +Example
            fills_gap/3,                % +Rule, +Strict, +Examples
            factored/3,                 % +Clause, +Other, -Clauses
            folded/2,                   % +Clause, -Folded
            loosened/2,                 % +Clause, -Looser
            without_idle_conditions/4   % +Clause, +Called, +Examples, -Shorter
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../policy/modules').
:- use_module('../policy/rules').
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/predicates').
:- use_module(chains).
:- use_module(cover).
:- use_module(examples).
:- use_module(keys).
:- use_module(mutate).
:- use_module(play).
:- use_module(regression).

/** <module> Select: judging the installed policy by the examples, and shortening rules
*/

%!  needs_correction(+Example) is semidet.
%
%   The policy is stuck in Example, or takes a bad action. Where the labels are exact, any binding counts.

needs_correction(Example) :-
    \+ ( cautiously(enter_example(Example)),
         (   exact(Example) -> cautiously(choices(Choices)), Choices \== [] ; choice(Action, _), Choices = [Action-_] ),
         \+ ( member(Chosen-_, Choices), label(Example, Chosen, bad) )
       ).

%!  fills_gap(+Rule, +Strict:boolean, +Examples:list) is semidet.
%
%   In one of Examples, Rule applies to a false goal whose module offers nothing. If Strict, Rule gives an action there.

fills_gap(rule(Goal, _, Conditions)-_, Strict, Examples) :-
    call_apart(Conditions, Own, Call),
    maplist(compiled, [Own, Call, [@(achieve(Goal, _))]], [Holds, Calls, Offers]),
    (   Strict == false, Call = [@(achieve(Subgoal, _))] -> Applies = (\+ holds(Subgoal)) ; Applies = Calls ),
    member(Example, Examples),
    cautiously(( enter_example(Example), start_chain(none), Holds, ground(Goal), Goal =.. Parts, is_set(Parts),
                 \+ holds(Goal), \+ Offers, start_chain(Goal), Applies
               )),
    !.

%!  factored(+Clause, +Other, -Clauses:list) is nondet.
%
%   Two rules do the same for two conditions of their goals. Clauses call one module instead, which comes last.

factored(Rule-_, Other-_, [One-[], Two-[], Module-[]]) :-
    maplist(by_module, [Rule, Other], [One, Two], [Module, Same]),
    Module =@= Same.

by_module(rule(Goal, Action, Conditions), rule(Goal, Any, [@(achieve(Need, Any))]), rule(Need, Action, Conditions)) :-
    always_needs(Goal, Needs),
    member(Need, Needs),
    term_variables(Goal, Terms),
    include(occurs_in(Action-Conditions), Terms, Used),
    term_variables(Need, Own),
    Own == Used.

%!  folded(+Clause, -Folded) is nondet.
%
%   Folded is a rule in which one link of a chain has become any stretch of it.

folded(rule(Goal, Action, Conditions)-Spare, rule(Goal, Action, Longer)-Spare) :-
    select(Link, Conditions, Stretch, Longer),
    Link =.. [Relation, From, To],
    closure_of(Relation, Closure),
    Stretch =.. [Closure, From, To].

%!  loosened(+Clause, -Looser) is nondet.
%
%   Looser is a rule without one of its conditions, which no other needs for its terms.

loosened(rule(Goal, Action, Conditions)-Spare, rule(Goal, Action, Others)-[Dropped|Spare]) :-
    select(Dropped, Conditions, Others),
    \+ ( Dropped = @(Word), ( Word = achieve(_, _) ; functor(Word, toward, _) ) ),
    \+ ( \+ is_test(Dropped),
         term_variables(Dropped, Variables),
         member(Variable, Variables),
         \+ occurs_in(Goal, Variable),
         member(Other, Others), needs_terms(Other), occurs_in(Other, Variable),
         \+ ( member(Binder, Others), \+ needs_terms(Binder), occurs_in(Binder, Variable) )
       ).

needs_terms(Condition) :-
    ( is_test(Condition) ; Condition = (_ is _) ; Condition = @(Word), Word \= goal(_) ),
    !.

%!  without_idle_conditions(+Clause, +Called:boolean, +Examples:list, -Shorter) is det.
%
%   Drop each condition that only describes a term, and that the others imply in all Examples. Unless the rule's
%   module is Called by others, the problem's goals also tell of its terms.

without_idle_conditions(Clause, Called, Examples, Shorter) :-
    (   loosened(Clause, Looser),
        Looser = rule(Goal, Action, Others)-[Dropped|_],
        only_describes(Dropped, Goal-Action-Others),
        % A few examples can show that an object has a type, but not that it always has some relation.
        once(( functor(Dropped, _, 1) ; nth1(10, Examples, _) )),
        exclude(needs_terms, Others, Own),
        (   Called == false, literal_kind(Dropped, static) -> Facts = [@(goal(Goal))|Own] ; Facts = Own ),
        term_variables(Dropped, Variables),
        \+ ( member(Variable, Variables), occurs_in(Goal-Action-Others, Variable), \+ occurs_in(Facts, Variable) ),
        linked_conditions(Facts, Dropped, [], Linked),
        append(Linked, [\+ Dropped], Exception),
        compiled(Exception, Test),
        forall(member(Example, Examples), cautiously(( enter_example(Example), start_chain(none), \+ Test )))
    ->  without_idle_conditions(Looser, Called, Examples, Shorter)
    ;   Clause = rule(Goal, Action, Conditions)-Spare, partition(says_nothing(Goal), Conditions, [_|_], Others)
    ->  without_idle_conditions(rule(Goal, Action, Others)-Spare, Called, Examples, Shorter)
    ;   without_second_reading(Clause, Examples, Once)
    ->  without_idle_conditions(Once, Called, Examples, Shorter)
    ;   Shorter = Clause
    ).

% Joined rules may each look up the same value, of which there is only ever one.
without_second_reading(rule(Goal, Action, Conditions)-Spare, Examples, rule(Goal, Action, Distinct)-Spare) :-
    nth1(10, Examples, _),
    append(_, [One|Later], Conditions),
    state_fact(One),
    member(Other, Later),
    One \== Other,
    (   is_fluent(One) -> rival_values(One, Other) ; One =.. [Name, Key, _], Other =.. [Name, Same, _], Key == Same ),
    \+ One \= Other,
    forall(member(Example, Examples), ( enter_example(Example), \+ holds(( One, Other, One \== Other )) )),
    One = Other,
    \+ ( member(Left \== Right, Conditions), Left == Right ),
    list_to_set(Conditions, Distinct).

only_describes(Condition, Rest) :-
    state_fact(Condition),
    term_variables(Condition, Variables),
    include(occurs_in(Rest), Variables, Shared),
    (   Shared = [_]
    ->  ( literal_kind(Condition, static) -> true ; Variables = [_, _|_] )
    ;   Shared == [], Variables \== []
    ).
