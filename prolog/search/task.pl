:- module(pyl_task,
          [ new_task/5,                 % +Book, +Graph, +Guide, +Limits, -Task
            aimed/4,                    % +Task0, +Measure, +Target, -Task
            part_of/4,                  % +Task0, +Share, +States, -Task
            renew_patience/2,           % +Whole, -Task
            spend/2,                    % +Task, +States
            visit/3,                    % +Task, +Code, -Kind
            edge_code/4,                % +Task, +Code, +Edge, -Next
            task_estimate/3,            % +Task, -Estimate, -Preferred
            advice/2,                   % +Task, -Action
            preferred/2                 % +Preferred, +Edge
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../policy/codes').
:- use_module(heuristic).
:- use_module(mutexes).
:- use_module(space).

/** <module> What one search is asked to do

A task is a dict:

  - book: the codebook of its states.
  - graph: the relaxed graph, or `none` where that was too large.
  - guide: goals(Goals) for the policy to pursue, or `none`.
  - spent, limit, deadline: its budget. The parts of a search share `spent`, a mutable count of states.
  - patience: how many states it may spend with no lower estimate, or `none`.
  - test, estimator: for its target.
  - position: the fluent whose changes are travel, or `none`.
  - dead: the pairs of facts that mark a dead end, as dead_masks/3 gives them.
*/

:- set_prolog_flag(optimise, true).

% Of the codes that a search has seen, which are kept outside Prolog's stacks.
most_bits(2 000 000 000).

%!  new_task(+Book, +Graph, +Guide, +Limits, -Task) is det.
%
%   Limits is limits(States, Deadline), where Deadline is `none`, or Clock-End for the statistic `cputime` or
%   `inferences`.

new_task(Book, Graph, Guide, limits(States, Deadline), Task) :-
    duplicate_term(spent(0), Spent),
    Task = task{book: Book, graph: Graph, guide: Guide, spent: Spent, limit: States, deadline: Deadline,
                patience: none, position: none, dead: []}.

%!  aimed(+Task0, +Measure, +Target, -Task) is det.
%
%   Task seeks Target, with estimates in Measure, as for estimator/4.

aimed(Task0, Measure, Target, Task) :-
    target_test(Target, Test),
    get_dict(graph, Task0, Graph),
    (   Graph == none -> Estimator = none ; estimator(Graph, Measure, Target, Estimator) ),
    put_dict(_{test: Test, estimator: Estimator}, Task0, Task).

%!  part_of(+Task0, +Share, +States, -Task) is det.
%
%   Task may spend this Share of the states and the time that Task0 has left, and at most States.

part_of(Task0, Share, States, Task) :-
    _{spent: spent(Count), limit: Outer, deadline: Last} :< Task0,
    Limit is Count + min(Share * (Outer - Count), States),
    (   Last = Clock-End
    ->  statistics(Clock, Now), Sooner is Now + Share * (End - Now), Deadline = Clock-Sooner
    ;   Deadline = none
    ),
    put_dict(_{limit: Limit, deadline: Deadline}, Task0, Task).

%!  renew_patience(+Whole, -Task) is det.
%
%   Task may spend as much of what Whole has left as its patience allows.

renew_patience(Whole, Task) :-
    get_dict(patience, Whole, States),
    (   States == none -> Task = Whole ; part_of(Whole, 1, States, Task) ).

%!  spend(+Task, +States:number) is semidet.
%
%   Fails where the budget has run out, or memory soon would.

spend(Task, States) :-
    _{spent: Spent, limit: Limit, deadline: Deadline, book: Book} :< Task,
    arg(1, Spent, Count),
    Count < Limit,
    (   Deadline = Clock-End -> statistics(Clock, Now), Now < End ; true ),
    book_size(Book, Bits),
    most_bits(Most),
    Count * Bits < Most,
    \+ stacks_are_full,
    Next is Count + States,
    nb_setarg(1, Spent, Next).

% Prolog's stacks grow by doubling, so they overflow when well under half is live.
stacks_are_full :-
    current_prolog_flag(stack_limit, Limit),
    statistics(globalused, Before),
    Before > Limit * 0.4,
    garbage_collect,
    statistics(globalused, After),
    After > Limit * 0.3.

%!  visit(+Task, +Code, -Kind) is det.
%
%   As state_kind/4, for the task's target. A known dead end counts as broken, and is not loaded.

visit(Task, Code, Kind) :-
    _{book: Book, test: Test, dead: Dead} :< Task,
    (   has_dead_pair(Dead, Code) -> Kind = broken ; state_kind(Book, Code, Test, Kind) ).

%!  edge_code(+Task, +Code, +Edge, -Next) is det.

edge_code(Task, Code, edge(_, _, _, outcome(_, Adds, Deletes)), Next) :-
    get_dict(book, Task, Book),
    code_after(Book, Code, Adds, Deletes, Next).

%!  task_estimate(+Task, -Estimate, -Preferred:list) is semidet.
%
%   As estimate/3. With no relaxation it counts the unmet conditions.

task_estimate(Task, Estimate, Preferred) :-
    _{estimator: Estimator, test: Test} :< Task,
    (   Estimator == none -> unmet_count(Test, Estimate), Preferred = [] ; estimate(Estimator, Estimate, Preferred) ).

%!  advice(+Task, -Action) is semidet.
%
%   The search is guided, and the policy takes Action in the loaded state.

advice(Task, Action) :-
    get_dict(guide, Task, goals(Goals)),
    policy_action(Goals, Action).

%!  preferred(+Preferred:list, +Edge) is semidet.
%
%   Edge takes an action of Preferred, which has a variable where it names a quantity, or adds one of its facts.

preferred(Preferred, edge(_, Action, _, outcome(_, Adds, _))) :-
    \+ \+ ( memberchk(action(Action), Preferred) ; member(Fact, Adds), memberchk(fact(Fact), Preferred) ).
