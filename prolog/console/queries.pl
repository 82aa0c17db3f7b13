:- module(pyl_queries,
          [ query_goal/3,               % +Query, +Names, -Goal
            only_commands/1             % +Query
          ]).
:- use_module(library(apply)).
:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(solution_sequences)).
:- use_module(library(terms), [mapargs/3]).
:- use_module('../policy/modules').
:- use_module('../policy/rules').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/errors').
:- use_module('../world/predicates').
:- use_module('../world/source').
:- use_module('../world/state').
:- use_module(commands).

/** <module> What a query means

Users' predicates are stored under prefixes, and commands are in a table, so
neither is ever defined in `user`. Each literal of a query is looked up when it
runs, and is the first of these that has its name and arity:

  1. a command, or one of Prolog's that leave or debug;
  2. a predicate of the policy, a word of its language, or a predicate of the domain;
  3. legal(Action), or any other predicate of Prolog.

fact(Literal) always reaches the domain, and system:Literal always reaches Prolog.
*/

%!  query_goal(+Query, +Names:list, -Goal) is det.

query_goal(Typed, Names, Goal) :-
    with_hyphens(Typed, Query),
    (   map_literals(literal_goal(Names), Query, Mapped) -> Goal = Mapped ; Goal = Query ).

% Prolog reads PDDL's pick-up(a) as a subtraction. Where the world has such a name, that is what was meant.
with_hyphens(Typed, Term) :-
    (   \+ compound(Typed)
    ->  Term = Typed
    ;   Typed = _-_, hyphenated(Typed, Name, Arguments), known_name(Name)
    ->  maplist(with_hyphens, Arguments, Joined),
        Term =.. [Name|Joined]
    ;   mapargs(with_hyphens, Typed, Term)
    ).

hyphenated(Term, Name, Arguments) :-
    nonvar(Term),
    (   Term = Left-Right
    ->  hyphenated(Left, First, []),
        hyphenated(Right, Last, Arguments),
        atomic_list_concat([First, Last], -, Name)
    ;   Term =.. [Name|Arguments]
    ).

known_name(Name) :-
    (   users_predicate(Name/_)
    ;   action_case(Action, _, _), functor(Action, Name, _)
    ;   current_facts(Facts), contains_var(Name, Facts)
    ),
    !.

literal_goal(Names, Literal, Goal) :-
    (   callable(Literal), ( toplevel_word(Literal) ; Literal == ! )
    ->  Goal = Literal
    ;   nonvar(Literal), Literal = _:_
    ->  Goal = pyl_queries:plain_prolog(Literal)
    ;   Goal = pyl_queries:prove(Names, Literal)
    ).

toplevel_word(Literal) :-
    memberchk(Literal, [halt, halt(_), trace, notrace, debug, nodebug]).

%!  only_commands(+Query) is semidet.

only_commands(Query) :-
    conjuncts(Query, [First|Rest]),
    forall(member(Literal, [First|Rest]), ( callable(Literal), is_command(Literal) )).

:- public prove/2, plain_prolog/1.

prove(Names, Literal) :-
    must_be(callable, Literal),
    (   is_command(Literal)
    ->  run_command(Literal, Names)
    ;   users_goal(Literal, Goal)
    ->  start_chain(none),
        call(Goal)
    ;   Literal = legal(Action)
    ->  distinct(Action, legal(Action))
    ;   about_a_predicate(Literal, Goal)
    ->  call(Goal)
    ;   predicate_property(user:Literal, visible)
    ->  with_inner_queries(Names, Literal, Goal),
        plain_prolog(Goal)
    ;   findall(Known, ( command_indicator(Known) ; users_predicate(Known) ), Candidates),
        refuse(nowhere, unknown_query(Literal, Candidates), Names)
    ).

% The goal inside time/1, limit/2 and the like is a query too.
with_inner_queries(Names, Literal, Goal) :-
    (   predicate_property(user:Literal, meta_predicate(Modes))
    ->  Literal =.. [Name|Arguments],
        Modes =.. [_|Kinds],
        maplist(inner_query(Names), Kinds, Arguments, Mapped),
        Goal =.. [Name|Mapped]
    ;   Goal = Literal
    ).

inner_query(Names, Kind, Argument, Mapped) :-
    (   Kind == 0 -> query_goal(Argument, Names, Mapped) ; Mapped = Argument ).

% The tracer knows this frame.
plain_prolog(Goal) :-
    call(user:Goal).

users_goal(Literal, Goal) :-
    indicator(Literal, Indicator),
    once(users_predicate(Indicator)),
    compile_policy_body(clause(Literal, nowhere, []), Literal, Goal).

users_predicate(Indicator) :-
    (   predicate_kind(Indicator, Kind), Kind \== builtin
    ;   policy_word(Head), indicator(Head, Indicator)
    ;   policy_clause(_, clause(Term, _, _)), clause_parts(Term, Head, _), indicator(Head, Indicator)
    ).

% Prolog's tools that take a predicate's name are given the stored one.
about_a_predicate(Literal, Goal) :-
    Literal =.. [Tool, Wanted],
    memberchk(Tool, [spy, nospy, listing]),
    (   atom(Wanted) -> Indicator = Wanted/_ ; Wanted = Name/_, atom(Name), Indicator = Wanted ),
    once(users_predicate(Indicator)),
    indicator(Head, Indicator),
    users_goal(Head, pyl_store:Stored),
    (   Tool == listing
    ->  Goal = list_clauses(Head, Stored)
    ;   indicator(Stored, StoredIndicator), Goal =.. [Tool, pyl_store:StoredIndicator]
    ).

:- public list_clauses/2.

list_clauses(Head, Stored) :-
    forall(( state_fact(Head) -> pyl_store:Stored, Clause = Head
           ; background_clause(Head, Body), Clause = (Head :- Body)
           ; policy_clause(_, clause(Clause, _, _)), clause_parts(Clause, Head, _)
           ),
           portray_clause(Clause)).

pyl_errors:cause(unknown_query(Literal, _)) -->
    { \+ \+ action_case(Literal, _, _) },
    !,
    quoted(Literal), [' is an action; take it with '], quoted(do(Literal)).
pyl_errors:cause(unknown_query(Literal, Known)) -->
    { indicator(Literal, Indicator) },
    ['unknown command or predicate ~q'-[Indicator]], nearest_name(Indicator, Known), ['; `help.` lists the commands'].
