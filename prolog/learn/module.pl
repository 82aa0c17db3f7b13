:- module(pyl_module,
          [ explain_trace/5             % +Locations, +Goals, +Actions, +Derived, -Chains
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module('../world/state').
:- use_module(achievers).
:- use_module(routes).

/** <module> Modules: explaining each step of a trace by a chain of subgoals

A goal was made true by some action. A condition of that action that did not yet
hold is a subgoal, made true by an earlier action, and so on back to the step in
question. Each link of the chain is a recipe for one rule (see achievers.pl), or

  - route(Slot, Kind): the subgoal was reached by several hops (see routes.pl);
  - arrival(Slot): the same, but the thing to be moved was not yet in any place;
  - branch(Subgoal, Step): no action's effect is Subgoal, which came true at
    that step, so its module has to be learned by specialisation.
*/

%!  explain_trace(+Locations, +Goals, +Actions, +Derived, -Chains:list) is det.
%
%   Chains has a chain for each of Actions, taken from the current state; it is
%   empty for a step that served none of Goals. Derived is `branch`; `unfold`,
%   to explain a background goal by its definition; or `specialise`, to branch
%   for Goals themselves, whatever they are.

explain_trace(Locations, Goals, Actions, Derived, Chains) :-
    current_fluents(Start),
    foldl(step_record, Actions, Steps, Start, End),
    append(Steps, [step(End, none, [])], All),
    compound_name_arguments(Table, steps, All),
    Trace = trace(Table, loaded(End), Derived, Locations),
    length(Actions, Length),
    findall(Chain, ( between(1, Length, Step), step_chain(Trace, Goals, Length, Step, Chain) ), Chains).

step_record(Action, step(State, Action, Preconditions), State, Next) :-
    once(( action_case(Action, Preconditions, _, _), maplist(holds, Preconditions) )),
    successor(State, Action, Next),
    switch_fluents(State, Next).

% State number N is the one before step N.
at_state(trace(Table, Loaded, _, _), Number) :-
    arg(Number, Table, step(State, _, _)),
    arg(1, Loaded, Current),
    (   Current == State -> true ; switch_fluents(Current, State), nb_linkarg(1, Loaded, State) ).

true_at(Trace, Number, Condition) :-
    at_state(Trace, Number),
    \+ \+ holds(Condition).

step_chain(Trace, Goals, Length, Step, Chain) :-
    End is Length + 1,
    findall(Last-Goal, ( member(Goal, Goals), made_true(Trace, Step, End, Goal, Last) ), Found),
    keysort(Found, Soonest),
    Tried = tried([]),
    (   member(Last-Goal, Soonest), chain(Trace, Step, Tried, [], Goal, Last, Chain) -> true ; Chain = [] ).

% Condition is false before Step, true before Deadline, and was last made so by step number Last.
made_true(Trace, Step, Deadline, Condition, Last) :-
    \+ true_at(Trace, Step, Condition),
    true_at(Trace, Deadline, Condition),
    between(1, inf, Back),
    Last is Deadline - Back,
    \+ true_at(Trace, Last, Condition),
    !.

chain(Trace, Step, Tried, Above, Goal, Last, Chain) :-
    \+ identical_member(Above, Goal),
    arg(1, Tried, Earlier),
    \+ memberchk(Last-Goal, Earlier),
    nb_setarg(1, Tried, [Last-Goal|Earlier]),
    (   \+ ( Above == [], arg(3, Trace, specialise) ),
        by_action(Trace, Last, Goal, Slot, Conditions)
    ->  (   Last == Step
        ->  Chain = [finish(Slot)]
        ;   Chain = [Link, finish(Slot)|Rest],
            needed(Trace, Step, Tried, [Goal|Above], Slot, Conditions, Last, Link, Rest)
        )
    ;   arg(3, Trace, unfold)
    ->  After is Last + 1,
        at_state(Trace, After),
        Slot = defines(_),
        once(( achiever(Slot, Goal, _, Conditions), maplist(holds, Conditions) )),
        Chain = [Link|Rest],
        needed(Trace, Step, Tried, [Goal|Above], Slot, Conditions, After, Link, Rest)
    ;   Chain = [branch(Goal, Last)]
    ).

% Of the actions that would have done, given no more than the one taken needed, the one that deletes least.
by_action(Trace, Last, Goal, Slot, Conditions) :-
    Trace = trace(Table, _, _, _),
    arg(Last, Table, step(_, Taken, Used)),
    at_state(Trace, Last),
    findall(Harm-(Slot0-Conditions0),
            ( achiever(Slot0, Goal, Action, Conditions0),
              Action \== none,
              \+ computed(Slot0),
              (   Action = Taken, Other = 0, once(maplist(holds, Conditions0))
              ;   Other = 1, once(maplist(among(Used), Conditions0))
              ),
              once(effects(Action, _, Deletes)),
              length(Deletes, Count),
              Harm = Count-Other
            ),
            Found),
    keysort(Found, [_-(Slot-Conditions)|_]).

% Regression cannot work back through arithmetic.
computed(Slot) :-
    achiever(Slot, Goal, _, Conditions),
    member(Result is _, Conditions),
    shares_variable(Result, Goal),
    !.

among(Used, Condition) :-
    (   literal_kind(Condition, fluent) -> member(Condition, Used) ; holds(Condition) ).

needed(Trace, Step, Tried, Above, Slot, Conditions, Deadline, Link, Rest) :-
    Above = [Goal|_],
    findall(Last-Rank-(Need-Subgoal),
            ( subgoal_of(Conditions, Need, Subgoal, Context),
              worth_pursuing(Slot, Need),
              at_state(Trace, Step),
              maplist(holds, Context),
              made_true(Trace, Step, Deadline, Subgoal, Last),
              incidental(Trace, Goal, Subgoal, Rank)
            ),
            Found),
    keysort(Found, Soonest),
    member(Last-_-(Need-Subgoal), Soonest),
    chain(Trace, Step, Tried, Above, Subgoal, Last, Below),
    !,
    (   arg(4, Trace, Locations), mover(Locations, Slot, Need)
    ->  Link = route(Slot, passable),
        (   anywhere(Slot, Goal, Somewhere), \+ true_at(Trace, Step, Somewhere)
        ->  append(Below, [arrival(Slot)], Rest)
        ;   append(Below, [route(Slot, any)], Rest)
        )
    ;   findall(Number,
                ( nth1(Number, Conditions, Condition), changeable(Condition),
                  forall(between(Step, Deadline, State), true_at(Trace, State, Condition))
                ),
                Held),
        binding(Trace, Step, Goal, need(Slot, Need, Held, any), Link),
        Rest = Below
    ).

% One step may bring about several conditions. It was likelier taken for one about the goal's
% objects than for another, and for a new fact than for a changed count.
incidental(Trace, Goal, Subgoal, Unrelated-Count) :-
    maplist(objects, [Goal, Subgoal], [Wanted, Named]),
    (   member(Object, Named), memberchk(Object, Wanted) -> Unrelated = 0 ; Unrelated = 1 ),
    arg(4, Trace, Locations),
    (   indicator(Subgoal, Indicator), memberchk(Indicator-_, Locations) -> Count = 1 ; Count = 0 ).

objects(\+ Fact, Objects) :- !, objects(Fact, Objects).
objects(Fact, Objects) :- Fact =.. [_|Objects].

% Leaving the choice of objects to a module is no use where its goal already holds of some.
binding(Trace, Step, Goal, need(Slot, Need, Held, any), need(Slot, Need, Held, Binding)) :-
    slot_rule(need(Slot, Need, Held, any), rule(Goal, _, Conditions), _),
    append(Context, [@(achieve(Subgoal, _))], Conditions),
    conjunction(Context, Body),
    (   true_at(Trace, Step, (Body, \+ Subgoal)) -> Binding = any ; Binding = each ).
