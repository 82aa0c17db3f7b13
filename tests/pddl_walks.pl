/** <module> Random walks for tests/pddl_walks.py

Standard input holds task(DomainText, ProblemText, Steps) terms. Each state of a walk
becomes a line [GoalHolds, Moves, Taken], in Python's syntax, and each walk ends with `None`.
*/

:- use_module('../prolog/world/compile').
:- use_module('../prolog/world/domain').
:- use_module('../prolog/world/problem').
:- use_module('../prolog/world/state').

main :-
    set_random(seed(0)),
    repeat,
    read_term(Task, [double_quotes(string)]),
    (   Task = task(Domain, Problem, Steps)
    ->  install_domain(Domain, "domain.pddl"),
        read_problem(Problem, "problem.pddl", problem(_, Goals)),
        once(walk(Steps, Goals)),
        writeln('None'),
        fail
    ;   !
    ).

walk(Steps, Goals) :-
    (   forall(member(Goal, Goals), holds(Goal)) -> Holds = 1 ; Holds = 0 ),
    current_fluents(Now),
    legal_outcomes(Pairs),
    maplist(move(Now), Pairs, Moves),
    (   Steps > 0, random_member(Action-Outcomes, Pairs)
    ->  random_member(Outcome, Outcomes),
        words(Action, Words),
        change(Now, Outcome, Change),
        print([Holds, Moves, [Words, Change]]), nl,
        apply_outcome(Outcome, _, _),
        Left is Steps - 1,
        walk(Left, Goals)
    ;   print([Holds, Moves, []]), nl
    ).

move(Now, Action-Outcomes, [Words, Cost, Changes]) :-
    words(Action, Words),
    action_cost(Action, Cost),
    maplist(change(Now), Outcomes, Changes).

change(Now, Outcome, [Probability, Added, Removed]) :-
    Outcome = outcome(Probability, _, _),
    outcome_fluents(Now, Outcome, Next),
    ord_subtract(Next, Now, New),
    ord_subtract(Now, Next, Gone),
    maplist(maplist(words), [New, Gone], [Added, Removed]).

words(Term, Words) :-
    Term =.. Parts,
    maplist([Part, Word]>>( number(Part) -> Word = Part ; atom_string(Part, Word) ), Parts, Words).
