:- module(pyl_routes,
          [ replaced_values/4,          % +Goal, +Pairs, +Deletes, -Old
            same_predicate/2,           % +Fact, +Other
            rival_values/2,             % +Fact, +Other
            safe_value/2,               % +Fact, -Guard
            single_valued/1,            % +Fact
            keyed_place/3,              % ?Key, +Fact, -Place
            may_lose/2,                 % +Action, +Old
            hop_conditions/6,           % +Old, +New, +Preconditions, +Variant, +Others, -Conditions
            routed_chain/5              % +Chain, +Now, ?Variant, -Routed, -Hops
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(library(pairs)).
:- use_module('../world/builtins').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/effects').
:- use_module('../world/predicates').
:- use_module(cover).
:- use_module(invent).
:- use_module(joins).
:- use_module(matching).
:- use_module(regression).
:- use_module(timeline).
:- use_module(types).

/** <module> Routes: shortest paths over the values of a fluent

Some facts are values, of which an object has one at a time: at(Truck, Place), or at(Parcel, Place) and
in(Parcel, Truck) together. Where a chain goes through several, its hops become one rule that follows a shortest
path. The preconditions of the actions that replace the value are the path's link.

    achieve(at(Truck, To), Action) :-
        at(Truck, From), toward(at_link, From, To, Next), achieve(at(Truck, Next), Action).
    at_link(From, To) :- road(From, To).

A link has variants. `open` keeps the conditions that actions change, and `any` ignores them. With chance, a
`safe` one also keeps to the places where a mishap can be put right.
*/

%!  replaced_values(+Goal, +Pairs:list, +Deletes:list, -Old:list) is det.
%
%   Old lists the ground conditions that the action uses up, and that never hold beside another value on the timeline.

replaced_values(Head-Goal, Pairs, Deletes, Old) :-
    findall(Ground,
            ( literal_kind(Goal, fluent),
              member(General-Ground, Pairs),
              identical_member(Deletes, General),
              value_patterns(Head-Goal, General-Ground, Patterns),
              forall(fluents_at(_, Fluents), at_most_one(Patterns, Fluents))
            ),
            Old).

value_patterns(Head-Goal, General-Ground, Patterns) :-
    (   indicator(Goal, Indicator), indicator(Ground, Indicator)
    ->  split_value(Goal, Key, _), split_value(Ground, Key, _),
        general_literal(Goal, Any),
        split_value(Any, Key, [_|_]),
        Patterns = [Any]
    ;   term_variables(Head, Variables),
        include(occurs_in(General), Variables, Key),
        Key \== [],
        copy_term(Key-Head, Objects-Goal),
        copy_term(Key-[Head, General], Objects-Patterns)
    ).

at_most_one(Patterns, Fluents) :-
    \+ ( findall(Fact, ( member(Fact, Patterns), member(Fact, Fluents) ), [_, _|_]) ).

split_value(Fact, Key, Value) :-
    varying_positions(Fact, Positions),
    Fact =.. [_|Arguments],
    foldl(split_argument(Positions), Arguments, 1-Key-Value, _-[]-[]).

split_argument(Positions, Argument, Position-Key0-Value0, Next-Key-Value) :-
    Next is Position + 1,
    (   memberchk(Position, Positions)
    ->  Value0 = [Argument|Value], Key0 = Key
    ;   Key0 = [Argument|Key], Value0 = Value
    ).

%!  routed_chain(+Chain, +Now, ?Variant, -Routed:list, -Hops:list) is nondet.
%
%   Routed is Chain with a route for each run of hops, and Hops are the clauses of their links, and a rule
%   for each action that hops. The variant `plain`
%   leaves a run that passes through several predicates as it is, and `none` leaves them all.

routed_chain(Chain, Now, Variant, Routed, Hops) :-
    (   member(Variant, [open, any, plain]), routed(Chain, Now, Variant, Routed, Hops)
    ;   Variant = safe, domain_has_chance, routed(Chain, Now, safe, Routed, Hops), Hops \== []
    ;   Variant = cheap,
        routed(Chain, Now, open, Routed, Plain),
        once(( nextto(link(Goal, _, hop, _), link(Value, _, _, _), Chain), same_predicate(Goal, Value) )),
        cheapest_route(Goal, Cheapest),
        append(Cheapest, Plain, Hops)
    ;   Variant = none, Routed = Chain, Hops = []
    ).

routed([], _, _, [], []).
routed([Link|Links], Now, Variant, Routed, Hops) :-
    (   run_of_hops([Link|Links], [_|Run], [Last|Rest]),
        Link = link(Goal, _, _, [_, Distance]),
        findall(Value, member(link(Value, _, _, _), [Last|Run]), Values),
        route(Goal, Values, Now, Variant, Route, Own)
    ->  Last = link(_, Rule, Role, _),
        (   next_hop(Role, [Goal|Values], Now)
        ->  Routed = [link(Goal, Route, route, [9, Distance])|More], Below = [Last|Rest]
        ;   \+ ( member(Value, Values), \+ same_predicate(Goal, Value) ),
            clearing_rule(Goal, Rule, Clearing),
            Routed = [link(Goal, Clearing, beside(Route), [10, Distance])|More], Below = Rest
        ),
        routed(Below, Now, Variant, More, Others),
        append([Route|Own], Others, Hops)
    ;   Routed = [Link|More],
        routed(Links, Now, Variant, More, Hops)
    ).

run_of_hops([Link|Links], Run, Rest) :-
    (   Link = link(_, _, hop, _)
    ->  Run = [Link|More], run_of_hops(Links, More, Rest)
    ;   Run = [], Rest = [Link|Links]
    ).

next_hop(Role, Values, Now) :-
    ( Role = act(Old) ; Role = call(Old) ),
    member(Value, Old),
    once(( member(Other, Values), same_predicate(Value, Other) )),
    true_at(Value, Now),
    !.

%!  same_predicate(+Fact, +Other) is semidet.

same_predicate(Fact, Other) :-
    indicator(Fact, Indicator),
    indicator(Other, Indicator).

%!  rival_values(+Fact, +Other) is semidet.
%
%   The two facts have the same predicate and the same key.

rival_values(Fact, Other) :-
    same_predicate(Fact, Other),
    split_value(Fact, Key, _),
    split_value(Other, Same, _),
    Key == Same.

% The step clears the way for a later hop, or gets onto the route. So its rule serves any destination, and
% may have to find the obstacle by what the action that removes it needs.
clearing_rule(Goal, rule(Hop, Action, Conditions)-Spare, rule(Head, Action, Bound)-Spare) :-
    general_literal(Goal, Head),
    split_value(Head, Key, _),
    split_value(Hop, Key, _),
    (   call_apart(Conditions, Own, [Call]),
        Call = @(achieve(Subgoal, _)),
        include(is_link, Own, Relations),
        \+ bound_by(Head-Relations, Subgoal),
        regress(Subgoal, _, Needed, _),
        member(Obstacle, Needed), state_fact(Obstacle), bound_by(Obstacle, Subgoal)
    ->  append([Obstacle|Own], [Call], Listed),
        without_implied_types(Listed, Bound)
    ;   Bound = Conditions
    ).

route(Goal, Values, Now, Variant, Rule, Hops) :-
    (   maplist(same_predicate(Goal), Values)
    ->  (   Variant == plain -> Kind = open ; Kind = Variant ),
        value_route(Goal, Kind, Rule, Hops)
    ;   \+ memberchk(Variant, [plain, safe]),
        include(same_predicate(Goal), Values, [_|_]),
        carried_route(Goal, Values, Now, Variant, Rule, Hops)
    ).

% A route over one predicate. Its places are the arguments that vary.
value_route(Goal, Variant, rule(Head, Step, Conditions)-[], Clauses) :-
    maplist(general_literal(Goal), [Head, Here, There, New]),
    maplist(keyed_place(Key), [Head, Here, There], [To, From, Next]),
    findall(hop(Old, New, Needed),
            ( regress(New, Action, Preconditions, Deletes),
              replaced_fact(New, Preconditions, Deletes, Old),
              \+ may_lose(Action, Old),
              (   Variant == safe
              ->  hop_conditions(Old, New, Preconditions, open, dropped, Open),
                  recovery(Action, Old-New, Preconditions, Recovery),
                  append(Open, Recovery, Needed)
              ;   hop_conditions(Old, New, Preconditions, Variant, dropped, Needed)
              )
            ),
            Typed),
    ( Variant \== safe ; Typed \== [] ),
    !,
    without_common_types(Typed, Found),
    (   member(hop(_, Fact, Needed), Found), split_value(Fact, Own, _),
        \+ ( maplist(var, Own), \+ ( member(Condition, Needed), shares_variable(Condition, Own) ) )
    ->  Passed = Key
    ;   Passed = []
    ),
    link_name(Goal, Found, Passed, Link),
    maplist(value_hop(Link), Found, Hops),
    findall(Rule,
            ( regress(New, Action, Preconditions, Deletes), replaced_fact(New, Preconditions, Deletes, Old),
              \+ may_lose(Action, Old), finishing_rule(New, Action, Preconditions, Rule)
            ),
            Rules),
    append(Hops, Rules, Clauses),
    Conditions = [Here, @(toward(Link, From, To, Next)), @(achieve(There, Step))].

% A hop may use up something that the next one needs. So it must end where that can be had again, or at a goal.
recovery(Action, Old-New, Preconditions, Conditions) :-
    once(( regress(\+ Lost, Action, Preconditions, _), Lost \== Old, identical_member(Preconditions, Lost),
           regress(Lost, _, Needed, _), select(New, Needed, Others)
         )),
    ( Conditions = Others ; Conditions = [@(goal(New))] ).

% Where every hop has the same type of traveller, all travellers can share one search.
without_common_types(Hops, Shared) :-
    (   Hops = [hop(_, New, Needed)|_],
        key_type(New, Needed, Name, _),
        maplist(without_type(Name), Hops, Fewer)
    ->  without_common_types(Fewer, Shared)
    ;   Shared = Hops
    ).

without_type(Name, hop(Old, New, Needed), hop(Old, New, Others)) :-
    key_type(New, Needed, Name, Others).

key_type(Fact, Conditions, Name, Others) :-
    split_value(Fact, Key, _),
    select(Type, Conditions, Others),
    Type =.. [Name, Term],
    identical_member(Key, Term).

% Where hops differ in cost, each action that hops has a rule that takes it along a cheapest path.
cheapest_route(Goal, Clauses) :-
    domain_has_costs,
    literal_kind(cost(_, _), background),
    general_literal(Goal, New),
    functor(Goal, Name, _),
    keyed_place(Key, New, Next),
    append(Key, [From, Next, Cost], Arguments),
    invented_literal([Name, cost], Arguments, Hop),
    functor(Hop, LinkName, _),
    Link =.. [LinkName|Key],
    general_literal(Goal, Head),
    keyed_place(Key, Head, To),
    findall([Clause, Rule],
            ( regress(New, Action, Preconditions, Deletes),
              replaced_fact(New, Preconditions, Deletes, Old),
              \+ may_lose(Action, Old),
              keyed_place(Key, Old, From),
              hop_conditions(Old, New, Preconditions, open, dropped, Needed),
              bound_by(Old-New-Needed, Action),
              hop_clause(Hop, hop(Old, New, Needed), (Hop :- Body)-Spare),
              Clause = (Hop :- Body, once(cost(Action, Cost)))-Spare,
              Rule = rule(Head, Action, [Old, @(toward(Link, From, To, Next, _))])-[]
            ),
            Pairs),
    append(Pairs, Clauses).

%!  may_lose(+Action, +Old) is semidet.
%
%   Some outcome takes the value away and gives no other.

may_lose(Action, Old) :-
    general_literal(Old, Any),
    \+ \+ ( action_case(Action, _, Outcomes), member(outcome(_, Adds, Deletes), Outcomes),
            memberchk(Old, Deletes),
            \+ ( member(Add, Adds), effect_parts(Add, _, Any) )
          ).

%!  keyed_place(?Key:list, +Fact, -Place) is det.
%
%   Place has the arguments of Fact that vary, and Key the others.

keyed_place(Key, Fact, Place) :-
    split_value(Fact, Key, [First|Rest]),
    foldl(paired, Rest, First, Place).

paired(Right, Left, Left-Right).

value_hop(Link, hop(Old, New, Needed), Clause) :-
    keyed_place(Key, Old, From),
    keyed_place(Key, New, To),
    (   compound(Link) -> Link =.. [Name|_], Passed = Key ; Name = Link, Passed = [] ),
    append(Passed, [From, To], Arguments),
    Head =.. [Name|Arguments],
    hop_clause(Head, hop(Old, New, Needed), Clause).

hop_clause(Head, hop(Old, New, Needed), (Head :- Body)-[hop(Old, New)]) :-
    partition(gives_a_step(Old-New, Needed), Needed, Steps, Rest),
    partition(joins_both_or_adds(Old, New), Rest, First, Others),
    partition(is_link, Others, Second, Third),
    append([Steps, First, Second, Third], Listed),
    tests_after_bindings(Listed, Conditions),
    conjunction(Conditions, Body).

gives_a_step(Hop, Conditions, Condition) :-
    Condition \= plus(_, _, _),
    member(plus(_, Step, _), Conditions),
    var(Step),
    \+ occurs_in(Hop, Step),
    occurs_in(Condition, Step),
    !.

% A path is searched from both ends, so the condition that relates them goes first.
joins_both_or_adds(_, _, plus(_, _, _)) :-
    !.
joins_both_or_adds(Old, New, Condition) :-
    \+ test_literal(Condition),
    forall(member(Fact-Other, [Old-New, New-Old]),
           ( term_variables(Fact, Variables), exclude(occurs_in(Other), Variables, Own),
             shares_variable(Condition, Own)
           )).

link_name(Goal, Hops, Arguments, Link) :-
    functor(Goal, Name, _),
    (   member(hop(_, _, Needed), Hops), member(Condition, Needed),
        ( changeable(Condition) ; invented_changes(Condition) )
    ->  Words = [Name, open, link]
    ;   Words = [Name, link]
    ),
    append(Arguments, [_, _], All),
    invented_literal(Words, All, Literal),
    functor(Literal, LinkName, _),
    Link =.. [LinkName|Arguments].

invented_changes(Literal) :-
    definition(Literal, Body),
    changeable(Body).

% A route through several predicates, as where a carrier takes the object along. Its places are whole facts.
carried_route(Goal, Values, Now, Variant, Rule, Clauses) :-
    compound(Goal),
    arg(_, Goal, Object),
    forall(member(Value, Values), ( compound(Value), once(arg(_, Value, Object)) )),
    !,
    findall(Indicator-Position,
            ( member(Value, [Goal|Values]), indicator(Value, Indicator), once(arg(Position, Value, Object)) ),
            Repeated),
    sort(Repeated, Group),
    fluents_at(Now, Fluents),
    once(( member(Current, Fluents), in_group(Group, Object, Current) )),
    findall(hop(Old, New, Needed),
            ( in_group(Group, Moved, New),
              regress(New, _, Preconditions, Deletes),
              member(Old, Preconditions),
              identical_member(Deletes, Old),
              \+ same_predicate(Old, New),
              \+ \+ ( in_group(Group, Same, Old), Same == Moved ),
              hop_conditions(Old, New, Preconditions, Variant, carrier, Needed)
            ),
            Found),
    functor(Goal, Name, _),
    Carried =.. [Name],
    atom_concat(Carried, '_carrier', Stem),
    link_name(Stem, Found, [], Link),
    findall(Clause, ( member(Hop, Found), Hop = hop(From, To, _), Literal =.. [Link, From, To],
                      hop_clause(Literal, Hop, Clause)
                    ),
            Hops),
    carried_rule(Group, Link, Goal, Current, Rule),
    findall(Other, ( in_group(Group, _, Value), carried_rule(Group, Link, Goal, Value, Other) ), Rules),
    append(Hops, Rules, Clauses).

carried_rule(Group, Link, Goal, Value, rule(Head, Action, Conditions)-[]) :-
    maplist(general_literal, [Goal, Value], [Head, Here]),
    once(maplist(in_group(Group, _), [Head, Here])),
    Conditions = [Here, @(toward(Link, Here, Head, Next)), @(achieve(Next, Action))].

in_group(Group, Object, Fact) :-
    member(Indicator-Position, Group),
    indicator(Fact, Indicator),
    arg(Position, Fact, Object).

%!  hop_conditions(+Old, +New, +Preconditions:list, +Variant, +Others, -Conditions:list) is det.
%
%   What a hop needs: conditions that never change, those on its places, and that it breaks no constraint.

hop_conditions(Old, New, Preconditions, Variant, Others, Conditions) :-
    exclude(==(Old), Preconditions, Rest),
    partition(changeable, Rest, Changing, Static),
    term_variables(Old-New, Terms),
    convlist(narrowest_type(Preconditions), Terms, Types),
    append(Static, Types, Typed),
    list_to_set(Typed, Distinct),
    maplist(either_way(Old), Distinct, Fixed),
    term_variables(Old, Before),
    include(occurs_in(New), Before, Key),
    linked_conditions(Fixed, Old-New, Key, Near),
    term_variables(Old-New-Near, Variables),
    exclude(occurs_in(Key), Variables, Places),
    include(shares_variable(Places), Changing, OnPlaces),
    convlist(hop_condition(Variant, Others, Old-New), OnPlaces, Direct),
    % What lies at a place may have to be in some state, as a gate must be open.
    term_variables(Places-Direct, Reached),
    exclude(occurs_in(Key), Reached, Things),
    include(shares_variable(Things), Changing, Local),
    convlist(hop_condition(Variant, Others, Old-New), Local, Kept),
    findall_sharing(New, Guard, safe_value(New, Guard), Guards),
    linked_conditions(Fixed, Old-New-Kept, [], Linked),
    append([Linked, Kept, Guards], All),
    runnable(All, Old-New, Runnable),
    without_implied_types(Runnable, Conditions).

% Sums must run from either end.
either_way(Old, Condition, Either) :-
    (   Condition = (Sum is One + Other), is_step(Old, One, Other) -> Either = plus(One, Other, Sum)
    ;   Condition = (Sum is Other + One), is_step(Old, One, Other) -> Either = plus(One, Other, Sum)
    ;   Condition = (Rest is One - Other), is_step(Old, One, Other) -> Either = plus(Rest, Other, One)
    ;   Either = Condition
    ).

is_step(Old, Place, Step) :-
    var(Place),
    occurs_in(Old, Place),
    ( integer(Step) ; var(Step) ),
    !.

% A value of another object, such as where the carrier is, can be changed on the way.
hop_condition(Variant, Others, Hop, Condition, Kept) :-
    (   literal_kind(Condition, fluent), single_valued(Condition)
    ->  Others == carrier,
        bound_by(Hop, Condition),
        possible_value(Variant, Condition, Kept)
    ;   Variant == open,
        Others == dropped,
        Kept = Condition
    ).

%!  single_valued(+Fact) is semidet.
%
%   No state of the timeline has two facts of this predicate with the same key.

single_valued(Fact) :-
    general_literal(Fact, One),
    split_value(One, Key, [_|_]),
    general_literal(Fact, Other),
    split_value(Other, Key, _),
    \+ ( fluents_at(_, Fluents), member(One, Fluents), member(Other, Fluents), One \== Other ).

possible_value(Variant, Fact, Literal) :-
    Fact =.. [Name|Arguments],
    (   Variant == open -> Words = [Name, within, reach] ; Words = [Name, possible] ),
    invented_literal(Words, Arguments, Literal),
    general_literal(Fact, New),
    New =.. [_|Variables],
    invented_literal(Words, Variables, Head),
    findall((Head :- Body),
            (   Variant == open, Body = New
            ;   regress(New, _, Preconditions, Deletes),
                replaced_fact(New, Preconditions, Deletes, Old),
                exclude(changeable, Preconditions, Fixed),
                exclude(test_literal, Fixed, Facts),
                (   Variant == open -> Listed = [Old|Facts] ; Listed = Facts ),
                linked_conditions(Listed, New, [], Linked),
                without_implied_types(Linked, Needed),
                ordered_conditions(none, Needed, Conditions),
                conjunction(Conditions, Body)
            ),
            Clauses),
    define(Clauses).

%!  safe_value(+Fact, -Guard) is nondet.
%
%   Guard says that one of the constraints holds once Fact does.

safe_value(Fact, Guard) :-
    constraint(_, Relevance, Satisfaction),
    select(Match, Relevance, Others),
    subsumes_term(Match, Fact),
    Match = Fact,
    conjunction(Satisfaction, Satisfied),
    (   Others == [] -> Guard = Satisfied ; conjunction(Others, Relevant), Guard = (\+ (Relevant, \+ Satisfied)) ).
