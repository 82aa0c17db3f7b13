:- module(pyl_api_showing,
          [ clauses/1,                  % -Clauses
            clause_keys/2,              % +Texts, -Keys
            module_calls/2,             % +Problem, -Answer
            object_count/2,             % +Problem, -Count
            replay/3                    % +Problem, +MaxSteps, -Answer
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../policy/episode').
:- use_module('../policy/lines').
:- use_module('../policy/rules').
:- use_module('../policy/writing').
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/limits').
:- use_module('../world/source').
:- use_module('../world/state').

/** <module> Python's calls for showing a policy and an episode
*/

%!  clauses(-Clauses:list) is det.
%
%   The line and the text of each clause of the policy, in order.

clauses(Clauses) :-
    findall(_{line: Line, text: Text},
            ( policy_clause(_, Origin), Origin = clause(_, _:Line, _),
              authored(Origin, Clause), clause_text(Clause, Text)
            ),
            Clauses).

%!  clause_keys(+Texts:list, -Keys:list) is det.
%
%   Clauses have the same key where they differ only in layout and in the names
%   of variables. Any other text is its own key.

clause_keys(Texts, Keys) :-
    maplist(clause_key, Texts, Keys).

clause_key(Text, Key) :-
    (   catch(read_clauses(Text, history, [clause(Term, _, _)]), pylearner_error(_, _), fail)
    ->  numbervars(Term, 0, _),
        term_text(Term, Key)
    ;   Key = Text
    ).

%!  module_calls(+Problem, -Answer:dict) is det.
%
%   Answer has the modules that Problem's goals start from and, for each rule,
%   its module, the modules that it calls and the name of its action, or null.

module_calls(problem(_, Goals), _{roots: Roots, rules: Rules}) :-
    maplist(module_name, Goals, Roots),
    findall(_{module: Module, calls: Calls, action: Name},
            ( policy_rule(_, Goal, Action, Conditions),
              module_name(Goal, Module),
              findall(Called, called_module(Conditions, Called), Calls),
              (   callable(Action) -> functor(Action, Functor, _), term_text(Functor, Name) ; Name = null )
            ),
            Rules).

called_module(Conditions, Module) :-
    conjunction(Conditions, Body),
    body_literal(Body, Literal),
    ( Literal = achieve(Subgoal, _) ; Literal = achievable(Subgoal) ),
    module_name(Subgoal, Module).

module_name(Goal, Name) :-
    (   var(Goal)
    ->  Name = "any goal"
    ;   Goal = (\+ Fact)
    ->  module_name(Fact, Positive),
        string_concat("\\+ ", Positive, Name)
    ;   functor(Goal, Functor, Arity),
        format(string(Name), '~q/~d', [Functor, Arity])
    ).

%!  object_count(+Problem, -Count) is det.

object_count(problem(Init, _), Count) :-
    findall(Object, ( member(Fact, Init), compound(Fact), arg(_, Fact, Object), atom(Object) ), Found),
    sort(Found, Objects),
    length(Objects, Count).

%!  replay(+Problem, +MaxSteps, -Answer:dict) is det.
%
%   Follow the policy. Answer has the outcome, each state, and each step between them.

replay(Problem, MaxSteps, _{outcome: Name, constraint: Constraint, states: [First|States], steps: Answers}) :-
    policy_source(Source),
    inference_limit(Inferences),
    within_limits(Source, start_problem(Problem)),
    run_episode([], limits(MaxSteps, Inferences), Steps, Outcome),
    outcome_parts(Outcome, Name, Constraint),
    maplist(step_answer, Steps, Answers),
    Problem = problem(Init, Goals),
    load_state(Init),
    state_answer(Goals, First),
    maplist(state_after(Goals), Steps, States).

state_after(Goals, Action-_, Answer) :-
    perform(Action, _, _),
    state_answer(Goals, Answer).

state_answer(Goals, _{facts: Facts, met: Met, columns: Picture}) :-
    current_fluents(Fluents),
    maplist(term_text, Fluents, Facts),
    domain_source(Domain),
    within_limits(Domain, maplist(truth, Goals, Met)),
    (   within_limits(Domain, hook(picture_columns(Columns))), is_list(Columns), maplist(is_list, Columns)
    ->  maplist(maplist(cell_text), Columns, Picture)
    ;   Picture = null
    ).

truth(Goal, Truth) :-
    (   \+ holds(Goal) -> Truth = false ; Truth = true ).

cell_text(Cell, Text) :-
    (   atomic(Cell) -> format(string(Text), '~w', [Cell]) ; value_text(Cell, Text) ).

step_answer(Action-Fired, _{action: Text, objects: Objects, chain: Chain}) :-
    term_text(Action, Text),
    Action =.. [_|Arguments],
    maplist(cell_text, Arguments, Objects),
    maplist(fired_answer(Action), Fired, Chain).

fired_answer(Action, Number-Goal, _{clause: Number, goal: GoalText, bindings: Bindings}) :-
    value_text(Goal, GoalText),
    policy_clause(Number, clause(Term, _, Names)),
    clause_parts(Term, achieve(Goal, Action), _),
    findall(Binding,
            ( member(Name = Value, Names), ground(Value), Value \== Action,
              term_text(Value, Text), format(string(Binding), '~w = ~w', [Name, Text])
            ),
            Bindings).
