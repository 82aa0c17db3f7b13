:- module(pyl_joins,
          [ measure_problem/1,          % +Goals
            typical_goal/1,             % -Goal
            ordered_conditions/3        % +Goal, +Conditions0, -Conditions
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/builtins').
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/predicates').
:- use_module(chains).
:- use_module(cover).
:- use_module(vocabulary).

/** <module> Ordering a rule's conditions so that the most selective binds first
*/

% facts(Indicator, Count, DistinctPerArgument) and goals(Module, Count), in one training problem.
:- dynamic facts/3, goals/2.

%!  measure_problem(+Goals:list) is det.
%
%   Take the loaded state and Goals as typical.

measure_problem(Goals) :-
    retractall(facts(_, _, _)),
    retractall(goals(_, _)),
    forall(describing_predicate(Indicator), measure(Indicator)),
    maplist(module_of, Goals, Modules),
    msort(Modules, Sorted),
    clumped(Sorted, Counts),
    forall(member(Module-Count, Counts), assertz(goals(Module, Count))).

measure(Name/Arity) :-
    functor(Fact, Name, Arity),
    findall(Fact, holds(Fact), Facts),
    length(Facts, Found),
    Count is max(1, Found),
    findall(Values,
            ( between(1, Arity, Position), maplist(arg(Position), Facts, Column), sort(Column, Set),
              length(Set, Length), Values is max(1, Length)
            ),
            Distinct),
    assertz(facts(Name/Arity, Count, Distinct)).

%!  typical_goal(-Goal) is nondet.
%
%   Goal is the most general form of one of those goals.

typical_goal(Goal) :-
    goals(Module, _),
    module_of(Goal, Module).

%!  ordered_conditions(+Goal, +Conditions0:list, -Conditions:list) is det.
%
%   A condition that computes something waits for those before it that give it its terms. A call of a module stays last.

ordered_conditions(Goal, Conditions0, Conditions) :-
    call_apart(Conditions0, Listed, Last),
    partition(is_test, Listed, Tests, Generators),
    (   picks_the_goal(Goal, Generators, First, Others)
    ->  Joined = [First|Rest], join(Others, First, Goal, Rest)
    ;   join(Generators, Goal, Goal, Joined)
    ),
    partition(is_costly, Tests, Costly, Cheap),
    place_tests(Joined, Cheap, Goal, Placed),
    append([Placed, Costly, Last], Conditions).

is_costly(Test) :-
    body_literal(Test, Literal),
    ( Literal = @(achievable(_)) ; Literal = @(toward(_, _, _, _)) ),
    !.

% Where problems have many goals of this kind, a rarer fluent finds the right one sooner than trying each.
picks_the_goal(Goal, Generators, First, Others) :-
    nonvar(Goal),
    module_of(Goal, Module),
    goals(Module, Goals),
    include(is_fluent, Generators, Fluents),
    cheapest(Fluents, [], First, FanOut),
    FanOut * 2 =< Goals,
    exclude(==(First), Generators, Others).

join([], _, _, []).
join([Generator|Generators], Bound0, Goal, [Next|Rest]) :-
    (   shares_variable(Bound0, Goal) -> Bound = Bound0-Goal ; Bound = Bound0 ),
    All = [Generator|Generators],
    include(is_lookup, All, Lookups),
    include(connected_to(Bound), Lookups, Connected),
    (   member(Next, All), arithmetic_inputs(Next, Inputs), bound_by(Bound0, Inputs), \+ shares_variable(Inputs, Goal)
    ->  true
    ;   Connected \== [] -> cheapest(Connected, Bound, Next, _)
    ;   Lookups \== [], \+ binds_for(Generator, Bound, Lookups) -> cheapest(Lookups, Bound, Next, _)
    ;   Next = Generator
    ),
    exclude(==(Next), All, Others),
    join(Others, Bound-Next, Goal, Rest).

binds_for(@(Word), Bound, Lookups) :-
    Word =.. [toward, Link, From, To|Results],
    bound_by(Bound, Link-From-To),
    shares_variable(Results, Lookups).

is_lookup(Condition) :-
    statistics_of(Condition, _, _).

statistics_of(Condition, Count, Distinct) :-
    (   Condition = @(goal(Goal))
    ->  nonvar(Goal), module_of(Goal, Module),
        (   goals(Module, Count) -> true ; Count = 1 ),
        term_variables(Goal, Variables),
        findall(Count, member(_, Variables), Distinct)
    ;   indicator(Condition, Indicator),
        (   facts(Indicator, Count, Distinct) -> true
        ;   state_fact(Condition) -> Count = 1, Distinct = []
        ;   chain_predicate(closure, Indicator), Count = 9, Distinct = [3, 3]
        )
    ).

connected_to(Bound, Condition) :-
    ( ground(Condition) ; shares_variable(Condition, Bound) ),
    !.

cheapest(Conditions, Bound, Cheapest, FanOut) :-
    maplist(fan_out(Bound), Conditions, FanOuts),
    min_list(FanOuts, FanOut),
    nth1(Position, FanOuts, Found),
    Found =:= FanOut,
    !,
    nth1(Position, Conditions, Cheapest).

% The expected number of solutions, once the variables of Bound have values.
fan_out(Bound, Condition, FanOut) :-
    statistics_of(Condition, Count, Distinct),
    (   bound_by(Bound, Condition), state_fact(Condition)
    ->  FanOut = 0
    ;   (   Condition = @(goal(Goal)) -> term_variables(Goal, Arguments) ; Condition =.. [_|Arguments] ),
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
    append([Leading, Tests, Rest], Listed),
    tests_after_bindings(Listed, Conditions).
