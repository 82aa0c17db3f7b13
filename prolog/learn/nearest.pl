:- module(pyl_nearest,
          [ nearest_first/4             % +Name, +Rule, +Route, -Clauses
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/builtins').
:- use_module('../world/conditions').
:- use_module(cover).
:- use_module(invent).
:- use_module(joins).

/** <module> Going to the nearest place that some goal needs

A rule serves the first goal that it can, however far away. A link with one more hop, from each place that would do to a
made-up place beyond them all, has its shortest path through the nearest.

    achieve(swept(_), Action) :- at(From), toward(swept_way, From, nearest(goal), Next), achieve(at(Next), Action).
    swept_way(Room, nearest(goal)) :- goal(swept(Room)), \+ swept(Room).
    swept_way(From, To) :- To \== nearest(goal), at_link(From, To).
*/

%!  nearest_first(+Name, +Rule, +Route, -Clauses:list) is semidet.
%
%   Rule ends by calling the module of the rule Route. Clauses make for the nearest place where it would, by a link
%   that is named with the words Name.

nearest_first(Name, rule(Goal, _, Conditions)-_, rule(Wanted, Step, [Here, @(toward(Link, From, To, Next)), Hop])-_,
              [rule(Any, Step, Going)-[], (Arrival :- Needed)-[], (Passage :- Later \== End, Old)-[]]) :-
    End = nearest(goal),
    % A route by carriers has no places, only whole facts.
    Hop = @(achieve(There, _)), nonvar(There),
    call_apart(Conditions, Own, [@(achieve(Wanted, _))]),
    exclude(test_literal, Own, Binders),
    bound_by(Goal-Binders, To),
    Link =.. [LinkName|Passed],
    term_variables(Here, Terms),
    exclude(occurs_in(From), Terms, Key),
    maplist(link_literal(Name, Key), [[], [To, End], [Earlier, Later]], [Way, Arrival, Passage]),
    append(Passed, [Earlier, Later], Arguments),
    Old =.. [LinkName|Arguments],
    (   var(Goal) -> true ; general_goal(Goal, Any) ),
    (   shares_variable(Goal, Own-To) -> negation(Goal, Unmet), Listed = [@(goal(Goal)), Unmet|Own] ; Listed = Own ),
    ordered_conditions(none, Listed, Ordered),
    conjunction(Ordered, Needed),
    Going = [Here, @(toward(Way, From, End, Next)), Hop].

link_literal(Words, Key, Places, Literal) :-
    append(Key, [_, _], All),
    invented_literal(Words, All, Named),
    functor(Named, Name, _),
    append(Key, Places, Arguments),
    Literal =.. [Name|Arguments].
