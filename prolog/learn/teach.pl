:- module(pyl_teach,
          [ corrections/5,              % +Start, +Visits, +Outcome, +Budget, -Verdict
            exact_correction/3,         % +Example, +Budget, -Correction
            goals_in_turn/3,            % +Start, +Budget, -Goals
            spread/3,                   % +List, +Most, -Some
            label_exactly/2,            % +Example, +Budget
            label_last_step/1,          % +Example
            followed_plan/4             % +Start, +Fluents, +Actions, -Plan
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(library(solution_sequences)).
:- use_module('../policy/agenda', [open_goal/1, problem_goal/2, unmet_goals/1]).
:- use_module('../policy/rules').
:- use_module('../search/best_first').
:- use_module('../search/values').
:- use_module('../world/compile').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module('../world/state').
:- use_module(cover).
:- use_module(examples).
:- use_module(play).
:- use_module(timeline).

/** <module> Teach: find where an episode went wrong, and what would have been right

A correction is correction(Error, Visit, Plan, Lost). In the state of Visit the policy's choice was bad, or it had
none. Plan holds Action-Fluents for each step of a better way, and Lost lists pairs Earlier-Later of goals that the
policy took in the wrong order.

Budget is budget(SearchStates, ExactStates, Care, SearchInferences). Every action is labelled exactly where the problem
has no more than ExactStates. With Care `careful`, a state is searched for a way to all goals even where one more is
within reach.
*/

%!  corrections(+Start, +Visits, +Outcome, +Budget, -Verdict) is det.
%
%   Verdict is found(Corrections), `unlucky` where no choice was bad, `unsolvable`, or `unknown` where the search gave
%   up.

corrections(Start, Visits, Outcome, Budget, Verdict) :-
    last(Visits, Last),
    (   Visits = [visit(First, _, _, _)|_],
        values(Start, First, Budget, Values),
        (   best_value(Values, value(Chance, _)), Chance > 0
        ->  exact_corrections(Start, Visits, Outcome, Budget, Exact),
            % Among actions that cost nothing, even the best may go round in a loop.
            ( Exact \== unlucky ; Chance < 1 ),
            % Where waste is no fault, a search that keeps to the policy's habits teaches better.
            \+ ( waste_is_forgiven, Chance =:= 1, Exact \= found([correction('dead end', _, _, _)|_]) )
        ;   Exact = unsolvable
        )
    ->  Verdict = Exact
    ;   Outcome \= broken(_),
        may_be_alive(Start, Last, Budget),
        findall(Correction, living_correction(Outcome, Start, Visits, Budget, Correction), Found),
        Found \== []
    ->  Verdict = found(Found)
    ;   dead_end(Start, Visits, Budget, Verdict)
    ).

may_be_alive(Start, visit(Fluents, _, _, _), Budget) :-
    state_problem(Start, Fluents, Problem),
    relaxed_unreachable(Problem, []),
    (   arg(3, Budget, careful) -> \+ search(Start, Fluents, everything, any, Budget, unreachable) ; true ).

search(Start, Fluents, Wanted, Quality, budget(States, _, Care, Inferences), Result) :-
    (   Care == careful -> Safe = true ; Safe = false ),
    state_problem(Start, Fluents, Problem),
    (   Wanted == everything -> Problem = problem(_, Goals), Targets = all(Goals) ; Targets = Wanted ),
    find_plan(Problem, Targets, [states(States), inferences(Inferences), guided(true), quality(Quality), safe(Safe)],
              Found),
    Result = Found.

plan(Start, Fluents, Targets, Budget, Plan) :-
    search(Start, Fluents, Targets, short, Budget, plan(Steps)),
    Steps \== [],
    sort(Fluents, Sorted),
    foldl(after_step, Steps, Plan, Sorted, _).

after_step(Action-Outcome, Action-Next, Fluents, Next) :-
    count_successor,
    outcome_fluents(Fluents, Outcome, Next).

%!  followed_plan(+Start, +Fluents, +Actions:list, -Plan:list) is det.
%
%   Plan is a demonstration's Actions with the state after each. With chance, an outcome lets the next action follow.

followed_plan(Start, Fluents, Actions, Plan) :-
    sort(Fluents, Sorted),
    start(Start, problem(_, Goals)),
    once(follow(Actions, Start, Goals, Sorted, Plan)).

follow([], Start, Goals, Fluents, []) :-
    enter(Start, Fluents),
    maplist(holds, Goals).
follow([Action|Actions], Start, Goals, Fluents, [Action-Next|Plan]) :-
    enter(Start, Fluents),
    once(outcomes(Action, Outcomes)),
    member(Outcome, Outcomes),
    after_step(Action-Outcome, _, Fluents, Next),
    follow(Actions, Start, Goals, Next, Plan).

%!  goals_in_turn(+Start, +Budget, -Goals:list) is det.
%
%   The goals that a plan for the whole problem reaches, in the order in which it last does. None if they are all
%   of one kind, or there is no plan.

goals_in_turn(Start, Budget, Goals) :-
    (   goals_reached(Start, Known)
    ->  Goals = Known
    ;   start(Start, problem(Init, Wanted)),
        include(is_fluent, Init, Fluents),
        (   goal_kinds(Wanted, [_, _|_]), plan(Start, Fluents, everything, Budget, Plan) -> true ; Plan = [] ),
        enter(Start, Fluents),
        set_timeline(Plan),
        length(Plan, End),
        findall(Since-Goal, ( member(Goal, Wanted), true_since(Goal, End, Since), between(1, End, Since) ), Found),
        keysort(Found, Sorted),
        pairs_values(Sorted, Goals),
        assertz(goals_reached(Start, Goals))
    ).

living_correction(stuck, Start, Visits, Budget, correction(stuck, Last, Plan, [])) :-
    !,
    last(Visits, Last),
    Last = visit(Fluents, Met, _, _),
    enter(Start, Fluents),
    findall(Goal, limit(2, open_goal(Goal)), Open),
    findall(Goal, ( problem_goal(Goal, _), \+ open_goal(Goal), \+ holds(Goal) ), Waiting),
    (   Waiting == [] -> Tried = [progress] ; findall(all([Goal|Met]), member(Goal, Open), Tried, [progress]) ),
    once(( member(Targets, Tried), plan(Start, Fluents, Targets, Budget, Plan) )).
living_correction(_, Start, Visits, Budget, Correction) :-
    cycle(Visits, Cycle),
    arg(1, Budget, States),
    Most is max(2, min(5, States // 1000)),
    spread(Cycle, Most, Some),
    (   member(Aim, [pursued, any]), nearest_correction(Start, Some, Aim, Cycle, Budget, Correction)
    ;   undoing_correction(Start, Visits, Cycle, Budget, Correction)
    ).

% An episode that was cut off has no cycle, so its last steps stand in.
cycle(Visits, Cycle) :-
    append(Earlier, [visit(Fluents, _, _, _)], Visits),
    msort(Fluents, State),
    (   append(_, Cycle, Earlier), Cycle = [visit(Listed, _, _, _)|_], msort(Listed, State)
    ->  true
    ;   length(Cycle, 12), append(_, Cycle, Earlier)
    ->  true
    ;   Cycle = Earlier
    ).

%!  spread(+List, +Most, -Some:list) is det.

spread(List, Most, Some) :-
    length(List, Length),
    findall(Member, ( nth0(Index, List, Member), Index * Most mod Length < Most ), Some).

% Wherever the cycle comes nearest to a goal, the policy walks away from it.
nearest_correction(Start, Visits, Aim, Cycle, Budget, correction(loop, Visit, Plan, Lost)) :-
    findall(Rank-(From-Way),
            ( member(From, Visits),
              From = visit(Fluents, Met, _, [_-Goal|_]),
              (   Aim == pursued -> Targets = all([Goal|Met]) ; several_open(Start, Met), Targets = progress ),
              plan(Start, Fluents, Targets, Budget, Way),
              length(Way, Length), length(Met, Count), Fewer is -Count,
              Rank = Fewer-Length
            ),
            Found),
    keysort(Found, [_-(Nearest-Whole)|_]),
    first_difference(Nearest, Whole, Cycle, Visit, Plan),
    undone_goals(Cycle, Lost).

several_open(Start, Met) :-
    start(Start, problem(_, Goals)),
    length(Goals, All),
    length(Met, Some),
    All > Some + 1.

first_difference(Visit, Plan, Visits, Differing, Rest) :-
    (   Visit = visit(_, _, Action, _), Plan = [Action-Fluents|More], More \== [],
        member(Next, Visits), Next = visit(Listed, _, _, _), msort(Listed, Fluents)
    ->  first_difference(Next, More, Visits, Differing, Rest)
    ;   Differing = Visit, Rest = Plan
    ).

undone_goals(Visits, Pairs) :-
    Visits = [First|_],
    append(Visits, [First], Ring),
    findall(Pursued-Undone, undoing(Ring, _, Pursued, Undone), Repeated),
    list_to_set(Repeated, Pairs).

undoing(Visits, Visit, Pursued, Undone) :-
    nextto(Visit, visit(_, After, _, _), Visits),
    Visit = visit(_, Before, _, [_-Pursued|_]),
    member(Undone, Before),
    \+ memberchk(Undone, After).

% A goal that has to be undone may have been reached too soon.
undoing_correction(Start, Visits, Cycle, Budget, correction('undone goal', Visit, Plan, [Pursued-Undone])) :-
    undone_goals(Cycle, [Pursued-Undone|_]),
    once(( nextto(Early, visit(_, After, _, _), Visits), Early = visit(Fluents, Met, _, _),
           memberchk(Undone, After), \+ memberchk(Undone, Met)
         )),
    plan(Start, Fluents, all([Pursued, Undone|Met]), Budget, Whole),
    first_difference(Early, Whole, Visits, Visit, Plan).

% The bad choice is the last from which the teacher still finds a way.
dead_end(Start, Visits, Budget, Verdict) :-
    Visits = [visit(First, _, _, _)|_],
    search(Start, First, everything, any, Budget, Result),
    length(Visits, Count),
    (   Result == unreachable -> Verdict = unsolvable
    ;   Result = plan(_), Count > 1,
        last_alive(Start, Visits, 1, Count, Budget, Index),
        nth1(Index, Visits, Visit),
        Visit = visit(Fluents, _, _, _),
        plan(Start, Fluents, everything, Budget, Plan)
    ->  lost_goals(Start, Visit, Visits, Lost),
        Verdict = found([correction('dead end', Visit, Plan, Lost)])
    ;   Verdict = unknown
    ).

last_alive(Start, Visits, Alive, Dead, Budget, Index) :-
    (   Dead - Alive =:= 1
    ->  Index = Alive
    ;   Middle is (Alive + Dead) // 2,
        nth1(Middle, Visits, visit(Fluents, _, _, _)),
        (   search(Start, Fluents, everything, any, Budget, plan(_))
        ->  last_alive(Start, Visits, Middle, Dead, Budget, Index)
        ;   last_alive(Start, Visits, Alive, Middle, Budget, Index)
        )
    ).

lost_goals(Start, visit(_, _, _, Fired), Visits, Pairs) :-
    last(Visits, visit(_, Met, _, _)),
    start(Start, problem(_, Goals)),
    findall(Lost-Pursued,
            limit(4, ( Fired = [_-Pursued|_], member(Lost, Goals), Lost \== Pursued, \+ memberchk(Lost, Met) )),
            Pairs).

% Exact labels

values(Start, Fluents, budget(_, States, _, _), Values) :-
    States > 0,
    state_problem(Start, Fluents, Problem),
    action_values(Problem, States, Values).

best_value(Values, value(Chance, Cost)) :-
    aggregate_all(max(Own), member(_-value(Own, _), Values), Chance),
    aggregate_all(min(Own), ( member(_-value(Sure, Own), Values), as_sure(Sure, Chance) ), Cost).

as_sure(Chance, Best) :-
    Chance >= Best - 1.0e-6.

% Expected costs that differ by very little are not worth a rule.
as_good(value(Chance, Cost), value(BestChance, BestCost)) :-
    as_sure(Chance, BestChance),
    (   domain_has_chance -> Cost =< BestCost + 0.01 * abs(BestCost) + 1.0e-6 ; Cost =< BestCost + 1.0e-6 ).

%!  label_exactly(+Example, +Budget) is semidet.
%
%   Label every action. Fails where the problem is too large, or the goal holds or is out of reach.

label_exactly(Example, _) :-
    exact(Example),
    !.
label_exactly(Example, Budget) :-
    once(example(Example, Start, Fluents)),
    enter(Start, Fluents),
    \+ unmet_goals(0),
    values(Start, Fluents, Budget, Values),
    best_value(Values, Best),
    Best = value(Chance, _),
    Chance > 0,
    maplist(exact_label(Best), Values, Labels),
    note_exact(Example, Labels).

%!  label_last_step(+Example) is semidet.
%
%   Label every action, in a problem of any size. Fails unless one reaches the goal, and where steps have costs or
%   chance.

label_last_step(Example) :-
    \+ domain_has_costs,
    \+ domain_has_chance,
    once(example(Example, Start, Fluents)),
    start(Start, problem(_, Goals)),
    enter(Start, Fluents),
    \+ unmet_goals(0),
    legal_actions(Actions),
    current_fluents(Here),
    findall(Action-Label,
            ( member(Action, Actions), perform(Action, _, _), count_successor,
              (   broken_constraint(_, _) -> Label = bad ; maplist(holds, Goals) -> Label = good ; Label = wasteful ),
              current_fluents(There), switch_fluents(There, Here)
            ),
            Labels),
    memberchk(_-good, Labels),
    note_exact(Example, Labels).

exact_label(Best, Action-Value, Action-Label) :-
    (   as_good(Value, Best) -> Label = good
    ;   Value = value(Chance, _), Best = value(Surest, _), as_sure(Chance, Surest) -> Label = wasteful
    ;   Label = bad
    ).

exact_corrections(Start, Visits, Outcome, Budget, Verdict) :-
    (   member(Visit, Visits), Visit = visit(Fluents, _, Action, _),
        values(Start, Fluents, Budget, Values),
        memberchk(Action-value(Chance, _), Values),
        best_value(Values, value(Best, _)),
        \+ as_sure(Chance, Best)
    ->  lost_goals(Start, Visit, Visits, Lost),
        Blamed = ['dead end'-Visit]
    ;   Outcome == stuck
    ->  last(Visits, Last), Blamed = [stuck-Last], Lost = []
    ;   cycle(Visits, Cycle),
        undone_goals(Cycle, Lost),
        findall(loop-Visit, limit(2, ( member(Visit, Cycle), labelled_bad(Start, Visit, Budget) )), Blamed)
    ),
    findall(correction(Error, Visit, Plan, Lost),
            ( member(Error-Visit, Blamed), Visit = visit(Fluents, _, _, _), best_plan(Start, Fluents, Budget, Plan) ),
            Found),
    (   Found == [] -> Verdict = unlucky ; Verdict = found(Found) ).

labelled_bad(Start, visit(Fluents, _, Action, _), Budget) :-
    add_example(Start, Fluents, Example),
    label_exactly(Example, Budget),
    \+ label(Example, Action, good).

%!  exact_correction(+Example, +Budget, -Correction) is semidet.
%
%   Correct the installed policy's choice in an example that has exact labels.

exact_correction(Example, Budget, correction(Error, visit(Fluents, [], Action, Fired), Plan, [])) :-
    once(example(Example, Start, Fluents)),
    enter_example(Example),
    (   cautiously(choices(Choices)), member(Action-Fired, Choices), label(Example, Action, bad)
    ->  Error = waste
    ;   Error = stuck, Action = none, Fired = []
    ),
    best_plan(Start, Fluents, Budget, Plan).

% Of the good actions it keeps to the policy's own, and else takes the one that deletes least.
best_plan(Start, Fluents, Budget, Plan) :-
    best_steps(Start, Fluents, Budget, [], Plan),
    Plan \== [].

best_steps(Start, Fluents, Budget, Seen, Plan) :-
    sort(Fluents, State),
    (   \+ memberchk(State, Seen),
        add_example(Start, Fluents, Example),
        label_exactly(Example, Budget)
    ->  enter(Start, Fluents),
        (   choice(Action, _), label(Example, Action, good) -> true ; gentlest(Example, Action) ),
        once(outcomes(Action, Outcomes)),
        best_outcome(Start, State, Action, Outcomes, Budget, Next),
        Plan = [Action-Next|More],
        best_steps(Start, Next, Budget, [State|Seen], More)
    ;   Plan = []
    ).

gentlest(Example, Action) :-
    findall(Count-Good,
            ( label(Example, Good, good), once(outcomes(Good, [outcome(_, _, Deletes)|_])), length(Deletes, Count) ),
            Found),
    keysort(Found, [_-Action|_]).

best_outcome(Start, State, Action, Outcomes, Budget, Next) :-
    (   Outcomes = [Only]
    ->  after_step(Action-Only, _, State, Next)
    ;   findall(Cost-After,
                ( member(Outcome, Outcomes), after_step(Action-Outcome, _, State, After), After \== State,
                  cost_to_go(Start, After, Budget, Cost)
                ),
                Found),
        keysort(Found, [_-Next|_])
    ).

cost_to_go(Start, Fluents, Budget, Risk-Cost) :-
    enter(Start, Fluents),
    (   unmet_goals(0) -> Risk = -2.0, Cost = 0
    ;   values(Start, Fluents, Budget, Values), best_value(Values, value(Chance, Cost)),
        Risk is -round(Chance * 1000) / 1000.0
    ).
