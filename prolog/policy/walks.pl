:- module(pyl_walks,
          [ walking_goal/5,             % +Condition, +Earlier, +Later, +Plain, -Goal
            forget_walks/0,
            plan_walks/0,
            skipping_links/1,           % :Goal
            cut_runs/1                  % +Changed
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/caches').
:- use_module('../world/conditions').
:- use_module('../world/predicates').
:- use_module(bodies).
:- use_module(clauses).
:- use_module(closures).

/** <module> Skipping the part of a chain that has not changed

`above(X, A), clear(X)` walks a whole tower at each step, to reject all but its
top. Such a walk can pass over an object that has one link onward, and that the
conditions after it reject. Objects like that in a row form a run, which is
crossed in one hop until a fact about one of them changes.

The cache `runs` has these keys. Places in a run count up from its far end.

  - run(Run): span(Far, Near, Exit), with the places of its ends and the object that follows it.
  - place(Walk, Object): Run-Place. It is out of date unless the span and the next key agree.
  - object(Run, Place): the object there.
*/

:- set_prolog_flag(optimise, true).
:- meta_predicate skipping_links(0).

% candidate(Walk, Condition, From, To, Later): a condition that may turn out to be a walk.
% link(Walk, From, To): one link of its chain.
% may_suit(Walk, Object): the later conditions may accept Object.
% affects(Fact, Walk, Object): a change of Fact may change either answer for Object.
:- dynamic candidate/5, planned/1, link/3, may_suit/2, affects/3.

%!  walking_goal(+Condition, +Earlier, +Later:list, +Plain, -Goal) is semidet.
%
%   Condition, compiled as Plain, may be a walk from a variable of Earlier. Goal gives the
%   same answers in the same order, but may leave out those that the Later conditions reject.

walking_goal(Condition, Earlier, Later, Plain, Goal) :-
    Later \== [],
    compound(Condition),
    compound_name_arguments(Condition, _, [One, Other]),
    ( literal_kind(Condition, background) ; policy_defines(Condition, _) ),
    member(From-To, [One-Other, Other-One]),
    var(From), occurs_in(Earlier, From),
    var(To), \+ occurs_in(Earlier, To),
    !,
    flag(pyl_walks, Walk, Walk + 1),
    assertz(candidate(Walk, Condition, From, To, Later)),
    Goal = ( pyl_walks:can_skip(Walk, From, To, Runs) -> pyl_walks:walk(Runs, Walk, From, To) ; Plain ).

%!  forget_walks is det.

forget_walks :-
    retractall(candidate(_, _, _, _, _)).

%!  plan_walks is det.
%
%   Start afresh with the installed policy's walks. The problem's goals must be ground.

plan_walks :-
    forget_caches(runs),
    maplist(retractall, [planned(_), link(_, _, _), may_suit(_, _), affects(_, _, _)]),
    forall(( candidate(Walk, Condition, From, To, Later),
             closure_link(Condition, From, To, Link),
             filter(Later, To, To, Filter),
             Filter \== []
           ),
           plan_walk(Walk, Link, From, To, Filter)).

plan_walk(Walk, Link, From, To, Filter) :-
    conjunction(Filter, Body),
    maplist(compile_policy_body(clause(Body, nowhere, [])), [Link, Body], [Linked, Suits]),
    assertz((link(Walk, From, To) :- Linked)),
    assertz((may_suit(Walk, To) :- Suits, !)),
    assertz(affects(Link, Walk, From)),
    forall(( body_literal(Body, Fact), is_fluent(Fact) ), assertz(affects(Fact, Walk, To))),
    assertz(planned(Walk)).

% Filter is the first few conditions, as long as each is a lookup about Object. Known has the variables that they bind.
filter(Conditions, Object, Known, Filter) :-
    (   Conditions = [Condition|Later], lookup(Condition, Known, Lookup), occurs_in(Lookup, Object)
    ->  Filter = [Lookup|More],
        filter(Later, Object, Lookup-Known, More)
    ;   Filter = []
    ).

lookup(Condition, Known, Lookup) :-
    (   ( plain_fact(Condition) ; Condition = goal(Goal), callable(Goal) )
    ->  Lookup = Condition
    ;   ( Condition = (\+ Fact) ; Condition = achieve(Fact, _) ), plain_fact(Fact), bound_by(Known, Fact)
    ->  Lookup = (\+ Fact)
    ).

%!  skipping_links(:Goal) is semidet.
%
%   Call Goal once, and let its walks use the runs. cut_runs/1 must have seen every change since plan_walks/0.

skipping_links(Goal) :-
    b_setval(pyl_skipping, true),
    once(Goal),
    b_setval(pyl_skipping, false).

:- public can_skip/4, walk/4.

can_skip(Walk, From, To, Runs) :-
    nb_current(pyl_skipping, true),
    planned(Walk),
    ground(From), var(To), \+ attvar(To),
    cache(runs, [], Runs).

walk(Runs, Walk, From, To) :-
    findall(Next, link(Walk, From, Next), Nexts),
    (   Nexts = [Only] -> pass_over(Runs, Walk, Only, Stop), Stops = [Stop] ; Stops = Nexts ),
    (   member(To, Stops) ; member(Further, Stops), walk(Runs, Walk, Further, To) ).

% Stop is the first object, from Object on, that the walk cannot pass over.
pass_over(Runs, Walk, Object, Stop) :-
    (   in_run(Runs, Walk, Object, Run, _, span(Far, Near, Exit))
    ->  pass_over(Runs, Walk, Exit, Stop),
        % The next walk adds a dropped run to the longer one that follows, which keeps the runs few.
        (   starts_run(Runs, Walk, Exit, _, span(OtherFar, OtherNear, _)), OtherNear - OtherFar >= Near - Far
        ->  trie_delete(Runs, run(Run), _)
        ;   true
        )
    ;   \+ may_suit(Walk, Object), findall(Next, link(Walk, Object, Next), [Only])
    ->  pass_over(Runs, Walk, Only, Stop),
        add_to_run(Runs, Walk, Object, Only)
    ;   Stop = Object
    ).

in_run(Runs, Walk, Object, Run, Place, Span) :-
    trie_lookup(Runs, place(Walk, Object), Run-Place),
    trie_lookup(Runs, run(Run), Span),
    Span = span(Far, Near, _),
    Far =< Place, Place =< Near,
    trie_lookup(Runs, object(Run, Place), Object).

starts_run(Runs, Walk, Object, Run, span(Far, Near, Exit)) :-
    in_run(Runs, Walk, Object, Run, Near, span(Far, Near, Exit)).

% The span is written last, since a limit may strike at any point.
add_to_run(Runs, Walk, Object, Next) :-
    (   starts_run(Runs, Walk, Next, Run, span(Far, Near, Exit))
    ->  Place is Near + 1
    ;   flag(pyl_runs, Run, Run + 1), Far = 0, Place = 0, Exit = Next
    ),
    trie_put(Runs, object(Run, Place), Object),
    trie_put(Runs, place(Walk, Object), Run-Place),
    trie_put(Runs, run(Run), span(Far, Place, Exit)).

%!  cut_runs(+Changed:list) is det.
%
%   Cut each run at the objects that these facts affect, and keep its longer part.

cut_runs(Changed) :-
    (   member(Fact, Changed),
        affects(Fact, Walk, Object),
        cache(runs, [], Runs),
        in_run(Runs, Walk, Object, Run, Place, span(Far, Near, Exit)),
        (   Place - Far > Near - Place
        ->  Last is Place - 1, Kept = span(Far, Last, Exit)
        ;   First is Place + 1, Kept = span(First, Near, Object)
        ),
        trie_put(Runs, run(Run), Kept),
        fail
    ;   true
    ).
