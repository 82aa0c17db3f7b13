:- module(pyl_conditions,
          [ map_literals/3,             % :Map, +Body0, -Body
            map_literals/4,             % :Map, :Finish, +Body0, -Body
            body_literal/2,             % +Body, -Literal
            has_cut/1,                  % +Conditions
            linked_conditions/4,        % +Conditions, +Anchor, +Fixed, -Linked
            conjunction/2,              % +Conditions, -Body
            disjunction/2,              % +Alternatives, -Body
            findall_sharing/4,          % +Shared, +Template, :Goal, -Results
            conjuncts/2,                % +Body, -Conditions
            negation/2,                 % +Condition, -Negation
            tests_after_bindings/2,     % +Conditions0, -Conditions
            needed_variables/2,         % +Condition, -Variables
            is_test/1,                  % +Condition
            occurs_in/2,                % +Term, +Variable
            shares_variable/2,          % +Term, +Other
            bound_by/2,                 % +Term, +Other
            identical_member/2          % +List, +Term
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(builtins).
:- use_module(predicates).

/** <module> The structure of conditions

A body is literals joined by Prolog's control constructs. A list of conditions
stands for their conjunction.
*/

:- meta_predicate map_literals(2, +, -), map_literals(2, 2, +, -), findall_sharing(+, ?, 0, -).

%!  map_literals(:Map, +Body0, -Body) is semidet.
%!  map_literals(:Map, :Finish, +Body0, -Body) is semidet.
%
%   Body is Body0 with call(Map, Literal0, Literal) applied to each literal,
%   those inside negations, findall/3 and the like included. Finish is then
%   applied to each control construct.

map_literals(Map, Body0, Body) :-
    map_literals(Map, =, Body0, Body).

map_literals(Map, Finish, Body0, Body) :-
    (   compound(Body0), control(Body0, Shape), \+ literal_kind(Body0, _)
    ->  Body0 =.. [Name|Arguments0],
        maplist(map_argument(Map, Finish), Shape, Arguments0, Arguments),
        Mapped =.. [Name|Arguments],
        call(Finish, Mapped, Body)
    ;   call(Map, Body0, Body)
    ).

% Each argument is data, a goal, or a closure that lacks so many arguments.
control((_, _), [goal, goal]).
control((_ ; _), [goal, goal]).
control((_ -> _), [goal, goal]).
control((_ *-> _), [goal, goal]).
control(\+ _, [goal]).
control(not(_), [goal]).
control(once(_), [goal]).
control(call_nth(_, _), [goal, data]).
control(_ ^ _, [data, goal]).
control(forall(_, _), [goal, goal]).
control(findall(_, _, _), [data, goal, data]).
control(findall(_, _, _, _), [data, goal, data, data]).
control(bagof(_, _, _), [data, goal, data]).
control(setof(_, _, _), [data, goal, data]).
control(aggregate_all(_, _, _), [data, goal, data]).
control(maplist(_, _), [1, data]).
control(maplist(_, _, _), [2, data, data]).
control(maplist(_, _, _, _), [3, data, data, data]).
control(include(_, _, _), [1, data, data]).
control(exclude(_, _, _), [1, data, data]).
control(convlist(_, _, _), [2, data, data]).
control(foldl(_, _, _, _), [3, data, data, data]).

map_argument(_, _, data, Term, Term) :- !.
map_argument(Map, Finish, goal, Goal0, Goal) :- !, map_literals(Map, Finish, Goal0, Goal).
map_argument(Map, _, Missing, Closure0, Closure) :-
    length(Extra, Missing),
    (   callable(Closure0)
    ->  Closure0 =.. Parts0,
        append(Parts0, Extra, Whole0),
        Literal0 =.. Whole0
    ;   Literal0 = Closure0
    ),
    call(Map, Literal0, Literal),
    without_arguments(Literal, Extra, Closure).

without_arguments(Qualified, Extra, Module:Closure) :-
    nonvar(Qualified),
    Qualified = Module:Literal,
    !,
    without_arguments(Literal, Extra, Closure).
without_arguments(Literal, Extra, Closure) :-
    callable(Literal),
    Literal =.. Whole,
    same_length(Extra, Last),
    append(Parts, Last, Whole),
    Last == Extra,
    !,
    Closure =.. Parts.

%!  body_literal(+Body, -Literal) is nondet.

body_literal(Body, Literal) :-
    \+ ( compound(Body), control(Body, _) ),
    !,
    Literal = Body.
body_literal((First, Rest), Literal) :-
    !,
    ( body_literal(First, Literal) ; body_literal(Rest, Literal) ).
body_literal(Body, Literal) :-
    Found = found([]),
    map_literals(collect(Found), Body, _),
    arg(1, Found, Reversed),
    reverse(Reversed, Literals),
    member(Literal, Literals).

collect(Found, Literal, Literal) :-
    arg(1, Found, Earlier),
    setarg(1, Found, [Literal|Earlier]).

%!  has_cut(+Conditions:list) is semidet.

has_cut(Conditions) :-
    member(Condition, Conditions),
    body_literal(Condition, Cut),
    Cut == !,
    !.

%!  linked_conditions(+Conditions:list, +Anchor, +Fixed, -Linked:list) is det.
%
%   Linked share variables with Anchor, directly or through each other. Those of Fixed link nothing.

linked_conditions(Conditions, Anchor, Fixed, Linked) :-
    term_variables(Anchor, Variables),
    exclude(occurs_in(Fixed), Variables, Free),
    partition(shares_variable(Free), Conditions, Near, Far),
    (   Near == [] -> Linked = [] ; linked_conditions(Far, Near, Fixed, Further), append(Near, Further, Linked) ).

%!  conjunction(+Conditions:list, -Body) is det.

conjunction([], true).
conjunction([First|Rest], Body) :-
    (   Rest == [] -> Body = First ; Body = (First, More), conjunction(Rest, More) ).

%!  disjunction(+Alternatives:list, -Body) is det.

disjunction([], fail).
disjunction([First|Rest], Body) :-
    (   Rest == [] -> Body = First ; Body = (First ; More), disjunction(Rest, More) ).

%!  findall_sharing(+Shared, +Template, :Goal, -Results:list) is det.
%
%   As findall/3, but the results keep the variables of Shared, which Goal must leave unbound.

findall_sharing(Shared, Template, Goal, Results) :-
    term_variables(Shared, Variables),
    findall(Variables-Template, Goal, Found),
    maplist(share(Variables), Found, Results).

share(Variables, Variables-Result, Result).

%!  conjuncts(+Body, -Conditions:list) is det.

conjuncts(Body, Conditions) :-
    phrase(conjuncts(Body), Conditions).

conjuncts(Body) --> { var(Body) }, !, [Body].
conjuncts(true) --> !.
conjuncts((First, Rest)) --> !, conjuncts(First), conjuncts(Rest).
conjuncts(Condition) --> [Condition].

%!  negation(+Condition, -Negation) is det.
%
%   Negation holds where Condition, whose shared variables are bound, does not.

negation(\+ Condition, Condition) :- !.
negation(X == Y, X \== Y) :- !.
negation(X \== Y, X == Y) :- !.
negation(Condition, \+ Condition).

%!  tests_after_bindings(+Conditions0, -Conditions) is det.
%
%   Delay each test, sum or helper until the conditions that bind the variables it
%   needs have run, so that a list of conditions means the same in any order.

tests_after_bindings(Conditions0, Conditions) :-
    maplist(with_needs, Conditions0, Waiting),
    schedule(Waiting, [], Conditions).

% Each condition is waiting(Condition, Needs, Gives), with the variables that it needs and those that it may bind.
with_needs(Condition, waiting(Condition, Needs, Gives)) :-
    needed_variables(Condition, Needs),
    term_variables(Condition, Variables),
    exclude(identical_member(Needs), Variables, Gives).

schedule([], _, []).
schedule([First|Rest], Bound, [Condition|Conditions]) :-
    (   select(Next, [First|Rest], Others), \+ waits(Next, Bound, Others) -> true ; Next = First, Others = Rest ),
    Next = waiting(Condition, _, Gives),
    append(Gives, Bound, MoreBound),
    schedule(Others, MoreBound, Conditions).

waits(waiting(_, Needs, _), Bound, Others) :-
    member(Variable, Needs),
    \+ identical_member(Bound, Variable),
    member(waiting(_, _, Gives), Others),
    identical_member(Gives, Variable).

%!  needed_variables(+Condition, -Variables:list) is det.
%
%   Condition may give a wrong answer, or none, unless these variables have values.

needed_variables(Condition, Variables) :-
    (   \+ compound(Condition) -> Needed = []
    ;   ( is_test(Condition) ; Condition = not(_) ; Condition = forall(_, _) ) -> Needed = Condition
    ;   arithmetic_inputs(Condition, Inputs) -> Needed = Inputs
    ;   Condition = (Left ; Right) -> maplist(needed_variables, [Left, Right], Needed)
    ;   ( Condition = (First, Rest) ; Condition = (First -> Rest) )
    ->  with_needs(First, waiting(_, Early, Gives)),
        needed_variables(Rest, Late),
        exclude(identical_member(Gives), Late, StillLate),
        Needed = Early-StillLate
    ;   indicator(Condition, Indicator),
        findall(Position, input_argument(Indicator, Position), Positions),
        maplist(argument_of(Condition), Positions, Needed)
    ),
    term_variables(Needed, Variables).

argument_of(Term, Position, Argument) :-
    arg(Position, Term, Argument).

%!  is_test(+Condition) is semidet.
%
%   Condition binds nothing.

is_test(Condition) :-
    callable(Condition),
    ( test_literal(Condition) ; Condition = @(achievable(_)) ),
    !.

%!  occurs_in(+Term, +Variable) is semidet.

occurs_in(Term, Variable) :-
    term_variables(Term, Variables),
    identical_member(Variables, Variable).

%!  shares_variable(+Term, +Other) is semidet.

shares_variable(Term, Other) :-
    term_variables(Term, Own),
    term_variables(Other, Others),
    member(Variable, Own),
    identical_member(Others, Variable),
    !.

%!  bound_by(+Other, +Term) is semidet.
%
%   Every variable of Term occurs in Other.

bound_by(Other, Term) :-
    term_variables(Other, Known),
    term_variables(Known-Term, All),
    same_length(Known, All).

%!  identical_member(+List, +Term) is semidet.

identical_member(List, Term) :-
    member(Member, List),
    Member == Term,
    !.
