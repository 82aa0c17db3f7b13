:- module(pyl_achievers,
          [ gentler_rule/4,             % +Goal, +Taken, +Goals, -Rule
            other_rules/3,              % +Goal, +Avoided, -Rules
            lacking_rule/4              % +Head, +Conditions, -Subgoal, -Rule
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(library(solution_sequences)).
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module(cover).
:- use_module(numbers).
:- use_module(regression).
:- use_module(wishes).

/** <module> Choosing among the actions that reach a goal

A planner's ties are noise. Of the actions that would have done, a rule takes the one that does least harm.
*/

%!  gentler_rule(+Goal, +Taken, +Goals:list, -Rule) is semidet.
%
%   Rule reaches Goal from the loaded state, as the action Taken does. It goes against fewer of the problem's Goals, and
%   has a condition that says so. Or else it deletes or needs less, and costs no more.

gentler_rule(Goal, Taken, Goals, Rule) :-
    once(( regress(Goal, Taken, Needed, Deleted), maplist(holds, Needed) )),
    roughness(Needed, Deleted, Most),
    action_cost(Taken, Cost),
    module_of(Goal, Module),
    module_of(Head, Module),
    findall(rank(Clashes, Dearer, Count)-(Guards-Found),
            ( regress(Head, Action, Conditions, Deletes),
              roughness(Conditions, Deletes, Count),
              findall_sharing(Head-Action, Wish, heeded_wish(Head, Action, Wish), Wishes),
              copy_term(Head-Action-Conditions-Wishes, Goal-Instance-Ground-Instances),
              limit(40, maplist(holds, Ground)),
              action_cost(Instance, Own),
              (   Own =< Cost -> Dearer = 0 ; Dearer = 1 ),
              pairs_keys_values(Pairs, Wishes, Instances),
              partition(clashes(Goals), Pairs, Clashing, Kept),
              length(Clashing, Clashes),
              findall_sharing(Head-Action, Guard, ( member(Wish-_, Kept), \+ is_for_good(Wish),
                                                    wish_guard(Wish, Guard) ), Guards),
              append(Conditions, Guards, All),
              finishing_rule(Head, Action, All, Found)
            ),
            Rules),
    keysort(Rules, [rank(_, Dearer, Count)-(Guards-Rule)|_]),
    (   Guards \== [] -> true ; Dearer == 0, Count @< Most ).

% A goal that can never be changed does not wait for one that can.
heeded_wish(Head, Action, Wish) :-
    other_wish(Head, Action, Wish),
    once(( is_for_good(Wish) ; \+ \+ regress(\+ Head, _, _, _) )).

roughness(Conditions, Deletes, Deleted-Needed) :-
    length(Deletes, Deleted),
    include(changeable, Conditions, Changing),
    length(Changing, Needed).

%!  other_rules(+Goal, +Avoided, -Rules:list) is nondet.
%
%   Rules reach Goal by an action other than Avoided: one takes it, and one pursues each condition that it may lack.

other_rules(Goal, Avoided, [Finishing|Calling]) :-
    module_of(Goal, Module),
    module_of(Head, Module),
    regress(Head, Action, Conditions, Deletes),
    \+ Head \= Goal,
    \+ subsumes_term(Action, Avoided),
    finishing_rule(Head, Action, Conditions, Finishing),
    findall(Rule, ( lacking_rule(Head, Conditions, Subgoal, Rule), \+ identical_member(Deletes, Subgoal) ), Calling).

%!  lacking_rule(+Head, +Conditions:list, -Subgoal, -Rule) is nondet.
%
%   Rule pursues Subgoal where it is the only one of an action's Conditions that does not hold.

lacking_rule(Head, Conditions, Subgoal, Rule) :-
    readings(Conditions, Readings),
    exclude(identical_member(Readings), Conditions, Others),
    partition(changeable, Others, Changing, Static),
    append(Readings, Static, Fixed),
    pairs_keys_values(Pairs, Conditions, _),
    select(Subgoal, Changing, Held),
    is_fluent(Subgoal),
    once(calling_rule(Head, context(Fixed, Held, [], []), Subgoal, Pairs, Rule, _)).
