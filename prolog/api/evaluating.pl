:- module(pyl_api_evaluating,
          [ best_chance/3,              % +Problem, +MaxStates, -Chance
            leads_to_goal/4             % +Problem, +Fluents, +MaxStates, -Answer
          ]).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module('../search/best_first').
:- use_module('../search/values', [start_value/3]).
:- use_module('../world/state').

/** <module> Python's calls that tell bad luck from a bad policy
*/

%!  best_chance(+Problem, +MaxStates, -Chance) is det.
%
%   Chance is the best probability of reaching the goal, or null where there are more than MaxStates states.

best_chance(Problem, MaxStates, Chance) :-
    (   start_value(Problem, MaxStates, value(Best, _)) -> Chance = Best ; Chance = null ).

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
