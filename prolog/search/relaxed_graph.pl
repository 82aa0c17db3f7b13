:- module(pyl_relaxed_graph,
          [ relaxed_graph/2,            % +Grounding, -Graph
            graph_index/2,              % +Graph, -Index
            forget_index/1,             % +Index
            graph_covers/3,             % +Index, +Fluents, +Conditions
            condition_node/3,           % +Graph, +Condition, -Node
            graph_fact/2,               % +Graph, ?Fact
            consumers/3,                % +Graph, +Fact, -Operators
            only_moves/1,               % +Operator
            make_free/1,                % +Operator
            disable/1,                  % +Operator
            cost_weight/2               % +Cost, -Weight
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('../world/compile').
:- use_module('../world/predicates').
:- use_module(quantities).
:- use_module(relaxation).

/** <module> A grounded relaxation, linked for the heuristic

A graph is graph(Index, Nodes, Polled, Ready). Ready are the operators that need
nothing, and Polled the atoms whose truth has to be asked of the state.

An atom is node(Cost, Support, Best, Users, Wanted, Detail, Taken). Users are the
operators that need it, Detail is fact(Key) or gap(Gap), and the heuristic fills in the rest. An operator is
op(Sum, Steps, Weight, Gives, Needs, Label, Lost), where Sum adds up the Cost
variables of its needs, and Lost numbers the facts that it deletes. So an operator
is ready once its Sum is ground, and backtracking clears the graph for the next state.
*/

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

new_node(Numbers, Atom, node(_, _, none, _, _, Detail, _), Number, Next) :-
    (   Atom = fact(_) -> Detail = Atom ; Detail = gap(_) ),
    trie_insert(Numbers, Atom, Number),
    Next is Number + 1.

link_operator(Numbers, Nodes, op(Label, Needs, Gives), Uses, Rest) :-
    convlist(atom_node(Numbers, Nodes), Gives, Given),
    (   Given == []
    ->  Uses = Rest
    ;   label_weights(Label, Steps, Weight),
        convlist(lost_number(Numbers), Gives, Lost),
        Operator = op(Sum, Steps, Weight, Given, Needed, Label, Lost),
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

lost_number(Numbers, absent(Key), Number) :-
    trie_lookup(Numbers, fact(Key), Number).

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
    arg(6, Node, gap(Gap)),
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

%!  condition_node(+Graph, +Condition, -Node) is det.
%
%   A fact that was never reached has a node of its own, which nothing gives.

condition_node(graph(Index, Nodes, _, _), Condition, Node) :-
    condition_atom(Index, Condition, Atom),
    arg(1, Index, Numbers),
    (   atom_node(Numbers, Nodes, Atom, Node) -> true ; Node = node(_, _, none, [], _, _, _) ).

%!  graph_fact(+Graph, ?Fact) is nondet.
%
%   The relaxation reaches Fact. The order of the answers means nothing.

graph_fact(graph(index(Numbers, _, _), _, _, _), Fact) :-
    trie_gen(Numbers, fact(Fact), _).

%!  consumers(+Graph, +Fact, -Operators:list) is semidet.
%
%   Operators need Fact and delete it.

consumers(graph(index(Numbers, _, _), Nodes, _, _), Fact, Operators) :-
    trie_lookup(Numbers, fact(Fact), Number),
    arg(Number, Nodes, node(_, _, _, Users, _, _, _)),
    include(loses(Number), Users, Operators).

loses(Number, op(_, _, _, _, _, _, Lost)) :-
    memberchk(Number, Lost).

%!  only_moves(+Operator) is semidet.
%
%   Operator gives one atom, and deletes one fact.

only_moves(op(_, _, _, [_], _, _, [_])).

%!  make_free(+Operator) is det.
%!  disable(+Operator) is det.
%
%   Until backtracking, Operator takes no steps, or is never ready.

make_free(Operator) :-
    setarg(2, Operator, 0).

disable(Operator) :-
    setarg(1, Operator, never(_)).
