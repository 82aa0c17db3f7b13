:- module(pyl_explain_outcomes,
          [ consequences/2,             % ?Action, -Consequences
            outcome_change/2,           % +Outcome, -Change
            take_outcome/3,             % +Action, ?Number, -Luck
            luck_text/2,                % +Luck, -Text
            change_text/2,              % +Change, -Text
            has_conditional_effect/1    % +Action
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module('../policy/episode').
:- use_module('../world/compile').
:- use_module('../world/domain').
:- use_module('../world/effects').
:- use_module('../world/errors').
:- use_module(lines).

/** <module> What an action would do

A change is change(Probability, Gained, Lost), with the facts that become true and those that become false.
*/

%!  consequences(?Action, -Consequences:list) is det.
%
%   What the legal Action would do that its name does not tell. A consequence is one of:
%
%     - cost(Cost), where the domain has costs.
%     - changes(Changes), one for each outcome, where it has several or conditional effects.
%     - breaks(Constraint, Relevance, Which), with Which the number of the outcome, or `sure`.

consequences(Action, Consequences) :-
    findall(Consequence,
            ( ground(Action), once(outcomes(Action, Outcomes)), consequence(Action, Outcomes, Consequence) ),
            Consequences),
    name_variables([], Consequences).

consequence(Action, _, cost(Cost)) :-
    domain_has_costs,
    action_cost(Action, Cost).
consequence(Action, Outcomes, changes(Changes)) :-
    (   Outcomes = [_] -> has_conditional_effect(Action) ; true ),
    maplist(outcome_change, Outcomes, Changes).
consequence(_, Outcomes, breaks(Name, Relevance, Which)) :-
    nth1(Number, Outcomes, Outcome),
    (   Outcomes = [_] -> Which = sure ; Which = Number ),
    % Only a snapshot puts the facts back in their order.
    snapshot(findall(Broken-Instance,
                     ( apply_outcome(Outcome, _, _), distinct(Broken, broken_constraint(Broken, Instance)) ),
                     Breaches)),
    member(Name-Relevance, Breaches).

%!  has_conditional_effect(+Action) is semidet.

has_conditional_effect(Action) :-
    action_case(Action, _, Outcomes),
    member(outcome(_, Adds, Deletes), Outcomes),
    ( member(Effect, Adds) ; member(Effect, Deletes) ),
    effect_parts(Effect, [_|_], _),
    !.

%!  outcome_change(+Outcome, -Change) is det.
%
%   Change is what Outcome would do to the current state.

outcome_change(outcome(Probability, Adds, Deletes), change(Probability, Gained, Lost)) :-
    exclude(holds, Adds, Absent),
    subtract(Deletes, Adds, Gone),
    include(holds, Gone, Present),
    maplist(list_to_set, [Absent, Present], [Gained, Lost]).

%!  take_outcome(+Action, ?Number, -Luck) is semidet.
%
%   Take Action with the outcome of this Number, or else a drawn one. Luck is outcome(Number, Change),
%   or `sure` where it has only one. A chosen outcome uses up its draw too, so later draws are as they would have been.

take_outcome(Action, Number, Luck) :-
    once(outcomes(Action, Outcomes)),
    draw_outcome(Outcomes, Drawn, _),
    ignore(Number = Drawn),
    nth1(Number, Outcomes, Outcome),
    (   Outcomes = [_] -> Luck = sure ; outcome_change(Outcome, Change), Luck = outcome(Number, Change) ),
    advance_by(Outcome, _, _).

%!  luck_text(+Luck, -Text:string) is semidet.
%
%   Fails for `sure`.

luck_text(outcome(Number, Change), Text) :-
    change_text(Change, Words),
    format(string(Text), 'outcome ~d, with ~w', [Number, Words]).

%!  change_text(+Change, -Text:string) is det.
%
%       ?- change_text(change(0.2, [at(b), flat], [at(a)]), Text).
%       Text = "probability 0.2: adds at(b), flat; deletes at(a)".

change_text(change(Probability, Gained, Lost), Text) :-
    (   Gained == [], Lost == [] -> Format = 'changes nothing', Values = []
    ;   Lost == [] -> Format = 'adds ~w', Values = [some(Gained)]
    ;   Gained == [] -> Format = 'deletes ~w', Values = [some(Lost)]
    ;   Format = 'adds ~w; deletes ~w', Values = [some(Gained), some(Lost)]
    ),
    lines_text(line(Format, Values), Effects),
    (   Probability =:= 1
    ->  Text = Effects
    ;   lines_text(line('probability ~w: ~w', [rounded(Probability), Effects]), Text)
    ).
