:- module(pyl_api_verifying,
          [ estimate_starts/3,          % +Name, +Size, -Estimate
            size_graphs/4,              % +Name, +Size, +Limits, -Answer
            problem_graphs/3,           % +Problem, +Limits, -Answer
            retrace/3                   % +Problem, +States, -Answer
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(library(solution_sequences)).
:- use_module('../policy/codes').
:- use_module('../policy/episode').
:- use_module('../policy/rules').
:- use_module('../verify/graph').
:- use_module('../world/chance').
:- use_module('../world/domain').
:- use_module('../world/limits').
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
%!  problem_graphs(+Problem, +Limits, -Answer) is det.
%
%   The graphs from every problem of a size, or from one problem. Answer has the
%   fact of each bit of a code, and the worlds. It is null for too many starts.

size_graphs(Name, Size, Limits, Answer) :-
    graphs(Problem, every_problem(Name, Size, Problem), Limits, Answer).

problem_graphs(Problem, Limits, Answer) :-
    graphs(Problem, true, Limits, Answer).

graphs(Problem, Generator, Limits, Answer) :-
    with_codebook(Book,
                  (   worlds(Book, Problem, Generator, Limits, Worlds)
                  ->  findall(Graphs, ( member(World, Worlds), world_answer(Book, Limits, World, Graphs) ), Answers),
                      coded_facts(Book, Facts),
                      maplist(term_text, Facts, Texts),
                      Answer = _{facts: Texts, worlds: Answers}
                  ;   Answer = null
                  )).

% Worlds holds Statics-Tasks, and Tasks holds Goals-Starts.
worlds(Book, problem(Init, Goals), Generator, [Reach, _], Worlds) :-
    domain_source(Domain),
    inference_limit(ForOne),
    Inferences is ForOne + 10 000 * Reach,
    TooMany is Reach + 1,
    within_limits(Domain, Inferences,
                  findall(Statics-(Goals-Code),
                          ( limit(TooMany, Generator), state_code(Book, Init, Statics, Code) ),
                          Found)),
    \+ length(Found, TooMany),
    sort(Found, Distinct),
    group_pairs_by_key(Distinct, Grouped),
    pairs_keys_values(Grouped, Keys, Starts),
    maplist(group_pairs_by_key, Starts, Tasks),
    pairs_keys_values(Worlds, Keys, Tasks).

world_answer(Book, [Reach, Spare], Statics-Tasks, _{statics: Texts, space: Space, tasks: Answers}) :-
    supplied_predicates(Statics, Supplied),
    check_policy_fits(Supplied),
    enter_world(Book, Statics),
    maplist(term_text, Statics, Texts),
    findall(Answer, ( member(Task, Tasks), task_answer(Book, Reach, Task, Answer) ), Answers),
    space_answer(Book, Spare, Tasks, Space).

task_answer(Book, Reach, Goals-Starts, _{goal: Texts, starts: Count, graph: Answer}) :-
    maplist(term_text, Goals, Texts),
    length(Starts, Count),
    policy_graph(Book, Goals, Starts, Reach, graph(Codes, Rows)),
    maplist(label_as_string, Rows, Labelled),
    graph_answer(Codes, Labelled, Answer).

label_as_string([Label, Successors], [String, Successors]) :-
    atom_string(Label, String).

% Every goal is tested in every state, so the goals share the limit.
space_answer(Book, Spare, Tasks, Answer) :-
    pairs_keys_values(Tasks, GoalLists, StartLists),
    append(StartLists, Cases),
    maplist(length, [GoalLists, Cases], [GoalCount, CaseCount]),
    Limit is (CaseCount + Spare) // GoalCount,
    sort(Cases, Starts),
    state_space(Book, GoalLists, Starts, Limit, graph(Codes, Rows)),
    (   same_length(Codes, Rows) -> graph_answer(Codes, Rows, Answer) ; Answer = null ).

% Prolog prints lists of numbers and plain strings as valid JSON, many times faster than library(json) does.
graph_answer(Codes, Rows, _{codes: CodeText, rows: RowText}) :-
    with_output_to(string(CodeText), forall(member(Code, Codes), format('~16r ', [Code]))),
    format(string(RowText), '~q', [Rows]).

%!  retrace(+Problem, +States:list, -Answer:dict) is det.
%
%   Take the policy's choices that lead through States, each a list of fluents.
%   Answer has each step's action and rule, and the constraint broken at the end.

retrace(Problem, States, _{steps: Steps, constraint: Constraint}) :-
    policy_source(Source),
    within_limits(Source, start_problem(Problem)),
    maplist(retrace_within_limits(Source), States, Steps),
    (   broken_constraint(Name, _) -> term_text(Name, Constraint) ; Constraint = null ).

retrace_within_limits(Source, State, Step) :-
    within_limits(Source, step_to(State, Step)).

step_to(State, _{action: Text, line: Line, alternatives: Others}) :-
    sort(State, Next),
    current_fluents(Fluents),
    choices(Choices),
    once(( member(Action-Fired, Choices), successor(Fluents, Action, Next) )),
    advance(Action),
    term_text(Action, Text),
    last(Fired, Number-_),
    policy_clause(Number, clause(_, _:Line, _)),
    length(Choices, Count),
    Others is Count - 1.
