:- module(pyl_achievers,
          [ achiever/4,                 % ?Slot, ?Goal, -Action, -Conditions
            slot_rule/3,                % +Recipe, -Rule, -Distance
            subgoal_of/4,               % +Conditions, ?Need, -Subgoal, -Context
            worth_pursuing/2,           % +Slot, +Need
            same_module/2,              % +Goal, +Other
            changeable/1,               % +Condition
            without_implied_types/2     % +Conditions0, -Conditions
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/builtins').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module(repair).
:- use_module(vocabulary).

/** <module> The rules of a module, from the ways of making its goal true

A slot names one such way: adds(Case, N) or deletes(Case, N), the Nth effect of
an action's case, or defines(N), the Nth background clause. A recipe says which
rule to make for a slot:

  - finish(Slot): take the action.
  - need(Slot, Need, Held, Binding): where the conditions numbered in Held are
    true, hand over to the module for the condition Need. With Binding `any`,
    the module is left to choose the objects that only it needs; with `each`,
    the rule tries them in turn.

    ?- slot_rule(need(adds(3, 2), 1, [2], any), Rule, _).
    Rule = rule(clear(A), Action, [on(X, A), @(achieve(clear(X), Action))]).
*/

%!  achiever(?Slot, ?Goal, -Action, -Conditions:list) is nondet.
%
%   Where Conditions hold, Action makes Goal true. They include the plain guards
%   that keep it from breaking a constraint.
%   For a background clause, Action is `none` and Goal is already true.

achiever(Slot, Goal, Action, Conditions) :-
    (   effect(Slot, Goal, Action, Preconditions),
        safety_conditions(Action, Preconditions, Guards),
        include(over_the_domain, Guards, Plain),
        append(Preconditions, Plain, Conditions)
    ;   Slot = defines(Number), Action = none,
        findall(Head-Body, background_clause(Head, Body), Clauses),
        nth1(Number, Clauses, Goal-Body),
        conjuncts(Body, Written),
        maplist(as_negation, Written, Conditions)
    ).

% A regressed copy of a predicate may never finish where the action is illegal, so only repair may use one.
over_the_domain(Guard) :-
    forall(body_literal(Guard, Literal), ( literal_kind(Literal, _) ; operator_goal(Literal, _) )).

effect(adds(Case, Number), Goal, Action, Preconditions) :-
    numbered_case(Case, Action, Preconditions, Adds, _),
    nth1(Number, Adds, Goal).
effect(deletes(Case, Number), \+ Fact, Action, Preconditions) :-
    numbered_case(Case, Action, Preconditions, _, Deletes),
    nth1(Number, Deletes, Fact).

as_negation(forall(Each, Wanted), \+ (Each, Lacking)) :- !, negation(Wanted, Lacking).
as_negation(Condition, Condition).

%!  subgoal_of(+Conditions, ?Need, -Subgoal, -Context:list) is nondet.
%
%   Need is N for the Nth condition itself. It is N-K where that condition
%   denies a conjunction, Context, and Subgoal is to falsify its Kth literal.

subgoal_of(Conditions, Need, Subgoal, Context) :-
    nth1(Number, Conditions, Condition),
    changeable(Condition),
    (   Condition = (\+ Denied),
        exclude(is_test, Conditions, Binders),
        ( Denied = (_, _) ; \+ bound_by(Binders, Denied) )
    ->  conjuncts(Denied, Context),
        nth1(Inner, Context, Literal),
        Need = Number-Inner,
        negation(Literal, Subgoal)
    ;   Need = Number, Subgoal = Condition, Context = []
    ),
    (   Subgoal = (\+ Fact) -> true ; Fact = Subgoal ),
    indicator(Fact, Indicator),
    ( predicate_kind(Indicator, fluent) ; predicate_kind(Indicator, background), over_objects(Indicator) ),
    changeable(Fact).

%!  worth_pursuing(+Slot, +Need) is semidet.
%
%   Fails for a condition that only picks a case: another case of the very same
%   action does without it, and is open to the same objects.

worth_pursuing(Slot, Need) :-
    \+ ( integer(Need),
         effect(Slot, Goal, Action, Preconditions),
         bound_by(Goal, Action),
         nth1(Need, Preconditions, Condition),
         numbervars(Goal-Preconditions, 0, _),
         effect(_, Goal, Action, Others),
         \+ memberchk(Condition, Others),
         forall(( member(Other, Others), ground(Other), \+ changeable(Other) ), memberchk(Other, Preconditions))
       ).

%!  same_module(+Goal, +Other) is semidet.

same_module(Goal, Other) :-
    maplist(module_of, [Goal, Other], [Module, OtherModule]),
    Module == OtherModule.

%!  changeable(+Condition) is semidet.
%
%   Actions may change whether it holds.

changeable(Condition) :-
    rests_on(Condition, Indicator),
    predicate_kind(Indicator, fluent),
    !.

%!  slot_rule(+Recipe, -Rule, -Distance:integer) is semidet.
%
%   Guards are never context: they only make sense where the action is legal.
%   Distance is how many of the action's conditions may still be false where Rule fires.

slot_rule(finish(Slot), rule(Goal, Action, Conditions), 0) :-
    once(effect(Slot, Goal, Action, Preconditions)),
    include(in_every_case(Goal, Action), Preconditions, Common),
    negation(Goal, Open),
    exclude(==(Open), Common, Conditions).
slot_rule(need(Slot, Need, Held, Binding), rule(Goal, Next, Conditions), Distance) :-
    once(achiever(Slot, Goal, Action, All)),
    once(subgoal_of(All, Need, Subgoal, Denied)),
    negation(Goal, Open),
    findall(Number, ( nth1(Number, All, Condition), changeable(Condition), Condition \== Open ), Changeable),
    partition(in_list(Held), Changeable, Holding, Missing),
    length(Missing, Distance),
    (   effect(Slot, _, _, Preconditions)
    ->  length(Preconditions, Count), exclude(<(Count), Holding, Kept)
    ;   Kept = Holding
    ),
    maplist(condition_at(All), Kept, True),
    include(context_for(Goal, Action, Subgoal), True, Context),
    exclude(changeable, All, Unchanging),
    include(context_for(Goal, Action, Subgoal), Unchanging, Common),
    exclude(tests_only(Goal), Common, Static),
    linked_conditions(Static, Goal-Subgoal-Context-Denied, [], Linked),
    append([Context, Linked, Denied], Listed),
    exclude(is_test, All, AllBinders),
    exclude(is_test, Listed, Binders),
    include(can_run(AllBinders, Goal-Binders), Listed, Runnable),
    term_singletons(Goal-Subgoal-Runnable, Singletons),
    (   same_module(Goal, Subgoal)
    ->  Telling = Runnable
    ;   exclude(merely_exists(Goal, Singletons), Runnable, Telling)
    ),
    with_types(All, Goal, Subgoal, Binding, Telling, Typed),
    tests_after_bindings(Typed, Ordered),
    append(Ordered, [@(achieve(Subgoal, Next))], Conditions).

tests_only(Goal, Condition) :-
    Condition = (_ \== _),
    bound_by(Goal, Condition).

% That the goal's object is related to something or other is seldom news, except that it bounds a recursion.
merely_exists(Goal, Singletons, Condition) :-
    state_fact(Condition),
    shares_variable(Condition, Goal),
    \+ bound_by(Goal, Condition),
    bound_by(Goal-Singletons, Condition).

in_list(List, Member) :- memberchk(Member, List).

condition_at(Conditions, Number, Condition) :- nth1(Number, Conditions, Condition).

% Where the goal fixes the whole action, its cases make one rule, and the legality check tells them apart.
in_every_case(Goal, Action, Condition) :-
    (   Action \== none, bound_by(Goal, Action)
    ->  \+ ( copy_term(Goal-Action-Condition, FixedGoal-FixedAction-Fixed),
             numbervars(FixedGoal-Fixed, 0, _),
             effect(_, FixedGoal, FixedAction, Preconditions),
             \+ ( member(Other, Preconditions), subsumes_term(Other, Fixed) )
           )
    ;   true
    ).

context_for(Goal, Action, Subgoal, Condition) :-
    (   in_every_case(Goal, Action, Condition) -> true ; \+ bound_by(Goal, Subgoal) ).

can_run(AllBinders, Bound, Condition) :-
    (   is_test(Condition)
    ->  term_variables(Condition, Variables),
        include(occurs_in(AllBinders), Variables, Shared),
        bound_by(Bound, Shared)
    ;   true
    ).

% Leaving out a precondition may lose what it said of a variable's type.
with_types(All, Goal, Subgoal, Binding, Conditions0, Conditions) :-
    exclude(is_type, Conditions0, Untyped),
    findall_sharing(All, Type, ( member(Condition, All), says_type(Condition, Type) ), Repeated),
    list_to_set(Repeated, Types),
    without_implied_types(Types, Narrowest),
    include(type_needed(Goal, Subgoal, Binding, Untyped), Narrowest, Needed),
    append(Untyped, Needed, Conditions).

is_type(Condition) :-
    \+ \+ hook(type_implied_by(Condition, _)).

says_type(Condition, Type) :-
    (   is_type(Condition), Type = Condition ; hook(type_implied_by(Type, Condition)) ).

type_needed(Goal, Subgoal, Binding, Conditions, Type) :-
    \+ ( member(Condition, Conditions), implies_type(Condition, Type) ),
    include(shares_variable(Type), [Goal, Subgoal|Conditions], Uses),
    (   member(Use, Uses), \+ implies_type(Use, Type)
    ;   Binding == each, Uses == [Subgoal]
    ),
    !.

implies_type(Condition, Type) :-
    hook(type_implied_by(Implied, Condition)),
    Implied == Type,
    !.

%!  without_implied_types(+Conditions0, -Conditions) is det.

without_implied_types(Conditions0, Conditions) :-
    exclude(implied_by_another(Conditions0), Conditions0, Conditions).

implied_by_another(Conditions, Type) :-
    member(Condition, Conditions),
    Condition \== Type,
    implies_type(Condition, Type),
    !.
