:- use_module('../../prolog/world/limits').

:- begin_tests(limits).

collect_for_ever :-
    findall(inner, true, _),
    collect_for_ever.

test(a_limit_may_strike_anywhere_in_a_findall, Found == Limits) :-
    numlist(1, 200, Limits),
    findall(Limit, ( member(Limit, Limits), \+ finishes_within(Limit, collect_for_ever) ), Found).

test(and_anywhere_in_a_limit_within_it, Found == Limits) :-
    numlist(1, 300, Limits),
    findall(Limit,
            ( member(Limit, Limits), \+ finishes_within(Limit, ( repeat, finishes_within(20, collect_for_ever) )) ),
            Found).

test(a_long_run_is_called_slow_and_not_runaway, throws(pylearner_error(policy, too_slow(0)))) :-
    start_watchdog,
    within_seconds(0, within_limits(policy, 1 000 000 000 000, ( repeat, fail ))).

:- end_tests(limits).
