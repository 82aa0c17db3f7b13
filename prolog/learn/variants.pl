:- module(pyl_variants,
          [ bare_rule/2,                % +Rule, -Bare
            yielding_rules/4,           % +Goal, +Other, +Goals, -Rules
            sparing_rule/2,             % +Rule, -Sparing
            sibling_rule/2              % +Rule, -Sibling
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module('../policy/agenda', [problem_goal/2]).
:- use_module('../world/builtins').
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/predicates').
:- use_module(chains).
:- use_module(cover).
:- use_module(joins).
:- use_module(keys).
:- use_module(matching).
:- use_module(regression).
:- use_module(types).

/** <module> Other forms of a rule, which an example suggests though it does not show them
*/

%!  bare_rule(+Rule, -Bare) is semidet.
%
%   Bare calls the same module as Rule, without waiting for the other conditions that held in the example. It keeps
%   those that choose the subgoal's terms.

bare_rule(rule(Head, Action, Conditions)-Spare, rule(Head, Action, Bare)-Omitted) :-
    call_apart(Conditions, Own, [Call]),
    term_variables(Head, Given),
    arg(1, Call, achieve(Subgoal, _)),
    term_variables(Subgoal, Terms),
    exclude(occurs_in(Given), Terms, Chosen),
    linked_conditions(Own, Chosen, Given, Choosing),
    partition(only_waits(Choosing), Own, [First|Rest], Kept),
    exclude(test_literal, Own, Outer),
    runnable(Kept, Head, Outer, Runnable),
    append(Runnable, [Call], Bare),
    append([First|Rest], Spare, Omitted).

only_waits(Choosing, Condition) :-
    changeable(Condition),
    \+ identical_member(Choosing, Condition).

%!  yielding_rules(+Goal, +Other, +Goals:list, -Rules:list) is nondet.
%
%   Goal was undone for the sake of Other, and a fact of the loaded state relates their objects. Where such a goal is
%   ready to be reached, Rules first work on any goal, of a kind that Goals or the training problems have, that is
%   related to it in that way.

yielding_rules(Goal, Other, Goals, Rules) :-
    general_goal(Goal, Head),
    always_needs(Head, Ready),
    distinct(Head-Object-Link, relating_fact(Head-Goal, Other, Object, Link)),
    findall(Typical, typical_goal(Typical), Usual),
    append(Goals, Usual, All),
    goal_kinds(All, Kinds),
    append(Ready, [Link, @(goal(Wanted)), @(achieve(Wanted, Action))], Conditions),
    findall(rule(Head, Action, Conditions)-[],
            ( member(Wanted, Kinds), is_fluent(Wanted), compound(Wanted), arg(_, Wanted, Object) ),
            Rules).

% The closure of a relation says all that the relation does.
relating_fact(Head-Goal, Other, Object, Link) :-
    compound(Goal), arg(Position, Goal, Own), arg(Position, Head, Term),
    compound(Other), arg(_, Other, Theirs),
    predicate_kind(Relation/2, fluent),
    (   closure_of(Relation, Name) -> true ; Name = Relation ),
    member(Ground-General, [[Own, Theirs]-[Term, Object], [Theirs, Own]-[Object, Term]]),
    Fact =.. [Relation|Ground],
    (   Name == Relation -> holds(Fact) ; Ground = [From, To], chained(Relation, From, To) ),
    Link =.. [Name|General].

%!  sparing_rule(+Rule, -Sparing) is semidet.
%
%   Rule's action could use up a goal of the loaded problem, on the way to a goal of another object. Sparing does not.

sparing_rule(rule(Head, Action, Conditions)-Spare, rule(Head, Action, Guarded)-Spare) :-
    reaches(Action, Head, Deletes),
    exclude(changeable, Conditions, Fixed),
    include(state_fact, Fixed, Facts),
    findall_sharing(Conditions, \+ @(goal(Used)),
                    ( member(Used, Conditions), identical_member(Deletes, Used), \+ rival_values(Head, Used),
                      \+ identical_member(Conditions, \+ @(goal(Used))),
                      \+ \+ ( problem_goal(Used, _), maplist(holds, Facts) )
                    ),
                    [Guard|Guards]),
    append(Conditions, [Guard|Guards], Guarded).

%!  sibling_rule(+Rule, -Sibling) is nondet.
%
%   Sibling is the same link for another action, which differs only in facts that never change, as going left does
%   from going right.

sibling_rule(rule(Head, Action, Conditions)-_, rule(Head, Other, Swapped)-[]) :-
    term_variables(Head-Action-Conditions, Variables),
    once(( way(Head, Taken, Changing, Fixed, Count),
           (   var(Action) -> true ; Action = Taken ),
           partition(tells_the_way, Fixed, [Link|Links], Tests),
           maplist(found_in(Conditions), [Link|Links]),
           all_distinct(Variables)
         )),
    maplist(matched_if_there(Conditions, Variables), Tests),
    term_variables(Variables-Changing, Terms),
    way(Head, Alike, Same, Others, Count),
    \+ ( indicator(Taken, Indicator), indicator(Alike, Indicator) ),
    once(( same_length(Same, Changing), maplist(found_in(Changing), Same), all_distinct(Terms) )),
    (   var(Action) -> Other = Action ; Other = Alike ),
    exclude(identical_member(Fixed), Conditions, Rest),
    linked_conditions(Others, Head-Other-Rest, [], Linked),
    append(Linked, Rest, All),
    tests_after_bindings(All, Ordered),
    runnable(Ordered, Head-Other, Runnable),
    without_implied_types(Runnable, Swapped).

way(Head, Action, Changing, Fixed, Count) :-
    regress(Head, Action, Conditions, Deletes),
    length(Deletes, Count),
    partition(changeable, Conditions, Changing, Fixed).

tells_the_way(Condition) :-
    ( state_fact(Condition), is_link(Condition) ; Condition = (_ is _) ),
    !.
