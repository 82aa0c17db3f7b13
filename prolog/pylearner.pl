:- module(pylearner,
          [ load_domain/1,              % +Domain
            load_policy/1,              % +File
            load_problem/2,             % +File, -Problem
            next_action/2,              % +Problem, -Action
            plan/2,                     % +Problem, -Actions
            run_policy/4,               % +Problem, +Seed, -Actions, -Outcome
            next_problem/4              % +Problem, +Action, -Probability, -Next
          ]).
:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module(policy/episode, [first_action/2, follow_policy/5]).
:- use_module(policy/rules).
:- use_module(world/domain).
:- use_module(world/errors).
:- use_module(world/limits).
:- use_module(world/problem).
:- use_module(world/state).

/** <module> Running a policy from Prolog

This is the interpreter that the `pylearner` command uses. It holds one domain
and one policy at a time. A Problem is problem(Init, Goals), or the name of a
problem file. Bad input raises pylearner_error(Place, Cause), which
print_message/2 puts into words.

    ?- load_domain(blocks), load_policy('policy.pl'),
       plan(problem([block(a), block(b), on(a, b), onFloor(b), clear(a)], [on(b, a)]), Plan).
    Plan = [moveFloor(a), move(b, a)].
*/

% loaded(What): the `domain` or the `policy` is whole, and was checked.
:- dynamic loaded/1.

max_plan_steps(200 000).

%!  load_domain(+Domain) is det.
%
%   Domain is the name of a bundled domain, or a Prolog domain file. Any policy has to be loaded again.

load_domain(Domain) :-
    retractall(loaded(_)),
    module_property(pylearner, file(Here)),
    file_directory_name(Here, Folder),
    format(atom(Bundled), '~w/domains/~w.pl', [Folder, Domain]),
    (   file_base_name(Domain, Domain), exists_file(Bundled) -> File = Bundled ; File = Domain ),
    file_text(File, Text),
    install_domain(Text, File),
    assertz(loaded(domain)).

%!  load_policy(+File) is det.

load_policy(File) :-
    need(domain),
    retractall(loaded(policy)),
    file_text(File, Text),
    install_policy(Text, File),
    assertz(loaded(policy)).

%!  load_problem(+File, -Problem) is det.

load_problem(File, Problem) :-
    need(domain),
    file_text(File, Text),
    read_problem(Text, File, Problem).

file_text(File, Text) :-
    (   file_name_extension(_, pddl, File) -> refuse(File, pddl_needs_python) ; true ),
    setup_call_cleanup(open(File, read, Stream, [encoding(utf8), bom(true)]),
                       read_string(Stream, _, Text),
                       close(Stream)).

need(What) :-
    (   loaded(What) -> true ; refuse(nowhere, not_loaded(What)) ).

% Leaves the problem's start loaded.
checked(Given, Problem) :-
    need(domain),
    (   nonvar(Given), Given = problem(Facts, Wanted)
    ->  must_be(list, Facts), must_be(list, Wanted),
        list_to_set(Facts, Init), list_to_set(Wanted, Goals),
        Problem = problem(Init, Goals),
        check_problem(problem, Problem)
    ;   must_be(atomic, Given),
        load_problem(Given, Problem)
    ).

fitting(Given, Problem) :-
    need(policy),
    checked(Given, Problem),
    check_fit([Problem]).

%!  next_action(+Problem, -Action) is semidet.
%
%   Action is what the policy does at Problem's start. Fails where the goal holds or no rule fires.

next_action(Problem, Action) :-
    fitting(Problem, problem(_, Goals)),
    first_action(Goals, Chosen),
    Action = Chosen.

%!  plan(+Problem, -Actions:list) is semidet.
%
%   Following the policy takes these Actions to the goal. Fails where it does not get there.

plan(Problem, Actions) :-
    run_policy(Problem, 0, Actions, solved).

%!  run_policy(+Problem, +Seed:integer, -Actions:list, -Outcome) is det.
%
%   Follow the policy, with Seed drawing any outcomes of chance. Outcome is
%   `solved`, `stuck`, `loop`, broken(Constraint) or `cut_off`.

run_policy(Given, Seed, Actions, Outcome) :-
    must_be(integer, Seed),
    fitting(Given, Problem),
    max_plan_steps(Most),
    follow_policy(Problem, Seed, Most, Taken, Ending),
    Actions-Outcome = Taken-Ending.

%!  next_problem(+Problem, +Action, -Probability, -Next) is nondet.
%
%   Next has Problem's goal, and starts where an outcome of Action leads. Fails where Action is illegal.

next_problem(Given, Action, Probability, problem(Facts, Goals)) :-
    must_be(ground, Action),
    checked(Given, problem(Init, Goals)),
    domain_source(Domain),
    within_limits(Domain, outcomes(Action, Outcomes)),
    member(Outcome, Outcomes),
    arg(1, Outcome, Probability),
    load_state(Init),
    apply_outcome(Outcome, _, _),
    current_facts(Facts).

pyl_errors:cause(not_loaded(What)) -->
    ['no ~w is loaded; call load_~w/1 first'-[What, What]].
pyl_errors:cause(pddl_needs_python) -->
    ['PDDL is read in Python. Translate the file there first, as docs/prolog.md shows'].
