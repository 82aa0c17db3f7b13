:- module(pyl_cover,
          [ cover_state/2,              % +Covers0, -Covers
            general_rules/3,            % +Covers, +States, -Rules
            maximally_general/1,        % +Rule
            implied_by_legality/3       % +Covers, +Action, -Description
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/limits').
:- use_module('../world/predicates').
:- use_module('../world/state').
:- use_module(antiunify).
:- use_module(vocabulary).

/** <module> Covering: one general rule for each action

Covers holds cover(Indicator, Case, Description) for each case of an action
that has been legal so far: what was true of its arguments every time.

    ?- cover_state([], Covers), current_facts(State), general_rules(Covers, [State], Rules).
    Rules = [rule(_, move(X, Y), [clear(X), clear(Y), X\==Y]), ...].
*/

% Further legal actions in one state seldom generalise a rule any more.
most_instances(40).

%!  cover_state(+Covers0, -Covers) is det.
%
%   Generalise the covers with the legal actions of the current state.

cover_state(Covers0, Covers) :-
    visible_facts(Facts),
    findall(case(Action, Preconditions), action_case(Action, Preconditions, _, _), Cases),
    foldl(cover_case(Facts), Cases, Covers0-1, Covers-_).

cover_case(Facts, case(Action, Preconditions), Covers0-Case, Covers-Next) :-
    Next is Case + 1,
    conjunction(Preconditions, Body),
    most_instances(Most),
    once(findnsols(Most, Action, holds(Body), Instances)),
    foldl(cover_action(Facts, Case), Instances, Covers0, Covers).

cover_action(Facts, Case, Action, Covers0, Covers) :-
    named_arguments(Action, action, Names),
    include(mentions(Names), Facts, Relevant),
    abstract_facts(Names, Relevant, Abstract),
    findall(Name \== Other, ( member(X-Name, Names), member(Y-Other, Names), Name @< Other, X \== Y ), Distinct),
    append(Abstract, Distinct, Description),
    indicator(Action, Indicator),
    (   selectchk(cover(Indicator, Case, Known), Covers0, cover(Indicator, Case, General), Covers)
    ->  anti_unify(Known, Description, General)
    ;   append(Covers0, [cover(Indicator, Case, Description)], Covers)
    ).

mentions(Names, Fact) :-
    (   atom(Fact) -> true ; arg(_, Fact, Object), memberchk(Object-_, Names) -> true ).

%!  implied_by_legality(+Covers, +Action, -Description) is semidet.
%
%   Description held of every legal instance of Action seen, whatever its case.

implied_by_legality(Covers, Action, Description) :-
    indicator(Action, Indicator),
    findall(Known, member(cover(Indicator, _, Known), Covers), [First|Rest]),
    foldl(anti_unify, Rest, First, Description).

%!  general_rules(+Covers, +States:list, -Rules:list) is det.
%
%   One rule an action, for any goal, without the conditions that the others
%   imply in States, the lists of facts that were covered. An action is split by
%   case where one rule would admit illegal actions and the split would not.
%   Leaves one of States loaded.

general_rules(Covers, States, Rules) :-
    findall(Indicator, member(cover(Indicator, _, _), Covers), Repeated),
    list_to_set(Repeated, Indicators),
    maplist(action_rules(Covers, States), Indicators, Groups),
    append(Groups, Rules).

action_rules(Covers, States, Indicator, Rules) :-
    indicator(Action, Indicator),
    implied_by_legality(Covers, Action, Shared),
    described_rule(States, Indicator, Shared, Whole),
    (   \+ admits_only_legal(States, Whole),
        findall(Rule, ( member(cover(Indicator, _, Own), Covers), described_rule(States, Indicator, Own, Rule) ),
                Split),
        maplist(admits_only_legal(States), Split)
    ->  Rules = Split
    ;   Rules = [Whole]
    ).

described_rule(States, Indicator, Description, rule(_, Action, Conditions)) :-
    indicator(Action, Indicator),
    maplist(instantiate(none, Action), Description, Literals),
    include(informative(Action), Literals, Informative),
    partition(stated_precondition(Action), Informative, Stated, Others),
    append(Stated, Others, Listed),
    tests_after_bindings(Listed, All),
    reverse(Others, Doubtful),
    foldl(drop_if_implied(States, Action), Doubtful, All, Conditions).

informative(Action, Literal) :-
    (   atom(Literal) -> true ; shares_variable(Literal, Action) ).

% A condition is implied where dropping it admits no new action, or none that the domain allows anyway.
drop_if_implied(States, Action, Condition, Conditions0, Conditions) :-
    exclude(==(Condition), Conditions0, Listed),
    tests_after_bindings(Listed, Others),
    conjunction(Others, Body),
    exclude(is_inequality, Others, Binders),
    (   bound_by(Binders, Action),
        in_all(States, \+ ( holds(Body), \+ holds(Condition) ))
    ->  Conditions = Others
    ;   Conditions = Conditions0
    ).

is_inequality(_ \== _).

admits_only_legal(States, rule(_, Action, Conditions)) :-
    conjunction(Conditions, Body),
    in_all(States, \+ ( holds(Body), \+ legal(Action) )).

:- meta_predicate in_all(+, 0).

in_all(States, Goal) :-
    forall(member(Facts, States), ( load_state(Facts), finishes_within(200 000, Goal) )).

%!  maximally_general(+Rule) is semidet.
%
%   No state can generalise Rule further, since each of its conditions is a precondition.

maximally_general(rule(_, Action, Conditions)) :-
    maplist(stated_precondition(Action), Conditions).

stated_precondition(Action, Literal) :-
    \+ \+ ( copy_term(Action-Literal, Fixed-Pattern),
            numbervars(Fixed, 0, Count),
            action_case(Fixed, Preconditions, _, _),
            numbervars(Preconditions, Count, _),
            ( memberchk(Pattern, Preconditions) ; Pattern = (X \== Y), memberchk(Y \== X, Preconditions) )
          ).
