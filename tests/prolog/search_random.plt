:- use_module(library(plunit)).
:- use_module('../../prolog/search/best_first').
:- use_module('../../prolog/search/values').
:- use_module('../../prolog/world/chance', [with_chance/2, random_member/2, random_between/3]).
:- use_module('../../prolog/world/compile').
:- use_module('../../prolog/world/domain').
:- use_module('../../prolog/world/state').

% The search's proofs rest on a relaxation. On random domains it must agree with trying every state.

:- begin_tests(search_random).

background("thing(a). thing(b). thing(c). link(a, b). link(b, c). link(c, c).
            :- dynamic p/1, q/1, r/2, s/0, n/2.
            either(X) :- p(X). either(X) :- q(X), \\+ s. either(c) :- s.
            first(X) :- thing(X), p(X), !.
            many(N) :- findall(X, q(X), Xs), length(Xs, N).
            ahead(X, Y) :- r(X, Y). ahead(X, Y) :- link(X, Z), Z \\== X, r(X, Z), ahead(Z, Y).
            next(X) :- link(X, _), !.
            high(X) :- n(X, V), V > 1.").

fact(X, Y, Fact) :-
    random_member(Fact, [p(X), p(Y), q(X), q(Y), r(X, Y), r(X, Y), s, p(a)]).

condition(plain, X, Y, Condition) :- fact(X, Y, Condition).
condition(rich, X, Y, Condition) :-
    fact(X, Y, Fact),
    fact(X, Y, Other),
    random_member(Condition,
                  [ Fact, Fact, \+ Fact, \+ Fact, (Fact ; Other), \+ (Fact, Other), \+ r(X, _),
                    \+ (thing(Z), r(Z, Y), \+ p(Z)), either(X), \+ either(Y), first(X), \+ first(Y), many(1),
                    ahead(X, Y), \+ ahead(Y, X), link(X, Y), X \== Y,
                    high(X), \+ high(Y), n(X, 1), \+ n(Y, 0), (n(X, U), n(Y, V), U < V), (n(X, U), U * U =:= 4),
                    (Fact -> Other ; \+ s), (next(W), p(W)), (either(W), r(W, X)), (first(W), \+ q(W))
                  ]).

effect(Kind, X, Y, Effect) :-
    fact(X, Y, Fact),
    condition(Kind, X, Y, Condition),
    (   Kind == rich -> random_member(Effect, [Fact, Fact, Fact, when([Condition], Fact)]) ; Effect = Fact ).

some(Least, Most, Make, Items) :-
    random_between(Least, Most, Count),
    length(Items, Count),
    maplist(Make, Items).

action(Kind, Number, action(Head, Preconditions, Outcomes)) :-
    atom_concat(do, Number, Name),
    Head =.. [Name, X, Y],
    some(1, 2, condition(Kind, X, Y), Conditions),
    some(1, 2, effect(Kind, X, Y), Adds),
    some(0, 2, effect(Kind, X, Y), Deletes),
    random_member(Reads-New-Old,
                  [ []-[]-[], []-[]-[], [n(X, V), V < 2, W is V + 1]-[n(X, W)]-[n(X, V)],
                    [n(X, V), V >= 1, W is V - 1]-[n(X, W)]-[n(X, V)], [n(X, V), n(Y, W)]-[n(X, W)]-[n(X, V)]
                  ]),
    append([[link(X, Y)], Conditions, Reads], Preconditions),
    append(Adds, New, AllAdds),
    append(Deletes, Old, AllDeletes),
    Sure = [outcome(1, AllAdds, AllDeletes)],
    random_member(Outcomes, [Sure, Sure, Sure, [outcome(0.5, AllAdds, AllDeletes), outcome(0.25, [], Deletes)]]).

about_things(Make, Item) :-
    random_member(X-Y, [a-b, b-c, c-c]),
    call(Make, X, Y, Item).

random_task(Seed, Kind, problem(Init, Goals)) :-
    with_chance(seed(Seed),
                ( maplist(action(Kind), [1, 2, 3], Actions),
                  some(2, 6, about_things(fact), Facts),
                  some(1, 3, about_things(condition(Kind)), Wanted)
                )),
    background(Background),
    with_output_to(string(Text), ( write(Background), nl, maplist(portray_clause, Actions) )),
    install_domain(Text, test),
    sort([n(a, 0), n(b, 1), n(c, 2)|Facts], Init),
    maplist(copy_term, Wanted, Apart),
    list_to_set(Apart, Goals).

reaches_goals(problem(Init, Goals), Steps) :-
    load_state(Init),
    forall(member(Action-Outcome, Steps),
           ( outcomes(Action, Outcomes), memberchk(Outcome, Outcomes), apply_outcome(Outcome, _, _) )),
    forall(member(Goal, Goals), holds(Goal)).

agrees(Seed, Kind, Verdict) :-
    random_task(Seed, Kind, Problem),
    Problem = problem(_, Goals),
    (   start_value(Problem, 400, value(Chance, Cost))
    ->  find_plan(Problem, all(Goals), [safe(true), quality(short)], Result),
        (   Chance =:= 0
        ->  Result == unreachable, Verdict = unreachable
        ;   Result = plan(Steps),
            reaches_goals(Problem, Steps),
            relaxed_unreachable(Problem, []),
            length(Steps, Length),
            (   domain_has_chance -> true ; Length >= Cost ),
            Verdict = plan
        )
    ;   Verdict = too_large
    ).

test(there_is_a_plan_just_where_the_goal_can_be_reached, forall(member(Kind-Count, [plain-150, rich-350]))) :-
    findall(Verdict,
            ( between(1, Count, Seed), ( agrees(Seed, Kind, Verdict) -> true ; Verdict = wrong(Seed) ) ),
            Verdicts),
    msort(Verdicts, Sorted),
    clumped(Sorted, Tally),
    assertion(\+ memberchk(wrong(_)-_, Tally)),
    memberchk(plan-Plans, Tally),
    memberchk(unreachable-Proofs, Tally),
    min(Plans, Proofs) > Count / 6.

:- end_tests(search_random).
