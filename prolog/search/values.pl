:- module(pyl_values,
          [ action_values/3,            % +Problem, +MaxStates, -Values
            start_value/3               % +Problem, +MaxStates, -Value
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../policy/codes').
:- use_module('../world/markov').
:- use_module(caches).
:- reexport(caches, [forget_searches/0]).
:- use_module(space).
:- reexport(space, [search_counts/2]).

/** <module> Exact values, where the states are few

A value is value(Probability, Cost), as in graph_values/2. A sure success has
probability 1 and a sure failure 0, as integers. Values are kept for each world
and goal, so a later question explores only the states that are new.

These predicates may leave any state loaded.
*/

:- set_prolog_flag(optimise, true).

most_states_kept(1 000 000).

% Of the codes in one exploration.
most_bits(250 000 000).

% kept(World, Goals, Book, Known): Known is a trie from a state's code to its
% value, or to beyond(Count) for one met by an exploration that passed Count states.
:- dynamic kept/4.

pyl_search_caches:forget :-
    forget_values.

forget_values :-
    forall(retract(kept(_, _, Book, Known)), ( forget_codebook(Book), trie_destroy(Known) )),
    set_flag(pyl_states_kept, 0).

%!  action_values(+Problem, +MaxStates, -Values:list) is semidet.
%
%   Values has Action-Value for each legal action at the start, with the action's
%   own cost included. Fails where more than MaxStates states lie ahead, or memory
%   would run short, or it meets a state from an exploration that failed so.

action_values(Problem, MaxStates, Values) :-
    with_table(Problem, Table, Start, choice_values(Table, Start, MaxStates, Values)).

choice_values(Table, Start, MaxStates, Values) :-
    Table = table(Book, Known, _),
    expansion(Choices),
    maplist(coded_choice(Book, Start), Choices, Coded),
    findall(Code, ( member(_-Outcomes, Coded), member(_-Code, Outcomes) ), Codes),
    explore(Codes, Table, MaxStates),
    maplist(action_value(Known), Choices, Coded, Values).

action_value(Known, choice(Action, _, _), Cost-Outcomes, Action-value(Chance, Total)) :-
    findall(Weight-Value, ( member(Weight-Code, Outcomes), trie_lookup(Known, Code, Value) ), Weighted),
    choice_value(Cost, Weighted, Chance-Total).

%!  start_value(+Problem, +MaxStates, -Value) is semidet.
%
%   As action_values/3, for the start itself.

start_value(Problem, MaxStates, value(Chance, Cost)) :-
    Table = table(_, Known, _),
    with_table(Problem, Table, Start, ( explore([Start], Table, MaxStates), trie_lookup(Known, Start, Chance-Cost) )).

:- meta_predicate with_table(+, -, -, 0).

with_table(problem(Init, Goals), table(Book, Known, Test), Start, Goal) :-
    enter_problem(Init, World),
    (   get_flag(pyl_states_kept, Count), most_states_kept(Most), Count > Most -> forget_values ; true ),
    target_test(target(Goals, []), Test),
    msort(Goals, Sorted),
    copy_term(Sorted, Key),
    numbervars(Key, 0, _),
    (   retract(kept(World, Key, Book, Known)) -> true ; new_codebook(Book), trie_new(Known) ),
    call_cleanup(within_memory(( note_loaded(Book, Start), Goal )), assertz(kept(World, Key, Book, Known))).

coded_choice(Book, Code, choice(_, Cost, Outcomes), Cost-Coded) :-
    maplist(coded_outcome(Book, Code), Outcomes, Coded).

coded_outcome(Book, Code, outcome(Chance, Adds, Deletes), Chance-Next) :-
    code_after(Book, Code, Adds, Deletes, Next).

% Give a value to each of Codes and to every state after them.
explore(Codes, Table, MaxStates) :-
    Table = table(_, Known, _),
    setup_call_cleanup(trie_new(Numbers),
                       (   foldl(number_state(Numbers), Codes, _, 0-Queue, Last),
                           rows(Queue, Last, Numbers, Table, MaxStates, Rows)
                       ->  graph_values(Rows, Values),
                           maplist(remember(Known), Queue, Values)
                       ;   forall(( trie_gen(Numbers, Code, _), \+ trie_lookup(Known, Code, _-_) ),
                                  remember(Known, Code, beyond(MaxStates))),
                           fail
                       ),
                       trie_destroy(Numbers)).

remember(Known, Code, Value) :-
    (   trie_delete(Known, Code, _) -> true ; flag(pyl_states_kept, Count, Count + 1) ),
    trie_insert(Known, Code, Value).

% The queue is an open list of codes, and Count-Tail says how many it has had.
number_state(Numbers, Code, Number, Count0-Tail0, Last) :-
    (   trie_lookup(Numbers, Code, Number)
    ->  Last = Count0-Tail0
    ;   Number is Count0 + 1,
        trie_insert(Numbers, Code, Number),
        Tail0 = [Code|Tail],
        Last = Number-Tail
    ).

rows(Queue, Last0, Numbers, Table, MaxStates, Rows) :-
    (   var(Queue)
    ->  Queue = [], Rows = []
    ;   Queue = [Code|Codes],
        row(Code, Table, MaxStates, Numbers, Row, Last0, Last),
        Rows = [Row|More],
        rows(Codes, Last, Numbers, Table, MaxStates, More)
    ).

row(Code, table(Book, Known, Test), MaxStates, Numbers, Row, Last0, Last) :-
    (   trie_lookup(Known, Code, Value), \+ ( Value = beyond(Count), Count < MaxStates )
    ->  Value = _-_, Row = known(Value), Last = Last0
    ;   state_kind(Book, Code, Test, Kind),
        (   Kind == target -> Row = goal, Last = Last0
        ;   Kind == broken -> Row = [], Last = Last0
        ;   expansion(Choices),
            maplist(coded_choice(Book, Code), Choices, Coded),
            foldl(number_choice(Numbers), Coded, Row, Last0, Last),
            Last = Count-_,
            Count =< MaxStates,
            book_size(Book, Bits),
            most_bits(Most),
            Count * Bits =< Most
        )
    ).

number_choice(Numbers, Cost-Coded, Cost-Numbered) -->
    foldl(number_outcome(Numbers), Coded, Numbered).

number_outcome(Numbers, Chance-Code, Chance-Number) -->
    number_state(Numbers, Code, Number).
