:- module(pyl_reliance,
          [ relies_on/2,                % +Body, -Reliance
            follows_state/1,            % +Body
            may_call_module/1,          % +Body
            link_literal/3              % +Link, +Arguments, -Hop
          ]).
:- use_module(library(lists)).
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module(clauses).

/** <module> What can change the answers to a policy's conditions
*/

%!  relies_on(+Body, -Reliance) is det.
%
%   Reliance is `modules` where Body may call one. Otherwise it is the ordered
%   set of the fluents that Body rests on, as indicators.

relies_on(Body, Reliance) :-
    (   reach([Body], [], Literals)
    ->  conjunction(Literals, Reached),
        fluents_behind(Reached, Reliance)
    ;   Reliance = modules
    ).

%!  follows_state(+Body) is semidet.
%
%   An action may change the answers to Body.

follows_state(Body) :-
    \+ relies_on(Body, []).

%!  may_call_module(+Body) is semidet.

may_call_module(Body) :-
    \+ reach([Body], [], _).

% Literals are the domain's. Fails on meeting a call of a module.
reach([], _, []).
reach([Body|Bodies], Seen, Literals) :-
    findall(Literal, ( body_literal(Body, Literal), callable(Literal) ), Own),
    reach_literals(Own, Bodies, Seen, Literals).

reach_literals([], Bodies, Seen, Literals) :-
    reach(Bodies, Seen, Literals).
reach_literals([Literal|Others], Bodies, Seen, Literals) :-
    (   policy_defines(Literal, _)
    ->  indicator(Literal, Indicator),
        indicator(Head, Indicator),
        findall(Body,
                ( \+ memberchk(Indicator, Seen), policy_clause(_, Clause), Clause = clause((Head :- Body), _, _) ),
                ToDo, Bodies),
        reach_literals(Others, ToDo, [Indicator|Seen], Literals)
    ;   policy_word(Literal)
    ->  word_reaches(Literal, Others, ToDo, Literals, More),
        reach_literals(ToDo, Bodies, Seen, More)
    ;   Literals = [Literal|More],
        reach_literals(Others, Bodies, Seen, More)
    ).

word_reaches(true, ToDo, ToDo, Literals, Literals).
word_reaches(goal(_), ToDo, ToDo, Literals, Literals).
word_reaches(before(_, _), ToDo, ToDo, Literals, Literals).
word_reaches(fact(Literal), ToDo, ToDo, [Literal|Literals], Literals).
word_reaches(toward(Link, _, _, _), ToDo, [Hop|ToDo], Literals, Literals) :- link_literal(Link, [_, _], Hop).
word_reaches(toward(Link, _, _, _, _), ToDo, [Hop|ToDo], Literals, Literals) :- link_literal(Link, [_, _, _], Hop).
word_reaches(toward(Link, _, _, _, _, _), ToDo, [Hop|ToDo], Literals, Literals) :-
    link_literal(Link, [_, _, _, _, _], Hop).

%!  link_literal(+Link, +Arguments:list, -Hop) is semidet.
%
%   Hop is Link with more Arguments, as call/N would make it.

link_literal(Link, Arguments, Hop) :-
    callable(Link),
    Link =.. Parts,
    append(Parts, Arguments, Whole),
    Hop =.. Whole.
