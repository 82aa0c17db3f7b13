:- module(pyl_features,
          [ index_state/0,
            feature/3,                  % +Family, +Values, -Feature
            feature_cost/3,             % +Family, +Feature, -Cost
            feature_conditions/3,       % +Feature, +Variables, -Conditions
            note_constants/0,
            constant/1                  % ?Object
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(pairs)).
:- use_module(library(solution_sequences)).
:- use_module('../policy/agenda').
:- use_module('../policy/rules').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module(chains).
:- use_module(play).
:- use_module(regression).
:- use_module(vocabulary).

/** <module> Features: the conditions that a rule could have

Features are read off an example, in which the rule's variables have Values. A feature is a ground list of conditions.
In it '$v'(N) is the rule's Nth variable, '$x'(N) a variable of the feature's own, and '$_' any term.

| Family   | What it says                                          | Example                          |
| facts    | a fact about the rule's terms, or that two are equal  | [clear(X)]                       |
| goals    | that such a fact is a goal, met or not                | [goal(on(X, Z)), \+ on(X, Z)]    |
| joins    | two facts that share a further object                 | [in(X, C), in(Y, C)]             |
| measures | a number or a chain's length, compared with another's | [age(X, M), age(Y, N), M < N]    |
*/

% atom(Mark, Name, Arguments) is a fact of the loaded state where Mark is `fact`, and one of its goals where it is
% `goal`.
:- dynamic atom/3, about/4, constant/1.

%!  note_constants is det.
%!  constant(?Object) is nondet.
%
%   Features may name the objects that the domain names.

note_constants :-
    retractall(constant(_)),
    findall(Constant,
            ( ( action_case(Action, Conditions, Outcomes),
                member(outcome(_, Adds, _), Outcomes), member(Part, [[Action], Conditions, Adds]), member(Body, Part)
              ; constraint(_, Conditions, Wanted), ( member(Body, Conditions) ; member(Body, Wanted) )
              ; domain_fact(Body)
              ),
              body_literal(Body, Literal), compound(Literal), arg(_, Literal, Constant), atom(Constant)
            ),
            Repeated),
    sort(Repeated, Named),
    forall(member(Object, Named), assertz(constant(Object))).

%!  index_state is det.
%
%   Read the loaded state, for feature/3.

index_state :-
    retractall(atom(_, _, _)),
    retractall(about(_, _, _, _)),
    visible_facts(Visible),
    findall(Fact, closure_fact(Fact), Closures),
    forall(( member(Fact, Visible) ; member(Fact, Closures) ), note_atom(fact, Fact)),
    forall(( problem_goal(Goal, _), ground(Goal), plain_literal(Goal) ), note_atom(goal, Goal)).

closure_fact(Fact) :-
    chain_predicate(closure, Indicator),
    indicator(Fact, Indicator),
    cautiously(findall(Fact, policy_holds(Fact), Facts)),
    member(Fact, Facts).

note_atom(Mark, Fact) :-
    Fact =.. [Name|Arguments],
    assertz(atom(Mark, Name, Arguments)),
    forall(( sort(Arguments, Objects), member(Object, Objects) ), assertz(about(Object, Mark, Name, Arguments))).

% A dense relation says the same many times over, so a few facts of each kind will do.
neighbour(Object, Values, Mark, Name, Arguments) :-
    findall(k(Mark0, Name0, Place, Own)-Arguments0,
            ( about(Object, Mark0, Name0, Arguments0), nth1(Place, Arguments0, Object),
              findall(Position-Value, ( nth1(Position, Arguments0, Value), memberchk(Value, Values) ), Own)
            ),
            Found),
    keysort(Found, Sorted),
    group_pairs_by_key(Sorted, Groups),
    member(k(Mark, Name, _, _)-Group, Groups),
    limit(3, member(Arguments, Group)).

literal(fact, Name, Terms, Literal) :- Literal =.. [Name|Terms].
literal(goal, Name, Terms, @(goal(Literal))) :- Literal =.. [Name|Terms].

variable_for(Values, Object, '$v'(Number)) :-
    nth1(Number, Values, Value),
    Value == Object.

any_term(Values, Object, Term) :-
    (   variable_for(Values, Object, Term) ; constant(Object), Term = Object ; Term = '$_' ).

% Links holds Object-Term for the feature's own variables.
close_term(Values, Links, Object, Term) :-
    (   memberchk(Object-Own, Links) -> Term = Own
    ;   variable_for(Values, Object, Term) *-> true
    ;   constant(Object), Term = Object
    ;   Term = '$_'
    ).

close_literal(Values, Links, Mark, Name, Arguments, Literal) :-
    maplist(close_term(Values, Links), Arguments, Terms),
    literal(Mark, Name, Terms, Literal).

%!  feature(+Family, +Values:list, -Feature:list) is nondet.
%
%   Feature is worth trying, or its negation is, given the indexed state. It may come more than once.

feature(facts, Values, [Literal]) :-
    lifted_atom(fact, Values, Literal).
feature(facts, Values, [Test]) :-
    nth1(First, Values, One),
    (   nth1(Second, Values, Other), First < Second, nonvar(One),
        (   One == Other, Test = ('$v'(First) == '$v'(Second))
        ;   number(One), number(Other), member(Test, ['$v'(First) < '$v'(Second), '$v'(First) > '$v'(Second)])
        )
    ;   nonvar(One), constant(One), Test = ('$v'(First) == One)
    ).
feature(goals, Values, [Literal]) :-
    lifted_atom(goal, Values, Literal).
feature(goals, Values, [@(goal(Fact)), Condition]) :-
    atom(goal, Name, Arguments),
    foldl(own_or_variable(Values), Arguments, Terms, 1, _),
    Fact =.. [Name|Terms],
    member(Condition, [Fact, \+ Fact]).
feature(joins, Values, Feature) :-
    first_link(Values, Object, Shared, First),
    neighbour(Object, Values, Mark, Name, Arguments),
    (   Links = [Object-'$x'(1)]
    ;   member(Other, Shared), memberchk(Other, Arguments), Links = [Object-'$x'(1), Other-'$x'(2)]
    ),
    call(First, Links, Literal),
    close_literal(Values, Links, Mark, Name, Arguments, Second),
    Literal \== Second,
    ( Feature = [Literal, Second] ; Feature = [Literal, \+ Second] ).
feature(measures, Values, Feature) :-
    measure(Values, Term, '$x'(1), Own, Pattern),
    (   measure(Values, Other, '$x'(2), Theirs, Pattern),
        Other \== Term,
        Feature = [Own, Theirs, '$x'(1) < '$x'(2)]
    ;   copy_term(Pattern, measure('$x'(3), '$x'(2), Rival)),
        member(Test, ['$x'(2) > '$x'(1), '$x'(2) < '$x'(1)]),
        rival(Values, Term, Rival, Conditions),
        append([[Own], Conditions, [Rival, Test]], Feature)
    ).

lifted_atom(Mark, Values, Literal) :-
    atom(Mark, Name, Arguments),
    (   member(Object, Arguments), ( memberchk(Object, Values) ; constant(Object) )
    ->  maplist(any_term(Values), Arguments, Terms)
    ;   findall('$_', member(_, Arguments), Terms)
    ),
    literal(Mark, Name, Terms, Literal).

own_or_variable(Values, Object, Term, Number, Next) :-
    Next is Number + 1,
    (   variable_for(Values, Object, Term) ; Term = '$x'(Number) ).

% First makes a literal that leads to Object from one of the rule's terms, or from nowhere if it has just that argument.
first_link(Values, Object, Shared, close_first(Values, Mark, Name, Arguments)) :-
    (   include(nonvar, Values, Known), sort(Known, Distinct), member(Value, Distinct),
        neighbour(Value, Values, Mark, Name, Arguments),
        select(Object, Arguments, Others),
        Object \== Value
    ;   predicate_kind(Name/1, fluent), findall(Only, limit(2, atom(fact, Name, Only)), [[Object]]),
        Mark = fact, Arguments = [Object], Others = []
    ),
    subtract(Others, Values, Shared).

close_first(Values, Mark, Name, Arguments, Links, Literal) :-
    close_literal(Values, Links, Mark, Name, Arguments, Literal).

measure(Values, Term, Number, Literal, Pattern) :-
    Pattern = measure(Subject, Amount, General),
    (   chain_predicate(length, Name/2),
        nth1(Position, Values, Object), atom(Object),
        General =.. [Name, Subject, Amount]
    ;   nth1(Position, Values, Object), atom(Object),
        distinct(Name, ( about(Object, fact, Name, [Object, Value]), number(Value) )),
        General =.. [Name, Subject, Amount]
    ),
    Term = '$v'(Position),
    Literal =.. [Name, Term, Number].

% An object competes with those that have one of its properties, or share one of its neighbours.
rival(_, _, Measure, []) :-
    state_fact(Measure).
rival(Values, '$v'(Position), _, Conditions) :-
    nth1(Position, Values, Object),
    distinct(Conditions,
             ( about(Object, fact, Name, Arguments),
               (   Arguments = [_]
               ->  literal(fact, Name, ['$x'(3)], Property), Conditions = [Property]
               ;   Arguments = [Object, _], \+ predicate_kind(Name/2, background), \+ chain_predicate(_, Name/2),
                   literal(fact, Name, ['$v'(Position), '$x'(4)], Own),
                   literal(fact, Name, ['$x'(3), '$x'(4)], Theirs),
                   Conditions = [Own, Theirs]
               )
             )).

%!  feature_cost(+Family, +Feature, -Cost) is det.
%
%   About one for each literal. A feature that says nothing of the rule's terms, or names an object, costs more.

feature_cost(Family, Feature, Cost) :-
    length(Feature, Length),
    (   Family == measures -> Literals is Length / 2 + 0.5
    ;   Feature = ['$v'(_) == '$v'(_)] -> Literals = 0.4
    ;   Literals = Length
    ),
    (   sub_term('$v'(_), Feature) -> Loose = 0 ; Loose = 0.4 ),
    findall(0.2, ( member(Condition, Feature), named_object(Condition, Object), constant(Object) ), Named),
    (   sub_term('$_', Feature) -> Unnamed = 0.02 ; Unnamed = 0 ),
    sum_list([Literals, Loose, Unnamed|Named], Cost).

named_object(Condition, Object) :-
    compound(Condition),
    arg(_, Condition, Argument),
    (   compound(Argument)
    ->  \+ memberchk(Argument, ['$v'(_), '$x'(_)]), named_object(Argument, Object)
    ;   Object = Argument
    ).

%!  feature_conditions(+Feature, +Variables:list, -Conditions:list) is det.

feature_conditions(Feature, Variables, Conditions) :-
    length(Own, 8),
    instantiated(Variables, Own, Feature, Conditions).

instantiated(Variables, Own, Term, Instance) :-
    (   Term == '$_' -> true
    ;   Term = '$v'(Number) -> nth1(Number, Variables, Instance)
    ;   Term = '$x'(Number) -> nth1(Number, Own, Instance)
    ;   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        maplist(instantiated(Variables, Own), Arguments, Instances),
        compound_name_arguments(Instance, Name, Instances)
    ;   Instance = Term
    ).
