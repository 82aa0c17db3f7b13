:- module(pyl_rules,
          [ install_policy/2,           % +Text, +Source
            policy_rule/4,              % ?Number, ?Goal, ?Action, ?Conditions
            decision/2,                 % -Action, -Fired
            goal_comes_first/2,         % +Number, -Goal
            choices/1                   % -Choices
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/caches').
:- use_module('../world/conditions').
:- use_module('../world/domain', []).
:- use_module('../world/errors').
:- use_module('../world/limits').
:- use_module('../world/places').
:- use_module('../world/predicates').
:- use_module('../world/source').
:- use_module('../world/tables').
:- use_module(agenda).
:- use_module(bodies).
:- use_module(clauses).
:- use_module(lookahead).
:- use_module(modules).
:- use_module(negations).
:- use_module(ordering).
:- use_module(reliance).
:- use_module(spelling).
:- use_module(walks).
:- reexport(bodies, [compile_policy_body/3, policy_holds/1, subgoal_holds/1]).
:- reexport(clauses, [policy_source/1, policy_clause/2, policy_tables/1, policy_word/1]).
:- reexport(ordering, [goal_order/2, goal_orders/2, order_follows_state/0]).
:- reexport(spelling, [check_fit/1, check_policy_fits/1]).

/** <module> Installing a policy, and compiling its rules

A rule is compiled twice: as a clause of decision/2, which runs it against the
open goals, and as a clause of pyl_modules:module_rule/3, for other rules to call.

Fired lists Number-Goal for each rule behind an action, from the rule for the
problem's goal down to the one that names the action.

    ?- install_policy("achieve(unstack, moveFloor(X)) :- clear(X).", example), decision(Action, Fired).
    Action = moveFloor(a), Fired = [1-unstack].
*/

%!  policy_rule(?Number, ?Goal, ?Action, ?Conditions) is nondet.
%
%   The achieve/2 clauses, as the file gives them.

%!  decision(-Action, -Fired) is nondet.
%
%   The first solution is what the policy does in the current state.

% may_call(Goal): a rule for Goal has a condition that could call a module.
:- dynamic policy_rule/4, decision/2, may_call/1, facts_come_first/1.

%!  install_policy(+Text, +Source) is det.
%
%   Check the policy in Text against the installed domain, and make it the current one.

install_policy(Text, Source) :-
    forget_origins(policy),
    forget_orders,
    forget_walks,
    forget_caches(_),
    forget_noted_predicates,
    maplist(retractall,
            [policy_rule(_, _, _, _), decision(_, _), may_call(_), facts_come_first(_), module_rule(_, _, _)]),
    checking_file(Text, Source,
                  ( read_policy(Text, Source, Clauses),
                    table_predicates(Clauses, policy_defines, table_sources),
                    forall(policy_clause(_, Clause), note_calls(Clause)),
                    forall(policy_clause(Number, Clause), install_clause(Number, Clause))
                  )).

table_sources(Head, Fluents) :-
    relies_on(Head, Reliance),
    (   Reliance == modules
    ->  policy_source(Source), indicator(Head, Indicator), refuse(Source, tabled_module_call(Indicator))
    ;   maplist(stored_predicate, Reliance, Fluents)
    ).

pyl_errors:cause(tabled_module_call(Indicator)) -->
    ['~q cannot be tabled, since it calls achieve/2 or achievable/1'-[Indicator]].

% Looking the rules up by their shape would make Prolog build a deep index, which slows every later policy.
note_calls(clause(Term, _, _)) :-
    (   Term = (achieve(Goal, _) :- Body), \+ plain_condition(Body) -> assertz(may_call(Goal)) ; true ).

install_clause(Number, Clause) :-
    Clause = clause(Term, _, _),
    clause_parts(Term, Head, Body),
    (   Head = achieve(Goal, Action)
    ->  install_rule(Number, Clause, Goal, Action, Body)
    ;   compile_policy_body(Clause, Body, Compiled),
        once(policy_defines(Head, Stored)),
        add_rule(Stored, Compiled),
        note_origin(policy, Stored, Clause),
        (   Head = before(Earlier, Later) -> install_order(Number, Clause, Earlier, Later, Body) ; true )
    ).

install_rule(Number, Clause, Goal, Action, Body) :-
    check_goal(Clause, Goal),
    check_action(Clause, Action),
    conjuncts(Body, Conditions),
    assertz(policy_rule(Number, Goal, Action, Conditions)),
    rule_goals(Clause, Goal, Action, Conditions, Below, Goals),
    (   has_cut(Conditions) -> Checks = [] ; early_checks(Goal, Conditions, Checks) ),
    append(Checks, Goals, Checked),
    conjunction(Checked, Whole),
    Fired = [Number-Goal|Below],
    assertz((pyl_modules:module_rule(Goal, Action, Fired) :- Whole)),
    open_goal_lookup(Goal, Open),
    lookup_position(Goal, Conditions, Position),
    length(LeadGoals, Position),
    append(LeadGoals, RestGoals, Goals),
    conjunction(LeadGoals, Lead),
    conjunction(RestGoals, Rest),
    (   needs_chain(Action, Conditions) -> Start = pyl_modules:start_chain(Goal) ; Start = true ),
    (   Position == 0
    ->  Match = Open
    ;   assertz(facts_come_first(Number)),
        Match = ( pyl_agenda:unmet_goals(1) -> Open, Lead ; Lead, Open )
    ),
    assertz((decision(Action, Fired) :- Match, Start, Rest)).

% A last condition that hands over the action has already checked that it is legal.
rule_goals(Clause, Goal, Action, Conditions, Below, Goals) :-
    (   has_cut(Conditions)
    ->  conjunction(Conditions, Body),
        compile_policy_body(Clause, Body, Compiled),
        Goals = [call(Compiled), pyl_domain:legal(Action)],
        Below = []
    ;   hands_over(Action, Conditions, Others, Subgoal)
    ->  condition_goals(Others, [achieve(Subgoal, Action)], Clause, Action, Goal, OtherGoals),
        subgoal_test(Clause, Subgoal, Holds),
        (   \+ may_call(Subgoal) -> Name = hand_to_leaf ; Name = hand_over ),
        Call =.. [Name, Subgoal, Action, Below],
        append(OtherGoals, [\+ Holds, pyl_modules:Call], Goals)
    ;   condition_goals(Conditions, [], Clause, Action, Goal, OtherGoals),
        append(OtherGoals, [pyl_domain:legal(Action)], Goals),
        Below = []
    ).

% Earlier is the rule's goal and its conditions so far. Last lists any that are compiled apart.
condition_goals([], _, _, _, _, []).
condition_goals([Condition|Conditions], Last, Clause, Action, Earlier, [Goal|Goals]) :-
    compile_policy_body(Clause, Condition, Plain),
    (   remembering_goal(Condition, Earlier, Action, Plain, Goal) -> true
    ;   append(Conditions, Last, Later), walking_goal(Condition, Earlier, Later, Plain, Goal) -> true
    ;   Goal = Plain
    ),
    condition_goals(Conditions, Last, Clause, Action, Condition-Earlier, Goals).

hands_over(Action, Conditions, Others, Subgoal) :-
    append(Others, [Last], Conditions),
    nonvar(Last),
    Last = achieve(Subgoal, Same),
    Same == Action.

needs_chain(Action, Conditions) :-
    (   \+ has_cut(Conditions), hands_over(Action, Conditions, Others, Subgoal), \+ may_call(Subgoal)
    ->  \+ maplist(plain_condition, Others)
    ;   \+ maplist(plain_condition, Conditions)
    ).

% With many open goals it is quicker to let a rule's leading facts pick the goal than to try each in turn.
lookup_position(Goal, Conditions, Position) :-
    (   leading_facts(Conditions, Facts, _),
        Facts = [First|_], literal_kind(First, fluent),
        nth1(Position, Facts, Fact),
        shares_variable(Fact, Goal),
        \+ has_cut(Conditions)
    ->  true
    ;   Position = 0
    ).

plain_condition(Condition) :-
    \+ ( body_literal(Condition, Literal), ( policy_word(Literal) ; policy_defines(Literal, _) ) ).

%!  goal_comes_first(+Number, -Goal) is semidet.
%
%   The rule for Goal goes through the open goals before it looks up any fact.

goal_comes_first(Number, Goal) :-
    once(policy_rule(Number, Goal, _, _)),
    nonvar(Goal),
    \+ facts_come_first(Number).

%!  choices(-Choices:list) is det.
%
%   Choices holds Action-Fired for every distinct action that the first firing
%   rule could take, whichever open goal and binding it chose.

choices(Choices) :-
    findall(Action-Fired, first_rule_only(decision(Action, Fired), Fired), Found),
    sort(1, @<, Found, Choices).
