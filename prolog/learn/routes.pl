:- module(pyl_routes,
          [ locations/2,                % +States, -Locations
            mover/3,                    % +Locations, ?Slot, -Need
            sibling_movers/3,           % +Locations, +Slot, -Slots
            route_rule/4,               % +Slot, +Kind, -Rule, -Definitions
            arrival_rule/2,             % +Slot, -Rule
            anywhere/3,                 % +Slot, +Goal, -Somewhere
            two_way/2,                  % +States, +Slot
            next_hop/6                  % +Slot, +Along, ?Goal, -Action, -Conditions, -Definitions
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module('../world/state').
:- use_module(achievers).
:- use_module(invent).

/** <module> Modules that would call themselves along a relation

A mover is an action that trades one fact for another that differs in one
argument, along a relation: from at(V, Here) to at(V, There), along
road(Here, There). Its module takes the next hop of a shortest path.

    ?- route_rule(adds(1, 1), passable, Rule, _).
    Rule = rule(at(V, To), A, [at(V, From), @(toward(road, From, To, Next)), @(achieve(at(V, Next), A))]).
*/

%!  locations(+States:list, -Locations:list) is det.
%
%   Locations holds Indicator-Position for each argument that movers change and
%   that, in States, has one value at a time: a thing is in one place, whereas
%   many places are free.

locations(States, Locations) :-
    findall(Indicator-Position,
            ( hop(_, hop(_, New, _, Position, _, _, _)), indicator(New, Indicator),
              forall(member(Facts, States), single_valued(Indicator, Position, Facts))
            ),
            Found),
    sort(Found, Locations).

single_valued(Indicator, Position, Facts) :-
    indicator(Fact, Indicator),
    findall(Others, ( member(Fact, Facts), Fact =.. [_|Arguments], nth1(Position, Arguments, _, Others) ), Keys),
    is_set(Keys).

%!  mover(+Locations, ?Slot, -Need) is nondet.
%
%   Slot moves something, and its precondition number Need says where from.

mover(Locations, Slot, Need) :-
    hop(Slot, hop(_, _, Old, Position, _, _, Preconditions)),
    indicator(Old, Indicator),
    memberchk(Indicator-Position, Locations),
    once(( nth1(Need, Preconditions, Condition), Condition == Old )).

hop(adds(Case, Number), hop(Action, New, Old, Position, Here, There, Preconditions)) :-
    numbered_case(Case, Action, Preconditions, Adds, Deletes),
    nth1(Number, Adds, New),
    once(( member(Old, Deletes),
           identical_member(Preconditions, Old),
           Old =.. [Name|OldArguments],
           New =.. [Name|NewArguments],
           nth1(Position, OldArguments, Here, Others),
           nth1(Position, NewArguments, There, SameOthers),
           Others == SameOthers, var(Here), var(There), Here \== There,
           road(Preconditions, Deletes, Here, There, Others, Road),
           exclude(is_test, Road, Links),
           maplist(state_fact, Links),
           occurs_in(Links, There)
         )).

% The conditions that join the two places. Other actions may build or close a road, but using it may not.
road(Preconditions, Deletes, Here, There, Fixed, Road) :-
    include(lasting(Deletes, Here, There), Preconditions, Lasting),
    linked_conditions(Lasting, Here, Fixed, Road).

lasting(Deletes, Here, There, Condition) :-
    (   changeable(Condition)
    ->  joins(Here, There, Condition), \+ identical_member(Deletes, Condition)
    ;   true
    ).

%!  sibling_movers(+Locations, +Slot, -Slots:list) is semidet.
%
%   Slot is an effect of an action that moves something. Slots, Slot among them,
%   are the like effects of all the actions that move the same things.

sibling_movers(Locations, adds(Case, Number), Slots) :-
    once(mover(Locations, adds(Case, Moving), _)),
    hop(adds(Case, Moving), Hop),
    once(achiever(adds(Case, Number), Effect, _, _)),
    indicator(Effect, Indicator),
    findall(adds(Other, Position),
            ( sibling(Hop, adds(Other, _), _), achiever(adds(Other, Position), Like, _, _),
              indicator(Like, Indicator)
            ),
            Found),
    sort([adds(Case, Number)|Found], Slots).

sibling(Hop, Slot, Other) :-
    Hop = hop(_, New, _, Position, _, There, _),
    hop(Slot, Other),
    Other = hop(_, OtherNew, _, Position, _, OtherThere, _),
    subsumes_term(OtherNew, New),
    OtherNew-OtherThere = New-There,
    maplist(who_moves, [Hop, Other], [Own, Others]),
    Own == Others.

% The static conditions on the thing that moves, such as its type.
who_moves(hop(_, New, _, _, _, There, Preconditions), Conditions) :-
    findall_sharing(New-Preconditions, Condition,
                    ( member(Condition, Preconditions), \+ changeable(Condition), \+ is_test(Condition),
                      bound_by(New, Condition), \+ occurs_in(Condition, There)
                    ),
                    Conditions).

%!  route_rule(+Slot, +Kind, -Rule, -Definitions:list) is semidet.
%
%   With Kind `passable` the path uses only hops that could be taken now; with
%   `any`, it ignores what may change. Definitions define its relation, unless
%   the domain already has it.

route_rule(Slot, Kind, rule(Goal, Action, Conditions), Definitions) :-
    hop(Slot, Hop),
    findall(Sibling, sibling(Hop, Sibling, _), Along),
    route(Hop, Along, Kind, Goal, Subgoal, Route, Definitions),
    append(Route, [@(achieve(Subgoal, Action))], Conditions).

%!  arrival_rule(+Slot, -Rule) is det.
%
%   Rule gets a thing that is nowhere, such as a passenger, to some place that a route can start from.

arrival_rule(Slot, rule(Goal, Action, Conditions)) :-
    hop(Slot, Hop),
    Hop = hop(_, Goal, Somewhere, _, _, _, _),
    who_moves(Hop, Movers),
    append(Movers, [@(achieve(Somewhere, Action))], Conditions).

%!  anywhere(+Slot, +Goal, -Somewhere) is semidet.
%
%   Somewhere is Goal with its place left open.

anywhere(Slot, Goal, Somewhere) :-
    hop(Slot, hop(_, Goal, Somewhere, _, _, _, _)).

%!  next_hop(+Slot, +Along:list, ?Goal, -Action, -Conditions, -Definitions) is semidet.
%
%   Where Conditions hold, Slot's Action is the first hop toward Goal, on a
%   passable path that uses only the movers Along.

next_hop(Slot, Along, Goal, Action, Conditions, Definitions) :-
    hop(Slot, Hop),
    route(Hop, Along, passable, Goal, Subgoal, Conditions, Definitions),
    arg(3, Hop, Now),
    hop(Slot, hop(Action, Subgoal, Now, _, _, _, _)).

route(Hop, Along, Kind, Goal, Subgoal, Conditions, Definitions) :-
    Hop = hop(_, New, Now, Position, Here, There, _),
    findall_sharing(New-Here, Name-Link,
                    ( sibling(Hop, Slot, Sibling), memberchk(Slot, Along), Sibling = hop(Head, _, _, _, Here, _, _),
                      functor(Head, Name, _), link_conditions(Kind, Sibling, Link)
                    ),
                    Links),
    New =.. [Predicate|Arguments],
    nth1(Position, Arguments, _, Others),
    include(occurs_in(Links), Others, Parameters),
    (   forall(sibling(Hop, Slot, _), memberchk(Slot, Along)) -> Stem = [Predicate] ; Stem = [Predicate, two_way] ),
    link_closure(Links, Stem, Kind, Parameters, Here-There, Closure, Definitions),
    nth1(Position, NextArguments, Next, Others),
    Subgoal =.. [Predicate|NextArguments],
    who_moves(Hop, Movers),
    append(Movers, [Now, @(toward(Closure, Here, There, Next))], Conditions),
    Goal = New.

%!  two_way(+States:list, +Slot) is semidet.
%
%   In States, some mover leads back along each of this one's roads.

two_way(States, Slot) :-
    hop(Slot, Hop),
    Hop = hop(_, _, _, _, Here, There, _),
    link_conditions(any, Hop, Out),
    forall(( member(Facts, States), load_state(Facts), maplist(holds, Out) ),
           ( hop(Slot, Fresh), sibling(Fresh, _, Back), Back = hop(_, _, _, _, From, To, _),
             link_conditions(any, Back, Return), From-To = There-Here, maplist(holds, Return)
           )).

link_conditions(Kind, hop(_, New, Old, _, Here, There, Preconditions), Link) :-
    term_variables(New, Variables),
    exclude(==(There), Variables, Fixed),
    road(Preconditions, [], Here, There, Fixed, Road),
    include(changeable, Preconditions, Changeable),
    negation(New, Absent),
    (   Kind == passable
    ->  include(shares_variable(There), Changeable, Near),
        include(bound_by(New-Road), Near, Bound),
        exclude(identical_member([Old, Absent|Road]), Bound, Passable)
    ;   Passable = []
    ),
    % A search knows one end of each hop, so what joins the ends goes first.
    partition(joins(Here, There), Road, Joining, Further),
    append([Joining, Further, Passable], Listed),
    tests_after_bindings(Listed, Link).

joins(Here, There, Condition) :-
    occurs_in(Condition, Here),
    occurs_in(Condition, There).

link_closure([_-[Only]], _, _, _, Here-There, Closure, []) :-
    state_fact(Only),
    Only =.. Parts,
    append(Leading, [From, To], Parts),
    From-To == Here-There,
    !,
    Closure =.. Leading.
link_closure(Links, Shared, Kind, Parameters, Here-There, Closure, Definitions) :-
    (   Links = [Action-_] -> Stem = [Action] ; Stem = Shared ),
    (   Kind == passable, member(_-Link, Links), member(Condition, Link), changeable(Condition)
    ->  append(Stem, [free_link], Words)
    ;   append(Stem, [link], Words)
    ),
    append(Parameters, [Here, There], Arguments),
    invented_literal(Words, Arguments, Head),
    functor(Head, Name, _),
    Closure =.. [Name|Parameters],
    findall((Head :- Body), ( member(_-Conditions, Links), conjunction(Conditions, Body) ), Definitions).
