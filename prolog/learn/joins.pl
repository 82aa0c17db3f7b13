:- module(pyl_joins,
          [ problem_sizes/3,            % +Goals, +Closures, -Sizes
            ordered_rule/3              % +Sizes, +Rule0, -Rule
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/predicates').
:- use_module(vocabulary).

/** <module> Ordering a rule's conditions so that the most selective binds first

Sizes holds facts(Indicator, Count, DistinctPerArgument) and goals(Module, Count),
as measured on one training problem.
*/

%!  problem_sizes(+Goals, +Closures, -Sizes:list) is det.
%
%   Measure the current state. An invented closure counts as its relation does.

problem_sizes(Goals, Closures, Sizes) :-
    findall(facts(Indicator, Count, Distinct),
            (   describing_predicate(Indicator), measured(Indicator, Count, Distinct)
            ;   member(Relation-Name, Closures), Indicator = Name/2, measured(Relation/2, Count, Distinct)
            ),
            Sizes, GoalSizes),
    maplist(module_of, Goals, Modules),
    msort(Modules, Sorted),
    clumped(Sorted, Counts),
    findall(goals(Module, Count), member(Module-Count, Counts), GoalSizes).

measured(Name/Arity, Count, Distinct) :-
    functor(Fact, Name, Arity),
    findall(Fact, holds(Fact), Facts),
    length(Facts, Found),
    Count is max(1, Found),
    findall(Values,
            ( between(1, Arity, Position), maplist(arg(Position), Facts, Column), sort(Column, Set),
              length(Set, Length), Values is max(1, Length)
            ),
            Distinct).

%!  ordered_rule(+Sizes, +Rule0, -Rule) is det.
%
%   Rule keeps Rule0's order where a condition computes something, since order may then matter.

ordered_rule(Sizes, rule(Goal, Action, Conditions0), rule(Goal, Action, Conditions)) :-
    (   append(Listed, [@(Call)], Conditions0), Call = achieve(_, _)
    ->  Last = [@(Call)]
    ;   Listed = Conditions0, Last = []
    ),
    partition(is_test, Listed, Tests, Generators),
    (   maplist(fan_out(Sizes, []), Generators, _)
    ->  (   picks_the_goal(Sizes, Goal, Generators, First, Others)
        ->  join(Others, Sizes, First, Goal, Rest), Joined = [First|Rest]
        ;   join(Generators, Sizes, Goal, Goal, Joined)
        ),
        place_tests(Joined, Tests, Goal, Placed),
        append(Placed, Last, Conditions)
    ;   Conditions = Conditions0
    ).

% Where problems have many goals of this kind, a rarer fluent finds the right one sooner than trying each.
picks_the_goal(Sizes, Goal, Generators, First, Others) :-
    nonvar(Goal),
    module_of(Goal, Module),
    memberchk(goals(Module, Goals), Sizes),
    include(is_fluent, Generators, Fluents),
    cheapest(Fluents, Sizes, [], First, FanOut),
    FanOut * 2 =< Goals,
    exclude(==(First), Generators, Others).

is_fluent(Condition) :-
    literal_kind(Condition, fluent).

join([], _, _, _, []).
join([Generator|Generators], Sizes, Bound0, Goal, [Next|Rest]) :-
    (   shares_variable(Bound0, Goal) -> Bound = Bound0-Goal ; Bound = Bound0 ),
    All = [Generator|Generators],
    include(connected_to(Bound), All, Connected),
    (   Connected == [] -> cheapest(All, Sizes, Bound, Next, _) ; cheapest(Connected, Sizes, Bound, Next, _) ),
    exclude(==(Next), All, Others),
    join(Others, Sizes, Bound-Next, Goal, Rest).

connected_to(Bound, Condition) :-
    ( ground(Condition) ; shares_variable(Condition, Bound) ),
    !.

cheapest(Conditions, Sizes, Bound, Cheapest, FanOut) :-
    maplist(fan_out(Sizes, Bound), Conditions, FanOuts),
    min_list(FanOuts, FanOut),
    nth1(Position, FanOuts, Found),
    Found =:= FanOut,
    !,
    nth1(Position, Conditions, Cheapest).

% The expected number of solutions, once the variables of Bound have values.
fan_out(Sizes, Bound, Condition, FanOut) :-
    Condition \= @(_),
    indicator(Condition, Indicator),
    (   memberchk(facts(Indicator, Count, Distinct), Sizes) -> true ; state_fact(Condition), Count = 1, Distinct = [] ),
    (   bound_by(Bound, Condition), state_fact(Condition)
    ->  FanOut = 0
    ;   Condition =.. [_|Arguments],
        (   Distinct == [] -> FanOut = Count ; foldl(narrowed(Bound), Arguments, Distinct, Count, FanOut) )
    ).

narrowed(Bound, Argument, Values, Count, Fewer) :-
    (   bound_by(Bound, Argument) -> Fewer is Count / Values ; Fewer = Count ).

% Each test goes as early as its variables allow, though after the facts that may pick the goal.
place_tests(Generators, Tests, Goal, Conditions) :-
    (   append(Leading, Rest, Generators), Leading = [First|_], is_fluent(First), shares_variable(Leading, Goal)
    ->  true
    ;   Leading = [], Rest = Generators
    ),
    append(Tests, Rest, Early),
    append(Leading, Early, Listed),
    tests_after_bindings(Listed, Conditions).
