:- module(pyl_threats,
          [ threats/4,                  % +Action, +Known, +Constraint, -Threats
            define_regressed_copies/0
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- autoload(library(aggregate), [aggregate_all/3]).
:- use_module('../world/conditions').
:- use_module('../world/domain', [action_case/3, background_clause/2, constraint/3, rests_on/2]).
:- use_module('../world/predicates').
:- use_module(invent).
:- use_module(simplify).

/** <module> Regressing a constraint through an action

A threat is threat(Relevant, Unsatisfied), two lists of conditions on the state
before the action. Relevant holds where one way of matching the constraint's
relevance will hold after it; Unsatisfied, where that match will lack its
satisfaction. From a state that keeps the constraint, the action breaks it
exactly where both lists of some threat hold.

    ?- constraint(no_crushing, R, S), threats(move(X, Y), [], R-S, Threats).
    Threats = [threat([heavy(X)], [fragile(Y)])].
*/

%!  threats(+Action, +Known:list, +Constraint, -Threats:list) is det.
%
%   Constraint is Relevance-Satisfaction. Action's variables, and those of the
%   conditions Known to hold, are bound by the time that a threat is tested.

threats(Action, Known, Constraint, Threats) :-
    exclude(is_negation, Known, Binders),
    term_variables(Action-Binders, Outer),
    findall_sharing(Outer, Case, case_threats(Action, Known, Outer, Constraint, Case), Cases),
    foldl(stated_once(Outer, Cases), Cases, Listed, []),
    without_subsumed(Listed, Outer, [], Threats).

% Each outcome of each case of an action, numbered in the order of the file.
numbered_case(Case-Outcome, Action, Preconditions, Adds, Deletes) :-
    findall(case(Head, Conditions, Outcomes), action_case(Head, Conditions, Outcomes), Cases),
    nth1(Case, Cases, case(Action, Preconditions, Possible)),
    nth1(Outcome, Possible, outcome(_, Adds, Deletes)).

% Selection is what has to hold for this case of the action to be the one that applies.
case_threats(Action, Known0, Outer, Constraint, case(Selection, Threats)) :-
    numbered_case(Number, Head, Preconditions, Adds, Deletes),
    match(Outer, Head, Action, Equalities, []),
    append(Equalities, Preconditions, Required),
    exclude(identical_member(Known0), Required, Own),
    earlier_cases_fail(Number, Action, Outer, Required, Exclusions),
    append(Own, Exclusions, Selection),
    append(Known0, Preconditions, Known),
    exclude(is_negation, Preconditions, Binders),
    term_variables(Outer-Binders, Bound),
    findall_sharing(Bound, Threat, threat(effects(Number, Adds, Deletes), Known, Bound, Constraint, Threat), Threats).

earlier_cases_fail(Number-_, Action, Outer, Own, Exclusions) :-
    findall_sharing(Outer, \+ Body,
                    ( numbered_case(Earlier-1, Head, Preconditions, _, _), Earlier < Number,
                      match(Outer, Head, Action, Required, Preconditions),
                      exclude(identical_member(Own), Required, Differing),
                      conjunction(Differing, Body)
                    ),
                    Exclusions).

% A threat that every case has needs no test of which case applies.
stated_once(Outer, Cases, case(Selection, Threats)) -->
    foldl(stated_once(Outer, Cases, Selection), Threats).

stated_once(Outer, Cases, Selection, Threat) -->
    (   { term_variables(Selection, Variables),
          exclude(identical_member(Outer), Variables, CaseOwn),
          \+ shares_variable(Threat, CaseOwn),
          forall(member(case(_, Threats), Cases), ( member(Other, Threats), Outer-Other =@= Outer-Threat ))
        }
    ->  [Threat]
    ;   { Threat = threat(Relevant, Unsatisfied),
          exclude(in_every_selection(Outer, Cases), Selection, Needed),
          append(Needed, Relevant, Selected)
        },
        [threat(Selected, Unsatisfied)]
    ).

% The legality check sees to these.
in_every_selection(Outer, Cases, Condition) :-
    bound_by(Outer, Condition),
    forall(member(case(Selection, _), Cases), identical_member(Selection, Condition)).

threat(Effects, Known, Bound, Constraint, threat(Relevant, Unsatisfied)) :-
    copy_term(Constraint, Relevance-Satisfaction),
    maplist(source_of_fact(Effects, Bound), Relevance, Sources),
    \+ ( \+ memberchk(added(_), Sources), \+ can_turn_harmful(Effects, Sources, Satisfaction) ),
    maplist(source_condition(Effects), Sources, Conditions),
    conjunction(Conditions, Before),
    simplified(Known, Before, Simple),
    Simple \== fail,
    conjuncts(Simple, Listed),
    list_to_set(Listed, Distinct),
    tests_after_bindings(Distinct, Relevant),
    conjunction(Satisfaction, Satisfied),
    after(Effects, Satisfied, WillBeSatisfied),
    append(Known, Relevant, Given),
    simplified(Given, \+ WillBeSatisfied, Lacking),
    Lacking \== fail,
    conjuncts(Lacking, Unsatisfied).

% Each fluent of the relevance is either added by the action or kept from before it.
source_of_fact(effects(_, Adds, _), Bound, Condition, Source) :-
    (   literal_kind(Condition, fluent)
    ->  (   member(Add, Adds), match(Bound, Condition, Add, Equalities, []), Source = added(Equalities)
        ;   Source = kept(Condition)
        )
    ;   Source = computed(Condition)
    ).

source_condition(_, added(Equalities), Condition) :-
    conjunction(Equalities, Condition).
source_condition(effects(_, _, Deletes), kept(Fact), Condition) :-
    survives(Fact, Deletes, Condition).
source_condition(Effects, computed(Condition), Regressed) :-
    after(Effects, Condition, Regressed).

% With no fact of the relevance added, a new violation needs the action to change something else in the constraint.
can_turn_harmful(Effects, Sources, Satisfaction) :-
    (   member(computed(Condition), Sources), can_become(true, Effects, Condition)
    ;   member(Condition, Satisfaction), can_become(false, Effects, Condition)
    ),
    !.

can_become(Value, Effects, \+ Condition) :-
    !,
    (   Value == true -> can_become(false, Effects, Condition) ; can_become(true, Effects, Condition) ).
can_become(Value, effects(Case, Adds, Deletes), Condition) :-
    (   Value == true -> Facts = Adds ; Facts = Deletes ),
    (   literal_kind(Condition, fluent)
    ->  \+ \+ memberchk(Condition, Facts)
    ;   monotone(Condition)
    ->  changes(effects(Case, Facts, []), Condition)
    ;   changes(effects(Case, Adds, Deletes), Condition)
    ).

% More facts never make Body false.
monotone(Body) :-
    without_negation(Body),
    forall(( rests_on(Body, Indicator), indicator(Head, Indicator), background_clause(Head, Inner) ),
           without_negation(Inner)).

without_negation(Body) :-
    (   ( Body = (Left, Right) ; Body = (Left ; Right) )
    ->  without_negation(Left), without_negation(Right)
    ;   Body \== !, once(body_literal(Body, Literal)), Literal == Body
    ).

changes(effects(_, Adds, Deletes), Body) :-
    rests_on(Body, Indicator),
    indicator(Fact, Indicator),
    ( memberchk(Fact, Adds) ; memberchk(Fact, Deletes) ),
    !.

% Unify Term with Target as far as Term's own variables allow. What is left becomes equalities to test.
match(Bound, Term, Target) -->
    (   { Term == Target }
    ->  []
    ;   { var(Term), \+ identical_member(Bound, Term) }
    ->  { Term = Target }
    ;   { nonvar(Term), nonvar(Target) }
    ->  { Term =.. [Name|Terms], Target =.. [Name|Targets] },
        foldl(match(Bound), Terms, Targets)
    ;   { bound_by(Bound, Term) }
    ->  [Term == Target]
    ;   [Term = Target]
    ).

% Regressed holds before the action exactly where Body will hold after it.
after(Effects, Body, Regressed) :-
    map_literals(literal_after(Effects), Body, Regressed).

literal_after(Effects, Literal, Regressed) :-
    Effects = effects(_, Adds, Deletes),
    (   literal_kind(Literal, fluent)
    ->  include(could_be(Literal), Adds, Matching),
        append(Deletes, Matching, Replaced),
        survives(Literal, Replaced, Kept),
        foldl(or_added(Literal), Matching, Kept, Regressed)
    ;   literal_kind(Literal, background), changes(Effects, Literal)
    ->  copy_literal(Effects, Literal, Regressed)
    ;   Regressed = Literal
    ).

could_be(Literal, Other) :-
    \+ Literal \= Other.

or_added(Literal, Add, Otherwise, (Added ; Otherwise)) :-
    differing_arguments(Literal, Add, Terms, Targets),
    maplist(unification, Terms, Targets, Unifications),
    conjunction(Unifications, Added).

unification(Term, Target, Term = Target).

survives(Fact, Deletes, Condition) :-
    include(could_be(Fact), Deletes, Matching),
    maplist(differs(Fact), Matching, Tests),
    conjunction([Fact|Tests], Condition).

differs(Fact, Other, Test) :-
    differing_arguments(Fact, Other, Terms, Targets),
    (   Terms = [Term], Targets = [Target] -> Test = (Term \== Target) ; Test = (Terms \== Targets) ).

differing_arguments(Literal, Other, Terms, Targets) :-
    Literal =.. [_|Own],
    Other =.. [_|Others],
    pairs_keys_values(Pairs, Own, Others),
    exclude(same_pair, Pairs, Differing),
    pairs_keys_values(Differing, Terms, Targets).

same_pair(X-Y) :- X == Y.

% The copy of a background predicate takes the terms of the action's effects as its first arguments.
copy_literal(effects(Number, Adds, Deletes), Literal, Copy) :-
    numbered_case(Number, Head, _, CaseAdds, CaseDeletes),
    term_variables(CaseAdds-CaseDeletes, Parameters),
    CaseAdds-CaseDeletes = Adds-Deletes,
    functor(Head, Action, _),
    Literal =.. [Name|Arguments],
    aggregate_all(count, ( numbered_case(Other, Sibling, _, _, _), Other @=< Number, functor(Sibling, Action, _) ),
                  Count),
    (   Count == 1 -> Words = [Name, after, Action] ; Words = [Name, after, Action, Count] ),
    append(Parameters, Arguments, All),
    invented_literal(Words, All, Copy).

%!  define_regressed_copies is det.
%
%   Define every copy of a background predicate that a threat may call.

define_regressed_copies :-
    regressed_copies(Clauses),
    map_list_to_pairs(defined_predicate, Clauses, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    forall(member(_-Definition, Groups), define(Definition)).

defined_predicate((Head :- _), Indicator) :-
    indicator(Head, Indicator).

regressed_copies(Clauses) :-
    findall(Indicator,
            ( constraint(_, Relevance, Satisfaction),
              ( member(Condition, Relevance) ; member(Condition, Satisfaction) ),
              rests_on(Condition, Indicator),
              predicate_kind(Indicator, background)
            ),
            Repeated),
    sort(Repeated, Indicators),
    findall((Copy :- Simple),
            ( numbered_case(Number, _, _, Adds, Deletes),
              Effects = effects(Number, Adds, Deletes),
              member(Indicator, Indicators),
              indicator(Head, Indicator),
              changes(Effects, Head),
              background_clause(Head, Body),
              copy_literal(Effects, Head, Copy),
              after(Effects, Body, Regressed),
              conjuncts(Regressed, Flat),
              conjunction(Flat, Simple)
            ),
            Clauses).

% A threat adds nothing where it is an instance of another with conditions added.
without_subsumed([], _, Kept, Threats) :-
    reverse(Kept, Threats).
without_subsumed([Threat|Rest], Outer, Kept, Threats) :-
    (   (   member(Other, Kept), subsumes_threat(Outer, Other, Threat)
        ;   member(Other, Rest), subsumes_threat(Outer, Other, Threat), \+ subsumes_threat(Outer, Threat, Other)
        )
    ->  without_subsumed(Rest, Outer, Kept, Threats)
    ;   without_subsumed(Rest, Outer, [Threat|Kept], Threats)
    ).

subsumes_threat(Outer, General, Specific) :-
    \+ \+ ( copy_term(Outer-General, Outer-threat(Relevant, Unsatisfied)),
            exclude(is_negation, Relevant, Positive),
            numbervars(Outer-Specific, 0, _),
            Specific = threat(MoreRelevant, MoreUnsatisfied),
            maplist(found_in(MoreRelevant), Positive),
            ground(Relevant-Unsatisfied),
            subset(Relevant, MoreRelevant),
            subset(Unsatisfied, MoreUnsatisfied)
          ).
subsumes_threat(Outer, General, Specific) :-
    Outer-General =@= Outer-Specific.

is_negation(\+ _).

found_in(List, Member) :-
    member(Member, List).
