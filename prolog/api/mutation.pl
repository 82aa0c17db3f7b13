:- module(pyl_api_mutation,
          [ cover/2,                    % +Problems, -Answer
            for_module/4,               % +Context, +Module, +Texts, -Rules
            note_pregoal/4,             % +Problem, +Actions, +Known, -Answer
            features/5,                 % +Context, +Level, +Texts, +Evidence, -Answer
            describe_options/6,         % +Context, +Level, +Texts, +Problem, +Actions, -States
            describe_starts/5,          % +Context, +Level, +Texts, +Problems, -States
            describe_firings/6,         % +Context, +Text, +Numbers, +Problem, +Actions, -Masks
            mutant/5                    % +Context, +Level, +Text, +Signed, -Rule
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../learn/answers').
:- use_module('../learn/cover').
:- use_module('../learn/features').
:- use_module('../learn/pregoal').
:- use_module('../learn/repair').
:- use_module('../learn/specialise').
:- use_module('../policy/episode').
:- use_module('../policy/rules').
:- use_module('../policy/writing').
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module('../world/source').
:- use_module('../world/state').

/** <module> The learner's calls for covering, pre-goals and mutation

Context is as in modules.pl. The installed policy must define the invented predicates.
*/

%!  cover(+Problems, -Answer:dict) is det.
%
%   Cover the start states in turn, until every action has a rule known to be maximally general.

cover(Problems, _{covers: CoversText, rules: Answers, states: Count}) :-
    findall(Init, member(problem(Init, _), Problems), States),
    cover_states(States, [], [], Covers, Rules, Count),
    term_text(Covers, CoversText),
    findall(Answer,
            ( member(Rule, Rules),
              (   maximally_general(Rule) -> Maximal = true ; Maximal = false ),
              clause_answer(Rule, _{}, Clause),
              Answer = _{rule: Clause, maximal: Maximal}
            ),
            Answers).

cover_states([State|States], Seen, Covers0, Covers, Rules, Count) :-
    load_state(State),
    cover_state(Covers0, Covers1),
    (   (   States == []
        ->  general_rules(Covers1, [State|Seen], Rules)
        ;   Seen \== [], Covers1 == Covers0,
            findall(Action, action_case(Action, _, _, _), Cases),
            same_length(Cases, Covers1),
            general_rules(Covers1, [State|Seen], Rules),
            maplist(maximally_general, Rules)
        )
    ->  Covers = Covers1,
        length([State|Seen], Count)
    ;   cover_states(States, [State|Seen], Covers1, Covers, Rules, Count)
    ).

%!  for_module(+Context, +Module, +Texts, -Rules:list) is det.
%
%   The general rules in Texts, as rules of Module.

for_module(context(Sizes, _, _), Module, Texts, Answers) :-
    findall(Answer,
            ( member(Text, Texts), text_rule(Text, Rule), Rule = rule(Goal, _, _), module_of(Goal, Module),
              rule_answer(Sizes, Rule, _{}, Answer)
            ),
            Answers).

%!  note_pregoal(+Problem, +Actions, +Known:list, -Answer:dict) is det.
%
%   Actions solve Problem. Unify their pre-goal with the one in Known that matches.

note_pregoal(problem(Init, Goals), Actions, Known, _{key: Key, term: Term, text: Text}) :-
    load_state(Init),
    append(Earlier, [Last], Actions),
    forall(member(Action, Earlier), perform(Action, _, _)),
    once(( member(Goal, Goals), \+ holds(Goal) )),
    pregoal(Goal, Last, New),
    (   member(Old, Known), unify_pregoals(Old, New, PreGoal) -> true ; PreGoal = New ),
    maplist(module_text, [Goal, Last], Key),
    term_text(PreGoal, Term),
    pregoal_text(PreGoal, Text).

rule_with_features(context(Sizes, _, _), Level, Text, Rule, Features) :-
    findall(Indicator, member(facts(Indicator, _, _), Sizes), Repeated),
    list_to_set(Repeated, Unsorted),
    sort(2, @=<, Unsorted, Relations),
    findall(Name/Arity, ( member(goals(Name/Arity, Count), Sizes), Count > 1 ), GoalPredicates),
    text_rule(Text, Rule),
    rule_features(Relations-GoalPredicates, Level, Rule, Features).

%!  features(+Context, +Level, +Texts, +Evidence, -Answer:list) is det.
%
%   For each rule, [Level, IsSwap, Supported] for each feature. Evidence is [Covers, PreGoals].

features(Context, Level, Texts, [Covers, PreGoals], Answer) :-
    findall(Described,
            ( member(Text, Texts),
              rule_with_features(Context, Level, Text, rule(Goal, Action, _), Features),
              (   member(PreGoal, PreGoals), mutations(PreGoal, Covers, Goal-Action, Supported)
              ->  true
              ;   Supported = []
              ),
              maplist(feature_answer(Goal-Action, Supported), Features, Described)
            ),
            Answer).

feature_answer(Head, Supported, Level-Condition, [Level, IsSwap, IsSupported]) :-
    (   Condition = (_ == _) -> IsSwap = true ; IsSwap = false ),
    (   member(Mutation, Supported), ( Head-Mutation =@= Head-Condition ; Mutation = (A == X), Condition == (X == A) )
    ->  IsSupported = true
    ;   IsSupported = false
    ).

%!  describe_options(+Context, +Level, +Texts, +Problem, +Actions, -States:list) is det.
%!  describe_starts(+Context, +Level, +Texts, +Problems, -States:list) is det.
%
%   For the state before each action, or each start state, [RuleIndex, Action, Mask]
%   for each legal action of each rule that no constraint's regression warns of.

describe_options(Context, Level, Texts, Problem, Actions, States) :-
    start_problem(Problem),
    rule_options(Context, Level, Texts, Options),
    maplist(options_before(Options, Problem), Actions, States).

describe_starts(Context, Level, Texts, Problems, States) :-
    rule_options(Context, Level, Texts, Options),
    maplist(options_at_start(Options), Problems, States).

rule_options(Context, Level, Texts, Options) :-
    findall(option(Index, Goal, Action, Body, Safe, Tests),
            ( nth0(Index, Texts, Text),
              rule_with_features(Context, Level, Text, rule(Goal, Action, Conditions), Features),
              safety_conditions(Action, Conditions, Guards),
              maplist(conjunction, [Conditions, Guards], [Whole, Guard]),
              feature_tests([_-Whole, _-Guard|Features], [Body, Safe|Tests])
            ),
            Options).

options_before(Options, Problem, Taken, Described) :-
    options_now(Options, Problem, Described),
    advance(Taken).

options_at_start(Options, Problem, Described) :-
    start_problem(Problem),
    options_now(Options, Problem, Described).

options_now(Options, problem(_, [Goal]), Described) :-
    findall([Index, Text, Mask],
            ( member(option(Index, Goal, Action, Body, Safe, Tests), Options),
              findall(Action, ( call(Body), legal(Action), call(Safe) ), Found),
              sort(Found, Distinct),
              member(Action, Distinct),
              term_text(Action, Text),
              feature_mask(Tests, Mask)
            ),
            Described).

%!  describe_firings(+Context, +Text, +Numbers, +Problem, +Actions, -Masks:list) is det.
%
%   For each action, the features of the rule in Text if one of the clauses
%   Numbers, which stand for it, named that action. Otherwise null.

describe_firings(Context, Text, Numbers, Problem, Actions, Masks) :-
    start_problem(Problem),
    rule_with_features(Context, 2, Text, Rule, Features),
    maplist(without_swap, Features, Guards),
    feature_tests(Guards, Tests),
    maplist(firing_mask(Rule-Tests, Numbers), Actions, Masks).

% Swapping a term would make another rule, rather than guard this one.
without_swap(Level-Condition, Level-Guard) :-
    (   Condition = (_ == _) -> Guard = fail ; Guard = Condition ).

firing_mask(rule(Goal, Action, _)-Tests, Numbers, Taken, Mask) :-
    (   findall(Found,
                ( once(decision(Chosen, Fired)), Chosen == Taken, last(Fired, Number-Goal), memberchk(Number, Numbers),
                  Action = Taken, feature_mask(Tests, Found)
                ),
                [Mask])
    ->  true
    ;   Mask = null
    ),
    advance(Taken).

%!  mutant(+Context, +Level, +Text, +Signed:list, -Rule:dict) is det.
%
%   The rule in Text with the features Signed added.

mutant(Context, Level, Text, Signed, Answer) :-
    rule_with_features(Context, Level, Text, Rule, Features),
    maplist(feature_condition(Features), Signed, Conditions),
    specialised(Rule, Conditions, Mutant),
    Context = context(Sizes, _, _),
    rule_answer(Sizes, Mutant, _{}, Answer).
