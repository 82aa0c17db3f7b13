:- use_module(library(plunit)).
:- use_module(library(readutil)).
:- use_module('../../prolog/explain/explain').
:- use_module('../../prolog/explain/firing').
:- use_module('../../prolog/policy/episode').
:- use_module('../../prolog/policy/rules').
:- use_module('../../prolog/world/domain').
:- use_module('../../prolog/world/problem').
:- use_module('../../prolog/world/state').

:- begin_tests(explain).

:- prolog_load_context(directory, Here),
   directory_file_path(Here, '../../prolog/domains/blocks.pl', File),
   read_file_to_string(File, Text, []),
   assertz(blocks_text(Text)).

install(Policy) :-
    blocks_text(Text),
    install_domain(Text, blocks),
    install_policy(Policy, policy).

start(Policy) :-
    install(Policy),
    start_problem(problem([on(p, q), onFloor(q), onFloor(r), onFloor(s), clear(p), clear(r), clear(s)], [stack])).

test(why, Why == takes(move(r, p), [link(1, stack, [above(p, q)-[on(p, q)], clear(r)-[]])],
                       [clear(r), clear(p), r \== p, onFloor(r)], [move(s, p)], [])) :-
    start("achieve(stack, move(X, Y)) :- above(Y, q), clear(X)."),
    why(Why).

test(bindings, Links == [link(1, stack, ['$VAR'('X') = r, '$VAR'('Y') = p, '$VAR'('Z') = q])]) :-
    start("achieve(stack, move(X, Y)) :- on(Y, Z), clear(X)."),
    once(decision(Action, Fired)),
    fired_bindings(Action, Fired, Links).

test(false_condition, Failure == failure([clear(s)], highest(r), instead([highest(p)]))) :-
    start("achieve(stack, move(X, Y)) :- clear(X), highest(Y)."),
    why_not(move(s, r), not_offered(_, takes(move(r, p)), [rule(1, [attempt([1-stack], fails(Failure))])], [])).

test(earlier_rule, Loss == earlier_rule(1, stack, 2)) :-
    start("achieve(stack, moveFloor(_)). achieve(stack, move(_, _))."),
    why_not(move(s, r), outranked(_, moveFloor(p), Loss, [])).

test(unknown_action, throws(pylearner_error(nowhere, unknown_action(fly(p), _)))) :-
    start(""),
    why_not(fly(p), _).

tangled("achieve(on(A, B), move(A, B)) :- \\+ on(_, A), highest(B).
         achieve(on(A, _), X) :- achieve(clear(A), X).
         achieve(on(_, B), X) :- achieve(\\+ on(_, B), X).
         achieve(onFloor(A), X) :- above(Y, A), achieve(onFloor(Y), X).
         achieve(onFloor(A), moveFloor(A)) :- achievable(clear(A)).
         achieve(\\+ on(X, B), moveFloor(X)) :- on(X, B).
         achieve(clear(A), move(X, Y)) :- above(X, A), !, onFloor(Y).
         achieve(clear(A), X) :- on(Y, A), achieve(onFloor(Y), X).
         before(on(B, _), on(_, B)).").

% What the policy can choose is offered, and what is not offered it never gives.
test(agrees_with_the_policy, forall(between(1, 60, Seed))) :-
    tangled(Policy),
    install(Policy),
    sample_problem(towers, 6, Seed, Problem),
    start_problem(Problem),
    current_facts(Before),
    why(Why),
    assertion(( decision(Next, _) -> Why = takes(Next, [_|_], _, _, _) ; Why \= takes(_, _, _, _, _) )),
    legal_actions(Actions),
    forall(member(Action, Actions), ( why_not(Action, Explanation), assertion(agrees(Explanation, Action)) )),
    current_facts(After),
    assertion(After == Before).

agrees(solved, _).
agrees(taken(Action), Action) :-
    once(decision(First, _)),
    First == Action.
agrees(outranked(attempt(_, offers(Action)), Taken, _, _), Action) :-
    once(decision(First, _)),
    First == Taken,
    Taken \== Action.
agrees(not_offered(Action, _, _, _), Action) :-
    \+ ( decision(Any, _), Any == Action ).

:- end_tests(explain).
