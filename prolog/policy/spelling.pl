:- module(pyl_spelling,
          [ check_action/2,             % +Origin, ?Action
            note_predicate/2,           % +Origin, +Literal
            forget_noted_predicates/0,
            check_policy_fits/1,        % +Supplied
            check_fit/1                 % +Problems
          ]).
:- use_module('../world/builtins').
:- use_module('../world/domain').
:- use_module('../world/errors').
:- use_module('../world/places').
:- use_module('../world/predicates').
:- use_module('../world/problem').
:- use_module('../world/source').
:- use_module(clauses).

/** <module> Finding misspelt names in a policy

An action is checked at once. A predicate that the domain does not mention may
still be a fact of some problem, so it is noted, and checked against each.
*/

:- dynamic expected_from_problem/2.

%!  check_action(+Origin, ?Action) is det.

check_action(clause(_, Place, Names), Action) :-
    (   ( var(Action) ; callable(Action), indicator(Action, Name), indicator(Any, Name), action_case(Any, _, _) )
    ->  true
    ;   findall(Known, action_name(Known), Candidates),
        refuse(Place, unknown_action(Action, Candidates), Names)
    ).

action_name(Indicator) :-
    action_case(Action, _, _),
    indicator(Action, Indicator).

%!  note_predicate(+Origin, +Literal) is det.
%!  forget_noted_predicates is det.

note_predicate(Origin, Literal) :-
    indicator(Literal, Indicator),
    (   \+ policy_declares(Indicator), predicate_kind(Indicator, static), \+ domain_predicate(Indicator),
        ( Literal = (_ is Name), atom(Name) -> true ; \+ library_goal(Literal, _) ),
        Origin = clause(_, Place, Names), Place \== nowhere
    ->  assertz(expected_from_problem(Literal, Place-Names))
    ;   true
    ).

forget_noted_predicates :-
    retractall(expected_from_problem(_, _)).

%!  check_fit(+Problems:list) is det.
%!  check_policy_fits(+Supplied:list) is det.
%
%   Refuse a predicate of the policy that neither it, the domain nor each of Problems accounts for.
%   Supplied has the predicates of one problem's facts.

check_fit(Problems) :-
    (   expected_from_problem(_, _)
    ->  forall(member(problem(Init, _), Problems), ( supplied_predicates(Init, Supplied), check_policy_fits(Supplied) ))
    ;   Problems == []
    ->  true
    ;   check_policy_fits([])
    ).

check_policy_fits(Supplied) :-
    (   expected_from_problem(Literal, Place-Names),
        indicator(Literal, Indicator),
        \+ memberchk(Indicator, Supplied)
    ->  (   system_literal(Literal)
        ->  Cause = forbidden(Literal)
        ;   findall(Known, ( domain_predicate(Known)
                           ; ( policy_defines(Head, _) ; policy_word(Head) ), indicator(Head, Known)
                           ),
                    Candidates, Supplied),
            Cause = unknown_predicate(Literal, Candidates)
        ),
        policy_text(Text),
        policy_source(Source),
        pinpointing(Text, Source, refuse(Place, Cause, Names))
    ;   \+ ( policy_clause(_, clause(Rule, _, _)), clause_parts(Rule, achieve(_, _), _) ),
        policy_clause(_, clause(Term, Place, Names)),
        clause_parts(Term, Head, _),
        Head \= before(_, _)
    ->  refuse(Place, no_rules(Head), Names)
    ;   true
    ).

pyl_errors:cause(unknown_action(Action, Known)) -->
    ['unknown action '], quoted(Action),
    (   { callable(Action), indicator(Action, Indicator) } -> nearest_name(Indicator, Known) ; [] ).
pyl_errors:cause(no_rules(Head)) -->
    ['the policy defines '], quoted(Head), [' but has no achieve(Goal, Action) rule'].
