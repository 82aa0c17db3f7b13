:- module(pyl_heuristic,
          [ estimator/4,                % +Graph, +Measure, +Target, -Estimator
            estimate/3,                 % +Estimator, -Estimate, -Preferred
            distances/3                 % +Graph, +Conditions, -Distances
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/state').
:- use_module(relaxed_graph).

/** <module> The relaxed plan heuristic

As in FF (Hoffmann and Nebel, 2001), a state's estimate is the cost of a plan
for the relaxation, and that plan's first actions are preferred. Each atom takes
the achiever whose needs cost least in sum (Keyder and Geffner, 2008).
*/

:- set_prolog_flag(optimise, true).

%!  estimator(+Graph, +Measure, +Target, -Estimator) is det.
%
%   Measure is `steps` or `weight`. Target is target(All, Any): every condition of All, and one of Any if it has one.

estimator(Graph, Measure, target(All, Any), estimator(Graph, Measure, Needed, Options, Left)) :-
    list_to_set(All, Distinct),
    maplist(condition_node(Graph), Distinct, Needed),
    maplist(condition_node(Graph), Any, Options),
    length(Needed, Count),
    (   Any == [] -> Left = Count ; Left is Count + 1 ).

%!  estimate(+Estimator, -Estimate:integer, -Preferred:list) is semidet.
%
%   Estimate is the cost of a relaxed plan from the loaded state, and Preferred
%   has action(Action) for its actions that could come first, and fact(Fact) for
%   what it wants of them. Fails where there is no such plan.

estimate(Estimator, Estimate, Preferred) :-
    findall(Total-First, relaxed_plan(Estimator, Total, First), [Estimate-Preferred]).

relaxed_plan(estimator(Graph, Measure, Needed, Options, Count), Total, Preferred) :-
    want(Needed, all, Count, Count1),
    want(Options, any(Chosen), Count1, Left),
    explore(Graph, Measure, Left, 0),
    (   var(Chosen) -> Goals = Needed ; Goals = [Chosen|Needed] ),
    supports(Goals, Found, []),
    sort(1, @>=, Found, Sorted),
    total(Sorted, none, Measure, 0, Total, Preferred).

% Two conditions may be the same atom.
want([], _, Left, Left).
want([Node|Nodes], How, Left0, Left) :-
    arg(5, Node, Wanted),
    (   var(Wanted) -> Wanted = How, Left1 = Left0 ; How == all -> Left1 is Left0 - 1 ; Left1 = Left0 ),
    want(Nodes, How, Left1, Left).

%!  distances(+Graph, +Conditions:list, -Distances:list) is det.
%
%   The relaxed steps to each of Conditions from the loaded state, or `never`.

distances(Graph, Conditions, Distances) :-
    findall(Distance,
            ( explore(Graph, steps, 1, _),
              member(Condition, Conditions),
              condition_node(Graph, Condition, Node),
              arg(1, Node, Distance),
              ignore(Distance = never)
            ),
            Distances).

% Give the atoms their costs, cheapest first, until none that is wanted is left or nothing more can be reached.
explore(graph(index(Numbers, _, _), Nodes, Polled, Ready), Measure, Left0, Left) :-
    current_fluents(Fluents),
    state_nodes(Fluents, Numbers, Nodes, Queue, Others),
    polled_nodes(Polled, Others, More),
    fire(Ready, Measure, More, []),
    keysort(Queue, Sorted),
    levels(Sorted, Measure, Left0, Left1),
    Left = Left1.

state_nodes([], _, _, Queue, Queue).
state_nodes([Fact|Facts], Numbers, Nodes, Queue, Rest) :-
    (   trie_lookup(Numbers, fact(Fact), Number)
    ->  arg(Number, Nodes, Node), setarg(3, Node, 0), Queue = [0-(Node-state)|More]
    ;   Queue = More
    ),
    state_nodes(Facts, Numbers, Nodes, More, Rest).

polled_nodes([], Queue, Queue).
polled_nodes([False-Node|Polled], Queue, Rest) :-
    (   call(False) -> Queue = More ; setarg(3, Node, 0), Queue = [0-(Node-state)|More] ),
    polled_nodes(Polled, More, Rest).

levels(Queue, Measure, Left0, Left) :-
    (   Left0 > 0, Queue = [Cost-_|_]
    ->  settle(Queue, Cost, Measure, Left0, Left1, Next),
        keysort(Next, Sorted),
        levels(Sorted, Measure, Left1, Left)
    ;   Left = Left0
    ).

settle(Queue, Level, Measure, Left0, Left, New) :-
    (   Queue = [Level-(Node-Operator)|Rest]
    ->  Node = node(Cost, Support, _, Users, Wanted, _, _),
        (   var(Cost)
        ->  Cost = Level,
            Support = Operator,
            (   var(Wanted) -> Left1 = Left0
            ;   Wanted = any(Chosen) -> ( var(Chosen) -> Chosen = Node, Left1 is Left0 - 1 ; Left1 = Left0 )
            ;   Left1 is Left0 - 1
            ),
            fire(Users, Measure, New, More)
        ;   Left1 = Left0, More = New
        ),
        settle(Rest, Level, Measure, Left1, Left, More)
    ;   Left = Left0, New = Queue
    ).

fire([], _, Queue, Queue).
fire([Operator|Operators], Measure, Queue, Rest) :-
    Operator = op(Sum, Steps, Weight, Gives, _, _, _),
    (   ground(Sum)
    ->  (   Measure == steps -> Cost is Sum + Steps ; Cost is Sum + Weight ),
        offer(Gives, Cost, Operator, Queue, More)
    ;   More = Queue
    ),
    fire(Operators, Measure, More, Rest).

offer([], _, _, Queue, Queue).
offer([Node|Nodes], Cost, Operator, Queue, Rest) :-
    Node = node(_, _, Best, _, _, _, _),
    (   integer(Best), Best =< Cost
    ->  Queue = More
    ;   setarg(3, Node, Cost), Queue = [Cost-(Node-Operator)|More]
    ),
    offer(Nodes, Cost, Operator, More, Rest).

% Each use is use(Label, Times)-(Operator-Detail). An action counts as often as the neediest of its atoms wants it.
supports([]) --> [].
supports([node(_, Support, _, _, _, Detail, Taken)|Nodes]) -->
    (   { nonvar(Taken) ; Support == state }
    ->  []
    ;   { Taken = true, Support = op(_, _, _, _, Needs, Label, _) },
        (   { Label = repeat(Step), number(Step), Needs = [node(_, Changer, _, _, _, _, _)] }
        ->  { Detail = gap(Gap), Times is max(1, ceiling(Gap / Step)), arg(6, Changer, Repeated) },
            [use(Repeated, Times)-(Changer-Detail)]
        ;   [use(Label, 1)-(Support-Detail)]
        ),
        supports(Needs)
    ),
    supports(Nodes).

total([], _, _, Total, Total, []).
total([use(Label, Times)-(Operator-Detail)|Uses], Last, Measure, Total0, Total, Preferred) :-
    Operator = op(Sum, Steps, Weight, _, _, _, _),
    (   Label == Last, Label \== guess -> Total1 = Total0
    ;   Measure == steps -> Total1 is Total0 + Times * Steps
    ;   Total1 is Total0 + Times * Weight
    ),
    (   Label = act(Action, _), Steps > 0, Sum =:= 0
    ->  (   Detail = fact(_) -> Preferred = [action(Action), Detail|More] ; Preferred = [action(Action)|More] )
    ;   Preferred = More
    ),
    total(Uses, Label, Measure, Total1, Total, More).
