:- module(pyl_invent,
          [ invented_literal/3,         % +Words, +Arguments, -Literal
            closures/2,                 % +States, -Closures
            chained/3,                  % +Relation, ?X, ?Y
            closure_clauses/3,          % +Relation, +Name, -Clauses
            onward_closure/4            % +Relation, +Closure, -Name, -Clauses
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/compile').
:- use_module('../world/domain').
:- use_module('../world/limits').
:- use_module('../world/predicates').
:- use_module('../world/state').
:- use_module(vocabulary).

/** <module> Inventing the predicates that a domain lacks
*/

%!  invented_literal(+Words:list, +Arguments:list, -Literal) is det.
%
%   Literal is named by joining Words, with more added where the domain has that name.

invented_literal(Words, Arguments, Literal) :-
    atomic_list_concat(Words, '_', Joined),
    atomic_list_concat(Parts, '-', Joined),
    atomic_list_concat(Parts, '_', Name),
    Named =.. [Name|Arguments],
    indicator(Named, Indicator),
    (   domain_predicate(Indicator) -> invented_literal([Name, learned], Arguments, Literal) ; Literal = Named ).

%!  closures(+States:list, -Closures:list) is det.
%
%   Closures holds Relation-Name for each relation of the state that forms
%   chains, and never cycles, in States. Name is the domain's own predicate for
%   its transitive closure where there is one, else a new name.

closures(States, Closures) :-
    findall(Relation-Name,
            ( predicate_kind(Relation/2, fluent),
              maplist(closure_in(Relation), States, Pairs),
              once(( member(Chains, Pairs), member(_-Middle, Chains), memberchk(Middle-_, Chains) )),
              closure_name(Relation, States, Pairs, Name)
            ),
            Closures).

closure_in(Relation, Facts, Pairs) :-
    load_state(Facts),
    finishes_within(200 000, findall(X-Y, chained(Relation, X, Y), Found)),
    sort(Found, Pairs).

%!  chained(+Relation, ?X, ?Y) is nondet.
%
%   Relation leads from X to Y in the current state. On a cycle this never ends.

chained(Relation, X, Y) :-
    Link =.. [Relation, X, Next],
    holds(Link),
    (   Y = Next ; chained(Relation, Next, Y) ).

closure_name(Relation, States, Pairs, Name) :-
    (   predicate_kind(Name/2, background),
        maplist(defines_pairs(Name), States, Pairs)
    ->  true
    ;   invented_literal([Relation, transitively], [_, _], Literal),
        functor(Literal, Name, _)
    ).

defines_pairs(Name, Facts, Pairs) :-
    load_state(Facts),
    background_facts(Name/2, Instances),
    maplist(fact_pair, Instances, Pairs).

fact_pair(Fact, X-Y) :-
    Fact =.. [_, X, Y].

%!  closure_clauses(+Relation, +Name, -Clauses:list) is det.
%
%   The definition of a closure: none where it is the domain's own.

closure_clauses(_, Name, []) :-
    domain_predicate(Name/2),
    !.
closure_clauses(Relation, Name, [(Direct :- Link), (Further :- Last, Rest)]) :-
    Direct =.. [Name, X, Y],
    Link =.. [Relation, X, Y],
    Further =.. [Name, First, End],
    Last =.. [Relation, Middle, End],
    Rest =.. [Name, First, Middle].

%!  onward_closure(+Relation, +Closure, -Name, -Clauses:list) is det.
%
%   Name is Closure for calls that know its first argument. An invented closure is quick only from its second.

onward_closure(_, Closure, Closure, []) :-
    domain_predicate(Closure/2),
    !.
onward_closure(Relation, _, Name, [(Head :- Link), (Head :- First, Rest)]) :-
    invented_literal([Relation, onward], [X, Y], Head),
    functor(Head, Name, _),
    Link =.. [Relation, X, Y],
    First =.. [Relation, X, Next],
    Rest =.. [Name, Next, Y].
