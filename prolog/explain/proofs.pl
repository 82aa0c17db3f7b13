:- module(pyl_proofs,
          [ rule_steps/5,               % ?Number, -Goal, -Action, -Steps, -Names
            module_call/3,              % +Step, +Action, -Subgoal
            steps_hold/3,               % +Steps, ?Action, +Wanted
            first_failure/4,            % +Steps, ?Action, +Wanted, -Failure
            preconditions_held/2,       % +Action, -Preconditions
            precondition_failures/2,    % +Action, -Failures
            supporting_facts/2          % +Condition, -Facts
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(library(solution_sequences)).
:- use_module('../policy/rules').
:- use_module('../world/builtins').
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- reexport('../world/errors', [name_variables/2]).
:- use_module('../world/limits').
:- use_module('../world/predicates').
:- use_module('../world/source').

/** <module> Following conditions one at a time

A step is Condition-Call: a condition as it was written, and the goal that the
policy's own compiler makes of it. The two share their variables.

A failure is failure(Held, Condition, Detail). Held lists the conditions that
passed, and Condition is the first that did not. Detail is one of:

  - instead(Instances): these instances of it, four at most, hold, though none gives the wanted action.
  - witness(Instance): it is a negation, and this instance of what it denies holds.
  - too_early: it holds for the wanted action, but runs before that action's variables are bound.
  - cut: it is a cut, which kept another binding.
  - numbers(Facts): it is a precondition that compares numbers, which these facts gave.
  - parts(Failures): it is a precondition with alternatives or rules, and this is what stops each.
*/

%!  rule_steps(?Number, -Goal, -Action, -Steps:list, -Names:list) is nondet.

rule_steps(Number, Goal, Action, Steps, Names) :-
    policy_clause(Number, clause(Term, _, Names)),
    clause_parts(Term, achieve(Goal, Action), Body),
    conjuncts(Body, Conditions),
    maplist(step(compile_policy_body), Conditions, Steps).

step(Compile, Condition, Condition-Call) :-
    call(Compile, clause(Condition, nowhere, []), Condition, Call).

%!  module_call(+Step, +Action, -Subgoal) is semidet.
%
%   Step asks Subgoal's module for the rule's own Action.

module_call(achieve(Subgoal, Same)-_, Action, Subgoal) :-
    Same == Action.

%!  steps_hold(+Steps, ?Action, +Wanted) is nondet.
%
%   Steps hold, and leave Action able to become Wanted. Action is not bound
%   beforehand, since that would change what a negation or a cut does.

steps_hold(Steps, Action, Wanted) :-
    pairs_keys_values(Steps, Conditions, Calls),
    (   has_cut(Conditions)
    ->  conjunction(Calls, Whole),
        call_fitting(Action, Wanted, Whole)
    ;   maplist(call_fitting(Action, Wanted), [true|Calls])
    ).

call_fitting(Action, Wanted, Call) :-
    call(Call),
    \+ Action \= Wanted.

%!  first_failure(+Steps, ?Action, +Wanted, -Failure) is semidet.
%
%   Failure is the furthest that any binding gets. Fails where Steps hold.

first_failure(Steps, Action, Wanted, failure(Held, Condition, Detail)) :-
    append(Passed, [Condition-Call|_], Steps),
    append(Passed, [Condition-Call], Longer),
    \+ steps_hold(Longer, Action, Wanted),
    !,
    once(steps_hold(Passed, Action, Wanted)),
    pairs_keys(Passed, Held),
    failure_detail(Condition, Call, Action, Wanted, Detail).

failure_detail(!, _, _, _, cut) :- !.
failure_detail(_, Call, Action, Wanted, too_early) :-
    \+ \+ ( Action = Wanted, call(Call) ),
    !.
failure_detail(\+ Denied, \+ Call, Action, Wanted, witness(Instance)) :-
    !,
    copy_term(Wanted, Action),
    findall(Denied, once(Call), [Instance]).
failure_detail(Condition, Call, Action, Wanted, instead(Instances)) :-
    findall(Condition, limit(4, distinct(Condition, Call)), Instances),
    copy_term(Wanted, Action).

%!  preconditions_held(+Action, -Preconditions:list) is semidet.
%
%   The instances that make Action legal.

preconditions_held(Action, Preconditions) :-
    precondition_steps(Action, Steps),
    steps_hold(Steps, Action, Action),
    !,
    pairs_keys(Steps, Preconditions).

%!  precondition_failures(+Action, -Failures:list) is det.
%
%   What stops the cases of the illegal Action, without repeats.

precondition_failures(Action, Failures) :-
    findall(Failure,
            distinct(Condition,
                     ( precondition_steps(Action, Steps),
                       opened_failure(3, Steps, Action, Failure),
                       Failure = failure(_, Condition, _)
                     )),
            Failures).

% Rules may be recursive, so they are opened only to some depth.
opened_failure(Depth, Steps, Action, failure(Held, Condition, Detail)) :-
    pairs_keys(Steps, Conditions),
    maplist(number_sources(Conditions), Conditions, Sources),
    first_failure(Steps, Action, Action, failure(Held, Condition, Found)),
    length(Held, Passed),
    (   nth0(Passed, Sources, Facts), Facts = [_|_], ground(Facts)
    ->  Detail = numbers(Facts)
    ;   Found == instead([]), Depth > 0, Less is Depth - 1,
        finishes_within(1 000 000, findall(Failure, limit(4, part_failure(Less, Condition, Failure)), Failures)),
        Failures = [_|_]
    ->  Detail = parts(Failures)
    ;   Detail = Found
    ).

% `0 >= 1` says little without the facts that its numbers came from.
number_sources(Conditions, Condition, Sources) :-
    (   arithmetic_inputs(Condition, Inputs)
    ->  include(computes(Inputs), Conditions, Sums),
        include(gives_any(Inputs-Sums), Conditions, Sources)
    ;   Sources = []
    ).

computes(Inputs, Result is _) :-
    shares_variable(Result, Inputs).

gives_any(Variables, Condition) :-
    \+ arithmetic_inputs(Condition, _),
    \+ test_literal(Condition),
    shares_variable(Condition, Variables).

part_failure(Depth, Condition, Failure) :-
    (   literal_kind(Condition, background) -> background_clause(Condition, Body) ; alternative(Condition, Body) ),
    Body \== Condition,
    conjuncts(Body, Conditions),
    maplist(step(compile_body), Conditions, Steps),
    opened_failure(Depth, Steps, none, Failure).

alternative(Condition, Alternative) :-
    (   Condition = (Left ; Right), Left \= (_ -> _)
    ->  ( alternative(Left, Alternative) ; alternative(Right, Alternative) )
    ;   Alternative = Condition
    ).

precondition_steps(Action, Steps) :-
    action_case(Action, Preconditions, _),
    maplist(step(compile_body), Preconditions, Steps).

%!  supporting_facts(+Condition, -Facts:list) is det.
%
%   Facts are the state facts in a proof of a Condition that rules define.
%   There are none where the proof rests on more than facts and tests.

supporting_facts(Condition, Facts) :-
    (   \+ state_fact(Condition),
        finishes_within(1 000 000, findall(Found, once(phrase(support(policy, Condition), Found)), [Support]))
    ->  list_to_set(Support, Facts)
    ;   Facts = []
    ).

support(Language, Condition) -->
    { \+ \+ ( alternative(Condition, Part), Part \== Condition ; Condition = (_, _) ) },
    !,
    { alternative(Condition, Body) },
    body_support(Language, Body).
support(policy, Condition) -->
    { indicator(Condition, Indicator), indicator(Head, Indicator), \+ \+ own_clause(Head, _) },
    !,
    { own_clause(Condition, Body) },
    body_support(policy, Body).
support(policy, fact(Condition)) -->
    !,
    support(domain, Condition).
support(policy, Condition) -->
    { policy_word(Condition) },
    !,
    { policy_holds(Condition) }.
support(_, Condition) -->
    { literal_kind(Condition, background) },
    !,
    { background_clause(Condition, Body) },
    body_support(domain, Body).
support(_, Condition) -->
    { state_fact(Condition) },
    !,
    { holds(Condition) },
    [Condition].
support(Language, Condition) -->
    { test_literal(Condition) -> true ; literal_kind(Condition, builtin) },
    { Language == policy -> policy_holds(Condition) ; holds(Condition) }.

body_support(Language, Body) -->
    { conjuncts(Body, Conditions) },
    foldl(support(Language), Conditions).

own_clause(Head, Body) :-
    policy_clause(_, clause(Term, _, _)),
    clause_parts(Term, Head, Body),
    Head \= achieve(_, _).
