:- module(pyl_api_episodes,
          [ play/4,                     % +Problem, +Script, +MaxSteps, -Answer
            wander/6,                   % +Problem, +Prefix, +Steps, +Reversible, +Seed, -Actions
            reread/3,                   % +Problem, +Actions, -Answer
            next_action/3,              % +Problem, +Actions, -Action
            first_steps/2,              % +Problems, -Steps
            choices_along/3,            % +Problem, +Actions, -Choices
            goal_edges/2,               % +Problem, -Edges
            problem_after/4,            % +Problem, +Actions, +Goals, -Answer
            shuffled/3,                 % +Problem, +Seed, -Answer
            partial/3,                  % +Problem, +Seed, -Answer
            teach/5                     % +Problem, +Actions, +Kind, +Budget, -Answer
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('../learn/teacher').
:- use_module('../policy/agenda').
:- use_module('../policy/episode').
:- use_module('../policy/rules').
:- use_module('../learn/walk').
:- use_module('../world/chance').
:- use_module('../world/compile').
:- use_module('../world/domain').
:- use_module('../world/limits').
:- use_module('../world/problem').
:- use_module('../world/source').
:- use_module('../world/state').

/** <module> The learner's calls that run or reread episodes

Only play/4, wander/6 and teach/5 reach new states, and the controller counts them. The
others match the installed policy against start states, or against the states of
an episode already paid for, which they take as its list of actions.
*/

% A candidate that thinks this long about one step of a small problem is no use on a large one.
step_inferences(1 000 000).

%!  play(+Problem, +Script, +MaxSteps, -Answer:dict) is det.

play(Problem, Script, MaxSteps, Answer) :-
    step_inferences(Inferences),
    (   catch(( start_problem(Problem), run_episode(Script, limits(MaxSteps, Inferences), Steps, Outcome) ),
              pylearner_error(_, _),
              fail)
    ->  true
    ;   Steps = [], Outcome = cut_off
    ),
    episode_answer(Steps, Outcome, Answer).

episode_answer(Steps, Outcome, Answer) :-
    outcome_parts(Outcome, Name, Constraint),
    maplist(step_parts, Steps, Actions, Chains),
    unmet_goals(Unmet),
    undone_goals(Undone),
    Answer = _{outcome: Name, constraint: Constraint, actions: Actions, chains: Chains, unmet: Unmet, undone: Undone}.

step_parts(Action-Fired, Text, Chain) :-
    term_text(Action, Text),
    chain_text(Fired, Chain).

chain_text(Fired, Chain) :-
    pairs_keys(Fired, Numbers),
    atomic_list_concat(Numbers, ' ', Joined),
    atom_string(Joined, Chain).

%!  wander(+Problem, +Prefix, +Steps, +Reversible, +Seed, -Actions:list) is det.

wander(Problem, Prefix, Steps, Reversible, Seed, Texts) :-
    resume(Problem, Prefix),
    domain_source(Source),
    within_limits(Source, with_chance(seed(Seed), random_walk(Steps, Reversible, Actions))),
    maplist(term_text, Actions, Texts).

%!  reread(+Problem, +Actions, -Answer) is det.
%
%   Where the policy would take exactly these actions, Answer is its chains of rules. Otherwise it is null.

reread(Problem, Actions, Answer) :-
    start_problem(Problem),
    (   maplist(agrees, Actions, Chains) -> Answer = Chains ; Answer = null ).

agrees(Action, Chain) :-
    decided(Chosen, Fired),
    Chosen == Action,
    chain_text(Fired, Chain),
    advance(Action),
    !.

decided(Action, Fired) :-
    step_inferences(Inferences),
    finishes_within(Inferences, decision(Action, Fired)).

resume(Problem, Actions) :-
    start_problem(Problem),
    maplist(advance, Actions).

%!  next_action(+Problem, +Actions, -Action) is det.
%
%   What the policy would do after Actions, or null.

next_action(Problem, Actions, Answer) :-
    resume(Problem, Actions),
    (   decided(Action, _) -> term_text(Action, Answer) ; Answer = null ).

%!  first_steps(+Problems, -Steps:list) is det.
%
%   For each problem [Rule, Action]: the number of the first firing rule, or 0, and the action that it would take.

first_steps(Problems, Steps) :-
    maplist(first_step, Problems, Steps).

first_step(Problem, [Rule, Text]) :-
    start_problem(Problem),
    (   decided(Action, [Rule-_|_]) -> term_text(Action, Text) ; Rule = 0, Text = "" ).

%!  choices_along(+Problem, +Actions, -Choices:list) is det.
%
%   For the state before each action, all that the policy might do there.

choices_along(Problem, Actions, Lists) :-
    start_problem(Problem),
    maplist(choices_before, Actions, Lists).

choices_before(Action, Texts) :-
    step_inferences(Inferences),
    (   finishes_within(Inferences, choices(Choices)) -> true ; Choices = [] ),
    findall(Text, ( member(Choice-_, Choices), term_text(Choice, Text) ), Texts),
    advance(Action).

%!  goal_edges(+Problem, -Edges:list) is det.
%
%   [Earlier, Later] for each two goals, by number, that the policy orders.

goal_edges(Problem, Edges) :-
    start_problem(Problem),
    findall([Earlier, Later], goal_order(Earlier, Later), Edges).

%!  problem_after(+Problem, +Actions, +Goals, -Answer:dict) is det.
%
%   The problem of reaching Goals from the state after Actions.

problem_after(problem(Init, _), Actions, Goals, Answer) :-
    load_state(Init),
    forall(member(Action, Actions), perform(Action, _, _)),
    current_facts(Facts),
    problem_texts(problem(Facts, Goals), Answer).

%!  shuffled(+Problem, +Seed, -Answer:dict) is det.
%!  partial(+Problem, +Seed, -Answer:dict) is det.

shuffled(Problem, Seed, Answer) :-
    shuffled_problem(Seed, Problem, Shuffled),
    problem_texts(Shuffled, Answer).

partial(Problem, Seed, Answer) :-
    partial_problem(Seed, Problem, Partial),
    problem_texts(Partial, Answer).

%!  teach(+Problem, +Actions, +Kind, +Budget, -Answer:dict) is det.
%
%   Ask the teacher, from the state after Actions, for `all` the goals, for them
%   however `unsafe`, or for `one_of` the open goals.

teach(Problem, Actions, Kind, Budget, Answer) :-
    resume(Problem, Actions),
    Problem = problem(_, Goals),
    domain_source(Source),
    Limit is 30 000 000 + Budget * 20 000,
    within_limits(Source, Limit, taught(Kind, Goals, Budget, Result, effort(Expanded, Generated), Unmet)),
    (   Result = plan(Plan) -> Name = plan ; Name = Result, Plan = [] ),
    maplist(maplist(term_text), [Plan, Unmet], [PlanTexts, UnmetTexts]),
    Answer = _{result: Name, actions: PlanTexts, expanded: Expanded, generated: Generated, unmet: UnmetTexts}.

% Unmet is the goals known to be lost for good or, failing that, those asked for.
taught(Kind, Goals, Budget, Result, Effort, Unmet) :-
    unreachable_goals(Goals, Lost),
    (   Lost \== []
    ->  Result = impossible, Effort = effort(0, 0), Unmet = Lost
    ;   findall(Goal, open_goal(Goal), Open),
        include(holds, Goals, Met),
        (   Kind == one_of
        ->  Wanted = one_of(Open, Met), Unmet = Open
        ;   Wanted =.. [Kind, Goals], subtract(Goals, Met, Unmet)
        ),
        demonstrate(Wanted, Budget, Result, Effort)
    ).
