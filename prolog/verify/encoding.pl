:- module(pyl_encoding,
          [ encoded_space/3,            % :Explore, -Extent, -Answer
            encoded_policy_graph/3      % +Goals, :Explore, -Answer
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('../explain/outcomes').
:- use_module('../world/predicates').
:- use_module('../world/source').

/** <module> Graphs as JSON

Prolog prints lists of numbers and plain strings as valid JSON, many times faster
than a JSON library does. So each state's row is printed as such a list as soon as
it is found, with numbers in place of facts and goals, and a space after it.
A row is [Label, Moves, Ties], and a move is [Cost, [[Probability, State], ...]].

call(Explore, Visit, Codes) goes through a graph, as in pyl_graph.
*/

:- meta_predicate encoded_space(2, -, -), encoded_policy_graph(+, 2, -), printed(2, 2, -, -).

%!  encoded_space(:Explore, -Extent, -Answer:dict) is det.
%
%   Extent is `whole`, or else `with_goal` or `without_goal` for a part of the space.

encoded_space(Explore, Extent, Answer) :-
    Seen = seen(0, without_goal),
    printed(Explore, write_space_row(Seen), Codes, Answer),
    Seen = seen(Count, Part),
    (   length(Codes, Count) -> Extent = whole ; Extent = Part ).

write_space_row(Seen, Met, Moves) :-
    arg(1, Seen, Before),
    Count is Before + 1,
    nb_setarg(1, Seen, Count),
    (   Met == [] -> true ; nb_setarg(2, Seen, with_goal) ),
    write_row([Met, Moves, []]).

write_row(Row) :-
    format('~q ', [Row]).

printed(Explore, Visit, Codes, _{codes: CodeText, rows: RowText}) :-
    with_output_to(string(RowText), call(Explore, Visit, Codes)),
    with_output_to(string(CodeText), forall(member(Code, Codes), format('~16r ', [Code]))).

%!  encoded_policy_graph(+Goals, :Explore, -Answer:dict) is det.
%
%   Answer also has `items`: [Kind, Text, Predicate] for each number that stands
%   for an item of a tie tree. Ties is [Tree, Open, Arrivals]. A tree is a move's
%   place, or a list of [Item, Tree]. Arrivals has, for each outcome of each move,
%   the facts that it adds as a list of batches. Within a batch their order is not known.

encoded_policy_graph(Goals, Explore, Answer) :-
    setup_call_cleanup(trie_new(Numbers),
                       ( printed(Explore, write_policy_row(Numbers), _, Printed),
                         findall(Number-Item, trie_gen(Numbers, Item, Number), Pairs)
                       ),
                       trie_destroy(Numbers)),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Items),
    maplist(item_answer(Goals), Items, Answers),
    put_dict(items, Printed, Answers, Answer).

write_policy_row(Numbers, Label, Moves) :-
    (   Label = moves(Tree, Choices, Open)
    ->  Name = "moves",
        Ties = [TreeList, OpenNumbers, Arrivals],
        tree_list(Tree, Numbers, TreeList),
        maplist(item_number(Numbers, open), Open, OpenNumbers),
        maplist(arrivals(Numbers), Choices, Arrivals)
    ;   atom_string(Label, Name), Ties = []
    ),
    write_row([Name, Moves, Ties]).

tree_list(answer(Place), _, Place).
tree_list(tie(Options), Numbers, Lists) :-
    maplist(option_list(Numbers), Options, Lists).

option_list(Numbers, Item-Tree, [Number, List]) :-
    item_number(Numbers, Item, Number),
    tree_list(Tree, Numbers, List).

% Conditional effects add their facts in the order in which their conditions find them.
arrivals(Numbers, Action-News, Lists) :-
    (   has_conditional_effect(Action) -> Order = unknown ; Order = listed ),
    maplist(batches(Numbers, Order), News, Lists).

batches(Numbers, Order, Facts, Batches) :-
    maplist(item_number(Numbers, fact), Facts, Items),
    (   Order == unknown -> Batches = [Items] ; findall([Item], member(Item, Items), Batches) ).

item_number(Numbers, Kind, Term, Number) :-
    Item =.. [Kind, Term],
    item_number(Numbers, Item, Number).

item_number(Numbers, Item, Number) :-
    (   trie_lookup(Numbers, Item, Number)
    ->  true
    ;   trie_property(Numbers, value_count(Number)),
        trie_insert(Numbers, Item, Number)
    ).

% A rule may have bound the variables of the goal that it matched.
item_answer(_, any, ["any", "", ""]) :- !.
item_answer(Goals, Item, [KindText, Text, Predicate]) :-
    Item =.. [Kind, Found],
    (   Kind \== fact, ( member(Term, Goals), Term =@= Found ; member(Term, Goals), \+ Term \= Found )
    ->  true
    ;   Term = Found
    ),
    indicator(Term, Indicator),
    maplist(term_text, [Kind, Term, Indicator], [KindText, Text, Predicate]).
