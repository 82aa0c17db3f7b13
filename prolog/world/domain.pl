:- module(pyl_domain,
          [ install_domain/2,           % +Text, +Source
            constraint/3,               % ?Name, ?Relevance, ?Satisfaction
            background_clause/2,        % ?Head, ?Body
            tabled_background/1,        % ?Indicator
            domain_fact/1,              % ?Fact
            domain_predicate/1,         % ?Indicator
            domain_source/1,            % -Source
            hook/1,                     % +Goal
            hook_head/1,                % ?Head
            broken_constraint/2,        % -Name, -Relevance
            rests_on/2,                 % +Body, -Indicator
            fluents_behind/2,           % +Body, -Indicators
            check_supplied/2            % +Strictness, +Supplied
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(actions, [action_term/4, declare_effects/1, install_action/4, forget_actions/0]).
:- reexport(actions,
            [ action_case/3, domain_has_chance/0, legal/1, outcomes/2,
              perform/3
            ]).
:- use_module(builtins).
:- use_module(compile).
:- use_module(conditions).
:- use_module(costs, [note_costs/1]).
:- reexport(costs, [domain_has_costs/0, action_cost/2]).
:- use_module(errors).
:- use_module(limits).
:- use_module(mentions).
:- use_module(modes).
:- reexport(outcomes, [seed_outcomes/1, draw_outcome/3, apply_outcome/3]).
:- use_module(places).
:- use_module(predicates).
:- use_module(source).
:- use_module(tables).
:- use_module(views).

/** <module> The installed domain

A domain file holds actions, constraint/3 terms and background clauses.
Each is kept twice: as data, for the learner to reason about, and compiled.
Ground facts in the file belong to every problem's start state.
*/

%!  constraint(?Name, ?Relevance, ?Satisfaction) is nondet.
%!  background_clause(?Head, ?Body) is nondet.
%!  domain_fact(?Fact) is nondet.
%!  domain_source(-Source) is det.
%
%   The domain as its file gives it.

%!  tabled_background(?Indicator) is nondet.
%
%   The domain has this predicate under `:- table`.

%!  domain_predicate(?Indicator) is nondet.
%
%   The domain defines, declares or mentions this predicate.

%!  broken_constraint(-Name, -Relevance) is nondet.
%
%   In the current state this instance of Relevance holds, and its satisfaction does not.

:- dynamic constraint/3, background_clause/2, tabled_background/1, domain_fact/1, domain_source/1, domain_predicate/1,
           broken_constraint/2, domain_text/1.

%!  hook_head(?Head) is nondet.
%
%   The optional predicates through which a domain offers more than its dynamics.

hook_head(generate_problem(_Name, _Size, _Init, _Goal)).
hook_head(inconsistent_problem(_Init, _Goal, _Cause)).
hook_head(hidden_predicate(_Indicator)).
hook_head(picture_columns(_Columns)).
hook_head(picture_legend(_Names, _Caption)).
hook_head(default_goal(_Goals)).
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
    findall(Head-Body,
            ( member(Clause, Clauses), background_parts(Clause, Head, Body), literal_kind(Head, background) ),
            Rules),
    forall(member(Head-Body, Rules), assertz(background_clause(Head, Body))),
    note_inputs(Rules),
    table_predicates(Clauses, stored_background, table_sources),
    maplist(install_clause, Clauses),
    tabled_predicates(Clauses, Tables),
    forall(member(Tabled-_, Tables), assertz(tabled_background(Tabled))),
    forall(( member(Indicator-incremental, Tables), view_rules(Indicator, View) ), make_view(Indicator, View)),
    forall(predicate_kind(Indicator, _), assertz(domain_predicate(Indicator))),
    (   action_case(_, _, _) -> true ; refuse(Source, no_actions) ),
    note_costs(Clauses).

stored_background(Head, Stored) :-
    literal_kind(Head, background),
    once(stored(Head, Stored)).

table_sources(Head, Fluents) :-
    fluents_behind(Head, Indicators),
    maplist(stored_predicate, Indicators, Fluents).

% A predicate whose rules do not have this form stays an ordinary table.
view_rules(Indicator, Rules) :-
    predicate_kind(Indicator, background),
    \+ input_argument(Indicator, _),
    indicator(Head, Indicator),
    findall(Head-Conditions, ( background_clause(Head, Body), conjuncts(Body, Conditions) ), Rules),
    forall(( member(_-Conditions, Rules), member(Condition, Conditions) ),
           (   ( literal_kind(Condition, fluent) ; indicator(Condition, Indicator) )
           ->  true
           ;   \+ ( rests_on(Condition, Used), ( predicate_kind(Used, fluent) ; memberchk(Used, [Indicator, !/0]) ) )
           )).

make_view(Indicator, Rules) :-
    indicator(Head, Indicator),
    stored_background(Head, Stored),
    forget_tables(Stored),
    retractall(Stored),
    table_sources(Head, Fluents),
    install_view(Indicator, Rules, Fluents).

forget_domain :-
    forget_views,
    forall(stored(_, Stored), forget_tables(Stored)),
    forget_predicates,
    forget_origins(_),
    forget_actions,
    forget_mentions,
    maplist(retractall,
            [ constraint(_, _, _), background_clause(_, _), domain_fact(_), domain_source(_), domain_predicate(_),
              tabled_background(_), broken_constraint(_, _), domain_text(_)
            ]).

background_parts(Clause, Head, Body) :-
    Clause = clause(Term, _, _),
    clause_parts(Term, Head, Body),
    check_head(Clause, Head),
    \+ action_term(Head, _, _, _),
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

install_clause(Clause) :-
    Clause = clause(Term, Place, Names),
    (   action_term(Term, Action, Preconditions, Outcomes)
    ->  install_action(Clause, Action, Preconditions, Outcomes)
    ;   Term = constraint(Name, Relevance, Satisfaction)
    ->  install_constraint(Clause, Name, Relevance, Satisfaction)
    ;   background_parts(Clause, Head, Body)
    ->  install_background(Clause, Head, Body)
    ;   Term = (Head :- _)
    ->  refuse(Place, has_a_body(Head), Names)
    ;   true
    ).

install_constraint(Clause, Name, ListedRelevance, ListedSatisfaction) :-
    check_lists(Clause, [ListedRelevance, ListedSatisfaction]),
    compile_conditions(Clause, ListedRelevance, Relevance, Relevant),
    compile_conditions(Clause, ListedSatisfaction, Satisfaction, Satisfied),
    assertz(constraint(Name, Relevance, Satisfaction)),
    assertz((broken_constraint(Name, Relevance) :- Relevant, \+ Satisfied)).

install_background(Clause, Head, Body) :-
    (   literal_kind(Head, background)
    ->  compile_rule_body(Clause, Body, Goal),
        once(stored(Head, Stored)),
        add_rule(Stored, Goal),
        note_origin(domain, Stored, Clause)
    ;   assertz(domain_fact(Head))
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

%!  fluents_behind(+Body, -Indicators:ordset) is det.
%
%   The fluents that Body rests on.

fluents_behind(Body, Indicators) :-
    findall(Indicator, ( rests_on(Body, Indicator), predicate_kind(Indicator, fluent) ), Found),
    sort(Found, Indicators).

reached([], Seen, Seen).
reached([Body|Bodies], Seen, Indicators) :-
    findall(Indicator,
            ( body_literal(Body, Literal), callable(Literal), indicator(Literal, Indicator),
              \+ memberchk(Indicator, Seen)
            ),
            Found),
    sort(Found, New),
    findall(Next, ( member(Indicator, New), indicator(Head, Indicator), background_clause(Head, Next) ),
            ToDo, Bodies),
    append(Seen, New, Wider),
    reached(ToDo, Wider, Indicators).

pyl_errors:cause(no_actions) -->
    ['a domain needs at least one action(Action, Preconditions, Adds, Deletes)'].
pyl_errors:cause(has_a_body(Head)) -->
    quoted(Head), [' cannot have a body; put the conditions in its list'].
pyl_errors:cause(forbidden(Literal)) -->
    { indicator(Literal, Indicator) },
    quoted(Literal),
    [' is not allowed: files cannot call Prolog''s ~q. If it is a fact of yours, declare it dynamic'-[Indicator]].
pyl_errors:cause(unknown_predicate(Literal, Known)) -->
    { indicator(Literal, Indicator) },
    ['unknown predicate ~q in '-[Indicator]], quoted(Literal), nearest_name(Indicator, Known).
