:- module(pyl_markov,
          [ graph_values/2,             % +Rows, -Values
            choice_value/3              % +Cost, +Weighted, -Value
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(equations).

/** <module> The best that can be done in a graph of choices

A value is Probability-Cost: the greatest probability of reaching a goal, and the
least expected cost among the ways that have it. Cost is counted until the run
reaches a goal, or a state from which none can be reached.

    ?- graph_values([[1-[0.5-1, 0.5-2], 1-[0.9-2, 0.1-3]], goal, []], Values).
    Values = [1-2.0, 1-0, 0-0].

Probabilities of 0 and 1 are found from the graph alone, so they are exact. The
rest comes from value iteration, one strongly connected component at a time.
Where that is slow to settle, policy iteration takes over.
*/

:- set_prolog_flag(optimise, true).

% Costs fall from above. From below, a cycle of free actions would look like a way to the goal.
cost_ceiling(1.0e18).
precision(1.0e-13).
quick_sweeps(12).
most_equations(2000).

%!  graph_values(+Rows:list, -Values:list) is det.
%
%   Row N describes state N: `goal`, known(Value), or a list of choices
%   Cost-[Probability-State, ...]. A negative cost counts as 0 where it could be
%   earned over and over by choice.

graph_values([], []) :- !.
graph_values(List, Values) :-
    compound_name_arguments(Rows, rows, List),
    length(List, Count),
    predecessors(Rows, Count, Before),
    findall(State, ( arg(State, Rows, Row), end_value(Row, Chance-_), Chance > 0 ), Ends),
    backward(Ends, Before, any, Count, Rank),
    include(sure_end(Rows), Ends, SureEnds),
    sure_states(SureEnds, Before, Rank, Count, Sure),
    findall(Value, ( arg(State, Rows, Row), first_value(Row, State, Rank, Sure, Value) ), Firsts),
    pairs_keys_values(Firsts, ChanceList, CostList),
    compound_name_arguments(Chances, chances, ChanceList),
    compound_name_arguments(Costs, costs, CostList),
    components(Rows, Rank, Count, Components),
    forall(member(Component, Components), solve(Component, Rows, Chances, Costs)),
    findall(Chance-Cost, ( arg(State, Chances, Chance), arg(State, Costs, Cost) ), Values).

end_value(goal, 1-0).
end_value(known(Value), Value).

sure_end(Rows, State) :-
    arg(State, Rows, Row),
    end_value(Row, 1-_).

first_value(Row, State, Rank, Sure, Value) :-
    cost_ceiling(Ceiling),
    (   end_value(Row, Value) -> true
    ;   marked(Sure, State) -> Value = 1-Ceiling
    ;   marked(Rank, State) -> Value = 0.0-Ceiling
    ;   Value = 0-0
    ).

marked(Marks, State) :-
    arg(State, Marks, Mark),
    nonvar(Mark).

% For each state, State-Outcomes for the choices that can lead to it.
predecessors(Rows, Count, Before) :-
    length(Lists, Count),
    maplist(=([]), Lists),
    compound_name_arguments(Before, before, Lists),
    Rows =.. [_|List],
    foldl(note_row(Before), List, 1, _).

note_row(Before, Row, State, Next) :-
    (   is_list(Row) -> maplist(note_choice(Before, State), Row) ; true ),
    Next is State + 1.

note_choice(Before, State, _-Outcomes) :-
    maplist(note_outcome(Before, State-Outcomes), Outcomes).

note_outcome(Before, Choice, _-Next) :-
    arg(Next, Before, Known),
    setarg(Next, Before, [Choice|Known]).

% Rank has the distance of each state that can reach Ends, by choices whose outcomes are all marked in Within.
backward(Ends, Before, Within, Count, Rank) :-
    functor(Rank, rank, Count),
    maplist(rank(Rank, 0), Ends),
    layers(Ends, 1, Before, Within, Rank).

rank(Rank, Distance, State) :-
    arg(State, Rank, Distance).

layers([], _, _, _, _).
layers([State|States], Distance, Before, Within, Rank) :-
    foldl(step_back(Before, Within, Rank, Distance), [State|States], Layer, []),
    Further is Distance + 1,
    layers(Layer, Further, Before, Within, Rank).

step_back(Before, Within, Rank, Distance, State) -->
    { arg(State, Before, Choices) },
    rank_choices(Choices, Within, Rank, Distance).

rank_choices([], _, _, _) --> [].
rank_choices([State-Outcomes|Choices], Within, Rank, Distance) -->
    (   { arg(State, Rank, Own), var(Own), ( Within == any -> true ; all_marked(Outcomes, Within) ) }
    ->  { Own = Distance }, [State]
    ;   []
    ),
    rank_choices(Choices, Within, Rank, Distance).

all_marked([], _).
all_marked([_-State|Outcomes], Marks) :-
    marked(Marks, State),
    all_marked(Outcomes, Marks).

% The greatest set from which Ends can be reached with no risk of leaving it.
sure_states(Ends, Before, Within, Count, Sure) :-
    backward(Ends, Before, Within, Count, Fewer),
    term_variables(Within, Out0),
    term_variables(Fewer, Out),
    (   same_length(Out0, Out) -> Sure = Fewer ; sure_states(Ends, Before, Fewer, Count, Sure) ).

% Tarjan's algorithm, over the states that have choices and a chance. A component comes
% after those that it leads to, and lists the states that are nearest to a goal first.
components(Rows, Rank, Count, Components) :-
    functor(Lows, lows, Count),
    findall(State, arg(State, Rows, _), States),
    foldl(connect(graph(Rows, Rank, Lows)), States, walk(0, [], Components, 0), walk(_, _, [], _)).

% The walk is walk(Visited, Stack, Components, Low). A finished state's low link is `done`.
connect(Graph, State, Walk0, Walk) :-
    Graph = graph(Rows, Rank, Lows),
    Walk0 = walk(Number, Stack0, Components0, Low0),
    arg(State, Lows, Seen),
    (   integer(Seen)
    ->  Low is min(Low0, Seen), Walk = walk(Number, Stack0, Components0, Low)
    ;   var(Seen), marked(Rank, State), arg(State, Rows, Row), is_list(Row)
    ->  setarg(State, Lows, Number),
        Visited is Number + 1,
        findall(Next, ( member(_-Outcomes, Row), member(_-Next, Outcomes) ), Nexts),
        foldl(connect(Graph), Nexts, walk(Visited, [State|Stack0], Components0, Number),
              walk(Later, Stack1, Components1, Own)),
        (   Own =:= Number
        ->  take_component(Stack1, State, Graph, Ranked, Stack),
            keysort(Ranked, Sorted),
            pairs_values(Sorted, Component),
            Components1 = [Component|Components],
            Walk = walk(Later, Stack, Components, Low0)
        ;   Low is min(Low0, Own), Walk = walk(Later, Stack1, Components1, Low)
        )
    ;   Walk = Walk0
    ).

take_component([State|Stack0], Root, Graph, [Distance-State|Ranked], Stack) :-
    Graph = graph(_, Rank, Lows),
    setarg(State, Lows, done),
    arg(State, Rank, Distance),
    (   State == Root -> Ranked = [], Stack = Stack0 ; take_component(Stack0, Root, Graph, Ranked, Stack) ).

solve(Component, Rows, Chances, Costs) :-
    maplist(leaving_choices(Rows), Component, All),
    findall(State-Free,
            ( member(State-Choices, All), \+ arg(State, Chances, 1),
              findall(0-Outcomes, member(_-Outcomes, Choices), Free) ),
            Unsure),
    iterate(Unsure, max, Chances),
    maplist(surest_choices(Chances), All, Surest),
    bounded_rewards(Component, Surest, Priced),
    iterate(Priced, min, Costs).

% A choice is made again until it leaves the state, which saves iterating over the commonest cycle.
leaving_choices(Rows, State, State-Choices) :-
    arg(State, Rows, Row),
    convlist(until_it_leaves(State), Row, Choices).

until_it_leaves(State, Cost0-Outcomes0, Choice) :-
    (   memberchk(_-State, Outcomes0)
    ->  exclude(leads_to(State), Outcomes0, [First|Others]),
        pairs_keys([First|Others], Chances),
        sum_list(Chances, Leaves),
        Cost is Cost0 / Leaves,
        findall(Chance-Next, ( member(Own-Next, [First|Others]), Chance is Own / Leaves ), Outcomes),
        Choice = Cost-Outcomes
    ;   Choice = Cost0-Outcomes0
    ).

leads_to(State, _-State).

surest_choices(Chances, State-Choices, State-Surest) :-
    arg(State, Chances, Best),
    include(as_sure(Chances, Best), Choices, Surest).

as_sure(Chances, Best, _-Outcomes) :-
    (   Best == 1
    ->  \+ ( member(_-Next, Outcomes), \+ arg(Next, Chances, 1) )
    ;   expected(Outcomes, Chances, 0, Chance), Chance >= Best * (1 - 1.0e-9)
    ).

bounded_rewards(Component, Rows0, Rows) :-
    (   member(_-Choices, Rows0), member(Cost-_, Choices), Cost < 0, memberchk(_-[_, _|_], Rows0)
    ->  maplist(bounded_row(Component), Rows0, Rows)
    ;   Rows = Rows0
    ).

bounded_row(Component, State-Choices0, State-Choices) :-
    findall(Cost-Outcomes,
            ( member(Own-Outcomes, Choices0),
              (   Own < 0, forall(member(_-Next, Outcomes), memberchk(Next, Component)) -> Cost = 0 ; Cost = Own )
            ),
            Choices).

iterate(Rows, Aim, Values) :-
    quick_sweeps(Quick),
    (   between(1, Quick, _), settles(Rows, Aim, Values)
    ->  true
    ;   most_equations(Most), length(Rows, Count), Count =< Most,
        findall(none, member(_, Rows), Unchosen),
        iterate_choices(Rows, Aim, Values, Unchosen)
    ->  true
    ;   once(( repeat, settles(Rows, Aim, Values) ))
    ).

settles(Rows, Aim, Values) :-
    sweep(Rows, Aim, Values, settled, Change),
    (   Change == settled -> true ; Rows = [_] ).

% A state changes its choice only for a better one, so ties cannot make the choices go round.
iterate_choices(Rows, Aim, Values, Chosen0) :-
    maplist(better_choice(Aim, Values), Rows, Chosen0, Chosen),
    (   Chosen == Chosen0
    ->  true
    ;   exclude(==(none), Chosen, Choices),
        chosen_values(Choices, Values, Exact),
        maplist(keep_better(Aim, Values), Exact),
        iterate_choices(Rows, Aim, Values, Chosen)
    ).

% Values move one way only, or rounding could keep two choices taking turns.
keep_better(Aim, Values, State-Value) :-
    arg(State, Values, Old),
    best([Value-[]], Aim, Values, Old, New),
    nb_setarg(State, Values, New).

better_choice(Aim, Values, State-Choices, Chosen0, Chosen) :-
    arg(State, Values, Old),
    best(Choices, Aim, Values, Old, New),
    (   has_moved(Old, New)
    ->  once(( member(Cost-Outcomes, Choices), expected(Outcomes, Values, Cost, Value), Value =:= New )),
        nb_setarg(State, Values, New),
        Chosen = State-(Cost-Outcomes)
    ;   Chosen = Chosen0
    ).

has_moved(Old, New) :-
    precision(Precision),
    abs(New - Old) > Precision * max(1.0e-6, abs(New)).

sweep([], _, _, Change, Change).
sweep([State-Choices|Rows], Aim, Values, Change0, Change) :-
    arg(State, Values, Old),
    best(Choices, Aim, Values, Old, New),
    nb_setarg(State, Values, New),
    (   has_moved(Old, New) -> Change1 = moving ; Change1 = Change0 ),
    sweep(Rows, Aim, Values, Change1, Change).

best([], _, _, Best, Best).
best([Cost-Outcomes|Choices], Aim, Values, Best0, Best) :-
    expected(Outcomes, Values, Cost, Value),
    (   ( Aim == min -> Value < Best0 ; Value > Best0 ) -> Best1 = Value ; Best1 = Best0 ),
    best(Choices, Aim, Values, Best1, Best).

expected([], _, Sum, Sum).
expected([Chance-State|Outcomes], Values, Sum0, Sum) :-
    arg(State, Values, Value),
    Sum1 is Sum0 + Chance * Value,
    expected(Outcomes, Values, Sum1, Sum).

%!  choice_value(+Cost, +Weighted:list, -Value) is det.
%
%   Value is that of a choice with this Cost, whose outcomes are Probability-Value.

choice_value(Cost, Weighted, Chance-Total) :-
    foldl(add_outcome, Weighted, 0-Cost, Sum-Total),
    (   forall(member(_-(Own-_), Weighted), Own == 1) -> Chance = 1 ; Sum =:= 0 -> Chance = 0 ; Chance = Sum ).

add_outcome(Weight-(Chance-Cost), Chance0-Cost0, Chance1-Cost1) :-
    Chance1 is Chance0 + Weight * Chance,
    Cost1 is Cost0 + Weight * Cost.
