:- module(pyl_threats,
          [ threats/4,                  % +Action, +Known, +Constraint, -Threats
            define_regressed_copies/0
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('../world/conditions').
:- use_module('../world/domain', [background_clause/2, constraint/3, rests_on/2]).
:- use_module('../world/predicates').
:- use_module(aftermath).
:- use_module(invent).
:- use_module(simplify).

/** <module> Regressing a constraint through an action

A threat is threat(Relevant, Unsatisfied), two lists of conditions on the state
before the action. Relevant holds where one way of matching the constraint's
relevance will hold after it; Unsatisfied, where that match will lack its
satisfaction. From a state that keeps the constraint, some outcome of the action breaks it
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

% Selection is what has to hold for this case of the action to be the one that applies. Any of its outcomes may follow.
case_threats(Action, Known0, Outer, Constraint, case(Selection, Threats)) :-
    numbered_case(Case, Head, Preconditions, Outcomes),
    match(Outer, Head, Action, Equalities, []),
    append(Equalities, Preconditions, Required),
    exclude(identical_member(Known0), Required, Own),
    earlier_cases_fail(Case, Action, Outer, Required, Exclusions),
    append(Own, Exclusions, Selection),
    append(Known0, Preconditions, Known),
    exclude(is_negation, Preconditions, Binders),
    term_variables(Outer-Binders, Bound),
    findall_sharing(Bound, Threat,
                    ( outcome_effects(Case, Preconditions, Outcomes, Possible, Effects),
                      threat(Effects, Possible, Known, Bound, Constraint, Threat)
                    ),
                    Threats).

earlier_cases_fail(Case, Action, Outer, Own, Exclusions) :-
    findall_sharing(Outer, \+ Body,
                    ( numbered_case(Earlier, Head, Preconditions, _), Earlier < Case,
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

threat(Effects, Possible, Known, Bound, Constraint, threat(Relevant, Unsatisfied)) :-
    copy_term(Constraint, Relevance-Satisfaction),
    maplist(source_of_fact(Effects, Bound), Relevance, Sources),
    \+ ( \+ memberchk(added(_), Sources), \+ can_turn_harmful(Effects, Sources, Satisfaction) ),
    maplist(source_condition(Effects), Sources, Conditions),
    append(Possible, Conditions, All),
    conjunction(All, Before),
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
    ->  (   member(Add, Adds), effect_instance(Add, When, Fact), match(Bound, Condition, Fact, Required, When),
            Source = added(Required)
        ;   Source = kept(Condition)
        )
    ;   Source = computed(Condition)
    ).

source_condition(_, added(Required), Condition) :-
    conjunction(Required, Condition).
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
can_become(Value, effects(_, Adds, Deletes), Condition) :-
    (   Value == true -> Changes = Adds ; Changes = Deletes ),
    (   literal_kind(Condition, fluent) -> \+ \+ memberchk(effect(_, _, Condition), Changes)
    ;   monotone(Condition) -> changes(Changes, Condition)
    ;   append(Adds, Deletes, All), changes(All, Condition)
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

% Unify Term with Target as far as the variables outside Bound allow. What is left becomes equalities to test.
match(Bound, Term, Target) -->
    (   { Term == Target }
    ->  []
    ;   { member(Free, [Term, Target]), var(Free), \+ identical_member(Bound, Free) }
    ->  { Term = Target }
    ;   { nonvar(Term), nonvar(Target) }
    ->  { Term =.. [Name|Terms], Target =.. [Name|Targets] },
        foldl(match(Bound), Terms, Targets)
    ;   { bound_by(Bound, Term) }
    ->  [Term == Target]
    ;   [Term = Target]
    ).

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
    findall(Clause, ( member(Indicator, Indicators), regressed_copy(Indicator, Clause) ), Clauses).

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
