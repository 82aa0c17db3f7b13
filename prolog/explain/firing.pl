:- module(pyl_firing,
          [ fired_conditions/3,         % +Action, +Fired, -Links
            fired_bindings/3,           % +Action, +Fired, -Links
            named_bindings/3            % +Names, +Action, -Bindings
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../policy/modules').
:- use_module(proofs).

/** <module> How the rules behind an action fired

The interpreter records only which rules fired, and for which goals. So each is
proved again, in the state where decision(Action, Fired) held, keeping its bindings.
Links has a link(Number, Goal, Details) for each rule, from the open goal down.
*/

%!  fired_conditions(+Action, +Fired, -Links:list) is semidet.
%
%   Details pairs each condition with the facts behind it.

fired_conditions(Action, Fired, Links) :-
    fired_proofs(Action, Fired, Proofs),
    maplist(condition_link, Proofs, Links).

condition_link(proof(Number, Goal, Action, Steps, _), link(Number, Goal, Held)) :-
    convlist(held(Action), Steps, Held).

held(Action, Condition-Call, Condition-Facts) :-
    \+ module_call(Condition-Call, Action, _),
    Condition \== !,
    supporting_facts(Condition, Facts).

%!  fired_bindings(+Action, +Fired, -Links:list) is semidet.
%
%   Details has the rule's bindings, as named_bindings/3 gives them.

fired_bindings(Action, Fired, Links) :-
    fired_proofs(Action, Fired, Proofs),
    maplist(binding_link, Proofs, Links).

binding_link(proof(Number, Goal, Action, _, Names), link(Number, Goal, Bindings)) :-
    named_bindings(Names, Action, Bindings).

%!  named_bindings(+Names, +Action, -Bindings:list) is det.
%
%   Bindings has '$VAR'(Name) = Value for each of a rule's variables that is bound, except to the whole Action.

named_bindings(Names, Action, Bindings) :-
    convlist(binding(Action), Names, Bindings).

binding(Action, Name = Value, '$VAR'(Name) = Value) :-
    nonvar(Value),
    Value \== Action.

fired_proofs(Action, Fired, Proofs) :-
    Fired = [_-Goal|_],
    findall(Found, once(( start_chain(Goal), proofs(Fired, _, _, Action, Found) )), [Proofs]).

proofs([Number-Reached|Below], Goal, Action, Taken, [proof(Number, Goal, Action, Before, Names)|Proofs]) :-
    (   var(Goal) -> Goal = Reached ; true ),
    rule_steps(Number, Goal, Action, Steps, Names),
    (   Below = [_|_]
    ->  append(Before, [Last], Steps),
        module_call(Last, Action, Subgoal),
        steps_hold(Before, Action, Taken),
        Below = [_-Next|_],
        \+ Subgoal \= Next,
        extend_chain(Subgoal),
        proofs(Below, Subgoal, Action, Taken, Proofs)
    ;   Before = Steps,
        steps_hold(Steps, Action, Taken),
        inner_proofs(Steps, Action, Taken, Proofs),
        Action = Taken
    ),
    Goal = Reached.

% The policy does not record the rules behind a call that further conditions follow.
inner_proofs(Steps, Action, Taken, Proofs) :-
    (   member(Step, Steps),
        module_call(Step, Action, Subgoal),
        pursue(Subgoal, Offered, Fired),
        Offered == Taken,
        extend_chain(Subgoal),
        proofs(Fired, Subgoal, _, Taken, Proofs)
    ->  true
    ;   Proofs = []
    ).
