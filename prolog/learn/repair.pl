:- module(pyl_repair,
          [ repair_rule/3,              % +Rule, +Constraint, -Children
            numbered_constraint/3       % ?Number, ?Name, -Constraint
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/builtins').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module(threats).
:- use_module(matching).
:- use_module(simplify).

/** <module> Repair: Ohlsson's two specialisations of a rule that breaks a constraint

The first child acts where the constraint will be irrelevant. The second acts
where it will be relevant and, for every binding, satisfied. They may call the
predicates that define_regressed_copies/0 defines.

    ?- numbered_constraint(_, no_crushing, C), repair_rule(rule(stack, move(X, Y), [clear(X), highest(Y)]), C, Rules).
    Rules = [rule(stack, move(X, Y), [clear(X), highest(Y), \+heavy(X)]),
             rule(stack, move(X, Y), [clear(X), highest(Y), heavy(X), \+fragile(Y)])].
*/

%!  numbered_constraint(?Number, ?Name, -Constraint) is nondet.
%
%   Constraint is Relevance-Satisfaction.

numbered_constraint(Number, Name, Constraint) :-
    findall(Name0-(Relevance-Satisfaction), constraint(Name0, Relevance, Satisfaction), Constraints),
    nth1(Number, Constraints, Name-Constraint).

%!  repair_rule(+Rule, +Constraint, -Children:list) is det.
%
%   Children fire exactly where Rule fires without breaking Constraint. They
%   are just Rule where it cannot break it, or only hands over to a module.

repair_rule(Rule, Constraint, Children) :-
    Rule = rule(_, Action, Conditions),
    (   hands_over(Action, Conditions)
    ->  Children = [Rule]
    ;   var(Action)
    ->  findall(Name/Arity, ( action_case(Head, _, _), functor(Head, Name, Arity) ), Repeated),
        list_to_set(Repeated, Indicators),
        findall(Child,
                ( member(Name/Arity, Indicators), functor(Action, Name, Arity),
                  repair_rule(Rule, Constraint, Some), member(Child, Some)
                ),
                Children)
    ;   with_action_bound(Rule, Runnable),
        with_action_legal(Constraint, Runnable, Bound),
        Bound = rule(_, _, Known),
        threats(Action, Known, Constraint, Threats),
        (   Threats == [] -> Children = [Rule] ; findall(Child, child(Bound, Threats, Child), Children) )
    ).

hands_over(Action, Conditions) :-
    member(Condition, Conditions),
    ( Condition = @(achieve(_, Same)) ; Condition = achieve(_, Same) ),
    Same == Action,
    !.

% A guard needs the action's arguments, which a rule may leave to the legality check.
with_action_bound(rule(Goal, Action, Conditions), rule(Goal, Action, Bound)) :-
    exclude(may_leave_unbound, Conditions, Binders),
    (   bound_by(Binders, Action)
    ->  Bound = Conditions
    ;   findall_sharing(Action, Body, ( case_conditions(Action, Case), conjunction(Case, Body) ), Bodies),
        disjunction(Bodies, Legal),
        conjuncts(Legal, Preconditions),
        append(Conditions, Preconditions, All),
        list_to_set(All, Bound)
    ).

% The state after an illegal action may be one, such as a cycle, in which background rules never finish.
with_action_legal(Relevance-Satisfaction, rule(Goal, Action, Conditions), rule(Goal, Action, Checked)) :-
    (   ( member(Condition, Relevance) ; member(Condition, Satisfaction) ),
        rests_on(Condition, Indicator),
        predicate_kind(Indicator, background)
    ->  findall_sharing(Action, Case, case_conditions(Action, Case), Cases),
        findall_sharing(Action, Common,
                        ( Cases = [First|_], member(Common, First), bound_by(Action, Common),
                          forall(member(Case, Cases), identical_member(Case, Common))
                        ),
                        Shared),
        append(Conditions, Shared, All),
        list_to_set(All, Checked)
    ;   Checked = Conditions
    ).

may_leave_unbound(Condition) :-
    ( test_literal(Condition) ; Condition = (_ ; _) ; Condition = forall(_, _) ),
    !.

case_conditions(Action, Case) :-
    action_case(Head, Preconditions, _),
    \+ Head \= Action,
    (   subsumes_term(Head, Action) -> Head = Action, Case = Preconditions ; Case = [Action = Head|Preconditions] ).

% Where the rule's own conditions make the constraint relevant, the first child could never fire.
child(rule(Goal, Action, Known), Threats, rule(Goal, Action, Conditions)) :-
    exclude(test_literal, Known, Binders),
    (   member(threat(Always, _), Threats), follows_from(Binders, Action, Always)
    ->  maplist(harmless(Action-Binders, Known), Threats, Guards)
    ;   maplist(irrelevant(Action-Binders), Threats, Guards)
    ;   \+ forall(member(threat(_, Unsatisfied), Threats), Unsatisfied == []),
        relevant(Action-Binders, Threats, Relevant),
        conjuncts(Relevant, Stated),
        append(Known, Stated, Given),
        maplist(harmless(Action-Binders, Given), Threats, Satisfied),
        append(Stated, Satisfied, Guards)
    ),
    foldl(add_guard, Guards, Known, Conditions).

add_guard(Guard, Known, Conditions) :-
    simplified(Known, Guard, Simple),
    Simple \== fail,
    conjuncts(Simple, Added),
    append(Known, Added, Conditions).

irrelevant(Outer, threat(Relevant, _), Guard) :-
    none_of(Outer, Relevant, Guard).

% Where the constraint can be relevant in several ways, listing them would say nothing that the first child does not.
relevant(Outer, Threats, Condition) :-
    (   Threats = [threat(Relevant, _)]
    ->  copy_term(Outer-Relevant, Outer-Fresh),
        conjunction(Fresh, Condition)
    ;   Condition = true
    ).

harmless(Outer, Given, threat(Relevant, Unsatisfied), Guard) :-
    append(Relevant, Unsatisfied, Violation),
    exclude(identical_member(Given), Violation, Open),
    none_of(Outer, Open, Guard).

none_of(Outer, Conditions, Guard) :-
    copy_term(Outer-Conditions, Outer-Fresh),
    conjunction(Fresh, Body),
    (   Fresh = [Only], bound_by(Outer, Only) -> negation(Only, Guard) ; Guard = (\+ Body) ).
