:- module(pyl_risks,
          [ risk_lines/2                % +Explanation, -Lines
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(library(solution_sequences)).
:- use_module('../policy/agenda').
:- use_module('../search/best_first').
:- use_module('../search/values').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module('../world/state').
:- use_module(lines).
:- use_module(outcomes).

/** <module> The risks that a policy runs and avoids

A risk is risk(Action, Chance, Fates). No policy that starts with Action reaches
the goal with a probability above Chance. Fates has Change-Chance for each outcome.
Chances are exact where few states lie ahead. Otherwise they are 1, unless the
outcome breaks a constraint or is plainly a dead end.
*/

most_states(20 000).
most_actions(40).

%!  risk_lines(+Explanation, -Lines:list) is det.
%
%   Lines add to what why/1 or why_not/2 said of the current state, in a domain with chance.
%   May leave any state loaded.

risk_lines(Explanation, Lines) :-
    (   domain_has_chance, phrase(risks(Explanation), Found) -> Lines = Found ; Lines = [] ).

risks(takes(Taken, _, _, _, _)) -->
    { legal_outcomes(Legal),
      selectchk(Taken-Outcomes, Legal, Others),
      partition(same_name(Taken), Others, Alike, Unlike),
      append([Taken-Outcomes|Alike], Unlike, Ordered),
      weighed(Ordered, [Own|Risks]),
      include(is_safer(Own), Risks, Safer),
      exclude(as_safe_as(Own), Risks, Avoided)
    },
    (   { Own = risk(_, 1, _) } -> [] ; risk("It runs a risk: after", Own) ),
    (   { Safer == [] } -> [] ; { maplist(arg(1), Safer, Actions) }, line('Safer would be ~w.', [some(Actions)]) ),
    at_most(3, risk("It avoids a risk: after"), Avoided).
risks(Explanation) -->
    { asked_about(Explanation, Action), ground(Action), once(outcomes(Action, Outcomes)),
      weighed([Action-Outcomes], [Risk]), Risk \= risk(_, 1, _)
    },
    risk("It is a risk: after", Risk).

asked_about(taken(Action), Action).
asked_about(outranked(attempt(_, offers(Action)), _, _, _), Action).
asked_about(not_offered(Action, _, _, _), Action).

same_name(Action, Other-_) :-
    indicator(Action, Indicator),
    indicator(Other, Indicator).

is_safer(risk(_, Own, _), risk(_, Other, _)) :-
    Other > Own + 1.0e-9.

as_safe_as(Own, Other) :-
    \+ is_safer(Other, Own).

weighed(Choices, Risks) :-
    current_goals(Goals),
    current_facts(Facts),
    exclude(is_fluent, Facts, Statics),
    current_fluents(Fluents),
    most_actions(Most),
    findall(Action-Nexts,
            ( limit(Most, member(Action-Outcomes, Choices)), maplist(next_state(Fluents), Outcomes, Nexts) ),
            Prospects),
    maplist(prospect_risk(Statics, Goals), Prospects, Risks).

next_state(Fluents, Outcome, Change-Next) :-
    outcome_change(Outcome, Change),
    outcome_fluents(Fluents, Outcome, Next).

prospect_risk(Statics, Goals, Action-Nexts, risk(Action, Chance, Fates)) :-
    pairs_keys_values(Nexts, Changes, States),
    maplist(best_chance(Statics, Goals), States, Chances),
    pairs_keys_values(Fates, Changes, Chances),
    (   maplist(==(1), Chances)
    ->  Chance = 1
    ;   aggregate_all(sum(Probability * Then), member(change(Probability, _, _)-Then, Fates), Chance)
    ).

best_chance(Statics, Goals, Fluents, Chance) :-
    append(Statics, Fluents, Init),
    most_states(Most),
    (   start_value(problem(Init, Goals), Most, value(Exact, _)) -> Chance = Exact
    ;   load_state(Init), broken_constraint(_, _) -> Chance = 0
    ;   relaxed_unreachable(problem(Init, Goals), [_|_]) -> Chance = 0
    ;   Chance = 1
    ).

risk(Opening, risk(Action, Chance, Fates)) -->
    (   { Chance =:= 0 }
    ->  line('~w ~w the goal cannot be reached.', [Opening, Action])
    ;   line('~w ~w the goal is reached with probability ~w at best.', [Opening, Action, rounded(Chance)]),
        foldl(fate, Fates)
    ).

fate(Change-Chance) -->
    { change_text(Change, Text) },
    (   { Chance =:= 0 } -> line('  a dead end follows with ~w', [Text]) ; [] ).
