:- module(pyl_api_learning,
          [ check_training/2,           % +Problems, -Modules
            prepare/2,                  % +Problems, -Answer
            added_starts/2,             % +Problems, -Starts
            made_start/4,               % +Kind, +Start, +Seed, -Answer
            adopted_clauses/1,          % -Handles
            described_clauses/2,        % +Handles, -Answers
            definitions/1,              % -Handles
            played/4,                   % +Policy, +Runs, +MostFailures, -Episodes
            episodes_kept/2,            % +Policies, -Answer
            last_step/4,                % +Policy, +Start, +Seed, -Step
            is_doomed/4,                % +Policy, +Start, +Seed, -Doomed
            goal_edges/2,               % +Problem, -Edges
            good_examples/3,            % +Policy, +Runs, -Examples
            reviewed/5,                 % +Policy, +Start, +Seed, +Budget, -Answer
            demonstrated/3,             % +Start, +Actions, -Lesson
            corrected/3,                % +Example, +Budget, -Lesson
            goal_agenda/3,              % +Example, +Budget, -Orders
            surveyed/4,                 % +Start, +Seeds, +Budget, -Examples
            near_examples/5,            % +Policy, +Start, +Seed, +Seeds, -Examples
            waste_forgiven/1,           % -Answer
            wrong_examples/3,           % +Examples, +Most, -Wrong
            why_unsolvable/2,           % +Start, -Answer
            first_defeat/2,             % +Runs, -Answer
            work_done/1                 % -Counts
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(library(pairs)).
:- use_module('../learn/chains').
:- use_module('../learn/examples').
:- use_module('../learn/features').
:- use_module('../learn/invent').
:- use_module('../learn/joins').
:- use_module('../learn/lessons').
:- use_module('../learn/library').
:- use_module('../learn/orders').
:- use_module('../learn/play').
:- use_module('../learn/regression').
:- use_module('../learn/repair').
:- use_module('../learn/select').
:- use_module('../learn/starts').
:- use_module('../learn/teach').
:- use_module('../learn/threats').
:- use_module('../learn/types').
:- use_module('../learn/vocabulary').
:- use_module('../learn/wishes').
:- use_module('../policy/episode').
:- use_module('../policy/odds', [forget_odds/0]).
:- use_module('../policy/rules').
:- use_module('../policy/writing').
:- use_module('../search/best_first').
:- use_module('../search/values').
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/limits').
:- use_module('../world/predicates').
:- use_module('../world/problem').
:- use_module('../world/source').
:- use_module('../world/state').

/** <module> The learning loop's calls

Starts, examples and clauses stay in Prolog, and Python holds their numbers. A run is [Start, Seed, MaxSteps].
*/

%!  check_training(+Problems, -Modules:list) is det.
%
%   Refuse the mistakes in a domain that only show with training problems at hand. Modules has the predicates of each
%   one's goals: none where they already hold.

check_training(Problems, Modules) :-
    findall(Indicator,
            ( member(problem(Init, _), Problems), supplied_predicates(Init, Own), member(Indicator, Own) ),
            Repeated),
    sort(Repeated, Supplied),
    check_supplied(all, Supplied),
    check_policy_fits(Supplied),
    Problems = [problem(First, _)|_],
    load_state(First),
    check_recursion,
    maplist(goal_modules, Problems, Modules).

goal_modules(problem(Init, Goals), Modules) :-
    load_state(Init),
    domain_source(Source),
    (   within_limits(Source, maplist(holds, Goals))
    ->  Modules = []
    ;   maplist(module_text, Goals, Texts),
        sort(Texts, Modules)
    ).

%!  prepare(+Problems, -Answer:dict) is det.
%
%   Forget any earlier run, and take the measure of the domain from some of its problems, the largest last.

prepare(Problems, _{constraints: Names, orders: Orders}) :-
    maplist(call, [forget_regressions, forget_inventions, forget_clauses, forget_examples, forget_searches]),
    forget_odds,
    keep_episodes_of([]),
    forall(( policy_clause(_, clause(Term, _, _)), clause_parts(Term, Head, _) ),
           ( indicator(Head, Indicator), reserve_name(Indicator) )),
    findall(Init, member(problem(Init, _), Problems), States),
    find_types(States),
    spread(States, 10, Some),
    find_chains(Some),
    note_crowds(Problems),
    note_wishes(Problems),
    note_constants,
    last(Problems, problem(Largest, Goals)),
    load_state(Largest),
    measure_problem(Goals),
    define_regressed_copies,
    findall(Handle, ( reasonable_order(Problems, Order), clause_handle(Order-[], Handle) ), Orders),
    findall(Text, ( numbered_constraint(_, Name, _), term_text(Name, Text) ), Names).

%!  added_starts(+Problems, -Starts:list) is det.
%!  made_start(+Kind, +Start, +Seed, -Answer) is det.
%
%   Answer has a hard start's number and facts, or is null.

added_starts(Problems, Starts) :-
    maplist(add_start, Problems, Starts).

made_start(Kind, Origin, Seed, Answer) :-
    (   cautiously(hard_start(Kind, Origin, Seed, Problem))
    ->  add_start(Problem, Start),
        problem_texts(Problem, Texts),
        put_dict(start, Texts, Start, Answer)
    ;   Answer = null
    ).

%!  adopted_clauses(-Handles:list) is det.
%!  described_clauses(+Handles:list, -Answers:list) is det.
%!  definitions(-Handles:list) is det.
%
%   The installed policy's clauses as they stand; what Python knows of a clause; the invented predicates so far.

adopted_clauses(Handles) :-
    findall(Handle,
            ( (   policy_tables(Indicator), indicator(Head, Indicator), Conditions = [@(table)]
              ;   policy_clause(_, clause(Term, _, _)),
                  clause_parts(Term, Head, Body),
                  conjuncts(Body, Written),
                  maplist(learner_body, Written, Conditions)
              ),
              clause_conditions(Clause, Head, Conditions),
              verbatim_handle(Clause-[], Handle)
            ),
            Handles).

described_clauses(Handles, Answers) :-
    maplist(clause_answer, Handles, Answers).

definitions(Handles) :-
    findall(Handle, ( definition(Head, Body), clause_handle((Head :- Body)-[], Handle) ), Handles).

%!  played(+Policy, +Runs:list, +MostFailures, -Episodes:list) is det.
%
%   Play Runs in turn, until more than MostFailures have failed, or one breaks a constraint.

played(Policy, Runs, MostFailures, Episodes) :-
    (   MostFailures >= 0, Runs = [[Start, Seed, MaxSteps]|Rest]
    ->  play(Policy, Start, Seed, MaxSteps, Episode),
        get_dict(outcome, Episode, Outcome),
        (   Outcome == solved -> Left = MostFailures ; Outcome == broken -> Left = -1 ; Left is MostFailures - 1 ),
        Episodes = [Episode|More],
        played(Policy, Rest, Left, More)
    ;   Episodes = []
    ).

%!  episodes_kept(+Policies:list, -Answer) is det.

episodes_kept(Policies, true) :-
    keep_episodes_of(Policies).

%!  last_step(+Policy, +Start, +Seed, -Step:dict) is det.
%
%   The last action of a played episode, the state that it was taken in, and the rules behind it.

last_step(Policy, Start, Seed, _{state: State, action: Text, rules: Numbers}) :-
    visits(Policy, Start, Seed, Visits, _),
    once(append(_, [visit(Fluents, _, Action, Fired), _], Visits)),
    state_problem(Start, Fluents, problem(Facts, _)),
    maplist(term_text, [Action|Facts], [Text|State]),
    pairs_keys(Fired, Numbers).

%!  is_doomed(+Policy, +Start, +Seed, -Doomed:boolean) is det.
%
%   Whether a played episode ends in a state that a brief search shows to be a dead end.

is_doomed(Policy, Start, Seed, Doomed) :-
    visits(Policy, Start, Seed, Visits, _),
    last(Visits, visit(Fluents, _, _, _)),
    state_problem(Start, Fluents, Problem),
    Problem = problem(_, Goals),
    (   find_plan(Problem, all(Goals), [safe(true), states(10)], Result), Result == unreachable
    ->  Doomed = true
    ;   Doomed = false
    ).

%!  goal_edges(+Problem, -Edges:list) is det.
%
%   Edges holds [Earlier, Later] for each two goals, by number, that the installed policy orders.

goal_edges(Problem, Edges) :-
    (   cautiously(( start_problem(Problem), findall([Earlier, Later], goal_order(Earlier, Later), Found) ))
    ->  Edges = Found
    ;   Edges = [[0, 0]]
    ).

%!  good_examples(+Policy, +Runs:list, -Examples:list) is det.
%
%   Each step of these solved episodes is a good example. Examples holds [Example, Rules].

good_examples(Policy, Runs, Examples) :-
    findall([Example, Numbers],
            ( member([Start, Seed|_], Runs),
              visits(Policy, Start, Seed, Visits, _),
              nextto(visit(Fluents, Met, Action, Fired), visit(_, After, _, _), Visits),
              subset(Met, After),
              add_example(Start, Fluents, Example),
              \+ label(Example, Action, bad),
              note_label(Example, Action, good),
              pairs_keys_values(Fired, Numbers, Goals),
              maplist(note_asked(Example), Goals)
            ),
            Examples).

%!  reviewed(+Policy, +Start, +Seed, +Budget, -Answer:dict) is det.
%!  demonstrated(+Start, +Actions, -Lesson:dict) is det.
%!  corrected(+Example, +Budget, -Lesson) is det.
%
%   The lessons of a failed episode, of a user's plan, and of an example with exact labels. Budget is as in pyl_teach.

reviewed(Policy, Start, Seed, Budget, _{verdict: Name, lessons: Lessons}) :-
    visits(Policy, Start, Seed, Visits, Outcome),
    corrections(Start, Visits, Outcome, Budget, Verdict),
    (   Verdict = found(Corrections)
    ->  Name = found, sort(2, @<, Corrections, Distinct), maplist(lesson(Start), Distinct, Lessons)
    ;   Name = Verdict, Lessons = []
    ).

demonstrated(Start, Actions, Lesson) :-
    start(Start, problem(Init, _)),
    load_state(Init),
    loaded_fluents(Fluents),
    followed_plan(Start, Fluents, Actions, Plan),
    lesson(Start, correction(stuck, visit(Fluents, [], none, []), Plan, []), Lesson).

corrected(Example, Budget, Lesson) :-
    (   exact_correction(Example, Budget, Correction)
    ->  once(example(Example, Start, _)), lesson(Start, Correction, Lesson)
    ;   Lesson = null
    ).

%!  goal_agenda(+Example, +Budget, -Orders:list) is det.

goal_agenda(Example, Budget, Handles) :-
    once(example(Example, Start, _)),
    goals_in_turn(Start, Budget, Goals),
    findall(Handle, ( agenda_order(Goals, Order), clause_handle(Order-[], Handle) ), Handles).

%!  surveyed(+Start, +Seeds:list, +Budget, -Examples:list) is det.
%
%   Examples with exact labels: the start, and the end of a random walk for each seed. Null where the problem is too
%   large.

surveyed(Start, Seeds, Budget, Examples) :-
    (   walked_example(Start, 0, 0, Budget, First)
    ->  findall(Example, ( member(Seed, Seeds), Length is 1 + Seed mod 9,
                           walked_example(Start, Length, Seed, Budget, Example) ),
                Others),
        list_to_set([First|Others], Examples)
    ;   start(Start, Problem), arg(2, Budget, States), action_values(Problem, States, _)
    ->  Examples = []
    ;   Examples = null
    ).

walked_example(Start, Length, Seed, Budget, Example) :-
    walked_state(Start, Length, Seed, Fluents),
    add_example(Start, Fluents, Example),
    label_exactly(Example, Budget).

%!  near_examples(+Policy, +Start, +Seed, +Seeds:list, -Examples:list) is det.
%
%   Examples with exact labels that are one step from the goal: an episode's last, and the ends of random walks.

near_examples(Policy, Start, Seed, Seeds, Examples) :-
    visits(Policy, Start, Seed, Visits, _),
    findall(Example,
            ( (   append(_, [visit(Fluents, _, _, _), _], Visits)
              ;   member(Own, Seeds), Length is 1 + Own mod 20, walked_state(Start, Length, Own, Fluents)
              ),
              add_example(Start, Fluents, Example),
              label_last_step(Example)
            ),
            Examples).

%!  waste_forgiven(-Answer) is det.

waste_forgiven(true) :-
    forgive_waste.

%!  wrong_examples(+Examples:list, +Most, -Wrong:list) is det.
%
%   The first of Examples, up to one more than Most, in which the installed policy needs correcting.

wrong_examples(Examples, Most, Wrong) :-
    Limit is Most + 1,
    findall(Example, limit(Limit, ( member(Example, Examples), needs_correction(Example) )), Wrong).

%!  why_unsolvable(+Start, -Answer:dict) is det.
%
%   The goals that are out of reach, and whether constraints may be the cause.

why_unsolvable(Start, _{goals: Texts, relaxed: Relaxed}) :-
    start(Start, Problem),
    relaxed_unreachable(Problem, Lost),
    (   Lost == [] -> Problem = problem(_, Goals), Relaxed = false ; Goals = Lost, Relaxed = true ),
    maplist(term_text, Goals, Texts).

%!  first_defeat(+Runs:list, -Answer) is det.
%
%   How the installed policy fails the first of Runs that it does, and the teacher's way on from there. Else null.

first_defeat(Runs, Answer) :-
    (   nth0(Place, Runs, [Start, Seed, MaxSteps]),
        play(finished, Start, Seed, MaxSteps, Episode),
        \+ get_dict(outcome, Episode, solved)
    ->  visits(finished, Start, Seed, Visits, _),
        last(Visits, visit(Fluents, Met, _, _)),
        state_problem(Start, Fluents, Problem),
        Problem = problem(_, Goals),
        findall(Text, ( member(Goal, Goals), \+ memberchk(Goal, Met), term_text(Goal, Text) ), Unmet),
        find_plan(Problem, progress, [states(1000)], Result),
        findall([Name, Text],
                ( Result = plan(Steps), member(Action-_, Steps), functor(Action, Atom, _), term_text(Atom, Name),
                  term_text(Action, Text)
                ),
                Way),
        put_dict(_{place: Place, unmet: Unmet, way: Way}, Episode, Answer)
    ;   Answer = null
    ).

%!  work_done(-Counts:dict) is det.

work_done(_{expanded: Expanded, successors: Successors}) :-
    search_counts(Expanded, Searched),
    successors_counted(Others),
    Successors is Searched + Others.
