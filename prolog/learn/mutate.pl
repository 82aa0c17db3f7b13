:- module(pyl_mutate,
          [ example_table/5,            % +Clause, +Examples, +Families, +Settled, -Table
            rule_variables/3,           % +Clause, -Variables, -Binders
            mutant/3,                   % +Clause, +Features, -Mutant
            compiled/2                  % +Conditions, -Goal
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(library(pairs)).
:- use_module(library(solution_sequences)).
:- use_module('../policy/agenda').
:- use_module('../policy/modules').
:- use_module('../policy/rules').
:- use_module('../policy/writing').
:- use_module('../world/builtins').
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module(cover).
:- use_module(examples).
:- use_module(features).
:- use_module(invent).
:- use_module(library).
:- use_module(play).
:- use_module(pregoal).
:- use_module(numbers).
:- use_module(regression).

/** <module> Mutate: the table from which a clause gets further conditions

A row is one way in which the clause fires in one example, with the label of the choice that it then makes. A column is
a feature, as the bit mask of the rows in which it holds. The controller searches the table.
*/

:- dynamic column/2.

most_rows(16).

%!  example_table(+Clause, +Examples:list, +Families:list, +Settled, -Table) is det.
%
%   Table is table(Rows, Columns, PreGoal). Rows holds Example-Labels. Each example takes one bit for each of its rows
%   and then one more, from the lowest. Columns holds column(Feature, Cost, Mask), the cheapest for each mask. The
%   features are read off the first Settled good examples, which give the pre-goal, and as many bad ones.

example_table(Clause, Examples, Families, Settled, table(Rows, Columns, PreGoal)) :-
    rule_variables(Clause, Variables, Binders),
    row_goal(Clause, Binders, Example, Choice, Asked, Fires),
    findall(Example-Own,
            ( member(Example, Examples), cautiously(enter_example(Example)),
              example_rows(Example, Fires, Asked-Variables, Choice, Own), Own \== []
            ),
            Found),
    maplist(row_labels, Found, Rows),
    exclude(==(regression), Families, Read),
    descriptions(Found, good, Settled, Read, Good),
    descriptions(Found, bad, Settled, Read, Bad),
    anti_unify(Good, PreGoal),
    append(Good, Bad, Descriptions),
    ord_union(Descriptions, Described),
    findall(Cost-Feature,
            ( candidate(Clause, Variables, Families, Described, PreGoal, Feature, Cost), suits(Clause, Feature) ),
            Costed),
    keysort(Costed, Features),
    feature_masks(Features, Variables, Found, Masks),
    pairs_keys_values(Keyed, Masks, Features),
    sort(1, @<, Keyed, Distinct),
    findall(column(Feature, Cost, Mask), ( member(Mask-(Cost-Feature), Distinct), Mask =\= 0 ), Columns).

% An order that depends on the state would be worked out anew at every step.
suits(Term-_, Feature) :-
    \+ ( Term = (before(_, _) :- _), member(Condition, Feature), body_literal(Condition, Literal),
         ( changeable(Literal) ; definition(Literal, _) )
       ).

row_labels(Example-Rows, Example-Labels) :-
    pairs_keys(Rows, Labels).

%!  rule_variables(+Clause, -Variables:list, -Binders:list) is det.
%
%   Variables have values wherever the clause fires, once the spare conditions Binders are added.

rule_variables(Term-Spare, Variables, Binders) :-
    clause_conditions(Term, Head, Conditions),
    (   append(Listed, [@(achieve(Subgoal, _))], Conditions)
    ->  Head = achieve(Known, _), Called = Subgoal
    ;   Listed = Conditions, Known = Head, Called = none
    ),
    exclude(is_test, Listed, Generators),
    include(binds_loose(Known-Generators, Called), Spare, Binders),
    term_variables(Known-Generators-Binders, Variables).

binds_loose(Bound, Subgoal, Condition) :-
    literal_kind(Condition, static),
    Condition =.. [_, Variable],
    var(Variable),
    occurs_in(Subgoal, Variable),
    \+ occurs_in(Bound, Variable).

row_goal(rule(Goal, Action, Conditions)-_, Binders, Example, Action, Goal, ( Asked, Holds, Acts )) :-
    !,
    Asked = ( distinct(Goal, ( asked(Example, Goal), \+ subgoal_met(Goal) ; open_goal(Goal) )), start_chain(Goal) ),
    (   append(Listed, [@(Call)], Conditions), Call = achieve(_, _)
    ->  compiled([@(Call)], Module), Acts = once(Module)
    ;   Listed = Conditions, Acts = legal(Action)
    ),
    append(Listed, Binders, All),
    compiled(All, Holds).
row_goal((before(Earlier, Later) :- Body)-_, _, Example, before(Earlier, Later), none,
         ( label(Example, before(Earlier, Later), _), start_chain(none), Holds )) :-
    !,
    compiled([Body], Holds).
row_goal((_ :- Body)-[hop(Old, New)|_], _, _, Action, none,
         ( start_chain(none), holds(Old), Holds, once(( regress(New, Action, Needed, _), maplist(holds, Needed) )) )) :-
    compiled([Body], Holds).

subgoal_met(Goal) :-
    ground(Goal),
    literal_kind(Goal, _),
    holds(Goal).

%!  compiled(+Conditions:list, -Goal) is det.
%
%   Goal proves a clause's Conditions, with the installed policy.

compiled(Conditions, Goal) :-
    conjunction(Conditions, Body),
    policy_body(Body, Written),
    compile_policy_body(clause(Written, nowhere, []), Written, Goal).

:- meta_predicate example_rows(+, 0, +, ?, -).

% Good and bad rows take turns, so that neither kind crowds the other out.
example_rows(Example, Fires, Row, Choice, Rows) :-
    (   cautiously(findall(Label-Row,
                           ( limit(80, Fires), ( label(Example, Choice, Known) -> Label = Known ; Label = unknown ) ),
                           Found))
    ->  list_to_set(Found, Distinct),
        findall(Turn-(Label-Own),
                ( member(Label, [good, bad, unknown]), call_nth(member(Label-Own, Distinct), Nth),
                  (   Label == unknown -> Turn is Nth * 4 ; Turn = Nth )
                ),
                Turns),
        keysort(Turns, Sorted),
        most_rows(Most),
        findall(Kept, limit(Most, member(_-Kept, Sorted)), Rows)
    ;   Rows = []
    ).

descriptions(Found, Label, Most, Families, Descriptions) :-
    findall(Description,
            limit(Most,
                  ( member(Example-Rows, Found),
                    memberchk(Label-(_-Values), Rows),
                    enter_example(Example),
                    index_state,
                    description(Families, Values, Description)
                  )),
            Descriptions).

% What regression found to matter costs least, and then what the pre-goal has.
candidate(_-Spare, Variables, Families, _, _, Feature, Cost) :-
    memberchk(regression, Families),
    member(Condition, Spare),
    Condition \= hop(_, _),
    \+ ( arithmetic_inputs(Condition, Inputs), \+ bound_by(Variables, Inputs) ),
    \+ ( test_literal(Condition), Condition \= (\+ _), \+ bound_by(Variables, Condition) ),
    foldl(number_variable('$v'), Variables, 1, _),
    term_variables(Condition, Own),
    length(Own, Count), Count =< 8,
    foldl(number_variable('$x'), Own, 1, _),
    Feature = [Condition],
    (   Condition = @(achievable(_)) -> Cost = 1.1 ; Cost = 0.8 ).
candidate(Term-_, _, _, Described, PreGoal, Feature, Cost) :-
    ord_subtract(Described, PreGoal, Others),
    (   member(Feature-Family, PreGoal), Extra = 0 ; member(Feature-Family, Others), Extra = 0.05 ),
    feature_cost(Family, Feature, Own),
    % Kinds of goal wait for each other more often than related goals do.
    (   Term = (before(_, _) :- _), Feature = [Fact|_], \+ functor(Fact, _, 1) -> Related = 1.4 ; Related = 0 ),
    Cost is Own + Extra + Related.

number_variable(Name, Variable, Number, Next) :-
    Variable =.. [Name, Number],
    Next is Number + 1.

feature_masks(Features, Variables, Found, Masks) :-
    retractall(column(_, _)),
    forall(nth1(Number, Features, _-Feature),
           ( same_length(Variables, Fresh),
             feature_conditions(Feature, Fresh, Conditions),
             compiled(Conditions, Goal),
             assertz((column(Values, Number) :- \+ \+ ( Values = Fresh, Goal )))
           )),
    findall(0, member(_, Features), Zeros),
    Cells =.. [masks|Zeros],
    foldl(mark_example(Cells), Found, 0, _),
    Cells =.. [_|Masks].

mark_example(Cells, Example-Rows, First, Next) :-
    enter_example(Example),
    foldl(mark_row(Cells), Rows, First, Last),
    Next is Last + 1.

mark_row(Cells, _-(Goal-Values), Position, Next) :-
    Next is Position + 1,
    Bit is 1 << Position,
    (   cautiously(( start_chain(Goal), findall(Number, column(Values, Number), Numbers) ))
    ->  mark_cells(Numbers, Cells, Bit)
    ;   true
    ).

mark_cells([], _, _).
mark_cells([Number|Numbers], Cells, Bit) :-
    arg(Number, Cells, Mask),
    Wider is Mask \/ Bit,
    setarg(Number, Cells, Wider),
    mark_cells(Numbers, Cells, Bit).

%!  mutant(+Clause, +Features:list, -Mutant) is semidet.
%
%   Mutant is Clause with further conditions. Features holds Feature-Wanted, where Wanted is false for its negation.

mutant(Term-Spare, Features, Mutant-Rest) :-
    rule_variables(Term-Spare, Variables, Binders),
    maplist(signed_conditions(Variables), Features, Lists),
    append(Lists, All0),
    % A rule that ignores its own goal's terms, and speaks of some such goal, may as well speak of its own.
    (   Term = rule(Goal, _, _), select(@(goal(Own)), All0, Signed), Goal =.. [_|Terms], maplist(var, Terms),
        arg(2, Term, Action), arg(3, Term, Body), \+ shares_variable(Goal, Action-Body-All0), Own = Goal
    ->  true
    ;   Signed = All0
    ),
    partition(is_equality, Signed, Equalities, Added),
    maplist(make_equal, Equalities),
    include(shares_variable(Signed), Binders, Needed),
    clause_conditions(Term, Head, Conditions),
    call_apart(Conditions, Listed, Last),
    append([Listed, Needed, Added, Last], All),
    list_to_set(All, Distinct),
    clause_conditions(Mutant, Head, Distinct),
    exclude(identical_member(Distinct), Spare, Rest).

signed_conditions(Variables, Feature-Wanted, Conditions) :-
    feature_conditions(Feature, Variables, Positive),
    (   Wanted == true -> Conditions = Positive
    ;   Positive = [Only], bound_by(Variables, Only) -> opposite_test(Only, Opposite), Conditions = [Opposite]
    ;   conjunction(Positive, Body), Conditions = [\+ Body]
    ).

is_equality(_ == _).

make_equal(Same == Same).
