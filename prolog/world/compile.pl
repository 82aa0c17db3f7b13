:- module(pyl_compile,
          [ compile_body/3,             % +Origin, +Body, -Goal
            compile_condition/3,        % +Origin, +Condition, -Goal
            compile_with/4,             % :Compile, +Origin, +Body, -Goal
            compile_literal/3,          % +Origin, +Literal, -Goal
            declare_mentioned/1,        % +Literal
            check_head/2,               % +Origin, +Head
            literal_name/1,             % +Term
            condition_goal/2,           % +Condition, -Goal
            holds/1                     % +Condition
          ]).
:- use_module(builtins).
:- use_module(conditions).
:- use_module(errors).
:- use_module(guards, []).
:- use_module(predicates).

/** <module> Turning users' conditions into goals that are safe to call

Origin is the clause(Term, Place, Names) that a condition came from, for messages.
*/

:- meta_predicate compile_with(3, +, +, -).

%!  compile_body(+Origin, +Body, -Goal) is det.
%!  compile_condition(+Origin, +Condition, -Goal) is det.
%
%   In a clause's body `true` is Prolog's. In a goal, or a list of conditions, it may be a fact.

compile_body(Origin, Body, Goal) :-
    compile_with(body_goal, Origin, Body, Goal).

compile_condition(Origin, Condition, Goal) :-
    compile_with(compile_literal, Origin, Condition, Goal).

body_goal(Origin, Literal, Goal) :-
    (   Literal == true -> Goal = true ; compile_literal(Origin, Literal, Goal) ).

%!  compile_with(:Compile, +Origin, +Body, -Goal) is det.
%
%   Goal is Body with call(Compile, Origin, Literal, LiteralGoal) applied to each literal.

compile_with(Compile, Origin, Body, Goal) :-
    (   map_literals(call(Compile, Origin), bounded_construct, Body, Goal)
    ->  true
    ;   Origin = clause(_, Place, Names),
        refuse(Place, not_a_condition(Body), Names)
    ).

bounded_construct(Construct, Bounded) :-
    (   Construct = aggregate_all(Specification, Goal, Result)
    ->  Bounded = pyl_guards:aggregated(Specification, Goal, Result)
    ;   Construct = call_nth(Goal, Number)
    ->  enough_facts(Goal, Number, Enough), Bounded = ( Enough, pyl_guards:nth_answer(Goal, Number) )
    ;   Bounded = Construct
    ).

% Asking whether there are so many facts is much quicker than counting them out.
enough_facts(Goal, Number, Enough) :-
    (   integer(Number), between(1, 1 000 000, Number),
        Goal = pyl_store:Head, stored(Fact, Goal), state_fact(Fact), \+ has_builtin(Fact)
    ->  functor(Head, Name, Arity), Enough = pyl_guards:has_clauses(Name, Arity, Number)
    ;   Enough = true
    ).

%!  compile_literal(+Origin, +Literal, -Goal) is det.
%
%   A name that is neither the domain's nor an allowed builtin is a static
%   fact, whatever Prolog itself means by it.

compile_literal(clause(_, Place, Names), Literal, Goal) :-
    (   \+ callable(Literal)
    ->  refuse(Place, not_a_condition(Literal), Names)
    ;   arithmetic_inputs(Literal, _), operator_goal(Literal, Operation)
    ->  Goal = catch(Operation, error(Formal, _), throw(error(Formal, in_condition(Place, Literal))))
    ;   stored(Literal, Stored), \+ evaluates_too_much(Literal)
    ->  Goal = Stored
    ;   operator_goal(Literal, Operation)
    ->  Goal = Operation
    ;   literal_name(Literal), \+ evaluates_too_much(Literal)
    ->  declare_mentioned(Literal),
        once(stored(Literal, Goal))
    ;   refuse(Place, not_a_condition(Literal), Names)
    ).

evaluates_too_much(Literal) :-
    Literal = (_ is Expression),
    compound(Expression),
    \+ literal_kind(Literal, fluent).

%!  declare_mentioned(+Literal) is det.
%
%   Make Literal's predicate exist, as a builtin or else as a static fact.

declare_mentioned(Literal) :-
    indicator(Literal, Indicator),
    indicator(General, Indicator),
    (   \+ ( Literal = (_ is Name), atom(Name) ), library_goal(General, Goal)
    ->  declare_builtin(General, Goal)
    ;   declare_predicate(Indicator, static)
    ).

%!  literal_name(+Term) is semidet.
%
%   Term can be a fact or the head of a rule: it is not Prolog's punctuation.

literal_name(Term) :-
    callable(Term),
    functor(Term, Name, _),
    atom(Name),
    \+ memberchk(Name, [ ',', ;, ->, *->, \+, :, :-, -->, =>, '[|]', '{}', '|', !, =, \=, ==, \==, =.., <, >,
                         =<, >=, =:=, =\=, @<, @>, @=<, @>=, '.' ]).

%!  check_head(+Origin, +Head) is det.

check_head(clause(_, Place, Names), Head) :-
    (   literal_name(Head) -> true ; refuse(Place, not_a_head(Head), Names) ).

%!  holds(+Condition) is nondet.
%!  condition_goal(+Condition, -Goal) is det.
%
%   Condition, in the domain's language, is true in the current state. Goal proves that.

holds(Condition) :-
    condition_goal(Condition, Goal),
    call(Goal).

condition_goal(Condition, Goal) :-
    (   nonvar(Condition), Condition \= (_ is _), stored(Condition, Stored)
    ->  Goal = Stored
    ;   compile_condition(clause(Condition, nowhere, []), Condition, Goal)
    ).

pyl_errors:cause(not_a_condition(Term)) -->
    quoted(Term),
    [' is not allowed as a condition: use facts, background predicates, \\+, comparisons and plain arithmetic'].
pyl_errors:cause(not_a_head(Term)) -->
    quoted(Term), [' cannot be a fact or the head of a clause'].
