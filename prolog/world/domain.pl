:- module(pyl_domain,
          [ install_domain/2,           % +Text, +Source
            action_case/4,              % ?Action, ?Preconditions, ?Adds, ?Deletes
            numbered_case/5,            % ?Number, ?Action, ?Preconditions, ?Adds, ?Deletes
            constraint/3,               % ?Name, ?Relevance, ?Satisfaction
            background_clause/2,        % ?Head, ?Body
            domain_fact/1,              % ?Fact
            domain_predicate/1,         % ?Indicator
            domain_source/1,            % -Source
            hook/1,                     % +Goal
            hook_head/1,                % ?Head
            legal/1,                    % ?Action
            effects/3,                  % ?Action, -Adds, -Deletes
            perform/3,                  % +Action, -Added, -Removed
            broken_constraint/2,        % -Name, -Relevance
            rests_on/2,                 % +Body, -Indicator
            check_supplied/2            % +Strictness, +Supplied
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(builtins).
:- use_module(compile).
:- use_module(conditions).
:- use_module(effects).
:- use_module(errors).
:- use_module(limits).
:- use_module(places).
:- use_module(predicates).
:- use_module(source).

/** <module> The installed domain

A domain file holds action/4 and constraint/3 terms, and background clauses.
Each is kept twice: as data, for the learner to reason about, and compiled.
Ground facts in the file belong to every problem's start state.
*/

%!  action_case(?Action, ?Preconditions, ?Adds, ?Deletes) is nondet.
%!  constraint(?Name, ?Relevance, ?Satisfaction) is nondet.
%!  background_clause(?Head, ?Body) is nondet.
%!  domain_fact(?Fact) is nondet.
%!  domain_source(-Source) is det.
%
%   The domain as its file gives it.

%!  domain_predicate(?Indicator) is nondet.
%
%   The domain defines, declares or mentions this predicate.

%!  legal(?Action) is nondet.
%!  effects(?Action, -Adds, -Deletes) is nondet.
%
%   Action is legal in the current state. Where several cases apply, the first counts.

%!  perform(+Action, -Added:list, -Removed:list) is semidet.
%
%   Apply Action, and give the facts that really changed. Fails where it is illegal.

%!  broken_constraint(-Name, -Relevance) is nondet.
%
%   In the current state this instance of Relevance holds, and its satisfaction does not.

:- dynamic action_case/4, constraint/3, background_clause/2, domain_fact/1, domain_source/1,
           domain_predicate/1, legal/1, effects/3, perform/3, broken_constraint/2, expected_from_problems/2,
           domain_text/1.

%!  numbered_case(?Number, ?Action, ?Preconditions, ?Adds, ?Deletes) is nondet.
%
%   As action_case/4, with each case's place in the file.

numbered_case(Number, Action, Preconditions, Adds, Deletes) :-
    findall(case(Head, Conditions, New, Gone), action_case(Head, Conditions, New, Gone), Cases),
    nth1(Number, Cases, case(Action, Preconditions, Adds, Deletes)).

%!  hook_head(?Head) is nondet.
%
%   The optional predicates through which a domain offers more than its dynamics.

hook_head(generate_problem(_Name, _Size, _Init, _Goal)).
hook_head(inconsistent_problem(_Init, _Goal, _Cause)).
hook_head(hidden_predicate(_Indicator)).
hook_head(picture_columns(_Columns)).
hook_head(type_implied_by(_Type, _Fact)).

%!  hook(+Goal) is nondet.
%
%   Call a hook, and fail where the domain lacks it.

hook(Goal) :-
    literal_kind(Goal, background),
    holds(Goal).

%!  install_domain(+Text, +Source) is det.
%
%   Check the domain in Text and make it the current one.

install_domain(Text, Source) :-
    forget_domain,
    assertz(domain_source(Source)),
    assertz(domain_text(Text)),
    checking_file(Text, Source, install_clauses(Text, Source)).

install_clauses(Text, Source) :-
    read_clauses(Text, Source, Clauses),
    declared_predicates(Clauses, Declared),
    maplist(declare_rules, Clauses),
    maplist(declare_effects, Clauses),
    maplist(declare_facts, Clauses),
    forall(member(Indicator, Declared), declare_predicate(Indicator, static)),
    maplist(install_clause, Clauses),
    forall(predicate_kind(Indicator, _), assertz(domain_predicate(Indicator))),
    (   action_case(_, _, _, _) -> true ; refuse(Source, no_actions) ).

forget_domain :-
    forget_predicates,
    forget_origins(_),
    maplist(retractall,
            [ action_case(_, _, _, _), constraint(_, _, _), background_clause(_, _), domain_fact(_),
              domain_source(_), domain_predicate(_), legal(_), effects(_, _, _), broken_constraint(_, _),
              perform(_, _, _), expected_from_problems(_, _), domain_text(_)
            ]).

background_parts(Clause, Head, Body) :-
    Clause = clause(Term, _, _),
    clause_parts(Term, Head, Body),
    check_head(Clause, Head),
    Head \= action(_, _, _, _),
    Head \= constraint(_, _, _).

declare_rules(Clause) :-
    (   background_parts(Clause, Head, Body),
        ( Body \== true ; \+ ground(Head) ; hook_head(Head) )
    ->  indicator(Head, Indicator),
        declare_predicate(Indicator, background)
    ;   true
    ).

declare_facts(Clause) :-
    (   background_parts(Clause, Head, _)
    ->  indicator(Head, Indicator),
        declare_predicate(Indicator, static)
    ;   true
    ).

declare_effects(Clause) :-
    (   Clause = clause(action(Action, Preconditions, Adds, Deletes), _, _)
    ->  check_head(Clause, Action),
        check_lists(Clause, [Preconditions, Adds, Deletes]),
        append(Adds, Deletes, Effects),
        maplist(declare_effect(Clause), Effects)
    ;   true
    ).

declare_effect(Clause, Effect) :-
    Clause = clause(_, Place, Names),
    check_head(Clause, Effect),
    (   literal_kind(Effect, background) -> refuse(Place, background_effect(Effect), Names) ; true ),
    indicator(Effect, Indicator),
    declare_predicate(Indicator, fluent).

check_lists(clause(Term, Place, Names), Lists) :-
    (   member(List, Lists), \+ is_list(List) -> refuse(Place, not_a_list(List, Term), Names) ; true ).

install_clause(Clause) :-
    Clause = clause(Term, Place, Names),
    (   Term = action(Action, Preconditions, Adds, Deletes)
    ->  install_action(Clause, Action, Preconditions, Adds, Deletes)
    ;   Term = constraint(Name, Relevance, Satisfaction)
    ->  install_constraint(Clause, Name, Relevance, Satisfaction)
    ;   background_parts(Clause, Head, Body)
    ->  install_background(Clause, Head, Body)
    ;   Term = (Head :- _)
    ->  refuse(Place, has_a_body(Head), Names)
    ;   true
    ).

install_action(Clause, Action, Listed, Adds, Deletes) :-
    compile_conditions(Clause, Listed, Preconditions, Goal),
    exclude(test_literal, Preconditions, Binders),
    append([Adds, Deletes, [Action]], Parts),
    (   member(Part, Parts),
        term_variables(Part, Variables),
        member(Variable, Variables),
        \+ occurs_in(Binders, Variable)
    ->  Clause = clause(_, Place, Names),
        refuse(Place, unbound(Variable, Part), Names)
    ;   true
    ),
    assertz(action_case(Action, Preconditions, Adds, Deletes)),
    size_checks(Preconditions, Parts, Checks),
    conjunction([Goal|Checks], Legal),
    change_goal(Adds, Deletes, Added, Removed, Change),
    assertz((legal(Action) :- Legal)),
    assertz((effects(Action, Adds, Deletes) :- Legal)),
    assertz((perform(Action, AllAdded, AllRemoved) :- Legal, !, Change, AllAdded = Added, AllRemoved = Removed)).

install_constraint(Clause, Name, ListedRelevance, ListedSatisfaction) :-
    check_lists(Clause, [ListedRelevance, ListedSatisfaction]),
    compile_conditions(Clause, ListedRelevance, Relevance, Relevant),
    compile_conditions(Clause, ListedSatisfaction, Satisfaction, Satisfied),
    assertz(constraint(Name, Relevance, Satisfaction)),
    assertz((broken_constraint(Name, Relevance) :- Relevant, \+ Satisfied)).

install_background(Clause, Head, Body) :-
    (   literal_kind(Head, background)
    ->  compile_noting_strangers(compile_body, Clause, Body, Goal),
        once(stored(Head, Stored)),
        add_clause(Stored, Goal),
        note_origin(domain, Stored, Clause),
        assertz(background_clause(Head, Body))
    ;   assertz(domain_fact(Head))
    ).

compile_conditions(Clause, Listed, Conditions, Goal) :-
    tests_after_bindings(Listed, Conditions),
    maplist(compile_noting_strangers(compile_condition, Clause), Conditions, Goals),
    conjunction(Goals, Goal).

% A predicate first met in a condition can only come from a problem's init.
compile_noting_strangers(Compile, Clause, Body, Goal) :-
    findall(Literal, ( body_literal(Body, Literal), callable(Literal), \+ literal_kind(Literal, _) ), New),
    call(Compile, Clause, Body, Goal),
    check_arithmetic(Clause, Body),
    forall(( member(Literal, New), literal_kind(Literal, static), indicator(Literal, Indicator) ),
           assertz(expected_from_problems(Indicator, Clause))).

check_arithmetic(clause(Term, Place, Names), Body) :-
    (   body_literal(Body, Literal),
        arithmetic_inputs(Literal, Inputs),
        term_singletons(Term, Singletons),
        member(Input, Inputs),
        identical_member(Singletons, Input)
    ->  refuse(Place, never_bound(Input, Literal), Names)
    ;   true
    ).

%!  check_supplied(+Strictness, +Supplied:list) is det.
%
%   Refuse a condition that nothing defines, adds, declares or Supplied lists.
%   With `all` that is any such condition; with `system`, one that Prolog has a
%   predicate for, since the author may believe that it runs. An action's
%   table(X), with nothing but variables, reads as a fact that this problem lacks.

check_supplied(Strictness, Supplied) :-
    (   expected_from_problems(Indicator, clause(Term, Place, Names)),
        \+ memberchk(Indicator, Supplied),
        indicator(Literal, Indicator),
        ignore(written_as(Term, Literal)),
        (   system_literal(Literal), ( Strictness == all -> true ; \+ reads_as_fact(Term, Literal) )
        ->  Cause = forbidden(Literal)
        ;   Strictness == all,
            findall(Known, ( domain_predicate(Known), \+ expected_from_problems(Known, _) ), Defined, Supplied),
            Cause = unknown_predicate(Literal, Defined)
        )
    ->  domain_text(Text),
        domain_source(Source),
        pinpointing(Text, Source, refuse(Place, Cause, Names))
    ;   true
    ).

reads_as_fact(Clause, Literal) :-
    Clause \= (_ :- _),
    written_as(Clause, Literal),
    Literal =.. [_, First|Rest],
    maplist(var, [First|Rest]).

written_as(Term, Literal) :-
    compound(Term),
    arg(_, Term, Part),
    (   nonvar(Part), Part = Literal -> true ; written_as(Part, Literal) ).

%!  rests_on(+Body, -Indicator) is nondet.
%
%   Proving Body may call this predicate, directly or through background rules.

rests_on(Body, Indicator) :-
    reached([Body], [], Indicators),
    member(Indicator, Indicators).

reached([], Seen, Seen).
reached([Body|Bodies], Seen, Indicators) :-
    findall(Indicator,
            ( body_literal(Body, Literal), indicator(Literal, Indicator), \+ memberchk(Indicator, Seen) ),
            Found),
    sort(Found, New),
    findall(Next, ( member(Indicator, New), indicator(Head, Indicator), background_clause(Head, Next) ),
            ToDo, Bodies),
    append(Seen, New, Wider),
    reached(ToDo, Wider, Indicators).

pyl_errors:cause(no_actions) -->
    ['a domain needs at least one action(Action, Preconditions, Adds, Deletes)'].
pyl_errors:cause(not_a_list(Part, Term)) -->
    quoted(Part), [' should be a list, in '], quoted(Term).
pyl_errors:cause(has_a_body(Head)) -->
    quoted(Head), [' cannot have a body; put the conditions in its list'].
pyl_errors:cause(background_effect(Effect)) -->
    ['the effect '], quoted(Effect), [' changes a background predicate; only state facts can be added or deleted'].
pyl_errors:cause(unbound(Variable, Part)) -->
    quoted(Variable), [' in '], quoted(Part), [' is unbound: no positive precondition gives it a value'].
pyl_errors:cause(never_bound(Variable, Literal)) -->
    quoted(Variable), [' in '], quoted(Literal), [' is unbound: it occurs nowhere else in the clause'].
pyl_errors:cause(forbidden(Literal)) -->
    { indicator(Literal, Indicator) },
    quoted(Literal),
    [' is not allowed: files cannot call Prolog''s ~q. If it is a fact of yours, declare it dynamic'-[Indicator]].
pyl_errors:cause(unknown_predicate(Literal, Known)) -->
    { indicator(Literal, Indicator) },
    ['unknown predicate ~q in '-[Indicator]], quoted(Literal), nearest_name(Indicator, Known).
