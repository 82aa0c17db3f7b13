:- module(pyl_links,
          [ hop_clause/3,               % +Head, +Hop, -Clause
            link_name/4,                % +Goal, +Hops, +Arguments, -Link
            hop_conditions/6,           % +Old, +New, +Preconditions, +Variant, +Others, -Conditions
            safe_value/2                % +Fact, -Guard
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/builtins').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module(cover).
:- use_module(invent).
:- use_module(joins).
:- use_module(keys).
:- use_module(matching).
:- use_module(regression).
:- use_module(types).

/** <module> The link of a route: what a single hop needs

A hop is hop(Old, New, Conditions), for an action that replaces the value Old by New. Variants are as in pyl_routes.
*/

%!  hop_clause(+Head, +Hop, -Clause) is det.

hop_clause(Head, hop(Old, New, Needed), (Head :- Body)-[hop(Old, New)]) :-
    partition(gives_a_step(Old-New, Needed), Needed, Steps, Rest),
    partition(joins_both_or_adds(Old, New), Rest, First, Others),
    partition(is_link, Others, Second, Third),
    append([Steps, First, Second, Third], Listed),
    tests_after_bindings(Listed, Conditions),
    conjunction(Conditions, Body).

gives_a_step(Hop, Conditions, Condition) :-
    Condition \= plus(_, _, _),
    member(plus(_, Step, _), Conditions),
    var(Step),
    \+ occurs_in(Hop, Step),
    occurs_in(Condition, Step),
    !.

% A path is searched from both ends, so the condition that relates them goes first.
joins_both_or_adds(_, _, plus(_, _, _)) :-
    !.
joins_both_or_adds(Old, New, Condition) :-
    \+ test_literal(Condition),
    forall(member(Fact-Other, [Old-New, New-Old]),
           ( term_variables(Fact, Variables), exclude(occurs_in(Other), Variables, Own),
             shares_variable(Condition, Own)
           )).

%!  link_name(+Goal, +Hops:list, +Arguments:list, -Link) is det.
%
%   Link is named after Goal, and is called open if actions can change it.

link_name(Goal, Hops, Arguments, Link) :-
    functor(Goal, Name, _),
    (   member(hop(_, _, Needed), Hops), member(Condition, Needed),
        ( changeable(Condition) ; invented_changes(Condition) )
    ->  Words = [Name, open, link]
    ;   Words = [Name, link]
    ),
    append(Arguments, [_, _], All),
    invented_literal(Words, All, Literal),
    functor(Literal, LinkName, _),
    Link =.. [LinkName|Arguments].

invented_changes(Literal) :-
    definition(Literal, Body),
    changeable(Body).

%!  hop_conditions(+Old, +New, +Preconditions:list, +Variant, +Others, -Conditions:list) is det.
%
%   What a hop needs: conditions that never change, those on its places, and that it breaks no constraint.

hop_conditions(Old, New, Preconditions, Variant, Others, Conditions) :-
    exclude(==(Old), Preconditions, Rest),
    partition(changeable, Rest, Changing, Static),
    term_variables(Old-New, Terms),
    convlist(narrowest_type(Preconditions), Terms, Types),
    append(Static, Types, Typed),
    list_to_set(Typed, Distinct),
    maplist(either_way(Old), Distinct, Fixed),
    term_variables(Old, Before),
    include(occurs_in(New), Before, Key),
    linked_conditions(Fixed, Old-New, Key, Near),
    term_variables(Old-New-Near, Variables),
    exclude(occurs_in(Key), Variables, Places),
    include(shares_variable(Places), Changing, OnPlaces),
    convlist(hop_condition(Variant, Others, Old-New), OnPlaces, Direct),
    % What lies at a place may have to be in some state, as a gate must be open.
    term_variables(Places-Direct, Reached),
    exclude(occurs_in(Key), Reached, Things),
    include(shares_variable(Things), Changing, Local),
    convlist(hop_condition(Variant, Others, Old-New), Local, Kept),
    findall_sharing(New, Guard, safe_value(New, Guard), Guards),
    linked_conditions(Fixed, Old-New-Kept, [], Linked),
    append([Linked, Kept, Guards], All),
    runnable(All, Old-New, Runnable),
    without_implied_types(Runnable, Conditions).

% Sums must run from either end.
either_way(Old, Condition, Either) :-
    (   Condition = (Sum is One + Other), is_step(Old, One, Other) -> Either = plus(One, Other, Sum)
    ;   Condition = (Sum is Other + One), is_step(Old, One, Other) -> Either = plus(One, Other, Sum)
    ;   Condition = (Rest is One - Other), is_step(Old, One, Other) -> Either = plus(Rest, Other, One)
    ;   Either = Condition
    ).

is_step(Old, Place, Step) :-
    var(Place),
    occurs_in(Old, Place),
    ( integer(Step) ; var(Step) ),
    !.

% A value of another object, such as where the carrier is, can be changed on the way.
hop_condition(Variant, Others, Hop, Condition, Kept) :-
    (   literal_kind(Condition, fluent), single_valued(Condition)
    ->  Others == carrier,
        bound_by(Hop, Condition),
        possible_value(Variant, Condition, Kept)
    ;   Variant == open,
        Others == dropped,
        Kept = Condition
    ).

possible_value(Variant, Fact, Literal) :-
    Fact =.. [Name|Arguments],
    (   Variant == open -> Words = [Name, within, reach] ; Words = [Name, possible] ),
    invented_literal(Words, Arguments, Literal),
    general_literal(Fact, New),
    New =.. [_|Variables],
    invented_literal(Words, Variables, Head),
    findall((Head :- Body),
            (   Variant == open, Body = New
            ;   regress(New, _, Preconditions, Deletes),
                replaced_fact(New, Preconditions, Deletes, Old),
                exclude(changeable, Preconditions, Fixed),
                exclude(test_literal, Fixed, Facts),
                (   Variant == open -> Listed = [Old|Facts] ; Listed = Facts ),
                linked_conditions(Listed, New, [], Linked),
                without_implied_types(Linked, Needed),
                ordered_conditions(none, Needed, Conditions),
                conjunction(Conditions, Body)
            ),
            Clauses),
    define(Clauses).

%!  safe_value(+Fact, -Guard) is nondet.
%
%   Guard says that one of the constraints holds once Fact does.

safe_value(Fact, Guard) :-
    constraint(_, Relevance, Satisfaction),
    select(Match, Relevance, Others),
    subsumes_term(Match, Fact),
    Match = Fact,
    conjunction(Satisfaction, Satisfied),
    (   Others == [] -> Guard = Satisfied ; conjunction(Others, Relevant), Guard = (\+ (Relevant, \+ Satisfied)) ).
