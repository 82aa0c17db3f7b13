:- module(pyl_grounding,
          [ ground_relaxation/3         % +Which, +Conditions, -Grounding
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(terms)).
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module('../world/state').
:- use_module(combinations).
:- use_module(quantities).
:- use_module(relaxation).

/** <module> Listing what the relaxation can do from the loaded state

The facts that can be reached, were nothing ever deleted, are found first. Each
binding of a rule over them is then an operator op(Label, Needs, Gives), where
Needs and Gives are lists of atoms:

  - fact(Key), absent(Key)
  - a test, at_least(Expression) or above(Expression)
  - changed(Value, By): an action has changed a quantity.
  - either(ListsOfAtoms)
  - goal(Number): that one of the conditions asked about holds.

Label is act(Action, Cost), `free` for a mere inference, repeat(Step) for one
from a change to a test, or `guess` for a condition that is not understood.
*/

% A listed value that is still growing at this many facts of one predicate is taken to grow for ever.
most_computed_facts(1000).

% fires(Key, Rule, Bindings): with the facts reached before it, Key gives Rule these Bindings.
% rule(Number, Bindings, Rule), and inner(Number, Bindings, Parts) for a query within a rule.
:- dynamic fires/3, rule/3, inner/3.

%!  ground_relaxation(+Which, +Conditions:list, -Grounding) is semidet.
%
%   Grounding is grounding(Quantities, Asked, Keys, Operators), where Asked are the
%   Conditions that are no plain facts. Which is `all` for every action, or `needed`
%   to leave out those that the relaxation can do without.

ground_relaxation(Which, Conditions, grounding(Quantities, Asked, Keys, Operators)) :-
    member(Values, [listed, measured]),
    relaxed_rules(Values, Quantities, All),
    (   Which == needed, \+ domain_has_costs -> without_combinations(All, Rules) ; Rules = All ),
    exclude(plain_fact(Quantities), Conditions, Asked),
    current_fluents(Fluents),
    setup_call_cleanup(trie_new(Seen),
                       once(operators(Values, Quantities, Rules, Asked, Fluents, Seen, Keys, Operators)),
                       ( trie_destroy(Seen), forget_grounding, change_fluents(Fluents) )),
    !.

forget_grounding :-
    maplist(retractall, [fires(_, _, _), rule(_, _, _), inner(_, _, _)]),
    forall(( predicate_kind(Indicator, fluent), indicator(Key, Indicator), prefixed('reached:', Key, Stored) ),
           retractall(Stored)).

operators(Values, Quantities, Rules, Conditions, Fluents, Seen, Keys, Operators) :-
    flag(pyl_inner, _, 0),
    forall(nth1(Number, Rules, Rule), install_rule(Quantities, Number, Rule)),
    findall(Indicator, ( Values == listed, member(Rule, Rules), makes_values(Quantities, Rule, Indicator) ), Growing),
    maplist(fact_key(Quantities), Fluents, Start),
    include(trie_insert(Seen), ['$start'|Start], First),
    reach(First, Seen, Growing, ['$start'|Keys], Found),
    sort(Found, Instances),
    (   fluents_behind((cost(_, _), reward(_, _)), []) -> Scene = any ; Scene = like(Fluents, Quantities) ),
    findall(Operator, action_operator(Instances, Scene, Operator), Acting, Meeting),
    findall(Operator, goal_operator(Quantities, Conditions, Operator), Meeting),
    findall(Atom, ( member(op(_, Needs, _), Acting), member(Atom, Needs), Atom \= fact(_) ), Atoms),
    findall(Change, ( member(op(_, _, Gives), Acting), member(Change, Gives), Change = changed(_, _) ), Listed),
    sort(Listed, Changes),
    inferences(Atoms, Seen, Changes, Inferences),
    append(Acting, Inferences, Operators).

makes_values(Quantities, rule(_, _, query(Lookups, _, _), Adds, _), Indicator) :-
    member(Add, Adds),
    fact_key(Quantities, Add, Key),
    compound(Key),
    once(( arg(_, Key, Argument), \+ ground(Argument), \+ ( var(Argument), occurs_in(Lookups, Argument) ) )),
    indicator(Key, Indicator).

install_rule(Quantities, Number, rule(Action0, Probability, Query, Adds, Deletes)) :-
    Query = query(Lookups, Calls, Parts0),
    maplist(compiled_part(Lookups-Calls), Parts0, Parts),
    maplist(fact_key(Quantities), Adds, New),
    maplist(fact_key(Quantities), Deletes, Gone),
    findall_sharing(Adds, set(Key, Position, Expression),
                    ( member(Add, Adds), indicator(Add, Indicator), member(Indicator-Position, Quantities),
                      fact_key(Quantities, Add, Key), arg(Position, Add, Expression) ),
                    Settings),
    term_variables(Action0-Probability-Parts-Adds-Deletes, Variables),
    Bindings =.. [bindings|Variables],
    mapsubterms(open_argument, Action0, Action),
    assertz(rule(Number, Bindings, effects(New, Action, Probability, Parts, Gone, Settings))),
    forall(( memberchk(fact(_), Lookups) -> select(fact(Key), Lookups, Others) ; Key = '$start', Others = Lookups ),
           ( join_goal(Key, query(Others, Calls, _), Goal), assertz((fires(Key, Number, Bindings) :- Goal)) )).

open_argument(Term, _) :-
    nonvar(Term),
    ( Term == '$unknown' -> true ; Term = '$value'(_, _) ).

compiled_part(Known, Part, Compiled) :-
    (   ( Part = some(Queries) ; Part = none(Queries) )
    ->  flag(pyl_inner, Number, Number + 1),
        term_variables(Queries, All),
        include(occurs_in(Known), All, Shared),
        forall(member(Query, Queries), install_inner(Number, Shared, Query)),
        functor(Part, Name, _),
        Compiled =.. [Name, Number, Shared]
    ;   Compiled = Part
    ).

install_inner(Number, Shared, Query) :-
    Query = query(Lookups, Calls, Parts0),
    maplist(compiled_part(Shared-Lookups-Calls), Parts0, Parts),
    join_goal(Shared, Query, Goal),
    assertz((inner(Number, Shared, Parts) :- Goal)).

% A fact is stored only as it is taken up, so each binding is found when the last of its facts is.
reach([], _, _, [], []).
reach([Key|Keys], Seen, Growing, Reached, Instances) :-
    findall(Number-Bindings,
            ( member(Next, [Key|Keys]),
              ( Next == '$start' -> true ; prefixed('reached:', Next, Stored), assertz(Stored) ),
              fires(Next, Number, Bindings)
            ),
            Found),
    findall(Add,
            ( member(Number-Bindings, Found),
              rule(Number, Bindings, effects(Adds, _, _, _, _, _)),
              member(Add, Adds),
              trie_insert(Seen, Add)
            ),
            New),
    ground(New),
    \+ ( member(Indicator, Growing), endless(Indicator) ),
    append([Key|Keys], Later, Reached),
    append(Found, More, Instances),
    reach(New, Seen, Growing, Later, More).

endless(Indicator) :-
    indicator(Key, Indicator),
    prefixed('reached:', Key, Stored),
    predicate_property(Stored, number_of_clauses(Count)),
    most_computed_facts(Most),
    Count > Most.

action_operator(Instances, Scene, op(act(Action, Cost), Needs, Gives)) :-
    member(Number-Bindings, Instances),
    rule(Number, Bindings, effects(Adds, Action, Probability, Parts, Deletes, Settings)),
    all_needs(Parts, Needs),
    gives(Adds, Deletes, Settings, Gives),
    set_scene(Scene, Needs),
    likely_cost(Action, Probability, Cost).

goal_operator(Quantities, Conditions, op(Label, Needs, [goal(Number)])) :-
    nth1(Number, Conditions, Condition),
    relaxed_condition(Quantities, Condition, Queries),
    (   sub_var(unknown, Queries) -> Label = guess ; Label = free ),
    compiled_part([], some(Queries), Part),
    all_needs([Part], Needs).

gives([Add|Adds], Deletes0, Settings, [fact(Add)|Gives]) :-
    delete(Deletes0, Add, Deletes),
    gives(Adds, Deletes, Settings, Gives).
gives([], Deletes, Settings, Gives) :-
    maplist(absence, Deletes, Absences),
    maplist(setting_change, Settings, Changes),
    append(Absences, Changes, Gives).

absence(Key, absent(Key)).

setting_change(set(Key, Position, Expression), Change) :-
    quantity_change(Key, Position, Expression, Change).

% Where costs depend on the state, each is read in one that is like the start but for what the action needs.
set_scene(any, _).
set_scene(like(Start, Quantities), Needs) :-
    findall(Fact, ( member(fact(Fact), Needs), plain_fact(Quantities, Fact) ), Needed),
    maplist(indicator, Needed, Replaced),
    findall(Fact, ( member(Fact, Start), indicator(Fact, Indicator), \+ memberchk(Indicator, Replaced) ),
            Facts, Needed),
    sort(Facts, Fluents),
    change_fluents(Fluents).

change_fluents(Fluents) :-
    current_fluents(Loaded),
    switch_fluents(Loaded, Fluents).

% The action may not be legal in the loaded state, where its cost may then make no sense.
likely_cost(Action, Probability, Cost) :-
    (   ground(Action), catch(action_cost(Action, Own), Error, ( ordinary(Error) -> fail ; throw(Error) ))
    ->  true
    ;   Own = 1
    ),
    (   number(Probability), Probability > 0 -> Cost is Own / Probability ; Cost = Own ).

ordinary(pylearner_error(_, _)).
ordinary(error(Formal, _)) :- Formal \= resource_error(_).

% Fails where Parts can never hold.
all_needs(Parts, Needs) :-
    foldl(needs, Parts, Atoms, []),
    sort(Atoms, Needs).

needs(fact(Key)) --> [fact(Key)].
needs(absent(Key)) --> [absent(Key)].
needs(unknown) --> [].
needs(at_least(Expression)) --> test(at_least(Expression)).
needs(above(Expression)) --> test(above(Expression)).
needs(equal(Left, Right)) --> test(at_least(Left - Right)), test(at_least(Right - Left)).
needs(some(Number, Shared)) -->
    { findall(Needs, ( inner(Number, Shared, Parts), all_needs(Parts, Needs) ), Ways) },
    one_of(Ways).
needs(none(Number, Shared)) -->
    { findall(Ways, ( inner(Number, Shared, Parts), convlist(needs_against, Parts, Ways) ), Each) },
    foldl(one_of, Each).

needs_against(Part, Needs) :-
    opposite(Part, Opposite),
    all_needs([Opposite], Needs).

opposite(fact(Key), absent(Key)).
opposite(unknown, unknown).
opposite(at_least(Expression), above(-Expression)).
opposite(above(Expression), at_least(-Expression)).
opposite(equal(_, _), unknown).
opposite(some(Number, Shared), none(Number, Shared)).
opposite(none(Number, Shared), some(Number, Shared)).

test(Test) -->
    (   { arg(1, Test, Expression), measurable(Expression) } -> [Test] ; [] ).

one_of(Listed, Atoms, Rest) :-
    sort(Listed, Ways),
    (   Ways = [[]|_] -> Atoms = Rest
    ;   Ways = [Only] -> append(Only, Rest, Atoms)
    ;   Ways \== [], Atoms = [either(Ways)|Rest]
    ).

% The operators that give the disjunctions and tests among Atoms, and those within them.
inferences([], _, _, []).
inferences([Atom|Atoms], Seen, Changes, Operators) :-
    findall(Operator,
            ( member(Needed, [Atom|Atoms]), trie_insert(Seen, '$atom'(Needed)), inference(Needed, Changes, Operator) ),
            Found),
    findall(Needed, ( member(op(free, Needs, _), Found), member(Needed, Needs) ), Inner),
    append(Found, More, Operators),
    inferences(Inner, Seen, Changes, More).

inference(either(Ways), _, op(free, Needs, [either(Ways)])) :-
    !,
    member(Needs, Ways).
inference(Test, Changes, op(repeat(Step), [Change], [Test])) :-
    ( Test = at_least(_) ; Test = above(_) ),
    test_reads(Test, Value),
    Change = changed(Value, _),
    member(Change, Changes),
    helpful_step(Test, Change, Step).
