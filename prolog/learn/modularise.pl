:- module(pyl_modularise,
          [ subgoal_chain/3             % +Goals, +Now, -Chain
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(library(pairs)).
:- use_module(library(solution_sequences)).
:- use_module('../world/builtins').
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module(cover).
:- use_module(keys).
:- use_module(links).
:- use_module(numbers).
:- use_module(regression).
:- use_module(timeline).

/** <module> Modularise: explain a step of a plan by a chain of subgoals

A later step reaches the goal. It needed a condition, which an earlier step made true, and so on down to the step
that is being explained. Each link is link(Goal, Rule-Spare, Role, Rank), where Goal is ground and Rule is general.

  - Role is act(Old) or call(Old), where Old lists the values that Goal replaces; `hop` where the subgoal is such a
    value; or `inline` where the subgoal cannot be called now, so that the rule must be joined to the next.
    It is `guess` for the one link of a step that no subgoal explains.
  - Rank is [Stage, Distance]: how many of the action's conditions are still open, and how many steps away it is.

Each condition goes about as the pair General-Ground.
*/

:- dynamic explained/3.

%!  subgoal_chain(+Goals:list, +Now, -Chain:list) is semidet.
%
%   Chain explains the step after time Now of the timeline. A step that only the goal as a whole explains gets one link.

subgoal_chain(Goals, Now, Chain) :-
    retractall(explained(_, _, _)),
    findall(Time-Goal,
            ( member(Listed, Goals), goal_instance(Listed, Now, Goal), \+ true_at(Goal, Now),
              next_true(Goal, Now, Time) ),
            Unsorted),
    aggregate_all(max(Time), fluents_at(Time, _), End),
    (   include(lasts_until(End), Unsorted, [First|Rest])
    ->  keysort([First|Rest], Reached)
    ;   keysort(Unsorted, Reached)
    ),
    findall(cost(Inlined, Hops, Time)-Links,
            ( member(Time-Goal, Reached), best_chain(Goal, Time, Now, cost(Inlined, Hops, _)-Links) ),
            Found),
    (   keysort(Found, [_-Best|_])
    ->  Chain = Best
    ;   Reached = [Time-Goal|_],
        Next is Now + 1,
        once(blind_way(Goal, Next, way(Head, Action, Pairs, _))),
        pairs_keys(Pairs, Conditions),
        finishing_rule(Head, Action, Conditions, Rule),
        Distance is Time - Now,
        Chain = [link(Goal, Rule, guess, [0, Distance])]
    ).

% A goal that holds only in passing was not the purpose of the steps before it.
lasts_until(End, Time-Goal) :-
    true_during(Goal, Time, End).

% The goal \+ dirty(_) is reached one fact at a time.
goal_instance(Goal, Now, Goal) :-
    (   Goal = (\+ Fact), \+ ground(Fact), plain_literal(Fact) -> at_time(Now), holds(Fact) ; true ).

% The best chain passes through few values that only lie on the way, and then takes the longest way round, since
% that gives each step its nearest purpose.
best_chain(Goal, Time, Now, Best) :-
    copy_term(Goal, Key),
    numbervars(Key, 0, _),
    (   explained(Time, Key, Known)
    ->  true
    ;   asserta(explained(Time, Key, none), Pending),
        findall(Cost-Links, chain(Goal, Time, Now, Cost, Links), Found),
        (   keysort(Found, [First|_]) -> Known = First ; Known = none ),
        erase(Pending),
        asserta(explained(Time, Key, Known))
    ),
    Known \== none,
    Best = Known.

chain(Goal, Time, Now, Cost, [link(Asked, Rule, Role, [Stage, Distance])|Links]) :-
    way(Goal, Time, Now, way(Head, Action, Pairs, Deletes)),
    asked_goal(Goal, Asked),
    (   Action == none -> Deadline = Time ; Deadline is Time - 1 ),
    Distance is Time - Now,
    replaced_values(Head-Goal, Pairs, Deletes, Old),
    (   Deadline =:= Now
    ->  pairs_keys(Pairs, Conditions),
        finishing_rule(Head, Action, Conditions, Rule),
        Role = act(Old), Stage = 0, Links = [], Cost = cost(0, 0, 0)
    ;   findall_sharing(Head, Guard-Instance, blocking_guard(Head-Goal, Now, Deadline, Guard, Instance), Guards),
        append(Pairs, Guards, Guarded),
        sorted_conditions(Guarded, Now, Deadline, Fixed, Held, Open),
        select(Pursued, Open, Waiting),
        pursuit(Pursued, Now, Deadline, Witness, Subgoal-Ground, Reached, Detour),
        \+ ( \+ memberchk(Ground, Old), any_value_would_do(Subgoal, Head, Pairs, Now, Deadline) ),
        best_chain(Ground, Reached, Now, cost(Inlined0, Hops0, Depth0)-Links),
        maplist(open_condition, Waiting, Later),
        length(Open, Stage),
        append([Fixed, Held, Witness], Known),
        anchors(Head, Subgoal, Known, Waiting, Now, Deadline, Anchors),
        append(Witness, Anchors, Binding),
        at_time(Now),
        calling_rule(Head, context(Fixed, Held, Binding, Later), Subgoal, Pairs, Rule, Callable),
        (   Detour == inline -> Role = inline
        ;   memberchk(Ground, Old), ( Callable == true ; same_predicate(Goal, Ground) ) -> Role = hop
        ;   Callable == false -> Role = inline
        ;   Role = call(Old)
        ),
        (   Detour == none, \+ too_soon(Links, Waiting, Deadline) -> Inlined = Inlined0 ; Inlined is Inlined0 + 1 ),
        (   ( Role == hop, same_predicate(Goal, Ground) ; side_effect(Ground, Reached) )
        ->  Hops is Hops0 + 1
        ;   Hops = Hops0
        ),
        Depth is Depth0 - 1,
        Cost = cost(Inlined, Hops, Depth)
    ).

% The links only change values, and a waiting condition will need the first, as loading a parcel takes the truck to it.
too_soon(Links, Waiting, Deadline) :-
    Waiting \== [],
    forall(member(link(Goal, _, _, _), Links), ( literal_kind(Goal, fluent), single_valued(Goal) )),
    Links = [link(Value, _, _, _)|_],
    member(fact(_, Other), Waiting),
    literal_kind(Other, fluent),
    true_since(Other, Deadline, Since),
    once(action_way(Other, Since, way(_, _, Pairs, _))),
    member(_-Needed, Pairs),
    rival_values(Value, Needed).

% To reach the goal now would break a constraint, and by the deadline it no longer does.
blocking_guard(Head-Goal, Now, Deadline, Guard, Instance) :-
    is_fluent(Goal),
    safe_value(Head, Guard),
    copy_term(Head-Guard, Goal-Instance),
    \+ true_at(Instance, Now),
    true_at(Instance, Deadline).

% The action only reads this value, as it may a counter, and every value that it had meanwhile would have done.
any_value_would_do(Fact, Head, Pairs, Now, Deadline) :-
    literal_kind(Fact, fluent),
    varying_positions(Fact, [Position]),
    arg(Position, Fact, Value),
    var(Value),
    pairs_keys_values(Pairs, Conditions, Instances),
    identical_member(Conditions, Fact),
    exclude(==(Fact), Conditions, Others),
    partition(changeable, Others, Changing, Static),
    term_variables(Head-Changing, Tied),
    \+ occurs_in(Tied, Value),
    with_value(Fact, Position, _, Keyed),
    term_variables(Tied-Keyed, Fixed),
    linked_conditions(Static, Value, Fixed, Linked),
    tests_after_bindings([Fact|Linked], Tests),
    conjunction(Tests, Test),
    copy_term(Fixed-Conditions, Objects-Instances),
    copy_term(Fixed-Test, Objects-Instance),
    true_during(Instance, Now, Deadline).

% Nothing so far may tie a term of the subgoal to the goal. Then a later condition does, by what it will need in turn.
anchors(Head, Subgoal, Known, Waiting, Now, Deadline, Anchors) :-
    term_variables(Subgoal, Variables),
    (   member(Loose, Variables),
        \+ occurs_in(Head, Loose),
        linked_conditions(Known, Loose, [], Linked),
        \+ shares_variable(Linked, Head),
        member(Relation, Linked), \+ functor(Relation, _, 1),
        member(fact(General, Ground), Waiting),
        literal_kind(Ground, fluent),
        true_since(Ground, Deadline, Since),
        once(action_way(Ground, Since, way(General, _, Pairs, _))),
        Before is Since - 1,
        include(lasts(Now, Before), Pairs, Lasting),
        pairs_keys(Lasting, Facts),
        path_between(Facts, Head, Loose-Linked, Anchors)
    ->  true
    ;   Anchors = []
    ).

lasts(Now, Until, General-Ground) :-
    state_fact(General),
    true_during(Ground, Now, Until).

path_between(Facts, From, To, Path) :-
    select(First, Facts, Others),
    shares_variable(First, From),
    (   shares_variable(First, To), Path = [First]
    ;   member(Second, Others), shares_variable(Second, First), shares_variable(Second, To),
        \+ shares_variable(Second, From), Path = [First, Second]
    ).

% A step's main effect is a new fact with many terms, rather than a changed value or a flag.
side_effect(Goal, Time) :-
    literal_kind(Goal, fluent),
    Before is Time - 1,
    fluents_at(Before, Old),
    fluents_at(Time, New),
    ord_subtract(New, Old, Added),
    ord_subtract(Old, New, Removed),
    weight(Goal, Removed, Own),
    member(Other, Added),
    weight(Other, Removed, Theirs),
    Theirs > Own,
    !.

weight(Fact, Removed, Weight) :-
    indicator(Fact, Indicator),
    indicator(Replaced, Indicator),
    (   memberchk(Replaced, Removed), single_valued(Fact) -> Weight = 1 ; functor(Fact, _, Weight) ).

asked_goal(Goal, Asked) :-
    (   Goal = '$moved'(Direction, Reading) -> moved_literal(Direction, Reading, Asked) ; Asked = Goal ).

% way(Head, Action, Pairs, Deletes): how Goal came true at Time. Action is `none` for a definition.
way('$moved'(Direction, Reading), Time, _, way(Head, Action, Pairs, [])) :-
    !,
    varying_positions(Reading, [Position]),
    with_value(Reading, Position, _, New),
    fluents_at(Time, Fluents),
    memberchk(New, Fluents),
    once(action_way(New, Time, way(Effect, Action, Pairs, _))),
    with_value(Effect, Position, _, Any),
    moved_literal(Direction, Any, Head).
way(Goal, _, Now, way(Head, none, [Reading-Goal, Test-Ground], [])) :-
    computed_position(Goal, Position),
    !,
    with_value(Goal, Position, Present, Current),
    fluents_at(Now, Fluents),
    memberchk(Current, Fluents),
    arg(Position, Goal, Wanted),
    general_goal(Goal, Head),
    arg(Position, Head, Bound),
    with_value(Head, Position, Value, Reading),
    (   Present < Wanted -> Test-Ground = (Value >= Bound)-(Wanted >= Wanted)
    ;   Test-Ground = (Value =< Bound)-(Wanted =< Wanted)
    ).
way(Goal, Time, Now, Way) :-
    (   Goal = (\+ Fact) -> true ; Fact = Goal ),
    (   literal_kind(Fact, fluent)
    ->  once(action_way(Goal, Time, Way))
    ;   \+ plain_literal(Fact)
    ->  general_goal(Goal, Head),
        copy_term(Goal, Copy),
        Way = way(Head, none, [Head-Copy], [])
    ;   defined_way(Goal, Time, Now, Defined)
    ->  Way = Defined
    ;   once(blind_way(Goal, Time, Way))
    ).

action_way(Goal, Time, way(Head, Action, Pairs, Deletes)) :-
    module_of(Goal, Module),
    module_of(Head, Module),
    regress(Head, Action, Conditions, Deletes),
    plan_step(Time, Taken),
    Before is Time - 1,
    instance(Head-Action, Goal-Taken, Conditions, Before, Pairs).

defined_way(\+ Fact, _, Now, way(\+ Head, none, [(\+ Body)-(\+ Ground)], [])) :-
    !,
    general_literal(Fact, Head),
    regress_definition(Head, Conditions),
    conjunction(Conditions, Body),
    copy_term(Head-Body, Fact-Ground),
    true_at(Ground, Now).
defined_way(Goal, Time, _, way(Head, none, Pairs, [])) :-
    general_literal(Goal, Head),
    regress_definition(Head, Conditions),
    instance(Head, Goal, Conditions, Time, Pairs).

% Nothing says how the action serves the goal, so they share just the terms that they shared here.
blind_way(Goal, Time, way(Head, Action, Pairs, [])) :-
    plan_step(Time, Taken),
    general_literal(Taken, Action),
    action_case(Action, Listed, _),
    branch(Listed, Conditions),
    Before is Time - 1,
    instance(Action, Taken, Conditions, Before, Pairs),
    goal_sharing(Goal, Taken-Action, Head).

instance(General, Ground, Conditions, Time, Pairs) :-
    copy_term(General-Conditions, Ground-Instances),
    conjunction(Instances, Body),
    at_time(Time),
    once(holds(Body)),
    pairs_keys_values(Pairs, Conditions, Instances).

% Fixed conditions never change, or only read a number. Held ones stay true until the deadline, and the rest are Open:
% fact(General, Ground), or comparison(General, Test, Readings), whose Test reads its numbers afresh.
sorted_conditions(Pairs, Now, Deadline, Fixed, Held, Open) :-
    pairs_keys(Pairs, Conditions),
    readings(Conditions, Readings),
    derived_numbers(Conditions, Readings, Numbers),
    partition(is_fixed(Readings, Numbers), Pairs, FixedPairs, Others),
    pairs_keys(FixedPairs, Fixed),
    maplist(changing_condition(Pairs, Readings, Numbers), Others, Changing),
    partition(held(Now, Deadline), Changing, Kept, Open),
    maplist(open_condition, Kept, Held).

is_fixed(Readings, Numbers, General-_) :-
    (   identical_member(Readings, General) -> true
    ;   \+ changeable(General), \+ ( test_literal(General), shares_variable(General, Numbers) )
    ).

changing_condition(Pairs, Readings, Numbers, General-Ground, Condition) :-
    (   test_literal(General), shares_variable(General, Numbers)
    ->  pairs_keys_values(Pairs, Conditions, Instances),
        include(computes(Readings), Conditions, Computing),
        term_variables(Conditions, Variables),
        exclude(identical_member(Numbers), Variables, Objects),
        linked_conditions(Computing, General, Objects, Linked),
        include(identical_member(Linked), Computing, Needed),
        include(identical_member(Readings), Needed, Read),
        copy_term(Objects-Conditions, Values-Instances),
        copy_term(Objects-Needed-General-Read, Values-Lookups-Comparison-Looked),
        append(Lookups, [Comparison], All),
        conjunction(All, Test),
        pairs_keys_values(ReadPairs, Read, Looked),
        Condition = comparison(General, Test, ReadPairs)
    ;   Condition = fact(General, Ground)
    ).

computes(Readings, Condition) :-
    ( identical_member(Readings, Condition) ; Condition = (_ is _) ),
    !.

held(Now, Deadline, Condition) :-
    arg(2, Condition, Test),
    true_during(Test, Now, Deadline).

open_condition(Condition, General) :-
    arg(1, Condition, General).

% The subgoal that stands for an open condition, when it is Reached, and the Witness conditions that bind its terms.
pursuit(fact(General, Ground), Now, Deadline, Witness, Subgoal, Reached, Detour) :-
    true_since(Ground, Deadline, Since),
    (   \+ true_at(Ground, Now), next_true(Ground, Now, Since)
    ->  Detour = none,
        subgoal(General, Ground, Now, Since, Witness, Subgoal, Reached)
    ;   literal_goal(Ground),
        Detour = inline, Witness = [], Subgoal = General-Ground, Reached = Since
    ).
pursuit(comparison(General, Test, Readings), Now, Deadline, [Unmet], Subgoal-Ground, Reached, Detour) :-
    \+ true_at(Test, Now),
    true_since(Test, Deadline, Since),
    opposite_test(General, Unmet),
    member(Reading-Instance, Readings),
    value_at(Instance, Now, Current, Before),
    value_at(Instance, Since, _, After),
    direction(Before, After, Direction),
    moved_literal(Direction, Reading, Subgoal),
    Ground = '$moved'(Direction, Current),
    findall(Time, moves(Instance, Direction, Now, Since, Time), [First|Later]),
    (   Reached = First, Detour = none ; member(Reached, Later), Detour = later ).

value_at(Reading, Time, Fact, Value) :-
    copy_term(Reading, Fact),
    fluents_at(Time, Fluents),
    memberchk(Fact, Fluents),
    varying_positions(Fact, [Position]),
    arg(Position, Fact, Value).

direction(Before, After, Direction) :-
    (   After > Before -> Direction = over ; After < Before, Direction = under ).

moves(Reading, Direction, From, To, Time) :-
    between(From, To, Earlier),
    Earlier < To,
    Time is Earlier + 1,
    value_at(Reading, Earlier, _, Before),
    value_at(Reading, Time, _, After),
    direction(Before, After, Direction).

literal_goal(Goal) :-
    ground(Goal),
    (   Goal = (\+ Fact) -> true ; Fact = Goal ),
    plain_literal(Fact).

% A formula is pursued one part at a time. "None is so" is pursued by undoing one that is.
subgoal(General, Ground, _, Reached, [], General-Ground, Reached) :-
    literal_goal(Ground),
    !.
subgoal(General, Ground, Now, Deadline, Witness, Subgoal, Reached) :-
    (   General = (\+ Body), Ground = (\+ Instance)
    ->  parts(Body, Instance, Now, Parts),
        select(Part-Own, Parts, Others),
        changeable(Part),
        negation(Part, Wanted), negation(Own, Instance1),
        pairs_keys(Others, Rest),
        (   test_literal(Part) -> Binders = Rest ; pairs_keys(Parts, Binders) )
    ;   \+ plain_literal(General),
        parts(General, Ground, Deadline, Parts),
        select(Wanted-Instance1, Parts, Others),
        Wanted \== General,
        pairs_keys(Others, Rest),
        exclude(changeable, Rest, Binders)
    ),
    \+ true_at(Instance1, Now),
    next_true(Instance1, Now, Time),
    Time =< Deadline,
    subgoal(Wanted, Instance1, Now, Time, Inner, Subgoal, Reached),
    append(Binders, Inner, Witness).

parts(General, Ground, Time, Parts) :-
    branch([General], Conditions),
    copy_term(General-Conditions, Copy-Instances),
    copy_term(Ground, Copy),
    conjunction(Instances, Body),
    at_time(Time),
    findall(Instances, limit(12, holds(Body)), Solutions),
    member(Instances, Solutions),
    pairs_keys_values(Parts, Conditions, Instances).
