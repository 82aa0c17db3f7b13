:- module(pyl_compile,
          [ compile_body/3,             % +Origin, +Body, -Goal
            compile_literal/3,          % +Origin, +Literal, -Goal
            check_head/2,               % +Origin, +Head
            literal_name/1,             % +Term
            holds/1                     % +Condition
          ]).
:- use_module(builtins).
:- use_module(conditions).
:- use_module(errors).
:- use_module(predicates).

/** <module> Turning users' conditions into goals that are safe to call

Origin is the clause(Term, Place, Names) that a condition came from, for messages.
*/

%!  compile_body(+Origin, +Body, -Goal) is det.

compile_body(Origin, Body, Goal) :-
    (   map_literals(compile_literal(Origin), Body, Goal)
    ->  true
    ;   Origin = clause(_, Place, Names),
        refuse(Place, not_a_condition(Body), Names)
    ).

%!  compile_literal(+Origin, +Literal, -Goal) is det.
%
%   A name that is neither the domain's nor an allowed builtin is a static
%   fact, whatever Prolog itself means by it.

compile_literal(clause(_, Place, Names), Literal, Goal) :-
    (   \+ callable(Literal)
    ->  refuse(Place, not_a_condition(Literal), Names)
    ;   Literal \== true, stored(Literal, Stored)
    ->  Goal = Stored
    ;   operator_goal(Literal, Operation)
    ->  Goal = Operation
    ;   literal_name(Literal)
    ->  declare_mentioned(Literal),
        once(stored(Literal, Goal))
    ;   refuse(Place, not_a_condition(Literal), Names)
    ).

declare_mentioned(Literal) :-
    indicator(Literal, Indicator),
    indicator(General, Indicator),
    (   library_goal(General, Goal)
    ->  declare_predicate(Indicator, builtin),
        once(stored(General, Stored)),
        add_clause(Stored, Goal)
    ;   declare_predicate(Indicator, static)
    ).

%!  literal_name(+Term) is semidet.
%
%   Term can be a fact or the head of a rule: it is not Prolog's punctuation.

literal_name(Term) :-
    callable(Term),
    functor(Term, Name, Arity),
    atom(Name),
    (   Name/Arity == (is)/2
    ->  literal_kind(Term, _)
    ;   \+ memberchk(Name, [ ',', ;, ->, *->, \+, :, :-, -->, =>, '[|]', '{}', '|', !, =, \=, ==, \==, =.., <, >,
                             =<, >=, =:=, =\=, @<, @>, @=<, @>=, '.', dict ])
    ).

%!  check_head(+Origin, +Head) is det.

check_head(clause(_, Place, Names), Head) :-
    (   literal_name(Head) -> true ; refuse(Place, not_a_head(Head), Names) ).

%!  holds(+Condition) is nondet.
%
%   Condition, in the domain's language, is true in the current state.

holds(Condition) :-
    (   nonvar(Condition), stored(Condition, Goal)
    ->  true
    ;   compile_body(clause(Condition, nowhere, []), Condition, Goal)
    ),
    call(Goal).

pyl_errors:cause(not_a_condition(Term)) -->
    quoted(Term),
    [' is not allowed as a condition: use facts, background predicates, \\+, comparisons and plain arithmetic'].
pyl_errors:cause(not_a_head(Term)) -->
    quoted(Term), [' cannot be a fact or the head of a clause'].
