:- module(pyl_edits,
          [ shortcut/2,                 % +Chain, -Rule
            uses_something_up/1,        % +Action
            folded/4,                   % +Closures, +Finishing, +Recursive, -Rule
            gentler/2,                  % +Rule, -Gentler
            loosened/2,                 % +Rule, -Looser
            keeping_goals/3,            % +Modules, +Rule, -Guarded
            looking_ahead/2             % +Recipe, -Rule
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module(achievers).
:- use_module(specialise).

/** <module> Rules made from other rules

Each of these is only a candidate: selection keeps it where it does better.
*/

%!  shortcut(+Chain:list, -Rule) is semidet.
%
%   Rule does in one clause what a chain of module calls does, so that it can be
%   tried for every open goal before any of them sets out on something longer.

shortcut([Top|Callees], rule(Goal, Action, Conditions)) :-
    Top = rule(Goal, Action, _),
    unfolded(Callees, Top, Goal, Contexts, Open),
    \+ memberchk(@(toward(_, _, _, _)), Contexts),
    (   uses_something_up(Action) -> All = Contexts ; append(Contexts, Open, All) ),
    list_to_set(All, Distinct),
    without_implied_types(Distinct, Needed),
    tests_after_bindings(Needed, Conditions).

% Open says that each subgoal is false, which the calls tested.
unfolded([], rule(_, _, Conditions), _, Conditions, []).
unfolded([Callee|Callees], rule(_, _, Own), Bound, Conditions, [Open|Opens]) :-
    append(Context, [@(achieve(Subgoal, Action))], Own),
    term_variables(Bound-Context, Known),
    copy_term(Known-Subgoal, Known-AsCalled),
    negation(AsCalled, Open),
    Callee = rule(Subgoal, Action, _),
    unfolded(Callees, Callee, Known, Below, Opens),
    append(Context, Below, Conditions).

%!  uses_something_up(+Action) is semidet.
%
%   Such an action cannot go on for ever, so its shortcut may do more than the subgoal asked for.

uses_something_up(Action) :-
    \+ \+ ( action_case(Action, Preconditions, Adds, Deletes),
            member(Used, Deletes),
            identical_member(Preconditions, Used),
            indicator(Used, Indicator), indicator(Similar, Indicator),
            \+ memberchk(Similar, Adds)
          ).

%!  folded(+Closures, +Finishing, +Recursive, -Rule) is semidet.
%
%   Recursive follows a relation back to where Finishing applies. Rule gets
%   there at once, by the relation's transitive closure.

folded(Closures, rule(Goal, Action, Own), rule(Outer, _, [Step, @(achieve(Inner, _))]), Rule) :-
    Outer =.. [Name, Target],
    Inner =.. [Name, Next],
    Step =.. [Relation, First, Second],
    memberchk(Relation-Closure, Closures),
    Goal =.. [Name, Nearest],
    (   First-Second == Next-Target
    ->  Last =.. [Relation, End, Near], Chain =.. [Closure, End, Target]
    ;   First-Second == Target-Next,
        Last =.. [Relation, Near, End], Chain =.. [Closure, Target, End]
    ),
    select(Last, Own, Others),
    Near == Nearest,
    !,
    (   occurs_in(Action-Others, Nearest) -> Kept = Own ; Kept = Others ),
    Rule = rule(Outer, Action, [Chain|Kept]).

%!  gentler(+Rule, -Gentler) is nondet.
%
%   Gentler takes another action, which needs no more than Rule's, deletes
%   less, and adds a same fact: one of the goal's kind, where that is a fluent.

gentler(rule(Goal, Action, Own), rule(Goal, Other, Conditions)) :-
    nonvar(Action), nonvar(Goal),
    action_case(Action, Preconditions, Adds, Deletes),
    (   literal_kind(Goal, fluent) -> indicator(Goal, Indicator), indicator(Wanted, Indicator) ; true ),
    member(Wanted, Adds),
    term_variables(Action-Preconditions, Fixed),
    copy_term(Fixed, Before),
    action_case(Other, OtherPreconditions, OtherAdds, OtherDeletes),
    member(Wanted, OtherAdds),
    partition(changeable, OtherPreconditions, Changeable, Static),
    maplist(member_of(Preconditions), Changeable),
    maplist(member_of(Deletes), OtherDeletes),
    Fixed =@= Before,
    \+ same_length(Deletes, OtherDeletes),
    term_variables(Action, Arguments),
    exclude(occurs_in(Goal-Other), Arguments, Lost),
    exclude(shares_variable(Lost), Own, Kept),
    append(Kept, Static, Listed),
    list_to_set(Listed, Distinct),
    tests_after_bindings(Distinct, Conditions).

member_of(List, Member) :-
    member(Member, List).

%!  loosened(+Rule, -Looser) is nondet.
%
%   Looser hands over to the same module, without waiting for one of the facts about its goal's terms.

loosened(rule(Goal, Action, Own), rule(Goal, Action, Conditions)) :-
    last(Own, @(achieve(_, _))),
    select(Condition, Own, Conditions),
    literal_kind(Condition, _),
    changeable(Condition),
    bound_by(Goal, Condition).

%!  keeping_goals(+Modules, +Rule, -Guarded) is nondet.
%
%   Guarded does not fire where its action would delete a goal of one of
%   Modules: the regression of the constraint that goals ought to stay true.

keeping_goals(Modules, Rule, Guarded) :-
    Rule = rule(_, Action, Own),
    nonvar(Action),
    action_case(Action, _, _, Deletes),
    member(Deleted, Deletes),
    indicator(Deleted, Module),
    memberchk(Module, Modules),
    bound_by(Own, Deleted),
    \+ identical_member(Own, \+ @(goal(Deleted))),
    specialised(Rule, [\+ @(goal(Deleted))], Guarded).

%!  looking_ahead(+Recipe, -Rule) is nondet.
%
%   Recipe's rule, for only those objects with which another of the action's
%   conditions can be achieved as well.

looking_ahead(need(Slot, Need, Held, _), Rule) :-
    slot_rule(need(Slot, Need, Held, each), Plain, _),
    Plain = rule(Goal, _, Own),
    last(Own, @(achieve(Subgoal, _))),
    once(achiever(Slot, Goal, _, Conditions)),
    once(subgoal_of(Conditions, Need, Subgoal, _)),
    subgoal_of(Conditions, Other, Later, []),
    Other \== Need,
    \+ memberchk(Other, Held),
    term_variables(Subgoal, Variables),
    exclude(occurs_in(Goal), Variables, Chosen),
    shares_variable(Later, Chosen),
    exclude(changeable, Conditions, Static),
    include(shares_variable(Later), Static, Ties),
    exclude(bound_by(Goal-Subgoal), Ties, Further),
    append(Further, [@(achievable(Later))], Added),
    specialised(Plain, Added, Rule).
