:- module(pyl_api_evaluating,
          [ leads_to_goal/4             % +Problem, +Fluents, +MaxStates, -Answer
          ]).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module('../search/best_first').
:- use_module('../world/state').

/** <module> Python's call that helps to tell bad luck from a bad policy
*/

%!  leads_to_goal(+Problem, +Fluents:list, +MaxStates, -Answer:boolean) is det.
%
%   Whether a search finds a way to Problem's goal, with luck, from its state that has Fluents.

leads_to_goal(problem(Init, Goals), Fluents, MaxStates, Answer) :-
    load_state(Init),
    current_fluents(AtStart),
    sort(Init, Facts),
    ord_subtract(Facts, AtStart, Statics),
    append(Statics, Fluents, State),
    find_plan(problem(State, Goals), all(Goals), [states(MaxStates)], Result),
    (   Result = plan(_) -> Answer = true ; Answer = false ).
