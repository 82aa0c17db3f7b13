:- module(pyl_cover,
          [ covered_rule/3,             % +Goal, ?Action, -Rule
            finishing_rule/4,           % +Head, +Action, +Conditions, -Rule
            calling_rule/6,             % +Head, +Context, +Subgoal, +Pairs, -Rule, -Callable
            says_nothing/2,             % +Head, +Condition
            general_rule/3,             % +Rule, +Other, -General
            joined_rule/2,              % +Rules, -Rule
            runnable/3,                 % +Conditions0, +Given, -Conditions
            runnable/4,                 % +Conditions0, +Given, +Outer, -Conditions
            call_apart/3,               % +Conditions, -Own, -Call
            general_literal/2,          % +Literal, -General
            general_goal/2,             % +Goal, -General
            goal_kinds/2,               % +Goals, -Kinds
            goal_sharing/3              % +Goal, +Instance, -General
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(library(solution_sequences)).
:- use_module('../world/builtins').
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module(matching).
:- use_module(numbers).
:- use_module(regression).
:- use_module(types).
:- use_module(wishes).

/** <module> Cover: the most general rule for one link

Each rule comes as Rule-Spare. Spare lists the conditions that regression found to matter but that the rule leaves
out. Mutation tries them first.

    ?- covered_rule(stack, moveFloor(_), Rule-_).
    Rule = rule(stack, moveFloor(X), [clear(X), on(X, _)]).
*/

%!  covered_rule(+Goal, ?Action, -Rule) is nondet.
%
%   Rule takes Action for Goal wherever it is legal. Its conditions are those that all the action's cases share,
%   if they give each argument a value. Otherwise each case has a rule.

covered_rule(Goal, Action, Rule) :-
    findall(Name/Arity, ( action_case(Head, _, _), \+ Head \= Action, functor(Head, Name, Arity) ), Repeated),
    list_to_set(Repeated, Indicators),
    member(Indicator, Indicators),
    indicator(Action, Indicator),
    findall(Action-Conditions, action_case(Action, Conditions, _), [First|Cases]),
    (   foldl(anti_unify_case, Cases, First, Action-Shared), exclude(test_literal, Shared, Binders),
        bound_by(Binders, Action)
    ->  true
    ;   action_case(Action, Shared, _)
    ),
    finishing_rule(Goal, Action, Shared, Rule).

anti_unify_case(Head-Conditions, Action0-Shared0, Action-Shared) :-
    term_subsumer(Head, Action0, Action),
    maplist(over_arguments(Action), [Head-Conditions, Action0-Shared0], [Own, Others]),
    include(in_case(Action, Own), Others, Shared).

% A case with a constant in its head says nothing of that argument.
over_arguments(Action, Head-Conditions, Conditions) :-
    Action =.. [_|Arguments],
    Head =.. [_|Terms],
    maplist(name_argument, Terms, Arguments).

name_argument(Term, Argument) :-
    (   var(Term) -> Term = Argument ; true ).

in_case(Action, Conditions, Condition) :-
    member(Other, Conditions),
    Action-Other =@= Action-Condition,
    !.

%!  finishing_rule(+Head, +Action, +Conditions:list, -Rule) is det.

finishing_rule(Head, Action, Conditions0, rule(Head, Action, Conditions)-[]) :-
    findall_sharing(Head-Action, Guard, ( other_wish(Head, Action, Wish), is_for_good(Wish), wish_guard(Wish, Guard) ),
                    Guards),
    append(Conditions0, Guards, Guarded),
    exclude(says_nothing(Head), Guarded, Informative),
    readings(Informative, Readings),
    runnable(Informative, Head-Action, Runnable),
    without_unused(Runnable, Readings, Head-Action, Used),
    without_implied_types(Used, Conditions).

%!  says_nothing(+Head, +Condition) is semidet.
%
%   Condition says that Head is false, as it is wherever its rule is tried.

says_nothing(Head, Condition) :-
    negation(Head, Unmet),
    Condition == Unmet.

%!  calling_rule(+Head, +Context, +Subgoal, +Pairs, -Rule, -Callable) is det.
%
%   Rule calls Subgoal's module for Head. Context is context(Fixed, Held, Witness, Later): the conditions that never
%   change, that hold meanwhile, that bind Subgoal, and that come true afterwards. Pairs has the example's conditions.
%   Callable is false where the call would fail in the loaded state, as some other instance of Subgoal holds.

calling_rule(Head, context(Given, Held, Witness, Later), Subgoal, Pairs, rule(Head, Action, Conditions)-Spare,
             Callable) :-
    pairs_keys(Pairs, Preconditions),
    term_variables(Head-Subgoal-Held, Terms),
    convlist(narrowest_type(Preconditions), Terms, Types),
    append(Given, Types, Fixed),
    append([Witness, Held, Fixed], Listed),
    list_to_set(Listed, Distinct),
    exclude(says_nothing(Head), Distinct, All),
    readings(Preconditions, Readings),
    exclude(test_literal, Preconditions, Binders),
    runnable(All, Head, Binders, Runnable),
    without_unused(Runnable, Readings, Head-Subgoal, Used),
    partition(identical_member(Fixed), Used, Statics, Changing),
    linked_conditions(Statics, Head-Subgoal-Changing, [], Linked),
    findall_sharing(Pairs, Test, separation(Head-Changing, Types, Held, Subgoal, Pairs, Test), Separations),
    append([Changing, Linked, Separations], Separated),
    list_to_set(Separated, Bound),
    exclude(left_to_module(Head, Subgoal, Bound), Bound, Loose),
    (   callable_now(Head-Loose, Subgoal, Pairs) -> Chosen = Loose, Callable = true
    ;   Chosen = Bound,
        (   callable_now(Head-Bound, Subgoal, Pairs) -> Callable = true ; Callable = false )
    ),
    without_implied_types(Chosen, Typed),
    exclude(goal_type(Head, Subgoal, Typed), Typed, Telling),
    exclude(parts_goal_terms(Head), Telling, Kept),
    append(Kept, [@(achieve(Subgoal, Action))], Conditions),
    exclude(identical_member(Chosen), All, Omitted),
    include(plain_literal, Later, Literals),
    exclude(test_literal, Literals, Facts),
    maplist(achievable, Facts, Reachable),
    append([Later, Reachable, Omitted], Spare).

% The call could undo a condition that holds meanwhile, if two terms were the same. They were not, so it says so.
separation(Bound, Types, Held, Subgoal, Pairs, Free \== Taken) :-
    literal_kind(Subgoal, fluent),
    member(Type, Types),
    arg(1, Type, Free),
    \+ occurs_in(Bound, Free),
    member(Kept, Held),
    literal_kind(Kept, fluent),
    term_variables(Kept, Variables),
    member(Taken, Variables),
    \+ occurs_in(Subgoal, Taken),
    functor(Type, Name, 1),
    Same =.. [Name, Taken],
    identical_member(Types, Same),
    \+ \+ ( regress(Subgoal, _, _, Deletes), member(Kept, Deletes), Free == Taken ),
    \+ ( pairs_keys_values(Pairs, General, Ground), General = Ground, Free == Taken ).

achievable(Fact, @(achievable(Fact))).

parts_goal_terms(Head, One \== Other) :-
    maplist(var, [One, Other]),
    bound_by(Head, One-Other).

% The goal gives its own terms their types. But a caller may leave one open, and then the subgoal must know it too.
goal_type(Head, Subgoal, Conditions, Type) :-
    implies_type(Head, Type),
    (   member(Other, Conditions), Other \== Type, shares_variable(Other, Type) -> fail
    ;   shares_variable(Type, Subgoal) -> implies_type(Subgoal, Type)
    ;   true
    ).

% Naming the type would bind the variable to the first such object, where the module would choose a better one.
left_to_module(Head, Subgoal, Conditions, Type) :-
    Type =.. [_, Variable],
    var(Variable),
    literal_kind(Type, static),
    occurs_in(Subgoal, Variable),
    \+ occurs_in(Head, Variable),
    \+ ( member(Other, Conditions), Other \== Type, occurs_in(Other, Variable) ),
    literal_kind(Subgoal, fluent),
    (   implies_type(Subgoal, Type)
    ->  true
    ;   forall(regress(Subgoal, _, Preconditions, _), identical_member(Preconditions, Type))
    ).

callable_now(Binders, Subgoal, Pairs) :-
    pairs_keys_values(Pairs, General, Ground),
    term_variables(Binders, Bound),
    copy_term(Bound-General, Values-Ground),
    copy_term(Bound-Subgoal, Values-Asked),
    \+ ( literal_kind(Asked, _), ground(Values), holds(Asked) ).

%!  runnable(+Conditions0:list, +Given, -Conditions:list) is det.
%!  runnable(+Conditions0:list, +Given, +Outer, -Conditions:list) is det.
%
%   Conditions lacks the tests and sums whose terms neither Given nor the other conditions bind.

runnable(Conditions0, Given, Conditions) :-
    exclude(test_literal, Conditions0, Binders),
    runnable(Conditions0, Given, Binders, Conditions).

% A variable of a negation that is not in Outer is the negation's own.
runnable(Conditions0, Given, Outer, Conditions) :-
    (   select(Condition, Conditions0, Others),
        (   arithmetic_inputs(Condition, Needed) -> true
        ;   Condition = (\+ _) -> term_variables(Condition, Own), include(occurs_in(Outer), Own, Needed)
        ;   test_literal(Condition), Needed = Condition
        ),
        exclude(test_literal, Others, Binders),
        \+ bound_by(Given-Binders, Needed)
    ->  runnable(Others, Given, Outer, Conditions)
    ;   Conditions = Conditions0
    ).

without_unused(Conditions0, Readings, Wanted, Conditions) :-
    (   select(Condition, Conditions0, Others),
        (   Condition = (Value is _) -> true
        ;   identical_member(Readings, Condition), varying_positions(Condition, [Position]),
            arg(Position, Condition, Value)
        ),
        var(Value),
        \+ occurs_in(Wanted-Others, Value)
    ->  without_unused(Others, Readings, Wanted, Conditions)
    ;   Conditions = Conditions0
    ).

%!  general_rule(+Rule, +Other, -General) is semidet.
%
%   Two rules for the same link, anti-unified: General has just the conditions that both have. One rule has all
%   those of the other, or each has one of its own.

general_rule(rule(Head, Action, Conditions)-Spare, rule(Head2, Action2, Conditions2)-_,
             rule(Head, Action, Kept)-Dropped) :-
    maplist(call_apart, [Conditions, Conditions2], [Own, Own2], [Call, Call2]),
    Head-Action-Call =@= Head2-Action2-Call2,
    Head-Action-Call = Head2-Action2-Call2,
    term_variables(Head-Action-Call-Own, Variables),
    maplist(matched_if_there(Own, Variables), Own2),
    partition(identical_member(Own2), Own, Shared, Ours),
    exclude(identical_member(Own), Own2, Theirs),
    maplist(maplist(changeable), [Ours, Theirs]),
    once(( Ours == [] ; Theirs == [] ; Ours-Theirs = [_]-[_] )),
    exclude(test_literal, Shared, Binders),
    \+ ( term_variables(Call, Terms), member(Term, Terms), occurs_in(Own, Term), \+ occurs_in(Head-Binders, Term) ),
    exclude(test_literal, Own, Outer),
    runnable(Shared, Head, Outer, Runnable),
    append(Own, Spare, All),
    exclude(identical_member(Runnable), All, Dropped),
    append(Runnable, Call, Kept).

%!  call_apart(+Conditions:list, -Own:list, -Call:list) is det.
%
%   Call holds the call of a module with which Conditions end, if they do.

call_apart(Conditions, Own, Call) :-
    (   append(Own, [@(achieve(Subgoal, Action))], Conditions) -> Call = [@(achieve(Subgoal, Action))]
    ;   Own = Conditions, Call = []
    ).

%!  joined_rule(+Rules:list, -Rule) is semidet.
%
%   Rule does in one clause what Rules do where each calls the next.

joined_rule([Rule], Rule).
joined_rule([rule(Head, Action, Calling)-Spare0, Next|Rules], rule(Head, Action, Conditions)-Spare) :-
    append(Own, [@(achieve(Subgoal, Action))], Calling),
    (   var(Subgoal) -> memberchk(@(toward(_, Here, _, _)), Own), Replaced = [Here] ; Replaced = [] ),
    joined_rule([Next|Rules], rule(Subgoal, Action, Called)-Spare1),
    maplist(replaced_by(Subgoal), Replaced),
    negation(Subgoal, Unmet),
    (   Rules == [], may_do_nothing(Subgoal, Action)
    ->  append([Own, Called, [Unmet]], All)
    ;   append(Own, Called, All)
    ),
    list_to_set(All, Distinct),
    without_repeats(Distinct, Head-Action, Needed),
    without_implied_types(Needed, Conditions),
    append([[Unmet], Spare0, Spare1], Spare).

% A condition says no more than another, if its own variables can be chosen to make them the same.
without_repeats(Conditions0, Head, Conditions) :-
    (   select(Condition, Conditions0, Others),
        state_fact(Condition),
        follows_from(Others, Head, [Condition])
    ->  without_repeats(Others, Head, Conditions)
    ;   Conditions = Conditions0
    ).

% The next place on a route is a value of the same object.
replaced_by(New, Old) :-
    once(( regress(New, _, _, Deletes), memberchk(Old, Deletes) )).

% A call fails where its goal holds. The action may be legal all the same, unless it uses up something else.
may_do_nothing(Subgoal, Action) :-
    nonvar(Action),
    \+ \+ ( regress(Subgoal, Action, Conditions, Deletes),
            \+ ( member(Used, Conditions), identical_member(Deletes, Used), Used \= Subgoal ),
            \+ ( member(Test, Conditions), ( Test = (_ \== _) ; negation(Subgoal, Unmet), Test == Unmet ) )
          ).

%!  general_literal(+Literal, -General) is det.
%!  general_goal(+Goal, -General) is det.
%!  goal_sharing(+Goal, +Instance, -General) is det.
%
%   General has a variable for each argument. Instance is Ground-Pattern, and an argument that Ground has too gets
%   Pattern's term.

general_literal(Literal, General) :-
    indicator(Literal, Indicator),
    indicator(General, Indicator).

general_goal(Goal, General) :-
    goal_sharing(Goal, none-none, General).

goal_sharing(Goal, Instance, General) :-
    copy_term(Goal, Copy),
    (   plain_literal(Copy) -> Kind = fresh ; Copy = (\+ Fact), plain_literal(Fact) -> Kind = fresh ; Kind = keep ),
    map_literals(general_arguments(Kind, Instance), Copy, General).

general_arguments(Kind, Instance, Literal, General) :-
    Literal =.. [Name|Terms],
    maplist(general_argument(Kind, Instance), Terms, Variables),
    General =.. [Name|Variables].

general_argument(Kind, Ground-Pattern, Term, Variable) :-
    (   compound(Ground), arg(Position, Ground, Same), Same == Term -> arg(Position, Pattern, Variable)
    ;   Kind == keep, \+ atomic(Term) -> Variable = Term
    ;   true
    ).

%!  goal_kinds(+Goals:list, -Kinds:list) is det.
%
%   The general forms of Goals, each once.

goal_kinds(Goals, Kinds) :-
    findall(Kind, distinct(Kind, ( member(Goal, Goals), general_goal(Goal, Kind) )), Kinds).
