:- module(pyl_answers,
          [ rule_answer/4,              % +Sizes, +Rule, +Extra, -Answer
            clause_answer/3,            % +Clause, +Extra, -Answer
            clause_answers/2,           % +Clauses, -Answers
            module_text/2               % +Goal, -Text
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../policy/writing').
:- use_module('../world/conditions').
:- use_module('../world/predicates').
:- use_module(joins).

/** <module> Describing a clause to the controller

The controller never takes a clause apart. It gets the text, and these keys:

  - kind: `rule`, `order` or `definition`.
  - module: the predicate of a rule's goal, or the one that a definition defines.
  - action: the predicate of the action that a rule names, or "".
  - calls: the modules that it calls.
  - facts, uses: the state predicates, and the invented ones, in its body.
  - size: how many literals its body has.
*/

%!  rule_answer(+Sizes, +Rule, +Extra:dict, -Answer:dict) is det.
%
%   As clause_answer/3, with the conditions put in a fast order first.

rule_answer(Sizes, Rule, Extra, Answer) :-
    ordered_rule(Sizes, Rule, Ordered),
    clause_answer(Ordered, Extra, Answer).

%!  clause_answers(+Clauses:list, -Answers:list) is det.
%!  clause_answer(+Clause, +Extra:dict, -Answer:dict) is det.

clause_answers(Clauses, Answers) :-
    findall(Answer, ( member(Clause, Clauses), clause_answer(Clause, _{}, Answer) ), Answers).

clause_answer(Clause, Extra, Answer) :-
    clause_text(Clause, Text),
    head_answer(Clause, Kind, Module, Action, Body),
    findall(Literal, ( body_literal(Body, Literal), Literal \== true ), Literals),
    length(Literals, Size),
    convlist(module_called, Literals, Calls),
    convlist(predicate_used, Literals, Repeated),
    list_to_set(Repeated, Predicates),
    partition(of_the_state, Predicates, Stored, Computed),
    maplist(maplist(indicator_text), [Stored, Computed], [Facts, Uses]),
    Own = _{text: Text, kind: Kind, module: Module, action: Action, calls: Calls, facts: Facts, uses: Uses, size: Size},
    put_dict(Extra, Own, Answer).

module_called(@(Word), Module) :-
    ( Word = achieve(Goal, _) ; Word = achievable(Goal) ),
    module_text(Goal, Module).

of_the_state(Indicator) :-
    indicator(Fact, Indicator),
    state_fact(Fact).

head_answer(rule(Goal, Action, Conditions), rule, Module, ActionText, Body) :-
    module_text(Goal, Module),
    (   var(Action) -> ActionText = "" ; module_text(Action, ActionText) ),
    conjunction(Conditions, Body).
head_answer((Head :- Body), Kind, Module, "", Body) :-
    (   Head = before(_, _) -> Kind = order ; Kind = definition ),
    module_text(Head, Module).

predicate_used(@(toward(Link, _, _, _)), Name/Arity) :-
    !,
    functor(Link, Name, Given),
    Arity is Given + 2.
predicate_used(Literal, Indicator) :-
    Literal \= @(_),
    indicator(Literal, Indicator).

%!  module_text(?Goal, -Text:string) is det.
%
%   Text, such as "on/2" or "\+ on/2", reads back as Goal's module.

module_text(Goal, "any") :-
    ( var(Goal) ; Goal = (\+ Fact), var(Fact) ),
    !.
module_text(\+ Fact, Text) :-
    !,
    module_text(Fact, Positive),
    string_concat("\\+ ", Positive, Text).
module_text(Goal, Text) :-
    indicator(Goal, Indicator),
    indicator_text(Indicator, Text).

indicator_text(Name/Arity, Text) :-
    condition_text(Name, NameText),
    format(string(Text), '~w/~d', [NameText, Arity]).
