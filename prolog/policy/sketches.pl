:- module(pyl_sketches,
          [ rule_sketches/3             % +Number, +MaxDepth, -Sketches
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/builtins').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module(agenda).
:- use_module(clauses).
:- use_module(rules).

/** <module> What has to hold for a rule to fire

A sketch of a rule is Goal-Literals: the part of its conditions that means the
same in any order, with that of its action's preconditions or of a rule that it
calls. The rule can fire for Goal only where one of its sketches holds. The literals are:

  - present(Lookup, Event): a fact or a goal, which only Event can make true.
  - absent(Lookup, Event, Needs): a negated fact or goal, once the variables in Needs have values.

A rule that makes no use of its goal has no literal for it. Events are
added(Fact), removed(Fact), opened(Goal) and `never`.
*/

most_sketches(8).

%!  rule_sketches(+Number, +MaxDepth, -Sketches:list) is det.
%
%   Depth 1 takes in the action's preconditions, and each further one the rules of the modules called,
%   as far as that keeps Sketches few. All the problem's goals must be ground.

rule_sketches(Number, MaxDepth, Sketches) :-
    most_sketches(Most),
    TooMany is Most + 1,
    member(Depth, [3, 2, 1, 0]),
    Depth =< MaxDepth,
    once(findnsols(TooMany, Sketch, rule_sketch(Number, Depth, Sketch), Sketches)),
    \+ length(Sketches, TooMany),
    !.

% The state of the walk is known(Sure, Maybe): terms whose variables have values, and terms whose variables may.
rule_sketch(Number, Depth, Goal-Literals) :-
    policy_rule(Number, Goal, Action, Conditions),
    (   var(Goal)
    ->  Literals = Rest, Known = known([], Goal)
    ;   \+ shares_variable(Goal, Action-Conditions)
    ->  Literals = Rest, Known = known([], [])
    ;   open_goal_lookup(Goal, Open),
        Literals = [present(Open, opened(Goal))|Rest], Known = known(Goal, [])
    ),
    phrase(rule(Depth, Action, Conditions, Known, _), Repeated),
    list_to_set(Repeated, Rest).

rule(Depth, Action, Conditions, Known0, Known) -->
    conditions(Conditions, policy(Depth), Known0, Known1),
    (   { Depth > 0, nonvar(Action) }
    ->  { action_case(Action, Preconditions, _) },
        conditions(Preconditions, domain, Known1, Known2)
    ;   { Known2 = Known1 }
    ),
    { unsure(Action, Known2, Known) }.

conditions([], _, Known, Known) --> [].
conditions([Condition|Conditions], Language, Known0, Known) -->
    condition(Condition, Language, Known0, Known1),
    conditions(Conditions, Language, Known1, Known).

condition(Condition, Language, Known0, Known) -->
    { Known0 = known(Sure, Maybe) },
    (   { rests_on_guess(Known0, Condition), \+ test_literal(Condition) }
    ->  { unsure(Condition, Known0, Known) }
    ;   { fact(Language, Condition, Lookup) }
    ->  { ( literal_kind(Condition, fluent) -> Event = added(Condition) ; Event = never ),
          Known = known(Condition-Sure, Maybe)
        },
        [present(Lookup, Event)]
    ;   { Language = policy(_), Condition = goal(Goal), callable(Goal) }
    ->  { goal_lookup(Goal, _, Lookup), Known = known(Goal-Sure, Maybe) },
        [present(Lookup, never)]
    ;   { Language = policy(_), subsumes_term(\+ goal(_), Condition), Condition = (\+ goal(Goal)), callable(Goal),
          bound_by(Sure, Goal)
        }
    ->  { goal_lookup(Goal, _, Lookup), Known = Known0 },
        [absent(Lookup, never, Goal)]
    ;   { Condition = (\+ Negated) }
    ->  absent(Language, Negated, Known0), { Known = Known0 }
    ;   { test_literal(Condition) }
    ->  { Known = Known0 }
    ;   { Language = policy(Depth), Condition = achieve(Subgoal, Action), nonvar(Subgoal) }
    ->  absent(Language, Subgoal, Known0),
        module(Depth, Subgoal, Action, Known0, Known)
    ;   { unsure(Condition, Known0, Known) }
    ).

module(Depth, Subgoal, Action, Known0, Known) -->
    (   { Depth > 1 }
    ->  { policy_rule(_, Head, Offered, Conditions),
          unify_with_occurs_check(Head-Offered, Subgoal-Action),
          Less is Depth - 1
        },
        rule(Less, Action, Conditions, Known0, Known)
    ;   { unsure(Subgoal-Action, Known0, Known) }
    ).

% Without the condition that was left out, it would range over everything and rule out little.
rests_on_guess(known(Sure, Maybe), Condition) :-
    term_variables(Condition, Variables),
    exclude(occurs_in(Sure), Variables, Open),
    shares_variable(Open, Maybe).

unsure(Term, known(Sure, Maybe), known(Sure, Term-Maybe)).

% A variable that nothing has met yet is the negation's own, so it gets a new name.
absent(Language, Negated, known(Sure, Maybe)) -->
    (   { fact(Language, Negated, Lookup),
          \+ rests_on_guess(known(Sure, Maybe), Negated),
          term_variables(Negated, Variables),
          include(occurs_in(Sure), Variables, Needs)
        }
    ->  { copy_term(Needs-Lookup, Needs-Asked),
          copy_term(Needs-Negated, Needs-Lost),
          ( literal_kind(Negated, fluent) -> Event = removed(Lost) ; Event = never )
        },
        [absent(Asked, Event, Needs)]
    ;   []
    ).

fact(Language, Fact, Lookup) :-
    state_fact(Fact),
    \+ has_builtin(Fact),
    (   Language == domain -> true ; \+ policy_word(Fact), \+ policy_defines(Fact, _) ),
    once(stored(Fact, Lookup)).
