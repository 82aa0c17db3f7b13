:- module(pyl_library,
          [ clause_handle/2,            % +Clause, -Handle
            verbatim_handle/2,          % +Clause, -Handle
            handled_clause/2,           % +Handle, -Clause
            clause_conditions/3,        % ?Clause, ?Head, ?Conditions
            clause_answer/2,            % +Handle, -Answer
            module_text/2,              % +Goal, -Text
            forget_clauses/0
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('../policy/writing').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module(invent).
:- use_module(joins).

/** <module> The clauses that learning has made, behind handles

A clause is Term-Spare. Term is rule(Goal, Action, Conditions), or (Head :- Body) for an order between goals, a hop of
a route or a definition. Spare is as in pyl_cover. Clauses with the same text have the same handle.
*/

:- dynamic known/4, seen/2.

%!  forget_clauses is det.

forget_clauses :-
    retractall(known(_, _, _, _)),
    retractall(seen(_, _)),
    flag(pyl_clauses_made, _, 0).

%!  clause_handle(+Clause, -Handle:integer) is det.
%!  verbatim_handle(+Clause, -Handle:integer) is det.
%
%   The first puts a rule's conditions in a fast order.

clause_handle(Term-Spare, Handle) :-
    clause_key(Term, Key),
    (   seen(Key, Known)
    ->  Handle = Known
    ;   (   Term = rule(Goal, Action, Listed)
        ->  ordered_conditions(Goal, Listed, Conditions), Ordered = rule(Goal, Action, Conditions)
        ;   Ordered = Term
        ),
        verbatim_handle(Ordered-Spare, Handle),
        assertz(seen(Key, Handle))
    ).

% Two rules with the same conditions in another order are one rule.
clause_key(Term, Key) :-
    (   Term = rule(Goal, Action, Conditions)
    ->  map_list_to_pairs(shape(Goal-Action), Conditions, Shaped),
        keysort(Shaped, Sorted),
        variant_sha1(Goal-Action-Sorted, Key)
    ;   variant_sha1(Term, Key)
    ).

shape(Head, Condition, Shape) :-
    copy_term(Head-Condition, Copy-Shape),
    numbervars(Copy-Shape, 0, _).

verbatim_handle(Term-Spare, Handle) :-
    clause_text(Term, Text),
    atom_string(Key, Text),
    (   known(Known, Key, _, _)
    ->  Handle = Known
    ;   flag(pyl_clauses_made, Handle, Handle + 1),
        assertz(known(Handle, Key, Term, Spare))
    ).

%!  handled_clause(+Handle, -Clause) is det.

handled_clause(Handle, Term-Spare) :-
    once(known(Handle, _, Term, Spare)).

%!  clause_conditions(+Term, -Head, -Conditions:list) is det.
%!  clause_conditions(-Term, +Head, +Conditions:list) is det.

clause_conditions(rule(Goal, Action, Conditions), achieve(Goal, Action), Conditions) :- !.
clause_conditions((Head :- Body), Head, Conditions) :-
    (   nonvar(Body) -> conjuncts(Body, Conditions) ; conjunction(Conditions, Body) ).

%!  clause_answer(+Handle, -Answer:dict) is det.
%
%   The controller never takes a clause apart. It gets the text, and these keys:
%
%     - kind: `rule`, `order`, `hop`, `guard` or `definition`.
%     - module: the predicate of a rule's goal, or the one that the clause defines.
%     - action: the predicate of the action that a rule names, or "".
%     - calls: the modules that it calls.
%     - facts, uses: the facts that never change, and the policy's own predicates, in its body.
%     - size: how many literals its body has, other than calls of modules, which save repeating their rules.

clause_answer(Handle, _{handle: Handle, text: Text, kind: Kind, module: Module, action: Action, calls: Calls,
                        facts: Facts, uses: Uses, size: Size}) :-
    once(known(Handle, Key, Term, Spare)),
    atom_string(Key, Text),
    clause_conditions(Term, Head, Conditions),
    head_answer(Head, Spare, Kind, Module, Action),
    conjunction(Conditions, Body),
    findall(Literal, ( body_literal(Body, Literal), Literal \== true ), Literals),
    exclude(subsumes_term(@(achieve(_, _))), Literals, Counted),
    length(Counted, Size),
    convlist(module_called, Literals, Calls),
    convlist(predicate_used, Literals, Repeated),
    list_to_set(Repeated, Predicates),
    partition(is_own, Predicates, Own, Others),
    include(of_the_state, Others, Stored),
    exclude(changed_by_actions, Stored, Static),
    maplist(maplist(indicator_text), [Static, Own], [Facts, Uses]).

changed_by_actions(Indicator) :-
    predicate_kind(Indicator, fluent).

head_answer(achieve(Goal, Action), _, rule, Module, ActionText) :-
    !,
    module_text(Goal, Module),
    (   var(Action) -> ActionText = "" ; module_text(Action, ActionText) ).
head_answer(Head, Spare, Kind, Module, "") :-
    (   Head = before(_, _) -> Kind = order
    ;   Spare = [hop(_, _)|_] -> Kind = hop
    ;   Spare = [guard(_)] -> Kind = guard
    ;   Kind = definition
    ),
    module_text(Head, Module).

module_called(@(Word), Module) :-
    ( Word = achieve(Goal, _) ; Word = achievable(Goal) ),
    module_text(Goal, Module).

is_own(Indicator) :-
    indicator(Head, Indicator),
    (   \+ \+ definition(Head, _) -> true ; \+ state_fact(Head), \+ domain_predicate(Indicator) ).

of_the_state(Indicator) :-
    indicator(Fact, Indicator),
    state_fact(Fact).

predicate_used(@(Word), Indicator) :-
    !,
    (   Word =.. [toward, Link|Rest]
    ->  callable(Link), functor(Link, Name, Given), length(Rest, Count),
        memberchk(Count-Added, [3-2, 4-3, 5-5]),
        Arity is Given + Added,
        Indicator = Name/Arity
    ;   ( Word = achieve(Goal, _) ; Word = achievable(Goal) ),
        callable(Goal),
        \+ \+ ( definition(Goal, _) ; \+ literal_kind(Goal, _) ),
        indicator(Goal, Indicator)
    ).
predicate_used(Literal, Indicator) :-
    indicator(Literal, Indicator).

%!  module_text(?Goal, -Text:string) is det.
%
%   Text, such as "on/2" or "\+ on/2", names Goal's module.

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
