:- module(pyl_views,
          [ install_view/3,             % +Indicator, +Rules, +Fluents
            forget_views/0,
            current_views/1,            % -Views
            update_views/3              % +Views, +Added, +Removed
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(caches).
:- use_module(compile).
:- use_module(conditions).
:- use_module(effects).
:- use_module(guards).
:- use_module(predicates).

/** <module> Predicates under `:- table Name/Arity as incremental`

All the answers of such a view are worked out when it is first asked, and
stored. A step then deletes those that rested on a lost fact, derives again
those that still hold, and adds what follows from the new facts (DRed: Gupta,
Mumick and Subrahmanian, 1993). After any other change it is worked out afresh.

A view goes by its indicator, and its answers are kept as calls of their store.
*/

% view(View, Fluents, Answers), with the stored predicates that it rests on and is kept in.
% follows(View, Cause, Lost, Answer): Answer has a proof that uses Cause, counting the Lost facts as true.
% derivable(Answer, Recursive): Answer has a proof from the facts and the stored answers.
% held(Hash, Answer): Answer is stored. Prolog may look for it in the store by an argument that thousands share.
:- dynamic view/3, built/1, follows/4, derivable/2, held/2.

%!  install_view(+Indicator, +Rules:list, +Fluents:list) is det.
%
%   Rules holds Head-Conditions, where each condition is a fluent, the view itself, or never changes.

install_view(View, Rules, Fluents) :-
    indicator(Head, View),
    kept_as(Head, Answers),
    assertz(view(View, Fluents, Answers)),
    once(stored(Head, Stored)),
    add_clause(Stored, pyl_views:answer(View, Answers)),
    forall(member(Rule, Rules), install_rule(View, Rule)).

kept_as(Head, Answer) :-
    prefixed('v:', Head, Answer).

install_rule(View, Head-Conditions) :-
    kept_as(Head, Answer),
    (   member(Own, Conditions), indicator(Own, View) -> Recursive = true ; Recursive = false ),
    join(View, [], Conditions, Head, Whole),
    assertz((derivable(Answer, Recursive) :- Whole)),
    forall(( select(Condition, Conditions, Others), cause(View, Condition, Cause) ),
           ( join(View, Lost, Others, Condition, Goal), assertz((follows(View, Cause, Lost, Answer) :- Goal)) )).

cause(View, Condition, Cause) :-
    (   indicator(Condition, View) -> kept_as(Condition, Cause) ; literal_kind(Condition, fluent), Cause = Condition ).

join(View, Lost, Conditions, Known, Goal) :-
    partition(changes(View), Conditions, Changing, Fixed),
    narrowest_first(Changing, Known, Ordered),
    maplist(lookup(View, Lost), Ordered, Lookups),
    maplist(condition_goal, Fixed, Tests),
    append(Lookups, Tests, Goals),
    conjunction(Goals, Goal).

changes(View, Condition) :-
    \+ \+ cause(View, Condition, _).

lookup(View, Lost, Condition, Goal) :-
    (   indicator(Condition, View)
    ->  kept_as(Condition, Goal)
    ;   once(stored(Condition, Stored)),
        (   Lost == [] -> Goal = Stored ; Goal = ( Stored ; member(Condition, Lost) ) )
    ).

%!  forget_views is det.

forget_views :-
    forall(retract(view(_, _, Answers)), retractall(Answers)),
    maplist(retractall, [built(_), follows(_, _, _, _), derivable(_, _), held(_, _)]).

:- public answer/2.

% Sorting keeps the order of answers from depending on the steps that led here.
answer(View, Answer) :-
    once(view(View, Fluents, All)),
    (   up_to_date(View, Fluents) -> true ; build(View, Fluents, All) ),
    findall(Answer, Answer, Found),
    sort(Found, Answers),
    member(Answer, Answers).

build(View, Fluents, All) :-
    retractall(All),
    retractall(held(_, All)),
    forall(derivable(All, false), add_answer(View, All)),
    mark_up_to_date(View, Fluents),
    (   built(View) -> true ; assertz(built(View)) ).

%!  current_views(-Views:list) is det.
%!  update_views(+Views:list, +Added:list, +Removed:list) is det.
%
%   Views are right for the current state. After a step that changed these facts, make them right again.

current_views(Views) :-
    (   built(_) -> findall(View, still_current(View), Views) ; Views = [] ).

still_current(View) :-
    built(View),
    once(view(View, Fluents, _)),
    (   up_to_date(View, Fluents) -> true ; retractall(built(View)), fail ).

update_views([], _, _).
update_views([View|Views], Added, Removed) :-
    findall(Answer, ( member(Fact, Removed), delete_consequence(View, Removed, Fact, Answer) ), Doubtful),
    forall(( member(Answer, Doubtful), once(derivable(Answer, _)) ), add_answer(View, Answer)),
    forall(( member(Fact, Added), follows(View, Fact, [], Answer) ), add_answer(View, Answer)),
    once(view(View, Fluents, _)),
    mark_up_to_date(View, Fluents),
    update_views(Views, Added, Removed).

% Cause is still stored while its consequences are found, since a proof may use it twice.
delete_consequence(View, Lost, Cause, Deleted) :-
    findall(Answer, follows(View, Cause, Lost, Answer), Answers),
    (   Cause = pyl_store:_, retract(Cause) -> term_hash(Cause, Hash), retractall(held(Hash, Cause)) ; true ),
    member(Answer, Answers),
    is_held(Answer),
    ( Deleted = Answer ; delete_consequence(View, Lost, Answer, Deleted) ).

is_held(Answer) :-
    term_hash(Answer, Hash),
    held(Hash, Answer),
    !.

add_answer(View, Answer) :-
    small(Answer),
    (   is_held(Answer)
    ->  true
    ;   assertz(Answer),
        term_hash(Answer, Hash),
        assertz(held(Hash, Answer)),
        forall(follows(View, Answer, [], Next), add_answer(View, Next))
    ).
