:- use_module(library(plunit)).
:- use_module('../../prolog/policy/agenda').
:- use_module('../../prolog/policy/episode').
:- use_module('../../prolog/policy/rules').
:- use_module('../../prolog/policy/watching').
:- use_module('../../prolog/world/compile').
:- use_module('../../prolog/world/conditions').
:- use_module('../../prolog/world/domain').
:- use_module('../../prolog/world/limits').
:- use_module('../../prolog/world/problem').
:- use_module('../../prolog/world/state').

:- begin_tests(scaling).

vans("action(load(P, V), [at(V, L), van(V), lies(P, L), \\+ in(_, V)], [in(P, V)], [lies(P, L)]).
      action(drop(P, L), [in(P, V), at(V, L)], [lies(P, L)], [in(P, V)]).
      action(drive(V, B), [at(V, A), road(A, B)], [at(V, B)], [at(V, A)]).
      action(mark(P), [lies(P, _), \\+ red(P)], [red(P)], []).
      action(mark(P), [red(P)], [], [red(P)]).").

condition(P, L, V, Q, M, Condition) :-
    random_member(Condition,
                  [ lies(P, L), lies(P, M), lies(Q, M), lies(Q, L), in(P, V), in(Q, V), at(V, L), at(V, M), red(P),
                    \+ red(P), \+ red(Q), \+ in(_, V), \+ lies(_, L), \+ at(V, L), road(L, M), van(V), L \== M,
                    goal(lies(Q, L)), \+ goal(lies(P, M)), \+ (lies(Q, L), red(Q)), \+ (at(V, M), road(M, L)),
                    achievable(in(P, V)), (at(V, M), toward(road, M, l1, L)), (red(Q) ; van(V))
                  ]).

random_rule((achieve(Goal, Action) :- Body)) :-
    random_member(Goal, [lies(P, L), lies(P, L), lies(_, _), red(P), \+ red(P), in(P, V), at(V, L), _]),
    random_between(0, 3, Count),
    length(Conditions, Count),
    maplist(condition(P, L, V, _, _), Conditions),
    random_member(Action-Last, [ load(P, V)-true, drop(P, L)-true, drop(_, _)-true, drive(V, L)-true, mark(P)-true,
                                 A-achieve(in(P, _), A), A-achieve(at(V, L), A), A-achieve(red(P), A) ]),
    append(Conditions, [Last], All),
    conjunction(All, Body).

random_problem(problem(Init, Goals)) :-
    Places = [l1, l2, l3, l4],
    findall(Fact, ( between(1, 14, P), random_member(L, Places), ( Fact = lies(P, L) ; maybe, Fact = red(P) )
                  ; member(V, [v, w]), random_member(L, Places), member(Fact, [van(V), at(V, L)])
                  ; member(A, Places), member(B, Places), maybe(0.7), Fact = road(A, B)
                  ), Init),
    findall(Goal, ( between(1, 14, P), random_member(L, Places), random_member(Other, [red(P), \+ red(P), in(P, v)]),
                    member(Goal, [lies(P, L), Other]), maybe(0.8)
                  ), Goals).

% Random actions in between reach states that the policy alone would not.
agree(0, _) :- !.
agree(_, _) :- unmet_goals(0), !.
agree(Left, Rules0) :-
    (   decision(Action, Fired)
    ->  watched_decision(Rules0, Same, SameFired, Rules1),
        assertion(Same-SameFired =@= Action-Fired)
    ;   assertion(\+ watched_decision(Rules0, _, _, _)),
        all_watched(Rules1)
    ),
    (   nonvar(Action), maybe(0.7) -> Taken = Action ; legal_actions(Legal), random_member(Taken, Legal) ),
    advance(Taken, Added, Removed),
    note_step(Rules1, Added, Removed, Rules),
    Fewer is Left - 1,
    agree(Fewer, Rules).

% On a small problem no rule would leave the plain way, so each is moved on by a few turns.
all_watched(Rules) :-
    start_watching(Plain),
    maplist(take_turns, Plain, Rules).

take_turns(Rule0, Rule) :-
    random_member(Turns, [[1], [1, 2], [1, 2], [1, 2, 3]]),
    foldl([_, Before, After]>>(pyl_watching:next_way(Before, After)), Turns, Rule0, Rule).

test(every_way_gives_the_plain_decision, forall(between(1, 24, Seed))) :-
    set_random(seed(Seed)),
    vans(Domain),
    install_domain(Domain, vans),
    length(Clauses, 7),
    maplist(random_rule, Clauses),
    with_output_to(string(Policy), maplist(portray_clause, [(before(red(X), lies(X, _)))|Clauses])),
    install_policy(Policy, policy),
    random_problem(problem(Init, Goals)),
    (   Seed mod 4 =:= 0 -> Goals = [Lone|_], Problem = problem(Init, [Lone]) ; Problem = problem(Init, Goals) ),
    start_problem(Problem),
    all_watched(Rules),
    once(agree(40, Rules)).

% Links lead only to higher numbers, so chains may fork and join but never go round.
beads("action(thread(A, B), [bead(A), \\+ tied(A, _), B is A + 1, bead(B)], [tied(A, B)], []).
       action(fork(A, B), [red(A), B is A + 3, bead(B), \\+ (tied(X, Y), Y > X + 1)], [tied(A, B)], []).
       action(snip(A), [red(A), tied(A, B)], [], [tied(A, B), red(A)]).
       action(paint(A), [bead(A), A mod 4 =:= 0, \\+ (red(X), red(Y), X < Y)], [red(A)], []).
       action(wash(A), [red(A)], [], [red(A)]).
       action(point(A), [bead(A), hand(Old), abs(A - Old) =:= 7], [hand(A)], [hand(Old)]).
       action(note(A), [noted(Old), once(bead(Any)), (nonvar(A) -> true ; A = Any)], [noted(A)], [noted(Old)]).
       along(A, B) :- tied(A, B).
       along(A, B) :- var(B), !, tied(A, C), along(C, B).
       along(A, B) :- tied(C, B), along(A, C).
       deep(A, B) :- tied(A, C), deep(C, B).
       deep(A, B) :- tied(A, B).").

walk_rule(Text) :-
    member(Walk, ["along(A, X)", "along(X, A)", "own(A, X)", "own(X, A)", "deep(A, X)"]),
    member(Filter, ["red(X)", "\\+ tied(X, _)", "goal(tied(X, Y)), \\+ tied(X, Y)", "tied(Y, X), red(Y)"]),
    format(string(Text),
           "achieve(lost, note(X)) :- hand(A), ~w, ~w, \\+ noted(X). achieve(lost, note(1)).
            own(A, B) :- tied(A, B).
            own(A, B) :- (var(B) -> tied(A, C), own(C, B) ; tied(C, B), own(A, C)).",
           [Walk, Filter]).

test(a_walk_that_skips_links_gives_the_plain_decision, forall(walk_rule(Policy))) :-
    set_random(seed(1)),
    beads(Domain),
    string_concat(":- dynamic lost/0. ", Domain, Declared),
    install_domain(Declared, beads),
    install_policy(Policy, policy),
    findall(tied(A, B), ( between(1, 29, A), B is A + 1 ), Links),
    findall(bead(A), between(1, 30, A), Beads),
    append([[hand(15), noted(1)], Beads, Links], Init),
    start_problem(problem(Init, [lost|Links])),
    start_watching(Rules),
    once(agree(400, Rules)).

test(a_view_follows_each_step) :-
    set_random(seed(1)),
    install_domain("action(join(A, B), [pin(A), pin(B)], [wire(A, B)], []).
                    action(move(A, B, C), [wire(A, B), wire(B, C)], [wire(A, C)], [wire(A, B), wire(B, C)]).
                    action(cut(A, B), [wire(A, B)], [], [wire(A, B)]).
                    :- table kept/2 as incremental, plain/2.
                    kept(A, B) :- wire(A, B). kept(A, C) :- kept(A, B), kept(B, C).
                    plain(A, B) :- wire(A, B). plain(A, C) :- plain(A, B), wire(B, C).", wires),
    install_policy("", policy),
    start_problem(problem([pin(1), pin(2), pin(3), pin(4), pin(5)], [wire(0, 0)])),
    forall(between(1, 300, _),
           ( once(( repeat, random_member(Action, [join(_, _), join(_, _), move(_, _, _), cut(_, _)]),
                    findall(Action, legal(Action), Legal), random_member(Action, Legal) )),
             (   maybe(0.9) -> advance(Action) ; perform(Action, _, _) ),
             findall(A-B, holds(plain(A, B)), Expected),
             assertion(findall(A-B, holds(kept(A, B)), Expected))
           )).

install_blocks(Policy) :-
    module_property(pyl_domain, file(Here)),
    absolute_file_name('../domains/blocks.pl', Blocks, [relative_to(Here)]),
    read_file_to_string(Blocks, Domain, []),
    install_domain(Domain, blocks),
    install_policy(Policy, policy).

work(Goal, Policy, Size, Inferences) :-
    install_blocks(Policy),
    sample_problem(Goal, Size, 1, Problem),
    work(Problem, Inferences).

work(Problem, Inferences) :-
    call_time(follow_policy(Problem, 0, 100000, _, solved), Time),
    get_dict(inferences, Time, Inferences).

blocks_policy(stack, "achieve(stack, move(X, Y)) :- highest(Y), clear(X), X \\== Y.").
blocks_policy(towers, "achieve(on(A, B), move(A, B)) :- clear(A), clear(B).
                       achieve(onFloor(A), moveFloor(A)) :- clear(A).
                       achieve(on(A, B), Action) :- ( C = A ; C = B ), achieve(clear(C), Action).
                       achieve(onFloor(A), Action) :- achieve(clear(A), Action).
                       achieve(clear(A), moveFloor(X)) :- above(X, A), clear(X).
                       before(onFloor(A), on(_, A)). before(on(A, _), on(_, A)).").

test(work_grows_with_the_plan, forall(blocks_policy(Goal, Policy))) :-
    work(Goal, Policy, 800, Small),
    work(Goal, Policy, 4000, Large),
    assertion(Large < 8 * Small).

upside_down(Size, problem([clear(1), onFloor(Size)|Start], [onFloor(1)|Goals])) :-
    findall(on(X, Y), ( between(2, Size, Y), X is Y - 1 ), Start),
    findall(on(Y, X), member(on(X, Y), Start), Goals).

test(work_grows_with_the_plan_in_one_tall_tower) :-
    blocks_policy(towers, Policy),
    string_concat("achieve(on(_, B), Action) :- above(B, X), goal(on(X, Y)), achieve(on(X, Y), Action).
                   achieve(onFloor(A), moveFloor(X)) :- above(X, A), clear(X). ", Policy, Careful),
    install_blocks(Careful),
    maplist(upside_down, [800, 4000], Problems),
    maplist(work, Problems, [Small, Large]),
    assertion(Large < 8 * Small).

test(work_grows_with_the_plan_down_one_tall_tower) :-
    install_blocks("achieve(clear(A), moveFloor(X)) :- above(X, A), clear(X)."),
    findall(problem(Init, [clear(Size)]), ( member(Size, [800, 4000]), upside_down(Size, problem(Init, _)) ), Problems),
    maplist(work, Problems, [Small, Large]),
    assertion(Large < 8 * Small).

test(a_negation_is_proved_once_a_step) :-
    install_domain("action(do(X), [job(X)], [done], []).", jobs),
    install_policy("achieve(done, do(X)) :- job(X), job(Y), \\+ (job(Z), Z - Y > 0), X == Y.", policy),
    findall(job(X), between(1, 300, X), Init),
    work(problem(Init, [done]), Inferences),
    assertion(Inferences < 300 * 300 * 20).

test(a_slow_step_may_finish_on_a_large_problem, Taken == [do(340)]) :-
    install_domain("action(do(X), [job(X)], [done], []).", jobs),
    install_policy("achieve(done, do(X)) :- job(X), job(Y), job(Z), atom_length(Y, 3), X == Z, X == 340.", policy),
    findall(job(X), between(1, 340, X), Init),
    call_time(follow_policy(problem(Init, [done]), 0, 1, Taken, solved), Time),
    get_dict(inferences, Time, Inferences),
    inference_limit(OnASmallProblem),
    assertion(Inferences > OnASmallProblem).

test(many_goals_may_come_before_many, Taken == Expected) :-
    install_domain("action(do(X), [job(X)], [done(X)], []).", jobs),
    install_policy("achieve(done(X), do(X)). before(done(X), done(Y)) :- X > 3000, Y =< 3000.", policy),
    findall(job(X), between(1, 6000, X), Init),
    findall(done(X), between(1, 6000, X), Goals),
    once(call_with_inference_limit(follow_policy(problem(Init, Goals), 0, 6000, Taken, solved), 5000000, _)),
    findall(do(X), ( between(3001, 6000, X) ; between(1, 3000, X) ), Expected).

test(goals_may_be_on_both_sides_of_an_order,
     [forall(member(Both-Expected, [150-solved, 149-stuck])), Outcome == Expected]) :-
    install_domain("action(do(X), [job(X)], [done(X)], []).", jobs),
    format(string(Policy), "achieve(done(X), do(X)). before(done(X), done(Y)) :- X >= ~d, Y =< 150.", [Both]),
    install_policy(Policy, policy),
    findall(job(X), between(1, 300, X), Init),
    findall(done(X), between(1, 300, X), Goals),
    follow_policy(problem(Init, Goals), 0, 300, Taken, Outcome),
    assertion(Taken = [do(151)|_]).

test(a_module_does_not_multiply_parts_that_fail, Outcome == solved) :-
    install_domain("action(pair(X, Y), [left(X), right(Y)], [done], []).", pairs),
    install_policy("achieve(done, Action) :- achieve(ready(k), Action). ready(_) :- fail.
                    achieve(ready(_), pair(X, Y)) :- left(X), right(Y), left(Y).
                    achieve(ready(K), pair(X, Y)) :- left(X), right(Y), left(K).
                    achieve(ready(_), pair(X, Y)) :- left(X), right(Y).", policy),
    findall(Fact, ( between(1, 2000, X), Y is -X, member(Fact, [left(X), right(Y)]) ), Init),
    start_problem(problem(Init, [done])),
    run_episode([], limits(1, 50000), _, Outcome).

test(a_runaway_is_still_refused, throws(pylearner_error(_, runaway(_, work)))) :-
    install_domain("action(do(X), [job(X)], [done(X)], []).", jobs),
    install_policy("achieve(done(X), do(X)) :- ever(X). ever(X) :- job(X), ever(X).", policy),
    findall(job(X), between(1, 200, X), Init),
    start_problem(problem(Init, [done(1), done(2)])),
    run_episode([], limits(5, 7000000), _, _).

test(a_long_loop_is_noticed, Outcome == loop) :-
    install_domain("action(go, [at(X), Y is (X + 1) mod 7000], [at(Y)], [at(X)]).", ring),
    install_policy("achieve(_, go).", policy),
    follow_policy(problem([at(0)], [at(-1)]), 0, 14001, _, Outcome).

:- end_tests(scaling).
