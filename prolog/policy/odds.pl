:- module(pyl_odds,
          [ toward/7,                   % +Reliance, +Link, +From, +To, -Action, -Chance, -Cost
            forget_odds/0
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(assoc)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('../world/caches').
:- use_module('../world/guards').
:- use_module('../world/markov').

/** <module> The surest way over a relation whose hops may go astray

Link is link(Key, Here, hop(Action, Cost, Probability), There, Goal), where each answer of Goal is one outcome of
Action at Here. Probability that is left over stays Here. Key and Reliance are as in pyl_paths.
*/

% Solving a map takes far longer than reading it, and a policy that acts one step at a time meets the same map again.
:- dynamic solved/2.

most_solved(64).

%!  forget_odds is det.
%
%   Forget the solved maps. That changes no answer, only the inferences that it takes.

forget_odds :-
    retractall(solved(_, _)).

%!  toward(+Reliance, +Link, +From, +To, -Action, -Chance, -Cost) is nondet.
%
%   Action starts a way from From that reaches To with the greatest Chance, and of those at the least expected Cost.

toward(kept(Name, Fluents), Link, From, To, Action, Chance, Cost) :-
    (   ground(From-To) -> From \== To ; throw(error(instantiation_error, _)) ),
    cache(Name, Fluents, Cache),
    arg(1, Link, Key),
    storable(Key), storable(From), storable(To),
    (   trie_lookup(Cache, best(Key, To, From), Best)
    ->  true
    ;   empty_assoc(Empty),
        map_from([From], Link, To, Empty, Map),
        assoc_to_list(Map, Places),
        best_choices(Places, Choices),
        forall(member(Place-Own, Choices), trie_put(Cache, best(Key, To, Place), Own)),
        memberchk(From-Best, Choices)
    ),
    member(Action-(Chance-Cost), Best).

% Map has `goal`, or a list of Action-(Cost-Outcomes), for each place that can be reached.
map_from([], _, _, Map, Map).
map_from([Place|Places], Link, To, Map0, Map) :-
    (   get_assoc(Place, Map0, _)
    ->  Map1 = Map0, Open = Places
    ;   small(Place),
        (   Place == To -> Row = goal ; choices(Link, Place, Row) ),
        put_assoc(Place, Map0, Row, Map1),
        findall(There, ( is_list(Row), member(_-(_-Outcomes), Row), member(_-There, Outcomes) ), Open, Places)
    ),
    map_from(Open, Link, To, Map1, Map).

choices(Link, Place, Choices) :-
    copy_term(Link, link(_, Place, hop(Action, Cost, Odds), There, Hop)),
    findall(Action-(Cost-(Probability-There)),
            ( call(Hop), checked_probability(Action-There, Cost, Odds, Probability), Probability > 0 ),
            Found),
    keysort(Found, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(choice(Place), Groups, Choices).

checked_probability(Hop, Cost, Odds, Probability) :-
    (   \+ ground(Hop) -> throw(error(instantiation_error, _))
    ;   \+ number(Cost) -> not_a_number(Cost)
    ;   \+ number(Odds) -> not_a_number(Odds)
    ;   min(Cost, Odds) < 0 -> Least is min(Cost, Odds), throw(error(domain_error(not_less_than_zero, Least), _))
    ;   Probability is float(Odds)
    ).

% A free hop costs a trifle, so that the best choices cannot go round.
choice(Place, Action-Answers, Action-(Cost-Outcomes)) :-
    pairs_keys_values(Answers, [Price|_], Listed),
    Cost is max(Price, 1.0e-6),
    aggregate_all(sum(Probability), member(Probability-_, Listed), Total),
    (   Total < 1 - 1.0e-6
    ->  Rest is 1 - Total, Outcomes = [Rest-Place|Listed]
    ;   findall(Share-There, ( member(Own-There, Listed), Share is Own / Total ), Outcomes)
    ).

best_choices(Places, Choices) :-
    variant_sha1(Places, Key),
    (   solved(Key, Known)
    ->  Choices = Known
    ;   findall(Place-Number, nth1(Number, Places, Place-_), Pairs),
        list_to_assoc(Pairs, Numbers),
        maplist(numbered_row(Numbers), Places, Rows),
        graph_values(Rows, Values),
        pairs_keys(Places, Names),
        pairs_keys_values(Valued, Names, Values),
        list_to_assoc(Valued, ValueOf),
        maplist(best_at(ValueOf), Places, Choices),
        most_solved(Most),
        (   aggregate_all(count, solved(_, _), Most) -> forget_odds ; true ),
        assertz(solved(Key, Choices))
    ).

numbered_row(Numbers, _-Choices, Row) :-
    (   Choices == goal
    ->  Row = goal
    ;   findall(Cost-Numbered, ( member(_-(Cost-Outcomes), Choices), looked_up(Numbers, Outcomes, Numbered) ), Row)
    ).

looked_up(Table, Outcomes, Found) :-
    findall(Probability-Entry, ( member(Probability-There, Outcomes), get_assoc(There, Table, Entry) ), Found).

best_at(ValueOf, Place-Choices, Place-Best) :-
    get_assoc(Place, ValueOf, Surest-_),
    findall(Action-(Chance-Total),
            ( is_list(Choices), Surest > 0,
              member(Action-(Cost-Outcomes), Choices),
              looked_up(ValueOf, Outcomes, Weighted),
              choice_value(Cost, Weighted, Chance-Total),
              (   Surest == 1 -> Chance == 1 ; Chance >= Surest * (1 - 1.0e-9) )
            ),
            Sure),
    findall(Total, member(_-(_-Total), Sure), Totals),
    (   min_list(Totals, Least) -> include(costs_at_most(Least), Sure, Best) ; Best = [] ).

costs_at_most(Least, _-(_-Cost)) :-
    Cost =< Least * (1 + 1.0e-9).
