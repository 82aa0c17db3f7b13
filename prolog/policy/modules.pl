:- module(pyl_modules,
          [ module_rule/3,              % +Goal, ?Action, -Fired
            start_chain/1,              % +Goal
            extend_chain/1,             % +Goal
            pursued/1,                  % +Goal
            pursue/3,                   % +Goal, ?Action, -Fired
            hand_over/3,                % +Goal, ?Action, -Fired
            first_rule_only/2           % :Goal, ?Fired
          ]).

/** <module> Calling modules

The chain is the goals being pursued, innermost first. A call fails for a goal
that is already on it, which keeps modules from calling each other for ever.
It holds the mark "choosy" where a caller may yet reject the action.
*/

:- meta_predicate first_rule_only(0, ?).

%!  module_rule(+Goal, ?Action, -Fired) is nondet.
%
%   The installed policy's rules, as other rules call them.

:- dynamic module_rule/3.

%!  start_chain(+Goal) is det.

start_chain(Goal) :-
    chain_entry(Goal, Entry),
    b_setval(pyl_chain, [Entry]).

chain_entry(Goal, Entry) :-
    (   ground(Goal) -> Entry = Goal ; copy_term(Goal, Entry), numbervars(Entry, 0, _) ).

%!  extend_chain(+Goal) is det.
%
%   Count Goal as being pursued, as a call of its module does.

extend_chain(Goal) :-
    chain_entry(Goal, Entry),
    b_getval(pyl_chain, Chain),
    b_setval(pyl_chain, [Entry|Chain]).

%!  pursued(+Goal) is semidet.

pursued(Goal) :-
    chain_entry(Goal, Entry),
    b_getval(pyl_chain, Chain),
    memberchk(Entry, Chain).

%!  pursue(+Goal, ?Action, -Fired) is nondet.
%
%   Action is a legal action that Goal's module offers.

pursue(Goal, Action, Fired) :-
    b_getval(pyl_chain, Chain),
    enter_module(Goal, Action, Fired, ["choosy"|Chain]),
    b_setval(pyl_chain, Chain).

enter_module(Goal, Action, Fired, Chain) :-
    chain_entry(Goal, Entry),
    \+ memberchk(Entry, Chain),
    b_setval(pyl_chain, [Entry|Chain]),
    module_rule(Goal, Action, Fired).

%!  hand_over(+Goal, ?Action, -Fired) is nondet.
%
%   As pursue/3, as a rule's last condition. Unless a caller further up may
%   reject the action, only the module's first firing rule can be the one taken.

hand_over(Goal, Action, Fired) :-
    b_getval(pyl_chain, Chain),
    (   memberchk("choosy", Chain)
    ->  enter_module(Goal, Action, Fired, Chain)
    ;   first_rule_only(enter_module(Goal, Action, Fired, Chain), Fired)
    ),
    b_setval(pyl_chain, Chain).

%!  first_rule_only(:Goal, ?Fired) is nondet.
%
%   The solutions of Goal whose Fired starts with the same rule as the first does.

first_rule_only(Goal, Fired) :-
    First = first(_),
    call(Goal),
    Fired = [Number-_|_],
    arg(1, First, Seen),
    (   var(Seen) -> nb_setarg(1, First, Number) ; Seen == Number -> true ; !, fail ).
