:- module(pyl_recipes,
          [ likely_recipes/3,           % +Locations, +Recipe, -Recipes
            sequence/3,                 % +Locations, +Recipe, -Recipes
            means/3,                    % +Locations, +Need, -Recipe
            foreseeable/3               % +Locations, +Recipe, -Spare
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/conditions').
:- use_module('../world/predicates').
:- use_module(achievers).
:- use_module(routes).

/** <module> Rules that a module may lack, guessed from those that it has

These need no demonstration, only the action's own conditions. Recipes are as in
achievers.pl, and Locations as in routes.pl.
*/

most_conditions_ordered(4).

%!  likely_recipes(+Locations, +Recipe, -Recipes:list) is det.
%
%   For a finishing rule, a subgoal for its one false condition. For a subgoal
%   rule, the same with one condition fewer.

likely_recipes(Locations, finish(Slot), Recipes) :-
    once(achiever(Slot, _, _, Conditions)),
    findall(Recipe,
            ( subgoal_of(Conditions, Need, _, _),
              worth_pursuing(Slot, Need),
              (   mover(Locations, Slot, Need)
              ->  Recipe = route(Slot, passable)
              ;   last_need(Slot, Conditions, Need, Recipe)
              )
            ),
            Recipes).
likely_recipes(_, need(Slot, Need, Held, Binding), Recipes) :-
    once(achiever(Slot, Goal, _, Conditions)),
    findall(need(Slot, Need, Fewer, Binding),
            ( select(Number, Held, Fewer), nth1(Number, Conditions, Condition), bound_by(Goal, Condition) ),
            Recipes).
likely_recipes(_, route(_, _), []).

last_need(Slot, Conditions, Need, need(Slot, Need, Held, any)) :-
    changeable_numbers(Conditions, Numbers),
    (   Need = Own-_ -> true ; Own = Need ),
    exclude(==(Own), Numbers, Held).

changeable_numbers(Conditions, Numbers) :-
    findall(Number, ( nth1(Number, Conditions, Condition), changeable(Condition) ), Numbers).

%!  sequence(+Locations, +Recipe, -Recipes:list) is nondet.
%
%   Recipe is finish(Slot). Recipes pursue all its conditions one after another,
%   each while the earlier ones hold. The last to be pursued comes first. A call
%   to the same module would disturb the other conditions, so it is pursued before them.

sequence(Locations, finish(Slot), Recipes) :-
    \+ sibling_movers(Locations, Slot, _),
    once(achiever(Slot, Goal, _, Conditions)),
    negation(Goal, Open),
    findall(Need,
            ( subgoal_of(Conditions, Need, Subgoal, []), Subgoal \== Open, worth_pursuing(Slot, Need),
              \+ \+ achiever(_, Subgoal, _, _)
            ),
            Needs),
    length(Needs, Count),
    most_conditions_ordered(Most),
    between(2, Most, Count),
    changeable_numbers(Conditions, Numbers),
    subtract(Numbers, Needs, Context),
    partition(recursive(Goal, Conditions), Needs, Recursive, Plain),
    maplist(permutation, [Plain, Recursive], Parts),
    append(Parts, LastFirst),
    findall(need(Slot, Need, Held, any),
            ( append(_, [Need|Earlier], LastFirst), append(Context, Earlier, Unsorted), sort(Unsorted, Held) ),
            Recipes).

recursive(Goal, Conditions, Need) :-
    subgoal_of(Conditions, Need, Subgoal, _),
    same_module(Goal, Subgoal).

%!  foreseeable(+Locations, +Recipe, -Spare) is nondet.
%
%   Recipe is finish(Slot). Spare pursues a condition that is bound to be false
%   some day: a fact about the goal's own terms, or a fact of the goal's own
%   kind about a neighbouring object. Or it is a finishing rule for that condition.

foreseeable(Locations, finish(Slot), Spare) :-
    once(achiever(Slot, Goal, _, Conditions)),
    subgoal_of(Conditions, Need, Subgoal, []),
    \+ mover(Locations, Slot, Need),
    worth_pursuing(Slot, Need),
    (   bound_by(Goal, Subgoal)
    ->  \+ ground(Subgoal), \+ mover(Locations, Slot, _), negation(Goal, Open), Open \== Subgoal
    ;   about_a_neighbour(Goal, Subgoal, Conditions)
    ),
    \+ \+ could_help(Goal, Subgoal, Conditions),
    last_need(Slot, Conditions, Need, Call),
    (   Spare = Call ; means(Locations, Call, Spare) ).

%!  means(+Locations, +Need, -Recipe) is nondet.
%
%   Recipe is a finishing rule or a route for the subgoal of the recipe Need.

means(Locations, need(Slot, Need, _, _), Recipe) :-
    once(achiever(Slot, _, _, Conditions)),
    once(subgoal_of(Conditions, Need, Subgoal, _)),
    achiever(Other, Subgoal, Action, _),
    Action \== none,
    (   Recipe = finish(Other) ; mover(Locations, Other, _), Recipe = route(Other, passable) ).

% Some action brings Subgoal about for objects of the same kind, and does not need Goal itself.
could_help(Goal, Subgoal, Conditions) :-
    term_variables(Goal, Objects),
    achiever(_, Subgoal, _, Further),
    maplist(var, Objects),
    \+ identical_member(Further, Goal),
    \+ ( member(Object, Objects), kind_of(Object, Conditions, Kind), kind_of(Object, Further, Other),
         \+ kind_of(Object, Further, Kind), \+ kind_of(Object, Conditions, Other)
       ).

kind_of(Object, Conditions, Kind) :-
    member(Condition, Conditions),
    Condition =.. [Kind, Argument],
    Argument == Object,
    literal_kind(Condition, static).

about_a_neighbour(Goal, Subgoal, Conditions) :-
    same_module(Goal, Subgoal),
    term_variables(Subgoal, Variables),
    exclude(occurs_in(Goal), Variables, Neighbours),
    term_variables(Goal, GoalVariables),
    exclude(occurs_in(Subgoal), GoalVariables, Own),
    member(Link, Conditions),
    state_fact(Link),
    shares_variable(Link, Own), shares_variable(Link, Neighbours),
    !.
