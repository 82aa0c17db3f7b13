:- module(pyl_examples,
          [ add_start/2,                % +Problem, -Start
            start/2,                    % +Start, -Problem
            loaded_fluents/1,           % -Fluents
            state_problem/3,            % +Start, +Fluents, -Problem
            enter/2,                    % +Start, +Fluents
            add_example/3,              % +Start, +Fluents, -Example
            example/3,                  % ?Example, ?Start, ?Fluents
            enter_example/1,            % +Example
            note_asked/2,               % +Example, +Goal
            asked/2,                    % ?Example, ?Goal
            note_label/3,               % +Example, +Choice, +Label
            label/3,                    % ?Example, ?Choice, ?Label
            note_exact/2,               % +Example, +Labels
            forgive_waste/0,
            waste_is_forgiven/0,
            exact/1,                    % ?Example
            goals_reached/2,            % ?Start, ?Goals
            forget_examples/0
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../policy/episode').
:- use_module('../world/compile').
:- use_module('../world/domain').
:- use_module('../world/predicates').

/** <module> Starts and examples, behind handles

An example is a state of one start's problem, with what is known of the choices there. A choice is an action, or
before(Earlier, Later) for two goals. Its label is `good` or `bad`, and most choices have none.
*/

%!  example(?Example, ?Start, ?Fluents) is nondet.
%!  asked(?Example, ?Goal) is nondet.
%!  label(?Example, ?Choice, ?Label) is nondet.
%!  exact(?Example) is nondet.
%
%   The example's state; the subgoals that were pursued there; its labels; and whether the teacher labelled every
%   action.

:- dynamic world/4, example/3, example_key/2, asked/2, label/3, exact/1, wasteful/2, waste_is_forgiven/0,
    goals_reached/2.

%!  goals_reached(?Start, ?Goals) is nondet.
%
%   What goals_in_turn/3 has found.

%!  forget_examples is det.

forget_examples :-
    maplist(retractall, [world(_, _, _, _), example(_, _, _), example_key(_, _), asked(_, _), label(_, _, _),
                         exact(_), wasteful(_, _), waste_is_forgiven, goals_reached(_, _)]),
    flag(pyl_starts, _, 0),
    flag(pyl_examples, _, 0).

%!  add_start(+Problem, -Start:integer) is det.
%!  start(+Start, -Problem) is det.

add_start(problem(Init, Goals), Start) :-
    flag(pyl_starts, Start, Start + 1),
    partition(is_fluent, Init, Fluents, Statics),
    assertz(world(Start, Statics, Fluents, Goals)).

start(Start, Problem) :-
    once(world(Start, _, Fluents, _)),
    state_problem(Start, Fluents, Problem).

%!  state_problem(+Start, +Fluents:list, -Problem) is det.

state_problem(Start, Fluents, problem(Init, Goals)) :-
    once(world(Start, Statics, _, Goals)),
    append(Fluents, Statics, Init).

%!  loaded_fluents(-Fluents:list) is det.
%
%   The loaded state, in the order in which rules meet its facts.

loaded_fluents(Fluents) :-
    findall(Fact, ( predicate_kind(Indicator, fluent), indicator(Fact, Indicator), holds(Fact) ), Fluents).

%!  enter(+Start, +Fluents:list) is det.
%!  enter_example(+Example) is det.
%
%   Load a state, ready for the installed policy to choose in it.

enter(Start, Fluents) :-
    state_problem(Start, Fluents, Problem),
    start_problem(Problem),
    findall(Fact, ( domain_fact(Fact), is_fluent(Fact), \+ memberchk(Fact, Fluents) ), Gone),
    (   Gone == [] -> true ; maplist(remove_fact, Gone), Problem = problem(_, Goals), restart_goals(Goals) ).

enter_example(Example) :-
    once(example(Example, Start, Fluents)),
    enter(Start, Fluents).

%!  add_example(+Start, +Fluents:list, -Example:integer) is det.

add_example(Start, Fluents, Example) :-
    msort(Fluents, Sorted),
    variant_sha1(Start-Sorted, Key),
    (   example_key(Key, Known)
    ->  Example = Known
    ;   flag(pyl_examples, Example, Example + 1),
        assertz(example_key(Key, Example)),
        assertz(example(Example, Start, Fluents))
    ).

%!  note_asked(+Example, +Goal) is det.
%!  note_label(+Example, +Choice, +Label) is det.
%
%   A later label replaces an earlier one, unless that was exact.

note_asked(Example, Goal) :-
    (   asked(Example, Known), Known =@= Goal -> true ; assertz(asked(Example, Goal)) ).

note_label(Example, Choice, Label) :-
    (   exact(Example), Choice \= before(_, _), ( label(Example, Choice, _) ; Label == good )
    ->  true
    ;   retractall(label(Example, Choice, _)),
        assertz(label(Example, Choice, Label))
    ).

%!  note_exact(+Example, +Labels:list) is det.
%!  forgive_waste is det.
%!  waste_is_forgiven is semidet.
%
%   Labels holds Action-Label for every action. One that is merely `wasteful` is bad until waste is forgiven.

note_exact(Example, Labels) :-
    retractall(label(Example, _, _)),
    forall(member(Action-Label, Labels),
           (   Label \== wasteful -> assertz(label(Example, Action, Label))
           ;   waste_is_forgiven -> true
           ;   assertz(label(Example, Action, bad)), assertz(wasteful(Example, Action))
           )),
    assertz(exact(Example)).

forgive_waste :-
    forall(retract(wasteful(Example, Action)), retractall(label(Example, Action, bad))),
    assertz(waste_is_forgiven).
