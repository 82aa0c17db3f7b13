:- module(pyl_actions,
          [ action_term/4,              % +Term, -Action, -Preconditions, -Outcomes
            declare_effects/1,          % +Origin
            install_action/4,           % +Origin, +Action, +Preconditions, +Outcomes
            forget_actions/0,
            action_case/3,              % ?Action, ?Preconditions, ?Outcomes
            domain_has_chance/0,
            legal/1,                    % ?Action
            outcomes/2,                 % ?Action, -Outcomes
            case_outcomes/2,            % ?Action, -Outcomes
            perform/3                   % +Action, -Added, -Removed
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(builtins).
:- use_module(compile).
:- use_module(conditions).
:- use_module(effects).
:- use_module(errors).
:- use_module(mentions).
:- use_module(outcomes).
:- use_module(predicates).

/** <module> The installed domain's actions

Every action has one form: preconditions, and a list of outcome(Probability,
Adds, Deletes). An add or a delete is a fact or when(Conditions, Fact).
*/

%!  action_case(?Action, ?Preconditions, ?Outcomes) is nondet.
%
%   The actions as data. A deterministic one has [outcome(1, Adds, Deletes)].

%!  domain_has_chance is semidet.
%
%   Some action can turn out in more than one way.

%!  legal(?Action) is nondet.
%
%   Action is legal in the current state. It comes once for each way to meet its preconditions.

%!  case_outcomes(?Action, -Outcomes:list) is nondet.
%
%   As outcomes/2, for every case and binding of Action rather than the first.

%!  perform(+Action, -Added:list, -Removed:list) is semidet.
%
%   Apply Action, drawing its outcome where it has several, and give the facts
%   that really changed. Fails where it is illegal.

:- dynamic action_case/3, domain_has_chance/0, legal/1, case_outcomes/2, perform/3.

%!  outcomes(?Action, -Outcomes:list) is nondet.
%
%   Action is legal in the current state, and Outcomes are the ground
%   outcome(Probability, Adds, Deletes) that it can have there. Their
%   probabilities are positive and sum to 1. An action that was not given may
%   come more than once, as in legal/1, and then its first answer counts.

outcomes(Action, Outcomes) :-
    (   ground(Action) -> once(case_outcomes(Action, Found)) ; case_outcomes(Action, Found) ),
    Outcomes = Found.

%!  forget_actions is det.

forget_actions :-
    maplist(retractall, [action_case(_, _, _), domain_has_chance, legal(_), case_outcomes(_, _), perform(_, _, _)]).

%!  action_term(+Term, -Action, -Preconditions, -Outcomes) is semidet.
%
%   Term, from a domain file, describes an action. An action/3 with no list in it is an ordinary fact.

action_term(Term, Action, Preconditions, Outcomes) :-
    nonvar(Term),
    (   Term = action(Action, Preconditions, Adds, Deletes)
    ->  Outcomes = [outcome(1, Adds, Deletes)]
    ;   Term = action(Action, Preconditions, Outcomes),
        is_list(Preconditions)
    ).

%!  declare_effects(+Origin) is det.
%
%   Where the clause is an action, check its shape and make what it changes a fluent.

declare_effects(Clause) :-
    Clause = clause(Term, _, _),
    (   action_term(Term, Action, Preconditions, Outcomes)
    ->  check_head(Clause, Action),
        check_lists(Clause, [Preconditions, Outcomes]),
        maplist(declare_outcome(Clause), Outcomes)
    ;   true
    ).

declare_outcome(Clause, Outcome) :-
    (   nonvar(Outcome), Outcome = outcome(_, Adds, Deletes)
    ->  check_lists(Clause, [Adds, Deletes]),
        maplist(declare_effect(Clause), Adds),
        maplist(declare_effect(Clause), Deletes)
    ;   Clause = clause(_, Place, Names),
        refuse(Place, not_an_outcome(Outcome), Names)
    ).

declare_effect(Clause, Effect) :-
    Clause = clause(_, Place, Names),
    effect_parts(Effect, _, Fact),
    check_head(Clause, Fact),
    (   literal_kind(Fact, background) -> refuse(Place, background_effect(Fact), Names) ; true ),
    indicator(Fact, Indicator),
    declare_predicate(Indicator, fluent).

%!  install_action(+Origin, +Action, +Preconditions:list, +Outcomes:list) is det.

install_action(Clause, Action, Listed, Written) :-
    compile_conditions(Clause, Listed, Preconditions, Holds),
    maplist(with_probability(Clause), Written, Outcomes),
    check_bound(Clause, Action, Preconditions, Outcomes),
    findall_sharing(Outcomes, Fact, ( effect_of(Outcomes, Effect), effect_parts(Effect, [], Fact) ), Facts),
    size_checks(Preconditions, [Action|Facts], Checks),
    conjunction([Holds|Checks], Legal),
    foldl(outcome_goal(Clause, Preconditions), Outcomes, Worked, Goals, [Weigh]),
    Clause = clause(_, Place, _),
    weighing_goal(Place, Worked, Possible, Weigh),
    conjunction(Goals, WorkOut),
    assertz(action_case(Action, Preconditions, Outcomes)),
    assertz((legal(Action) :- Legal)),
    assertz((case_outcomes(Action, Possible) :- Legal, WorkOut)),
    (   ( domain_has_chance ; is_list(Possible), Possible = [_] ) -> true ; assertz(domain_has_chance) ),
    (   WorkOut == true, Possible = [outcome(_, Adds, Deletes)]
    ->  change_goal(Adds, Deletes, Added, Removed, Change)
    ;   Change = ( WorkOut, draw_outcome(Possible, _, Outcome), apply_outcome(Outcome, Added, Removed) )
    ),
    assertz((perform(Action, AllAdded, AllRemoved) :- Legal, !, Change, AllAdded = Added, AllRemoved = Removed)).

effect_of(Outcomes, Effect) :-
    member(outcome(_, Adds, Deletes), Outcomes),
    ( member(Effect, Adds) ; member(Effect, Deletes) ).

check_bound(clause(_, Place, Names), Action, Preconditions, Outcomes) :-
    (   (   effect_of(Outcomes, Effect), effect_parts(Effect, Conditions, Part)
        ;   Conditions = [], ( Part = Action ; member(outcome(Part, _, _), Outcomes) )
        ),
        append(Preconditions, Conditions, All),
        exclude(test_literal, All, Binders),
        term_variables(Part, Variables),
        member(Variable, Variables),
        \+ occurs_in(Binders, Variable)
    ->  refuse(Place, unbound(Variable, Part), Names)
    ;   true
    ).

pyl_errors:cause(not_an_outcome(Term)) -->
    quoted(Term),
    [' should be outcome(Probability, Adds, Deletes).'],
    [' Without chance, write action(Action, Preconditions, Adds, Deletes)'].
pyl_errors:cause(background_effect(Effect)) -->
    ['the effect '], quoted(Effect), [' changes a background predicate; only state facts can be added or deleted'].
pyl_errors:cause(unbound(Variable, Part)) -->
    quoted(Variable), [' in '], quoted(Part), [' is unbound: no positive precondition gives it a value'].
