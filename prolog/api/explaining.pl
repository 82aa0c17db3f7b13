:- module(pyl_api_explaining,
          [ why_text/4,                 % +Problem, +Plan, +Seed, -Text
            why_not_text/5              % +Problem, +Plan, +Seed, +Action, -Text
          ]).
:- use_module(library(lists)).
:- use_module('../explain/explain').
:- use_module('../explain/lines').
:- use_module('../explain/risks').
:- use_module('../explain/wording').
:- use_module('../policy/episode').
:- use_module('../policy/rules').
:- use_module('../world/domain').
:- use_module('../world/errors').
:- use_module('../world/plans').
:- use_module('../world/source').

/** <module> Python's calls that question a policy

Each asks about the state that Plan reaches from the start of Problem, with
outcomes drawn from Seed. Plan and Action are users' text, with a full stop after each action.
*/

:- meta_predicate answer(+, +, +, 1, -).

%!  why_text(+Problem, +Plan:string, +Seed, -Text:string) is det.
%!  why_not_text(+Problem, +Plan:string, +Seed, +Action:string, -Text:string) is det.

why_text(Problem, Plan, Seed, Text) :-
    answer(Problem, Plan, Seed, why, Text).

why_not_text(Problem, Plan, Seed, Written, Text) :-
    (   read_clauses(Written, action, [clause(Action, _, _)])
    ->  answer(Problem, Plan, Seed, why_not(Action), Text)
    ;   refuse(action, not_one_action(Written))
    ).

answer(Problem, Plan, Seed, Question, Text) :-
    check_fit([Problem]),
    read_plan(Plan, after, Steps),
    start_within_limits(Problem),
    seed_outcomes(Seed),
    forall(( member(Line-Action, Steps), \+ within_policy_limits(advance(Action)) ),
           refuse(after:Line, illegal(Action))),
    ask_policy(Question, Explanation),
    lines_text(explanation(Explanation), Words),
    ask_policy(risk_lines(Explanation), Risks),
    lines_text([Words|Risks], Text).

pyl_errors:cause(not_one_action(Written)) -->
    { split_string(Written, "", "\n", [Text]) },
    ['expected one action, not `~w`'-[Text]].
