:- module(pyl_routes,
          [ may_lose/2,                 % +Action, +Old
            routed_chain/5              % +Chain, +Now, ?Variant, -Routed, -Hops
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/effects').
:- use_module('../world/predicates').
:- use_module(cover).
:- use_module(invent).
:- use_module(keys).
:- use_module(links).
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

value_hop(Link, hop(Old, New, Needed), Clause) :-
    keyed_place(Key, Old, From),
    keyed_place(Key, New, To),
    (   compound(Link) -> Link =.. [Name|_], Passed = Key ; Name = Link, Passed = [] ),
    append(Passed, [From, To], Arguments),
    Head =.. [Name|Arguments],
    hop_clause(Head, hop(Old, New, Needed), Clause).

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
