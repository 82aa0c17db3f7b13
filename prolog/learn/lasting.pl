:- module(pyl_lasting,
          [ careful_rule/2,             % +Rule, -Careful
            gathering_rules/2,          % +Goals, -Rules
            postponing_rules/4          % +Value, +Taken, +Goals, -Rules
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/conditions').
:- use_module('../world/predicates').
:- use_module(cover).
:- use_module(matching).
:- use_module(regression).

/** <module> Gains that last, and steps with no way back

What no action takes away, such as an open door, may as well be gathered first, and must be before it is left behind.
*/

%!  careful_rule(+Rule, -Careful) is semidet.
%
%   Careful starts on Rule's subgoal only where the conditions that come after it can be worked on too.

careful_rule(rule(Head, Action, Conditions)-Spare, rule(Head, Action, Longer)-Rest) :-
    call_apart(Conditions, Own, [Call]),
    partition(subsumes_term(@(achievable(_))), Spare, [Test|Tests], Rest),
    append([Own, [Test|Tests], [Call]], Longer).

%!  gathering_rules(+Goals:list, -Rules:list) is det.
%
%   For any of the Goals, Rules gather what lasts, such as doors that stay open. They are meant to come first.

gathering_rules(Goals, Rules) :-
    goal_kinds(Goals, Kinds),
    findall(rule(Head, Action, Conditions)-[],
            ( member(Head, Kinds), lasting_gain(Source, Gain), \+ memberchk(Gain, Kinds),
              % Gathering would otherwise call itself, by way of this goal's module.
              (   \+ \+ ( regress(Gain, _, Needed, _), memberchk(Head, Needed) ) -> Own = [@(goal(Head))] ; Own = [] ),
              append(Own, [Source, @(achieve(Gain, Action))], Conditions)
            ),
            Rules).

%!  postponing_rules(+Value, +Taken, +Goals:list, -Rules:list) is semidet.
%
%   The action Taken moved on to Value, and there was no way back. For any of the Goals, Rules gather what lasts, and
%   only then go to such an action and take it. They are meant to come last, so that nothing is left behind.

postponing_rules(Value, Taken, Goals, Rules) :-
    maplist(general_literal, [Value, Taken], [New, Action]),
    once(( regress(New, Action, Conditions, Deletes), replaced_fact(New, Conditions, Deletes, Old) )),
    exclude(changeable, Conditions, Fixed),
    include(is_link, Fixed, [Link|Links]),
    goal_kinds(Goals, Kinds),
    findall(Rule,
            ( select(Head, Kinds, Others),
              % The value's own module is also called for the other goals, which may have more to do first.
              findall(\+ (@(goal(Other)), \+ Other), ( \+ Head \= New, member(Other, Others) ), Last),
              (   Head \= New -> Own = [] ; Own = [@(goal(Head))|Last] ),
              (   lasting_gain(Source, Gain), append(Own, [Source, @(achieve(Gain, Step))], All),
                  Rule = rule(Head, Step, All)-[]
              ;   append(Own, Conditions, All), finishing_rule(Head, Action, All, Rule)
              ;   append([Own, [Link|Links], [@(achieve(Old, Step))]], All), Rule = rule(Head, Step, All)-[]
              )
            ),
            Rules).

% Some action needs Gain, and none takes it away. One makes it from Source.
lasting_gain(Source, Gain) :-
    predicate_kind(Indicator, fluent),
    indicator(Gain, Indicator),
    \+ regress(\+ Gain, _, _, _),
    \+ \+ ( regress(_, _, Needed, _), memberchk(Gain, Needed) ),
    once(( regress(Gain, _, _, Deletes), member(Source, Deletes), bound_by(Source, Gain) )).
