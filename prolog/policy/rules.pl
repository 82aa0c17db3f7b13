:- module(pyl_rules,
          [ install_policy/2,           % +Text, +Source
            policy_source/1,            % -Source
            policy_rule/4,              % ?Number, ?Goal, ?Action, ?Conditions
            policy_clause/2,            % ?Number, ?Origin
            policy_expects_facts/0,
            check_policy_fits/1,        % +Supplied
            compile_policy_body/3,      % +Origin, +Body, -Goal
            policy_holds/1,             % +Body
            policy_word/1,              % ?Literal
            decision/2,                 % -Action, -Fired
            choices/1,                  % -Choices
            goal_order/2,               % -Earlier, -Later
            order_follows_state/0
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/builtins').
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/errors').
:- use_module('../world/limits').
:- use_module('../world/predicates').
:- use_module('../world/source').
:- use_module(agenda).
:- use_module(modules).
:- use_module(paths).

/** <module> The installed policy

Clauses are numbered from 1 in file order, directives aside. A rule is compiled
twice: as a clause of decision/2, which runs it against the open goals, and as
a clause of pyl_modules:module_rule/3, for other rules to call. The policy's
own predicates are stored under the prefix 'p:'.

Fired lists Number-Goal for each rule behind an action, from the rule for the
problem's goal down to the one that names the action.

    ?- install_policy("achieve(unstack, moveFloor(X)) :- clear(X).", example), decision(Action, Fired).
    Action = moveFloor(a), Fired = [1-unstack].
*/

%!  policy_source(-Source) is det.
%!  policy_clause(?Number, ?Origin) is nondet.
%!  policy_rule(?Number, ?Goal, ?Action, ?Conditions) is nondet.
%
%   The policy as its file gives it. Origin is clause(Term, Place, Names).

%!  decision(-Action, -Fired) is nondet.
%
%   The first solution is what the policy does in the current state.

%!  goal_order(-Earlier, -Later) is nondet.
%!  order_follows_state is semidet.
%
%   The before/2 clauses put one numbered goal directly before another, and
%   whether their answer can change during an episode.

:- dynamic policy_source/1, policy_clause/2, policy_rule/4, decision/2, goal_order/2, order_follows_state/0,
           defined/2, declared/1, expected_from_problem/2.

%!  policy_word(?Literal) is nondet.
%
%   The policy language keeps these names. A domain's predicate of the same
%   name and arity is written fact(Literal).

policy_word(achieve(_, _)).
policy_word(achievable(_)).
policy_word(before(_, _)).
policy_word(goal(_)).
policy_word(toward(_, _, _, _)).
policy_word(fact(_)).
policy_word(true).

%!  install_policy(+Text, +Source) is det.
%
%   Check the policy in Text against the installed domain, and make it the current one.

install_policy(Text, Source) :-
    forget_policy,
    assertz(policy_source(Source)),
    read_clauses(Text, Source, Read),
    declared_predicates(Read, Declared),
    forall(member(Indicator, Declared), assertz(declared(Indicator))),
    include(is_clause, Read, Clauses),
    forall(nth1(Number, Clauses, Clause), define(Number, Clause)),
    forall(nth1(Number, Clauses, Clause), install_clause(Number, Clause)).

forget_policy :-
    forall(retract(defined(_, Stored)), retractall(Stored)),
    forget_origins(policy),
    maplist(retractall,
            [ policy_source(_), policy_clause(_, _), policy_rule(_, _, _, _), decision(_, _), goal_order(_, _),
              order_follows_state, declared(_), expected_from_problem(_, _), pyl_modules:module_rule(_, _, _)
            ]).

is_clause(clause(Term, _, _)) :-
    clause_parts(Term, _, _).

define(Number, Clause) :-
    assertz(policy_clause(Number, Clause)),
    Clause = clause(Term, Place, Names),
    clause_parts(Term, Head, _),
    check_head(Clause, Head),
    indicator(Head, Indicator),
    (   ( Head = achieve(_, _) ; defined(Head, _) )
    ->  true
    ;   Head \= before(_, _), ( policy_word(Head) ; literal_kind(Head, fluent) )
    ->  refuse(Place, not_definable(Head), Names)
    ;   indicator(General, Indicator),
        prefixed('p:', General, Stored),
        assertz(defined(General, Stored))
    ).

install_clause(Number, Clause) :-
    Clause = clause(Term, _, _),
    clause_parts(Term, Head, Body),
    (   Head = achieve(Goal, Action)
    ->  install_rule(Number, Clause, Goal, Action, Body)
    ;   compile_policy_body(Clause, Body, Compiled),
        once(defined(Head, Stored)),
        add_clause(Stored, Compiled),
        note_origin(policy, Stored, Clause),
        (   Head = before(Earlier, Later) -> install_order(Clause, Earlier, Later, Body) ; true )
    ).

install_rule(Number, Clause, Goal, Action, Body) :-
    check_goal(Clause, Goal),
    check_action(Clause, Action),
    conjuncts(Body, Conditions),
    assertz(policy_rule(Number, Goal, Action, Conditions)),
    rule_goals(Clause, Action, Conditions, Below, Goals),
    conjunction(Goals, Whole),
    Fired = [Number-Goal|Below],
    assertz((pyl_modules:module_rule(Goal, Action, Fired) :- Whole)),
    open_goal_lookup(Goal, Open),
    lookup_position(Goal, Conditions, Position),
    length(LeadGoals, Position),
    append(LeadGoals, RestGoals, Goals),
    conjunction(LeadGoals, Lead),
    conjunction(RestGoals, Rest),
    (   maplist(plain_condition, Conditions) -> Start = true ; Start = pyl_modules:start_chain(Goal) ),
    (   Position == 0
    ->  Match = Open
    ;   Match = ( pyl_agenda:unmet_goals(1) -> Open, Lead ; Lead, Open )
    ),
    assertz((decision(Action, Fired) :- Match, Start, Rest)).

% A last condition that hands over the action has already checked that it is legal.
rule_goals(Clause, Action, Conditions, Below, Goals) :-
    (   conjunction(Conditions, Body), body_literal(Body, Cut), Cut == !
    ->  compile_policy_body(Clause, Body, Compiled),
        Goals = [call(Compiled), pyl_domain:legal(Action)],
        Below = []
    ;   append(Others, [Last], Conditions), nonvar(Last), Last = achieve(Subgoal, Same), Same == Action
    ->  maplist(compile_policy_body(Clause), Others, OtherGoals),
        subgoal_test(Clause, Subgoal, Holds),
        append(OtherGoals, [\+ Holds, pyl_modules:hand_over(Subgoal, Action, Below)], Goals)
    ;   maplist(compile_policy_body(Clause), Conditions, OtherGoals),
        append(OtherGoals, [pyl_domain:legal(Action)], Goals),
        Below = []
    ).

% With many open goals it is quicker to let a rule's leading facts pick the goal than to try each in turn.
lookup_position(Goal, Conditions, Position) :-
    (   Conditions = [First|_], looked_up(First), literal_kind(First, fluent),
        leading_facts(Conditions, Facts, _),
        nth1(Position, Facts, Fact),
        shares_variable(Fact, Goal),
        \+ ( conjunction(Conditions, Body), body_literal(Body, Cut), Cut == ! )
    ->  true
    ;   Position = 0
    ).

leading_facts([First|Conditions], [First|Facts], Rest) :-
    looked_up(First),
    !,
    leading_facts(Conditions, Facts, Rest).
leading_facts(Rest, [], Rest).

looked_up(Condition) :-
    state_fact(Condition),
    \+ policy_word(Condition),
    \+ defined(Condition, _).

plain_condition(Condition) :-
    forall(body_literal(Condition, Literal), ( \+ policy_word(Literal), \+ defined(Literal, _) )).

install_order(Clause, Earlier, Later, Body) :-
    maplist(check_goal(Clause), [Earlier, Later]),
    goal_lookup(Earlier, EarlierNumber, FindEarlier),
    goal_lookup(Later, LaterNumber, FindLater),
    conjuncts(Body, Conditions),
    leading_facts(Conditions, Facts, Others),
    maplist(conjunction, [Facts, Others], Parts),
    maplist(compile_policy_body(Clause), Parts, [Lead, Rest]),
    assertz((goal_order(EarlierNumber, LaterNumber) :-
                 FindEarlier, Lead, FindLater, EarlierNumber \== LaterNumber, pyl_modules:start_chain(none), \+ \+ Rest)),
    (   follows_state(Body, []) -> assertz(order_follows_state) ; true ).

follows_state(Body, Seen) :-
    body_literal(Body, Literal),
    (   defined(Literal, _)
    ->  indicator(Literal, Indicator),
        \+ memberchk(Indicator, Seen),
        indicator(Head, Indicator),
        policy_clause(_, clause((Head :- Inner), _, _)),
        follows_state(Inner, [Indicator|Seen])
    ;   Literal = toward(Link, _, _, _)
    ->  link_literal(Link, _, _, Hop),
        follows_state(Hop, Seen)
    ;   ( Literal = achieve(_, _) ; Literal = achievable(_) )
    ->  true
    ;   (   Literal = fact(Fact) -> true ; Fact = Literal ),
        rests_on(Fact, Indicator),
        predicate_kind(Indicator, fluent)
    ),
    !.

%!  compile_policy_body(+Origin, +Body, -Goal) is det.
%!  policy_holds(+Body) is nondet.
%
%   Goal proves Body, which is in the policy's language, in the current state.

compile_policy_body(Origin, Body, Goal) :-
    (   map_literals(policy_literal(Origin), Body, Goal)
    ->  true
    ;   Origin = clause(_, Place, Names),
        refuse(Place, not_a_condition(Body), Names)
    ).

policy_holds(Body) :-
    compile_policy_body(clause(Body, nowhere, []), Body, Goal),
    call(Goal).

policy_literal(Origin, Literal, Goal) :-
    (   callable(Literal), defined(Literal, Stored)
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
word_goal(achievable(Subgoal), Origin, (\+ Holds -> \+ \+ pyl_modules:pursue(Subgoal, _, _) ; true)) :-
    subgoal_test(Origin, Subgoal, Holds).
word_goal(toward(Link, From, To, Next), Origin, pyl_paths:toward(Lifetime, link(Here, There, Goal), From, To, Next)) :-
    link_literal(Link, Here, There, Hop),
    policy_literal(Origin, Hop, Goal),
    (   follows_state(Hop, []) -> Lifetime = step ; Lifetime = problem ).

link_literal(Link, Here, There, Hop) :-
    callable(Link),
    Link =.. Parts,
    append(Parts, [Here, There], Whole),
    Hop =.. Whole.

subgoal_test(Origin, Subgoal, Holds) :-
    (   var(Subgoal)
    ->  Holds = pyl_rules:subgoal_holds(Subgoal)
    ;   map_literals(goal_literal(Origin), Subgoal, Holds)
    ).

:- public subgoal_holds/1.

subgoal_holds(Subgoal) :-
    map_literals(goal_literal(clause(Subgoal, nowhere, [])), Subgoal, Holds),
    call(Holds).

% Goals are in the domain's language, so the policy's words mean nothing in them.
goal_literal(Origin, Literal, Goal) :-
    (   callable(Literal), Literal \= before(_, _), defined(Literal, Stored)
    ->  Goal = Stored
    ;   domain_literal(Origin, Literal, Goal)
    ).

check_goal(Origin, Goal) :-
    (   ( var(Goal) ; Goal = (\+ Fact), var(Fact) ) -> true ; subgoal_test(Origin, Goal, _) ).

domain_literal(Origin, Literal, Goal) :-
    compile_literal(Origin, Literal, Goal),
    indicator(Literal, Indicator),
    (   predicate_kind(Indicator, static), \+ domain_predicate(Indicator), \+ declared(Indicator),
        Origin \= clause(_, nowhere, _)
    ->  assertz(expected_from_problem(Literal, Origin))
    ;   true
    ).

check_action(clause(_, Place, Names), Action) :-
    (   ( var(Action) ; callable(Action), indicator(Action, Indicator), action_name(Indicator) )
    ->  true
    ;   findall(Known, action_name(Known), Candidates),
        refuse(Place, unknown_action(Action, Candidates), Names)
    ).

action_name(Indicator) :-
    action_case(Action, _, _, _),
    indicator(Action, Indicator).

%!  policy_expects_facts is semidet.
%
%   The policy uses a predicate that only a problem's init can account for.

policy_expects_facts :-
    \+ \+ expected_from_problem(_, _).

%!  check_policy_fits(+Supplied:list) is det.
%
%   Refuse a predicate of the policy that neither it, the domain nor Supplied accounts for.

check_policy_fits(Supplied) :-
    (   expected_from_problem(Literal, clause(_, Place, Names)),
        indicator(Literal, Indicator),
        \+ memberchk(Indicator, Supplied)
    ->  (   system_literal(Literal)
        ->  refuse(Place, forbidden(Literal), Names)
        ;   findall(Known, ( domain_predicate(Known)
                           ; ( defined(Head, _) ; policy_word(Head) ), indicator(Head, Known)
                           ),
                    Candidates, Supplied),
            refuse(Place, unknown_predicate(Literal, Candidates), Names)
        )
    ;   \+ policy_rule(_, _, _, _),
        policy_clause(_, clause(Term, Place, Names)),
        clause_parts(Term, Head, _),
        Head \= before(_, _)
    ->  refuse(Place, no_rules(Head), Names)
    ;   true
    ).

%!  choices(-Choices:list) is det.
%
%   Choices holds Action-Fired for every distinct action that the first firing
%   rule could take, whichever open goal and binding it chose.

choices(Choices) :-
    findall(Action-Fired, first_rule_only(decision(Action, Fired), Fired), Found),
    sort(1, @<, Found, Choices).

pyl_errors:cause(not_definable(Head)) -->
    ['a policy cannot define '], quoted(Head), [': it is a state fact or a word of the policy language'].
pyl_errors:cause(unknown_action(Action, Known)) -->
    ['unknown action '], quoted(Action),
    (   { callable(Action), indicator(Action, Indicator) } -> nearest_name(Indicator, Known) ; [] ).
pyl_errors:cause(no_rules(Head)) -->
    ['the policy defines '], quoted(Head), [' but has no achieve(Goal, Action) rule'].
