:- module(pyl_api_modules,
          [ survey/2,                   % +Problems, -Answer
            check_training/2,           % +Problems, -Answer
            policy_clauses/1,           % -Clauses
            explain/5,                  % +Context, +Problem, +Actions, +Derived, -Chains
            made/3,                     % +Context, +Recipe, -Rules
            likely_beside/3,            % +Context, +Recipe, -Rules
            in_sequence/3,              % +Context, +Recipe, -Sequences
            foreseen/3,                 % +Context, +Recipe, -Rules
            errands/4,                  % +Context, +Problems, +Modules, -Rules
            came_true/4                 % +Problem, +Actions, +Module, -Found
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../learn/achievers').
:- use_module('../learn/answers').
:- use_module('../learn/errands').
:- use_module('../learn/invent').
:- use_module('../learn/joins').
:- use_module('../learn/module').
:- use_module('../learn/recipes').
:- use_module('../learn/regression').
:- use_module('../learn/routes').
:- use_module('../learn/vocabulary').
:- use_module('../policy/rules').
:- use_module('../policy/writing').
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/limits').
:- use_module('../world/predicates').
:- use_module('../world/problem').
:- use_module('../world/source').
:- use_module('../world/state').

/** <module> The learner's calls that make modules

Rules come in as text and go out as answers.pl describes them. Context is the
term context(Sizes, Closures, Locations) that survey/2 gives.
*/

%!  check_training(+Problems, -Modules:list) is det.
%
%   Refuse the mistakes in a domain that only show with training problems at
%   hand. Modules has the predicates of each one's goals: none where they already hold.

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
    domain_source(Source),
    maplist(goal_modules(Source), Problems, Modules).

goal_modules(Source, problem(Init, Goals), Modules) :-
    load_state(Init),
    (   within_limits(Source, maplist(holds, Goals))
    ->  Modules = []
    ;   maplist(module_text, Goals, Texts),
        sort(Texts, Modules)
    ).

%!  survey(+Problems, -Answer:dict) is det.
%
%   The context for making rules, measured on the last of Problems, and the
%   definitions of the predicates that the learner may invent.

survey(Problems, _{context: Context, definitions: Definitions}) :-
    findall(Init, member(problem(Init, _), Problems), States),
    closures(States, Closures),
    last(Problems, problem(Init, Goals)),
    load_state(Init),
    problem_sizes(Goals, Closures, Sizes),
    locations(States, Locations),
    term_text(context(Sizes, Closures, Locations), Context),
    regressed_copies(Copies),
    findall(Answer,
            ( (   member(Clause, Copies)
              ;   member(Relation-Name, Closures), closure_clauses(Relation, Name, Clauses), member(Clause, Clauses)
              ),
              clause_answer(Clause, _{}, Answer)
            ),
            Definitions).

%!  policy_clauses(-Clauses:list) is det.
%
%   The installed policy's clauses.

policy_clauses(Answers) :-
    findall(Answer,
            ( policy_clause(_, clause(Term, _, _)),
              clause_parts(Term, Head, Written),
              learner_body(Written, Body),
              (   Head = achieve(Goal, Action)
              ->  conjuncts(Body, Conditions), Clause = rule(Goal, Action, Conditions)
              ;   Clause = (Head :- Body)
              ),
              clause_answer(Clause, _{}, Answer)
            ),
            Answers).

%!  explain(+Context, +Problem, +Actions, +Derived, -Chains:list) is det.
%
%   A chain of links for each action. A link has either `rules`, or the `goal`
%   and `module` to branch off for, and the `step` that made it true.

explain(Context, problem(Init, Goals), Actions, Derived, Answers) :-
    load_state(Init),
    Context = context(_, _, Locations),
    length(Actions, Length),
    Inferences is 2 000 000 + 20 000 * Length * Length,
    % Taking a definition apart may call a helper with arguments that it was never meant for.
    (   finishes_within(Inferences, explain_trace(Locations, Goals, Actions, Derived, Found))
    ->  Chains = Found
    ;   Chains = []
    ),
    append(Chains, Links),
    sort(Links, Distinct),
    maplist(link_answer(Context), Distinct, Described),
    maplist(maplist(position_in(Distinct)), Chains, Numbered),
    Answers = _{links: Described, chains: Numbered}.

position_in(List, Member, Position) :-
    once(nth0(Position, List, Member)).

link_answer(_, branch(Goal, Step), _{goal: Text, module: Module, step: Step}) :-
    !,
    term_text(Goal, Text),
    module_text(Goal, Module).
link_answer(Context, Recipe, _{rules: Rules}) :-
    made(Context, Recipe, Rules).

%!  made(+Context, +Recipe, -Rules:list) is det.
%
%   Recipe's rule. The finishing rule of a mover comes with those of its siblings.

made(context(Sizes, _, Locations), finish(Slot), Answers) :-
    !,
    (   sibling_movers(Locations, Slot, Slots), Slots = [_, _|_] -> Spare = true ; Slots = [Slot], Spare = false ),
    findall(Answer,
            ( member(Sibling, Slots), slot_rule(finish(Sibling), Rule, _), term_text(finish(Sibling), Recipe),
              rule_answer(Sizes, Rule, _{recipe: Recipe, spare: Spare}, Answer)
            ),
            Answers).
made(_, arrival(Slot), [Answer]) :-
    !,
    arrival_rule(Slot, Rule),
    clause_answer(Rule, _{distance: 1}, Answer).
made(Context, arrival_beside(Recipe), Answers) :-
    !,
    Context = context(_, _, Locations),
    (   Recipe = finish(Slot), mover(Locations, Slot, _) -> made(Context, arrival(Slot), Answers) ; Answers = [] ).
made(_, route(Slot, Kind), [Answer]) :-
    !,
    route_rule(Slot, Kind, Rule, Clauses),
    clause_answers(Clauses, Definitions),
    term_text(route(Slot, Kind), Recipe),
    (   Kind == passable -> Distance = 1 ; Distance = 3 ),
    clause_answer(Rule, _{recipe: Recipe, distance: Distance, definitions: Definitions}, Answer).
made(context(Sizes, _, _), need(Slot, Need, Held, Binding), [Answer]) :-
    slot_rule(need(Slot, Need, Held, Binding), Rule, Distance),
    term_text(need(Slot, Need, Held, Binding), Recipe),
    slot_rule(need(Slot, Need, [], any), Bare, _),
    clause_text(Bare, Key),
    rule_answer(Sizes, Rule, _{recipe: Recipe, slot: Key, distance: Distance}, Answer).
made(Context, unified(need(Slot1, Need1, Held1, Binding1), need(Slot, Need, Held2, Binding2)), Answers) :-
    (   Slot1-Need1 == Slot-Need -> intersection(Held1, Held2, Held) ; Held = [] ),
    (   Binding1 == Binding2 -> Binding = Binding1 ; Binding = each ),
    made(Context, need(Slot, Need, Held, Binding), Answers).

%!  likely_beside(+Context, +Recipe, -Rules:list) is det.

likely_beside(Context, Recipe, Answers) :-
    Context = context(_, _, Locations),
    likely_recipes(Locations, Recipe, Recipes),
    all_made(Context, Recipes, Answers).

%!  in_sequence(+Context, +Recipe, -Sequences:list) is det.
%
%   For a finishing rule, its subgoal rules in each order that its conditions
%   could be pursued in, and the `means` by which their modules could start.

in_sequence(Context, Recipe, Answers) :-
    Context = context(_, _, Locations),
    findall(_{rules: Rules, means: Means},
            ( sequence(Locations, Recipe, Needs),
              findall(Mean, ( member(Need, Needs), means(Locations, Need, Mean) ), Found),
              sort(Found, Distinct),
              maplist(all_made(Context), [Needs, Distinct], [Rules, Means])
            ),
            Answers).

all_made(Context, Recipes, Answers) :-
    maplist(made(Context), Recipes, Lists),
    append(Lists, Answers).

%!  foreseen(+Context, +Recipe, -Rules:list) is det.

foreseen(Context, Recipe, Answers) :-
    Context = context(_, _, Locations),
    findall(Spare, foreseeable(Locations, Recipe, Spare), Spares),
    all_made(Context, Spares, Answers).

%!  errands(+Context, +Problems, +Modules, -Rules:list) is det.

errands(context(Sizes, _, Locations), Problems, Modules, Answers) :-
    findall(Init, member(problem(Init, _), Problems), States),
    findall(Answer,
            ( errand(Locations, States, Modules, Rule, Distance, Clauses),
              clause_answers(Clauses, Definitions),
              rule_answer(Sizes, Rule, _{distance: Distance, definitions: Definitions}, Answer)
            ),
            Answers).

%!  came_true(+Problem, +Actions, +Module, -Found:list) is det.
%
%   The goals of Module that are false at the start and true after some action,
%   and how many hold at the end.

came_true(problem(Init, _), Actions, Module, _{goals: Texts, holding: Count}) :-
    load_state(Init),
    module_of(Goal, Module),
    instances(Goal, AtStart),
    findall(Instance,
            ( member(Action, Actions), perform(Action, _, _), instances(Goal, Now), member(Instance, Now) ),
            All),
    list_to_set(All, Distinct),
    subtract(Distinct, AtStart, New),
    maplist(term_text, New, Texts),
    instances(Goal, AtEnd),
    length(AtEnd, Count).

instances(Goal, Instances) :-
    (   Goal \= (\+ _), indicator(Goal, Indicator), background_facts(Indicator, Instances) -> true ; Instances = [] ).
