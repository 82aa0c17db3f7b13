:- module(pyl_vocabulary,
          [ visible_facts/1,            % -Facts
            background_facts/2,         % +Indicator, -Facts
            describing_predicate/1,     % -Indicator
            over_objects/1,             % +Indicator
            check_recursion/0
          ]).
:- use_module(library(lists)).
:- use_module('../world/compile').
:- use_module('../world/domain').
:- use_module('../world/limits').
:- use_module('../world/predicates').
:- use_module('../world/state').

/** <module> What a state can be described with

Rules may use the state's facts, and each background predicate that relates
objects. Helpers over lists, and those that the domain hides, are passed over.
*/

%!  describing_predicate(-Indicator) is nondet.

describing_predicate(Indicator) :-
    predicate_kind(Indicator, Kind),
    (   Kind == background
    ->  over_objects(Indicator), background_facts(Indicator, _)
    ;   Kind \== builtin
    ).

%!  over_objects(+Indicator) is semidet.
%
%   The background predicate is neither a hook, nor hidden, nor a helper over lists.

over_objects(Indicator) :-
    indicator(Head, Indicator),
    \+ hook_head(Head),
    \+ hook(hidden_predicate(Indicator)),
    \+ ( background_clause(Head, _), compound(Head), arg(_, Head, Argument), compound(Argument) ).

%!  background_facts(+Indicator, -Facts:ordset) is semidet.
%
%   All instances in the current state. Fails where they cannot be listed.

background_facts(Indicator, Facts) :-
    indicator(Fact, Indicator),
    finishes_within(200 000, findall(Fact, holds(Fact), Found)),
    ground(Found),
    \+ ( member(Instance, Found), compound(Instance), arg(_, Instance, Argument), is_list(Argument) ),
    sort(Found, Facts).

%!  visible_facts(-Facts:list) is det.
%
%   The current state's facts, then the background facts that follow from them.

visible_facts(Facts) :-
    current_facts(Stored),
    findall(Fact,
            ( predicate_kind(Indicator, background),
              over_objects(Indicator),
              background_facts(Indicator, Instances),
              member(Fact, Instances)
            ),
            Derived),
    append(Stored, Derived, Facts).

%!  check_recursion is det.
%
%   Refuse a recursive relation between objects that never finishes in the current state.

check_recursion :-
    domain_source(Source),
    forall(( predicate_kind(Indicator, background), plain_recursion(Indicator), indicator(Head, Indicator) ),
           within_limits(Source, 5 000 000, catch(forall(holds(Head), true), error(instantiation_error, _), true))).

plain_recursion(Indicator) :-
    indicator(Head, Indicator),
    once(( background_clause(Head, Body), rests_on(Body, Indicator) )),
    indicator(General, Indicator),
    forall(rests_on(General, Used),
           ( \+ predicate_kind(Used, builtin), ( predicate_kind(Used, background) -> over_objects(Used) ; true ) )).
