:- module(pyl_task,
          [ new_task/5,                 % +Book, +Graph, +Guide, +Limits, -Task
            aimed/4,                    % +Task0, +Measure, +Target, -Task
            allowed/3,                  % +Task0, +States, -Task
            task_book/2,                % +Task, -Book
            states_left/2,              % +Task, -States
            spend_state/1,              % +Task
            visit/3,                    % +Task, +Code, -Kind
            task_estimate/3,            % +Task, -Estimate, -Preferred
            advice/2,                   % +Task, -Action
            state_edges/3,              % +Task, ?Advised, -Edges
            preferred/2,                % +Preferred, +Edge
            path_weight/2               % +Edges, -Weight
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(heuristic).
:- use_module(space).

/** <module> What one search is asked to do

A task is task(Book, Graph, Guide, Budget, Aim). Graph is `none` where the
relaxation was too large. Guide is goals(Goals) for the policy, or `none`.
Budget is budget(Spent, Limit, Deadline), where Spent is a mutable count that
the parts of a search share.
*/

:- set_prolog_flag(optimise, true).

%!  new_task(+Book, +Graph, +Guide, +Limits, -Task) is det.
%
%   Limits is limits(States, Deadline), with Deadline in processor seconds or `none`.

new_task(Book, Graph, Guide, limits(States, Deadline), task(Book, Graph, Guide, Budget, none)) :-
    duplicate_term(budget(spent(0), States, Deadline), Budget).

%!  aimed(+Task0, +Measure, +Target, -Task) is det.
%
%   Task seeks Target, with estimates in Measure, as for estimator/4.

aimed(task(Book, Graph, Guide, Budget, _), Measure, Target, task(Book, Graph, Guide, Budget, aim(Test, Estimator))) :-
    target_test(Target, Test),
    (   Graph == none -> Estimator = unmet(Test) ; estimator(Graph, Measure, Target, Estimator) ).

%!  allowed(+Task0, +States, -Task) is det.
%
%   Task may spend at most States of what Task0 has left.

allowed(task(Book, Graph, Guide, budget(Spent, Limit0, Deadline), Aim), States,
        task(Book, Graph, Guide, budget(Spent, Limit, Deadline), Aim)) :-
    arg(1, Spent, Count),
    Limit is min(Limit0, Count + States).

%!  task_book(+Task, -Book) is det.
%!  states_left(+Task, -States) is det.

task_book(task(Book, _, _, _, _), Book).

states_left(task(_, _, _, budget(spent(Count), Limit, _), _), States) :-
    States is Limit - Count.

%!  spend_state(+Task) is semidet.
%
%   Fails where the budget has run out, or memory soon would.

spend_state(task(_, _, _, budget(Spent, Limit, Deadline), _)) :-
    arg(1, Spent, Count),
    Count < Limit,
    (   Deadline == none -> true ; statistics(cputime, Now), Now < Deadline ),
    \+ memory_is_short,
    Next is Count + 1,
    nb_setarg(1, Spent, Next).

% Prolog's stacks grow by doubling, so they overflow when well under half is live.
memory_is_short :-
    current_prolog_flag(stack_limit, Limit),
    statistics(globalused, Before),
    Before > Limit * 0.4,
    garbage_collect,
    statistics(globalused, After),
    After > Limit * 0.3.

%!  visit(+Task, +Code, -Kind) is det.
%
%   As state_kind/4, for the task's target.

visit(task(Book, _, _, _, aim(Test, _)), Code, Kind) :-
    state_kind(Book, Code, Test, Kind).

%!  task_estimate(+Task, -Estimate, -Preferred:list) is semidet.
%
%   As estimate/3. With no relaxation it counts the unmet conditions.

task_estimate(task(_, _, _, _, aim(_, Estimator)), Estimate, Preferred) :-
    (   Estimator = unmet(_:meets(Each, _))
    ->  exclude(can_hold, Each, Unmet), length(Unmet, Estimate), Preferred = []
    ;   estimate(Estimator, Estimate, Preferred)
    ).

can_hold(Goal) :-
    \+ \+ Goal.

%!  advice(+Task, -Action) is semidet.
%
%   The search is guided, and the policy takes Action in the loaded state.

advice(task(_, _, goals(Goals), _, _), Action) :-
    policy_action(Goals, Action).

%!  state_edges(+Task, -Advised, -Edges:list) is det.
%
%   Expand the loaded state. Advised is the policy's action, or unbound, and its edges come first.

state_edges(Task, Advised, Edges) :-
    ignore(advice(Task, Advised)),
    expansion(Listed),
    (   nonvar(Advised), First = choice(Advised, _, _), selectchk(First, Listed, Others)
    ->  Choices = [First|Others]
    ;   Choices = Listed
    ),
    maplist(choice_edges(Advised), Choices, Lists),
    append(Lists, Edges).

%!  preferred(+Actions:list, +Edge) is semidet.
%
%   An action of a relaxed plan has a variable where it names a quantity.

preferred(Actions, edge(_, Action, _, _)) :-
    \+ \+ memberchk(Action, Actions).

%!  path_weight(+Edges:list, -Weight) is det.

path_weight(Edges, Weight) :-
    foldl(add_weight, Edges, 0, Weight).

add_weight(edge(Weight, _, _, _), Sum0, Sum) :-
    Sum is Sum0 + Weight.
