:- module(pyl_api_explaining,
          [ why_text/3,                 % +Problem, +Plan, -Text
            why_not_text/4              % +Problem, +Plan, +Action, -Text
          ]).
:- use_module(library(lists)).
:- use_module('../explain/explain').
:- use_module('../explain/lines').
:- use_module('../explain/wording').
:- use_module('../policy/episode').
:- use_module('../policy/rules').
:- use_module('../world/errors').
:- use_module('../world/limits').
:- use_module('../world/problem').
:- use_module('../world/source').

/** <module> Python's calls that question a policy

Each asks about the state that Plan reaches from the start of Problem. Plan and
Action are users' text, with a full stop after each action.
*/

:- meta_predicate answer(+, +, 1, -).

%!  why_text(+Problem, +Plan:string, -Text:string) is det.
%!  why_not_text(+Problem, +Plan:string, +Action:string, -Text:string) is det.

why_text(Problem, Plan, Text) :-
    answer(Problem, Plan, why, Text).

why_not_text(Problem, Plan, Written, Text) :-
    (   read_clauses(Written, action, [clause(Action, _, _)])
    ->  answer(Problem, Plan, why_not(Action), Text)
    ;   refuse(action, not_one_action(Written))
    ).

answer(Problem, Plan, Question, Text) :-
    Problem = problem(Init, _),
    supplied_predicates(Init, Supplied),
    check_policy_fits(Supplied),
    read_plan(Plan, after, Steps),
    policy_source(Policy),
    within_limits(Policy, start_problem(Problem)),
    forall(( member(Line-Action, Steps), \+ within_limits(Policy, advance(Action)) ),
           refuse(after:Line, illegal(Action))),
    ask_policy(Question, Explanation),
    lines_text(explanation(Explanation), Text).

pyl_errors:cause(not_one_action(Written)) -->
    { split_string(Written, "", "\n", [Text]) },
    ['expected one action, not `~w`'-[Text]].
