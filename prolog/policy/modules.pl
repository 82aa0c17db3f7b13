:- module(pyl_modules,
          [ module_rule/3,              % +Goal, ?Action, -Fired
            start_chain/1,              % +Goal
            extend_chain/1,             % +Goal
            pursued/1,                  % +Goal
            pursue/3,                   % +Goal, ?Action, -Fired
            offers_action/1,            % +Goal
            hand_over/3,                % +Goal, ?Action, -Fired
            hand_to_leaf/3,             % +Goal, ?Action, -Fired
            first_rule_only/2           % :Goal, ?Fired
          ]).

/** <module> Calling modules

The chain is the goals being pursued, innermost first. A call fails for a goal
that is already on it, which keeps modules from calling each other for ever.
*/

:- set_prolog_flag(optimise, true).
:- meta_predicate first_rule_only(0, ?), same_first_rule(0, ?).

%!  module_rule(+Goal, ?Action, -Fired) is nondet.
%
%   The installed policy's rules, as other rules call them.

% failed(Hash, Entry) lists failures, the latest first, and the global pyl_failures counts them.
:- dynamic module_rule/3, failed/2, offered/2.

%!  start_chain(+Goal) is det.

start_chain(Goal) :-
    (   nb_current(pyl_detours, 0)
    ->  true
    ;   retractall(failed(_, _)), retractall(offered(_, _)), nb_setval(pyl_failures, 0), nb_setval(pyl_detours, 0)
    ),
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
    (   nb_current(pyl_first_rule_only, true)
    ->  b_setval(pyl_first_rule_only, false),
        enter_module(Goal, Action, Fired),
        b_setval(pyl_first_rule_only, true)
    ;   enter_module(Goal, Action, Fired)
    ).

enter_module(Goal, Action, Fired) :-
    chain_entry(Goal, Entry),
    b_getval(pyl_chain, Chain),
    \+ memberchk(Entry, Chain),
    b_setval(pyl_chain, [Entry|Chain]),
    unless_known_to_fail(Entry, Goal, Action, Fired),
    b_setval(pyl_chain, Chain).

% Modules that call each other form a graph, with exponentially many paths to a goal that offers nothing. A goal
% that failed would fail again, until one that was on the chain above it succeeds.
unless_known_to_fail(Entry, Goal, Action, Fired) :-
    nb_getval(pyl_failures, Mark),
    (   Mark =:= 0 -> true ; term_hash(Entry, Hash), \+ failed(Hash, Entry) ),
    (   var(Action) -> Outcome = outcome(failed) ; Outcome = outcome(unknown) ),
    (   module_rule(Goal, Action, Fired),
        nb_setarg(1, Outcome, succeeded),
        forget_failures_since(Mark)
    ;   (   arg(1, Outcome, failed) -> note_failure(Entry) ; forget_failures_since(Mark) ),
        fail
    ).

note_failure(Entry) :-
    nb_getval(pyl_failures, Last),
    Number is Last + 1,
    nb_setval(pyl_failures, Number),
    count_detour,
    term_hash(Entry, Hash),
    asserta(failed(Hash, Entry)).

forget_failures_since(Mark) :-
    nb_getval(pyl_failures, Last),
    (   ( Last =< Mark ; tangled )
    ->  true
    ;   First is Mark + 1,
        (   between(First, Last, _), once(retract(failed(_, _))), fail ; true ),
        nb_setval(pyl_failures, Mark)
    ).

% A detour is a call that fails, or that only tests a module. Successes can clear the failures again and again,
% so after many detours the attempt settles each goal once and for all.
tangled :-
    nb_getval(pyl_detours, Count),
    Count > 1000.

count_detour :-
    nb_getval(pyl_detours, Before),
    Count is Before + 1,
    nb_setval(pyl_detours, Count).

%!  offers_action(+Goal) is semidet.
%
%   Goal's module offers some action. Binds nothing.

offers_action(Goal) :-
    (   tangled
    ->  \+ pursued(Goal),
        chain_entry(Goal, Entry),
        term_hash(Entry, Hash),
        (   offered(Hash, Entry) -> true ; \+ \+ pursue(Goal, _, _), assertz(offered(Hash, Entry)) )
    ;   \+ \+ pursue(Goal, _, _), count_detour
    ).

%!  hand_over(+Goal, ?Action, -Fired) is nondet.
%
%   As pursue/3, as a rule's last condition.

hand_over(Goal, Action, Fired) :-
    (   nb_current(pyl_first_rule_only, true)
    ->  same_first_rule(enter_module(Goal, Action, Fired), Fired)
    ;   enter_module(Goal, Action, Fired)
    ).

%!  hand_to_leaf(+Goal, ?Action, -Fired) is nondet.
%
%   As hand_over/3, for a module that calls none and so needs no chain.

hand_to_leaf(Goal, Action, Fired) :-
    (   nb_current(pyl_first_rule_only, true)
    ->  same_first_rule(module_rule(Goal, Action, Fired), Fired)
    ;   module_rule(Goal, Action, Fired)
    ).

%!  first_rule_only(:Goal, ?Fired) is nondet.
%
%   The solutions of Goal whose Fired starts with the same rule as the first
%   does. The same goes for each module that is handed over to, since only its
%   first firing rule can be taken; but not under pursue/3, whose caller may
%   yet reject the action.

first_rule_only(Goal, Fired) :-
    b_setval(pyl_first_rule_only, true),
    same_first_rule(Goal, Fired),
    b_setval(pyl_first_rule_only, false).

same_first_rule(Goal, Fired) :-
    First = first(_),
    call(Goal),
    Fired = [Number-_|_],
    arg(1, First, Seen),
    (   var(Seen) -> nb_setarg(1, First, Number) ; Seen == Number -> true ; !, fail ).
