:- module(pyl_api_verifying,
          [ estimate_starts/3,          % +Name, +Size, -Estimate
            size_graphs/4,              % +Name, +Size, +Limits, -Answer
            problem_graphs/3,           % +Problem, +Limits, -Answer
            goals_out_of_reach/2,       % +Problem, -Texts
            values/2,                   % +Rows, -Values
            trial/5                     % +Problem, +Picks, +Seed, +MaxSteps, -Answer
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(library(solution_sequences)).
:- use_module('../explain/outcomes').
:- use_module('../policy/codes').
:- use_module('../policy/episode').
:- use_module('../policy/rules').
:- use_module('../search/best_first').
:- use_module('../verify/encoding').
:- use_module('../verify/graph').
:- use_module('../verify/lookups').
:- use_module('../verify/trial').
:- use_module('../world/chance').
:- use_module('../world/domain').
:- use_module('../world/limits').
:- use_module('../world/markov').
:- use_module('../world/predicates').
:- use_module('../world/problem').
:- use_module('../world/source').
:- use_module('../world/state').

/** <module> Python's calls that lay out graphs for verification

Starts with the same static facts are one world, and share its state space.
Each goal in a world has a policy graph of its own. Limits is [Reach, Spare]:
the most starts, or states in a policy graph; and how many states a space may
have beyond its starts.
*/

%!  estimate_starts(+Name, +Size, -Estimate:float) is det.
%
%   About how many problems the generator has of this size, from a few samples.

estimate_starts(Name, Size, Estimate) :-
    load_state([]),
    sampled_count(Name, Size, 0, First),
    (   First =:= 1                     % the generator had no choice to make
    ->  Estimate = 1.0
    ;   Samples = 200,
        aggregate_all(sum(Count), ( between(1, Samples, Seed), sampled_count(Name, Size, Seed, Count) ), Sum),
        Estimate is Sum / float(Samples)
    ).

sampled_count(Name, Size, Seed, Count) :-
    domain_source(Domain),
    Sample = with_chance(seed(Seed), ( hook(generate_problem(Name, Size, _, _)), alternatives_passed(Product) )),
    within_limits(Domain, aggregate_all(sum(Product), Sample, Count)).

%!  size_graphs(+Name, +Size, +Limits, -Answer) is det.
%
%   The graphs from every problem of a size, or null for too many starts. Answer
%   has the worlds, the fact of each bit of a code, and the domain's own facts.

size_graphs(Name, Size, Limits, Answer) :-
    with_codebook(Book,
                  ( worlds(Book, Name, Size, Limits, Worlds) -> graphs(Book, Worlds, Limits, Answer) ; Answer = null )).

%!  problem_graphs(+Problem, +Limits, -Answer) is det.
%
%   As size_graphs/4, from one problem. Answer also has its facts, in their order.

problem_graphs(problem(Init, Goals), Limits, Answer) :-
    exclude(is_fluent, Init, Statics),
    with_codebook(Book,
                  ( state_code(Book, Init, _, Code), graphs(Book, [Statics-[Goals-[Code]]], Limits, Graphs) )),
    maplist(term_text, Init, Texts),
    put_dict(init, Graphs, Texts, Answer).

% Worlds holds Statics-Tasks, and Tasks holds Goals-Starts.
worlds(Book, Name, Size, [Reach, _], Worlds) :-
    domain_source(Domain),
    inference_limit(ForOne),
    Inferences is ForOne + 10 000 * Reach,
    TooMany is Reach + 1,
    within_limits(Domain, Inferences,
                  findall(Statics-(Goals-Code),
                          ( limit(TooMany, every_problem(Name, Size, problem(Init, Goals))),
                            state_code(Book, Init, Statics, Code)
                          ),
                          Found)),
    \+ length(Found, TooMany),
    sort(Found, Distinct),
    group_pairs_by_key(Distinct, Grouped),
    pairs_keys_values(Grouped, Keys, Starts),
    maplist(group_pairs_by_key, Starts, Tasks),
    pairs_keys_values(Worlds, Keys, Tasks).

graphs(Book, Worlds, Limits, _{facts: Texts, own: Own, chance: Chance, worlds: Answers}) :-
    findall(Goal, ( member(_-Tasks, Worlds), member(Goals-_, Tasks), member(Goal, Goals) ), AllGoals),
    watching_lookups(AllGoals,
                     findall(Answer, ( member(World, Worlds), world_answer(Book, Limits, World, Answer) ), Answers)),
    coded_facts(Book, Facts),
    maplist(term_text, Facts, Texts),
    findall(Text, ( domain_fact(Fact), term_text(Fact, Text) ), Own),
    truth(domain_has_chance, Chance).

:- meta_predicate truth(0, -).

truth(Goal, Truth) :-
    (   call(Goal) -> Truth = true ; Truth = false ).

world_answer(Book, [Reach, Spare], Statics-Tasks, _{statics: Texts, costs: Costs, space: Space, tasks: Answers}) :-
    supplied_predicates(Statics, Supplied),
    check_policy_fits(Supplied),
    enter_world(Book, Statics),
    truth(domain_has_costs, Costs),
    maplist(term_text, Statics, Texts),
    findall(Answer, ( member(Task, Tasks), task_answer(Book, Reach, Task, Answer) ), Answers),
    space_answer(Book, Spare, Tasks, Space).

task_answer(Book, Reach, Goals-Starts, _{goal: Texts, starts: Count, graph: Answer}) :-
    maplist(term_text, Goals, Texts),
    length(Starts, Count),
    encoded_policy_graph(Goals, policy_graph(Book, Goals, Starts, Reach), Answer).

% Every goal is tested in every state, so the goals share the limit.
% A part of the space with no goal in it tells nothing, unless it shows a risk that cannot be avoided.
space_answer(Book, Spare, Tasks, Answer) :-
    pairs_keys_values(Tasks, GoalLists, StartLists),
    append(StartLists, Cases),
    maplist(length, [GoalLists, Cases], [GoalCount, CaseCount]),
    Limit is (CaseCount + Spare) // GoalCount,
    sort(Cases, Starts),
    encoded_space(state_space(Book, GoalLists, Starts, Limit), Extent, Space),
    (   Extent == without_goal, \+ domain_has_chance -> Answer = null ; Answer = Space ).

%!  goals_out_of_reach(+Problem, -Texts:list) is det.
%
%   The goals that can be shown unreachable without going through the states.

goals_out_of_reach(Problem, Texts) :-
    inference_limit(ForOne),
    Inferences is 10 * ForOne,
    (   finishes_within(Inferences, relaxed_unreachable(Problem, Goals)) -> true ; Goals = [] ),
    maplist(term_text, Goals, Texts).

%!  values(+Rows:list, -Values:string) is det.
%
%   As graph_values/2, in JSON. A row is "goal" or a list of moves, as pyl_encoding has them.

values(Rows, Text) :-
    maplist(decoded_row, Rows, Decoded),
    graph_values(Decoded, Values),
    findall([Probability, Cost], member(Probability-Cost, Values), Lists),
    format(string(Text), '~q', [Lists]).

decoded_row("goal", goal) :- !.
decoded_row(Moves, Choices) :-
    maplist(decoded_move, Moves, Choices).

decoded_move([Cost, Outcomes], Cost-Successors) :-
    findall(Probability-Number, ( member([Probability, State], Outcomes), Number is State + 1 ), Successors).

%!  trial(+Problem, +Picks:list, +Seed, +MaxSteps, -Answer) is det.
%
%   Answer tells of a run that fails, as failed_run/5 has it, and is null for one that succeeds.

trial(Problem, Picks, Seed, MaxSteps, Answer) :-
    (   failed_run(Problem, Picks, Seed, MaxSteps, failure(Ending, Length, Steps))
    ->  outcome_parts(Ending, Fault, Constraint),
        maplist(step_answer, Steps, Answers),
        Answer = _{fault: Fault, constraint: Constraint, length: Length, steps: Answers}
    ;   Answer = null
    ).

step_answer(step(Action, Fired, Others, Luck), Answer) :-
    Answer = _{action: Text, line: Line, alternatives: Others, outcome: Outcome},
    term_text(Action, Text),
    last(Fired, Number-_),
    once(policy_clause(Number, clause(_, _:Line, _))),
    (   luck_text(Luck, Outcome) -> true ; Outcome = null ).
