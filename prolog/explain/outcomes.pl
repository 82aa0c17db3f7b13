:- module(pyl_explain_outcomes,
          [ outcome_change/2,           % +Outcome, -Change
            change_text/2               % +Change, -Text
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/compile').
:- use_module(lines).

/** <module> What an outcome changes

A change is change(Probability, Gained, Lost), with the facts that become true and those that become false.
*/

%!  outcome_change(+Outcome, -Change) is det.
%
%   Change is what Outcome would do to the current state.

outcome_change(outcome(Probability, Adds, Deletes), change(Probability, Gained, Lost)) :-
    exclude(holds, Adds, Absent),
    subtract(Deletes, Adds, Gone),
    include(holds, Gone, Present),
    maplist(list_to_set, [Absent, Present], [Gained, Lost]).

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
    format(string(Text), 'probability ~4g: ~w', [Probability, Effects]).
