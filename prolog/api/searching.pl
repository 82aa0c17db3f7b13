:- module(pyl_api_searching,
          [ finish/5,                   % +Problem, +Seed, +Tried, +Limits, -Answer
            best_probability/3,         % +Problem, +MaxStates, -Answer
            leads_to_goal/4             % +Problem, +Fluents, +MaxStates, -Answer
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module('../search/best_first').
:- use_module('../search/finishing').
:- use_module('../search/values').
:- use_module('../world/state').
:- use_module(solving, [packed_actions/2]).

/** <module> Python's calls that search over states

Each starts with empty caches, so that its answer does not depend on earlier calls, and leaves them empty.
*/

:- meta_predicate afresh(0).

afresh(Goal) :-
    setup_call_cleanup(forget_searches, once(Goal), forget_searches).

%!  finish(+Problem, +Seed, +Tried:list, +Limits, -Answer:dict) is det.
%
%   Answer has the outcome of finish_plan/5. Where that is `solved` it also has
%   the whole plan's actions and cost, and how many of them the search added.

finish(Problem, Seed, Tried, Limits, Answer) :-
    afresh(finish_plan(Problem, Seed, Tried, Limits, Result)),
    (   Result = finished(Kept, Added)
    ->  append(Kept, Added, Plan),
        length(Added, Count),
        (   plan_cost(Problem, Seed, Plan, Cost) -> true ; Cost = null ),
        packed_actions(Plan, Actions),
        Answer = _{outcome: solved, actions: Actions, cost: Cost, searched: Count}
    ;   Answer = _{outcome: Result}
    ).

%!  best_probability(+Problem, +MaxStates, -Answer) is det.
%
%   Answer is the greatest probability of reaching the goal, or null where that takes more than MaxStates.

best_probability(Problem, MaxStates, Answer) :-
    afresh((   relaxed_unreachable(Problem, [_|_]) -> Answer = 0
           ;   start_value(Problem, MaxStates, value(Chance, _)) -> Answer = Chance
           ;   Answer = null
           )).

%!  leads_to_goal(+Problem, +Fluents:list, +MaxStates, -Answer:boolean) is det.
%
%   Whether a search finds a way to Problem's goal, with luck, from its state that has Fluents.

leads_to_goal(problem(Init, Goals), Fluents, MaxStates, Answer) :-
    load_state(Init),
    current_fluents(AtStart),
    sort(Init, Facts),
    ord_subtract(Facts, AtStart, Statics),
    append(Statics, Fluents, State),
    afresh(find_plan(problem(State, Goals), all(Goals), [states(MaxStates)], Result)),
    (   Result = plan(_) -> Answer = true ; Answer = false ).
