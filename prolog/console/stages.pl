:- module(pyl_stages, []).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module('../explain/explain').
:- use_module('../explain/lines').
:- use_module('../learn/cover').
:- use_module('../learn/features').
:- use_module('../learn/invent').
:- use_module('../learn/mutate').
:- use_module('../learn/pregoal').
:- use_module('../learn/regression').
:- use_module('../learn/repair').
:- use_module('../learn/threats').
:- use_module('../learn/types').
:- use_module('../policy/episode', [within_policy_limits/1]).
:- use_module('../policy/rules').
:- use_module('../policy/writing').
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/errors').
:- use_module('../world/predicates').
:- use_module('../world/source').
:- use_module('../world/state').
:- use_module(commands).
:- use_module(editing).
:- use_module(session).
:- use_module(stepping).

/** <module> Commands that run the learner's stages, one at a time
*/

pyl_commands:command("Learning by hand", cover, "the most general rule for each legal action", pyl_stages:cover).
pyl_commands:command("Learning by hand", pregoal, "note the pre-goal of the last step", pyl_stages:last_pregoal).
pyl_commands:command("Learning by hand", pregoal('Goal':Goal, 'Action':Action), "... or of an action in this state",
                     pyl_stages:note_pregoal(Goal, Action)).
pyl_commands:command("Learning by hand", pregoals, "the pre-goals noted, with their numbers", pyl_stages:pregoals).
pyl_commands:command("Learning by hand", unify('P':First, 'P':Second), "what two pre-goals have in common",
                     pyl_stages:unify(First, Second)).
pyl_commands:command("Learning by hand", mutants('Rule':Rule), "its mutants, from the latest pre-goal that fits",
                     pyl_stages:list_mutants(Rule)).
pyl_commands:command("Learning by hand", repair('N':Number), "replace rule N by rules that keep the constraints",
                     pyl_stages:repair(Number)).
pyl_commands:command("Learning by hand", forget, "drop the covered states and the pre-goals", pyl_stages:forget).

:- public cover/0, last_pregoal/0, note_pregoal/2, pregoals/0, unify/2, list_mutants/1, repair/1, forget/0.

% covered(State, Actions) has the general form of each action that is legal in a state.
% noted(Number, pregoal(Head, Features)) has the latest first. Its features are about Head's variables.
:- dynamic covered/2, noted/2.

% The stages read the domain as they do at the start of a run, with the open problem as the only one.
ready_stages :-
    session(problem(_, problem(Init, _))),
    supposing([], within_policy_limits(( forget_regressions, find_types([Init]), note_constants ))),
    refresh_world.

cover :-
    need_problem,
    ready_stages,
    current_facts(State),
    Search = distinct(General, ( legal(Legal), general_literal(Legal, General) )),
    within_policy_limits(findall(General, Search, Actions)),
    (   covered(State, _) -> true ; assertz(covered(State, Actions)) ),
    findall(Rule,
            ( covered_rule(_, Action, Rule-_), \+ \+ ( covered(_, Seen), memberchk(Action, Seen) ) ),
            Rules),
    aggregate_all(count, covered(_, _), Count),
    (   Rules == []
    ->  say(["No action is legal here, so there is nothing to cover."])
    ;   say(( line('After covering ~w:', [count(Count, "state")]), foldl(clause_lines("  "), Rules) ))
    ).

last_pregoal :-
    session(steps(Steps)),
    session(problem(_, problem(_, Goals))),
    (   append(Earlier, [Action-Fired], Steps) -> true ; refuse(nowhere, no_goal_reached) ),
    ready_stages,
    findall(Goal, ( member(Goal, Goals) ; member(_-Goal, Fired) ), Pursued),
    supposing([steps(Earlier)],
              (   member(Reached, Pursued), reaches(Action, Reached)
              ->  describe(Reached, Action)
              ;   refuse(nowhere, no_goal_reached)
              )).

note_pregoal(Goal, Action) :-
    need_problem,
    check_action_name(Action),
    ready_stages,
    (   \+ within_policy_limits(legal(Action)) -> refuse(nowhere, illegal(Action))
    ;   \+ reaches(Action, Goal) -> refuse(nowhere, does_not_reach(Action, Goal))
    ;   once(legal(Action))
    ),
    describe(Goal, Action).

describe(Goal, Action) :-
    general_goal(Goal, AnyGoal),
    general_literal(Action, AnyAction),
    Head = achieve(AnyGoal, AnyAction),
    term_variables(Head, Variables),
    copy_term(Head-Variables, achieve(Goal, Action)-Values),
    within_policy_limits(( index_state, description([facts], Values, Features) )),
    note(pregoal(Head, Features)).

reaches(Action, Goal) :-
    within_policy_limits(( \+ holds(Goal), \+ \+ snapshot(( perform(Action, _, _), holds(Goal) )) )).

note(PreGoal) :-
    aggregate_all(count, noted(_, _), Count),
    Number is Count + 1,
    asserta(noted(Number, PreGoal)),
    say(pregoal_line(Number)).

pregoal_line(Number) -->
    { noted(Number, pregoal(Head, Features)),
      term_variables(Head, Variables),
      pregoal_text(Head, Variables, Features, Text)
    },
    line('Pre-goal ~w, ~w', [Number, Text]).

pregoals :-
    (   setof(Number, PreGoal^noted(Number, PreGoal), Numbers)
    ->  say(foldl(pregoal_line, Numbers))
    ;   say(["There are none yet. `run, pregoal.` notes one."])
    ).

unify(First, Second) :-
    maplist(numbered_pregoal, [First, Second], [pregoal(Head, One), pregoal(OtherHead, Other)]),
    (   Head =@= OtherHead -> true ; refuse(nowhere, unlike_pregoals(First, Second)) ),
    anti_unify([One, Other], Shared),
    note(pregoal(Head, Shared)).

numbered_pregoal(Number, PreGoal) :-
    (   noted(Number, PreGoal) -> true ; refuse(nowhere, no_such_pregoal(Number)) ).

list_mutants(Clause) :-
    with_clause(Clause, Number, learner_rule(Number, Rule)),
    Rule = rule(Goal, Action, _),
    (   nonvar(Action), noted(Used, pregoal(Head, PreGoal)), term_variables(Head, Terms), Head = achieve(Goal, Action)
    ->  pregoal_facts(PreGoal, Features),
        Search = distinct(Mutant, new_mutant(Rule, Terms, Features, Mutant)),
        supposing([], within_policy_limits(findall(Mutant, Search, Mutants))),
        length(Mutants, Count),
        say(( line('~w, from pre-goal ~w:', [count(Count, "mutant"), Used]), foldl(clause_lines("  "), Mutants) ))
    ;   refuse(nowhere, no_fitting_pregoal)
    ).

% Terms are what the rule has in place of the pre-goal's variables.
new_mutant(Rule, Terms, Features, Mutant) :-
    member(Feature, Features),
    feature_conditions(Feature, Terms, [Condition]),
    rule_variables(Rule-[], Variables, _),
    \+ already_says(Rule, Variables, Condition),
    \+ of_every_covered_action(Rule, Variables, Condition),
    copy_term(Variables-Condition, Numbered-Own),
    foldl(number_variable, Numbered, 1, _),
    term_variables(Own, Others),
    maplist(=('$_'), Others),
    mutant(Rule-[], [[Own]-true], Mutant-_).

number_variable('$v'(Number), Number, Next) :-
    Next is Number + 1.

already_says(rule(_, _, Conditions), Variables, Condition) :-
    numbervars(Variables, 0, _),
    ( memberchk(Condition, Conditions) ; Condition = (Same == Same) ).

of_every_covered_action(rule(_, Action, _), Variables, Condition) :-
    exclude(occurs_in(Action), Variables, Others),
    \+ shares_variable(Condition, Others),
    findall(State, ( covered(State, Actions), memberchk(Action, Actions) ), States),
    States \== [],
    forall(( member(State, States), load_state(State), legal(Action) ), holds(Condition)).

learner_rule(Number, rule(Goal, Action, Conditions)) :-
    (   policy_rule(Number, Goal, Action, Written) -> true ; refuse(nowhere, not_a_rule(Number)) ),
    maplist(learner_body, Written, Conditions).

repair(Number) :-
    learner_rule(Number, Rule),
    findall(Name-Constraint, numbered_constraint(_, Name, Constraint), Constraints),
    foldl(repair_all, Constraints, [Rule]-[], Children-Names),
    (   Constraints == []
    ->  say(["The domain declares no constraint, so there is nothing to repair."])
    ;   Names == []
    ->  say(line('Rule ~w needs no repair: no action that it names can break a constraint.', [Number]))
    ;   forget_inventions,
        define_regressed_copies,
        findall((Head :- Body), definition(Head, Body), Copies),
        missing_definitions(Children, Copies, Definitions),
        append(Children, Definitions, Clauses),
        length(Children, Count),
        replace_clause(Number, Clauses),
        say(line('Rule ~w could break ~w. It is replaced by ~w:', [Number, some(Names), count(Count, "rule")])),
        rules
    ).

repair_all(Name-Constraint, Rules-Names0, Children-Names) :-
    findall(Child, ( member(Rule, Rules), repair_rule(Rule, Constraint, Some), member(Child, Some) ), Children),
    (   Children =@= Rules -> Names = Names0 ; append(Names0, [Name], Names) ).

% The regressed copies that Clauses call, directly or not, and that the policy does not define yet.
missing_definitions(Clauses, Copies, Definitions) :-
    partition(missing_from(Clauses), Copies, Called, Others),
    (   Called == []
    ->  Definitions = []
    ;   missing_definitions(Called, Others, More),
        append(Called, More, Definitions)
    ).

missing_from(Clauses, (Head :- _)) :-
    indicator(Head, Indicator),
    indicator(Literal, Indicator),
    \+ ( policy_clause(_, clause(Term, _, _)), clause_parts(Term, Literal, _) ),
    \+ \+ ( member(Clause, Clauses),
            ( Clause = rule(_, _, Conditions) -> conjunction(Conditions, Body) ; Clause = (_ :- Body) ),
            body_literal(Body, Literal)
          ).

forget :-
    retractall(covered(_, _)),
    retractall(noted(_, _)),
    say(["No state is covered, and no pre-goal noted."]).

pyl_errors:cause(no_goal_reached) -->
    ['a pre-goal is the state before a step that reaches a goal; `run.` first, or use pregoal(Goal, Action)'].
pyl_errors:cause(does_not_reach(Action, Goal)) -->
    quoted(Action), [' does not turn '], quoted(Goal), [' from false to true here'].
pyl_errors:cause(no_such_pregoal(Number)) -->
    ['there is no pre-goal ~d; `pregoals.` lists them'-[Number]].
pyl_errors:cause(unlike_pregoals(First, Second)) -->
    ['pre-goals ~d and ~d are for different goals or final actions, which the learner keeps apart'-[First, Second]].
pyl_errors:cause(no_fitting_pregoal) -->
    ['no pre-goal has this rule''s goal and action; note one with `run, pregoal.`'].
