:- module(pyl_api_showing,
          [ clauses/1,                  % -Clauses
            clauses_in/2,               % +Texts, -Lists
            goal_modules/2,             % +Problem, -Modules
            constraints/2,              % +Text, -Constraints
            traits/2,                   % +Problem, -Answer
            outline/1,                  % -Answer
            pictures/2,                 % +States, -Answer
            object_count/2              % +Problem, -Count
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../explain/lines').
:- use_module('../policy/rules').
:- use_module('../policy/writing').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/errors').
:- use_module('../world/limits').
:- use_module('../world/source').
:- use_module('../world/state').

/** <module> Python's calls for showing a policy, its history and its domain
*/

%!  clauses(-Clauses:list) is det.
%
%   Each clause of the policy, in order: its line, its text, the predicates that
%   it defines or calls and, where it is a rule, its parts.

clauses(Clauses) :-
    findall(_{line: Line, text: Text, uses: Uses, rule: Rule},
            ( policy_clause(_, Origin),
              Origin = clause(Term, _:Line, Names),
              clause_parts(Term, Head, Body),
              findall(Used, predicate_used(Head, Body, Used), Uses),
              rule_parts(Head, Body, Names, Rule),
              written(Origin, Text)
            ),
            Clauses).

written(Origin, Text) :-
    authored(Origin, Clause),
    clause_text(Clause, Text).

predicate_used(before(_, _), _, "before/2").
predicate_used(_, Body, Name) :-
    body_literal(Body, Literal),
    module_name(Literal, Name).

rule_parts(achieve(Goal, Action), Body, Names, Rule) :-
    !,
    module_name(Goal, Module),
    findall(Called, called_module(Body, Called), Calls),
    (   callable(Action) -> functor(Action, Functor, _), term_text(Functor, Name) ; Name = null ),
    conjuncts(Body, Conditions),
    name_variables(Names, Goal-Action-Conditions),
    maplist(value_text, [Goal, Action|Conditions], [GoalText, ActionText|Texts]),
    Rule = _{module: Module, calls: Calls, name: Name, goal: GoalText, action: ActionText, conditions: Texts}.
rule_parts(_, _, _, null).

called_module(Body, Module) :-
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

%!  goal_modules(+Problem, -Modules:list) is det.
%
%   The modules that Problem's goals start from.

goal_modules(problem(_, Goals), Modules) :-
    maplist(module_name, Goals, Modules).

%!  clauses_in(+Texts:list, -Lists:list) is det.
%
%   The clauses of each text. Clauses have the same key where they differ only in
%   layout and in the names of variables. Any other text is one clause, and its own key.

clauses_in(Texts, Lists) :-
    maplist(text_clauses, Texts, Lists).

text_clauses(Text, Clauses) :-
    (   catch(read_clauses(Text, history, Read), pylearner_error(_, _), fail),
        maplist(recorded_clause, Read, Clauses)
    ->  true
    ;   Clauses = [_{text: Text, key: Text, head: "", conditions: []}]
    ).

recorded_clause(Origin, _{text: Text, key: Key, head: HeadText, conditions: Texts}) :-
    Origin = clause(Term, _, _),
    clause_parts(Term, Head, Body),
    callable(Head),
    conjuncts(Body, Conditions),
    maplist(value_text, [Head|Conditions], [HeadText|Texts]),
    term_key(Term, Key),
    written(Origin, Text).

term_key(Term, Key) :-
    copy_term(Term, Copy),
    numbervars(Copy, 0, _),
    term_text(Copy, Key).

%!  constraints(+Text, -Constraints:list) is det.
%
%   The constraints in the domain's Text, with their author's names for variables.

constraints(Text, Constraints) :-
    read_clauses(Text, domain, Clauses),
    findall(_{name: NameText, line: Line, relevance: RelevanceTexts, satisfaction: SatisfactionTexts},
            ( member(clause(constraint(Name, Relevance, Satisfaction), _:Line, Names), Clauses),
              name_variables(Names, Name-Relevance-Satisfaction),
              value_text(Name, NameText),
              maplist(maplist(value_text), [Relevance, Satisfaction], [RelevanceTexts, SatisfactionTexts])
            ),
            Constraints).

%!  traits(+Problem, -Answer:dict) is det.
%
%   Whether actions have chance in them, and whether they have costs, which Problem's facts may give.

traits(problem(Init, _), _{chance: Chance, costs: Costs}) :-
    load_state(Init),
    (   domain_has_chance -> Chance = true ; Chance = false ),
    (   domain_has_costs -> Costs = true ; Costs = false ).

%!  outline(-Answer:dict) is det.
%
%   Answer has a key for the domain's actions, and whether its picture has a legend.

outline(_{actions: Key, legend: Legend}) :-
    findall(case(Action, Preconditions, Outcomes), action_case(Action, Preconditions, Outcomes), Cases),
    term_key(Cases, Key),
    (   legend(_, _) -> Legend = true ; Legend = false ).

%!  pictures(+States:list, -Answer:dict) is det.
%
%   Answer has the domain's picture of each list of facts, or null, and its legend.

pictures(States, _{frames: Pictures, names: Names, caption: Caption}) :-
    maplist(picture, States, Pictures),
    (   legend(Names, Caption) -> true ; Names = [], Caption = "" ).

picture(Facts, Picture) :-
    load_state(Facts),
    (   asked(picture_columns(Columns)), is_list(Columns), maplist(is_list, Columns)
    ->  maplist(maplist(label_text), Columns, Picture)
    ;   Picture = null
    ).

legend(Names, Caption) :-
    asked(picture_legend(Labels, Sentence)),
    is_list(Labels),
    maplist(label_text, [Sentence|Labels], [Caption|Names]).

asked(Hook) :-
    domain_source(Domain),
    within_limits(Domain, hook(Hook)).

label_text(Label, Text) :-
    (   atomic(Label) -> format(string(Text), '~w', [Label]) ; value_text(Label, Text) ).

%!  object_count(+Problem, -Count) is det.

object_count(problem(Init, _), Count) :-
    findall(Object, ( member(Fact, Init), compound(Fact), arg(_, Fact, Object), atom(Object) ), Found),
    sort(Found, Objects),
    length(Objects, Count).
