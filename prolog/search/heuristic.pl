:- module(pyl_heuristic,
          [ relaxed_graph/2,            % +Grounding, -Graph
            graph_covers/3,             % +Index, +Fluents, +Conditions
            graph_index/2,              % +Graph, -Index
            forget_index/1,             % +Index
            estimator/4,                % +Graph, +Measure, +Target, -Estimator
            estimate/3,                 % +Estimator, -Estimate, -Preferred
            out_of_reach/3,             % +Graph, +Conditions, -Unreached
            cost_weight/2               % +Cost, -Weight
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('../world/compile').
:- use_module('../world/predicates').
:- use_module('../world/state').
:- use_module(quantities).
:- use_module(relaxation).

/** <module> The relaxed plan heuristic

As in FF (Hoffmann and Nebel, 2001), a state's estimate is the cost of a plan
for the relaxation, and that plan's first actions are preferred. Each atom takes
the achiever whose needs cost least in sum (Keyder and Geffner, 2008).

An atom is node(Cost, Support, Best, Users, Wanted, Gap, Taken), and an operator
is op(Sum, Steps, Weight, Gives, Needs, Label), where Sum adds up the Cost
variables of its needs. So an operator is ready once its Sum is ground, and
backtracking clears the graph for the next state.
*/

:- set_prolog_flag(optimise, true).

%!  cost_weight(+Cost, -Weight:integer) is det.
%
%   Weight ranks actions by cost, and free ones by their number. It leaves room below 1000 for breaking ties.

cost_weight(Cost, Weight) :-
    Weight is round(max(0, Cost) * 1000) * 1000 + 1000.

%!  relaxed_graph(+Grounding, -Graph) is det.
%
%   Link the atoms and operators of a grounding.

relaxed_graph(grounding(Quantities, Conditions, Keys, Operators), graph(Index, Nodes, Polled, Ready)) :-
    Index = index(Numbers, Quantities, Conditions),
    trie_new(Numbers),
    findall(Atom,
            (   member(Key, Keys), Atom = fact(Key)
            ;   nth1(Number, Conditions, _), Atom = goal(Number)
            ;   member(op(_, Needs, _), Operators), member(Atom, Needs), Atom \= fact(_)
            ),
            Listed),
    sort(Listed, Atoms),
    foldl(new_node(Numbers), Atoms, List, 1, _),
    compound_name_arguments(Nodes, nodes, List),
    foldl(link_operator(Numbers, Nodes), Operators, Uses, []),
    keysort(Uses, Sorted),
    group_pairs_by_key(Sorted, Groups),
    (   Groups = [0-Ready|Used] -> true ; Ready = [], Used = Groups ),
    foldl(set_users, List, 1-Used, _),
    foldl(poll(Quantities, Conditions), Atoms, List, Polled, []).

new_node(Numbers, Atom, node(_, _, none, _, _, _, _), Number, Next) :-
    trie_insert(Numbers, Atom, Number),
    Next is Number + 1.

link_operator(Numbers, Nodes, op(Label, Needs, Gives), Uses, Rest) :-
    convlist(atom_node(Numbers, Nodes), Gives, Given),
    (   Given == []
    ->  Uses = Rest
    ;   label_weights(Label, Steps, Weight),
        Operator = op(Sum, Steps, Weight, Given, Needed, Label),
        (   Needs == []
        ->  Sum = 0, Needed = [], Uses = [0-Operator|Rest]
        ;   link_needs(Needs, Numbers, Nodes, Operator, Sum, Needed, Uses, Rest)
        )
    ).

link_needs([Atom|Atoms], Numbers, Nodes, Operator, Sum, [Node|Needed], [Number-Operator|Uses], Rest) :-
    trie_lookup(Numbers, Atom, Number),
    arg(Number, Nodes, Node),
    arg(1, Node, Cost),
    (   Atoms == []
    ->  Sum = Cost, Needed = [], Uses = Rest
    ;   Sum = Cost + More,
        link_needs(Atoms, Numbers, Nodes, Operator, More, Needed, Uses, Rest)
    ).

atom_node(Numbers, Nodes, Atom, Node) :-
    trie_lookup(Numbers, Atom, Number),
    arg(Number, Nodes, Node).

label_weights(act(_, Cost), 1, Weight) :- cost_weight(Cost, Weight).
label_weights(guess, 1, Weight) :- cost_weight(0, Weight).
label_weights(free, 0, 0).
label_weights(repeat(_), 0, 0).

set_users(Node, Number-Groups, Next-Rest) :-
    (   Groups = [Number-Users|Rest] -> true ; Users = [], Rest = Groups ),
    arg(4, Node, Users),
    Next is Number + 1.

% An atom that is not simply one of the state's facts has a goal that succeeds where it is false.
poll(Quantities, Conditions, Atom, Node) -->
    (   { false_when(Atom, Quantities, Conditions, Node, Goal) } -> [Goal-Node] ; [] ).

false_when(fact(Key), Quantities, _, _, \+ Goal) :-
    \+ plain_fact(Quantities, Key),
    key_goal(Key, Goal).
false_when(absent(Key), _, _, _, \+ \+ Goal) :-
    key_goal(Key, Goal).
false_when(goal(Number), _, Conditions, _, \+ Goal) :-
    nth1(Number, Conditions, Condition),
    condition_goal(Condition, Goal).
false_when(Test, _, _, Node, Goal) :-
    ( Test = at_least(_) ; Test = above(_) ),
    arg(6, Node, Gap),
    gap_goal(Test, Gap, Goal).

key_goal(Key, Goal) :-
    key_fact(Key, Fact),
    stored(Fact, Goal).

%!  graph_index(+Graph, -Index) is det.
%!  forget_index(+Index) is det.
%!  graph_covers(+Index, +Fluents:list, +Conditions:list) is semidet.
%
%   The graph with this Index serves for Conditions, from a state with these Fluents.

graph_index(graph(Index, _, _, _), Index).

forget_index(index(Numbers, _, _)) :-
    trie_destroy(Numbers).

graph_covers(Index, Fluents, Conditions) :-
    Index = index(Numbers, Quantities, _),
    forall(member(Fact, Fluents), ( fact_key(Quantities, Fact, Key), trie_lookup(Numbers, fact(Key), _) )),
    forall(member(Condition, Conditions), condition_atom(Index, Condition, _)).

condition_atom(index(_, Quantities, Conditions), Condition, Atom) :-
    (   plain_fact(Quantities, Condition)
    ->  Atom = fact(Condition)
    ;   nth1(Number, Conditions, Known), Known =@= Condition
    ->  Atom = goal(Number)
    ).

% A fact that was never reached has a node of its own, which nothing gives.
condition_node(graph(Index, Nodes, _, _), Condition, Node) :-
    condition_atom(Index, Condition, Atom),
    arg(1, Index, Numbers),
    (   atom_node(Numbers, Nodes, Atom, Node) -> true ; Node = node(_, _, none, [], _, _, _) ).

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
%   are its actions that could come first. Fails where there is no such plan.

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

%!  out_of_reach(+Graph, +Conditions:list, -Unreached:list) is det.
%
%   Unreached are the Conditions that no relaxed plan achieves from the loaded state.

out_of_reach(Graph, Conditions, Unreached) :-
    findall(Condition,
            ( explore(Graph, steps, 1, _),
              member(Condition, Conditions),
              condition_node(Graph, Condition, Node),
              arg(1, Node, Cost),
              var(Cost)
            ),
            Unreached).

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
    Operator = op(Sum, Steps, Weight, Gives, _, _),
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

% Each use is use(Label, Times)-Operator. An action that several atoms rest on counts as often as the neediest wants it.
supports([]) --> [].
supports([node(_, Support, _, _, _, Gap, Taken)|Nodes]) -->
    (   { nonvar(Taken) ; Support == state }
    ->  []
    ;   { Taken = true, Support = op(_, _, _, _, Needs, Label) },
        (   { Label = repeat(Step), number(Step), Needs = [node(_, Changer, _, _, _, _, _)] }
        ->  { Times is max(1, ceiling(Gap / Step)), arg(6, Changer, Repeated) },
            [use(Repeated, Times)-Changer]
        ;   [use(Label, 1)-Support]
        ),
        supports(Needs)
    ),
    supports(Nodes).

total([], _, _, Total, Total, []).
total([use(Label, Times)-op(Sum, Steps, Weight, _, _, _)|Uses], Last, Measure, Total0, Total, Preferred) :-
    (   Label == Last, Label \== guess -> Total1 = Total0
    ;   Measure == steps -> Total1 is Total0 + Times * Steps
    ;   Total1 is Total0 + Times * Weight
    ),
    (   Label = act(Action, _), Sum =:= 0 -> Preferred = [Action|More] ; Preferred = More ),
    total(Uses, Label, Measure, Total1, Total, More).
