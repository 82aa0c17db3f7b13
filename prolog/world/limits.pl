:- module(pyl_limits,
          [ inference_limit/1,          % -Inferences
            within_limits/2,            % +Source, :Goal
            within_limits/3,            % +Source, +Inferences, :Goal
            finishes_within/2,          % +Inferences, :Goal
            note_origin/3,              % +Owner, +Stored, +Origin
            forget_origins/1            % ?Owner
          ]).
:- use_module(library(lists)).
:- use_module(conditions).
:- use_module(errors).

/** <module> Running users' clauses without hanging

Limits count inferences rather than seconds, so that results do not depend on
how busy the machine is.
*/

:- meta_predicate within_limits(+, 0), within_limits(+, +, 0), finishes_within(+, 0).
:- dynamic origin/3.

%!  inference_limit(-Inferences) is det.
%
%   The most that one step, check or generated problem may take.

inference_limit(30 000 000).

%!  note_origin(+Owner, +Stored, +Origin) is det.
%!  forget_origins(?Owner) is det.
%
%   Remember where a compiled clause of the `domain` or the `policy` was written.

note_origin(Owner, pyl_store:Head, Origin) :-
    functor(Head, Name, Arity),
    assertz(origin(Owner, Name/Arity, Origin)).

forget_origins(Owner) :-
    retractall(origin(Owner, _, _)).

%!  within_limits(+Source, :Goal) is semidet.
%!  within_limits(+Source, +Inferences, :Goal) is semidet.
%
%   Call Goal once. Where it runs away or raises an error, refuse the clause
%   at fault or, failing that, the file Source.

within_limits(Source, Goal) :-
    inference_limit(Inferences),
    within_limits(Source, Inferences, Goal).

within_limits(Source, Inferences, Goal) :-
    catch(call_with_inference_limit(Goal, Inferences, Result), error(Formal, _), Result = raised(Formal)),
    !,
    (   ( Result == inference_limit_exceeded ; Result = raised(resource_error(_)) )
    ->  refuse_runaway(Source)
    ;   Result = raised(Formal)
    ->  refuse(Source, raised(Formal))
    ;   true
    ).

%!  finishes_within(+Inferences, :Goal) is semidet.
%
%   Goal succeeds within the limit, and without an error.

finishes_within(Inferences, Goal) :-
    catch(call_with_inference_limit(Goal, Inferences, Result), error(_, _), fail),
    !,
    Result \== inference_limit_exceeded.

% The likeliest culprit is a clause that calls itself first, else a predicate that never stops giving answers.
refuse_runaway(Source) :-
    (   (   origin(_, _, clause((Head :- Body), Place, Names)),
            conjuncts(Body, [First|_]),
            same_predicate(Head, First)
        ;   origin(_, Name/Arity, clause((Head :- Body), Place, Names)),
            once(( body_literal(Body, Literal), origin(_, _, clause((Defined :- _), _, _)),
                   same_predicate(Literal, Defined) )),
            functor(Stored, Name, Arity),
            \+ catch(( call_with_inference_limit(forall(pyl_store:Stored, true), 200 000, Result),
                       Result \== inference_limit_exceeded ),
                     error(Formal, _), Formal \= resource_error(_))
        )
    ->  refuse(Place, runaway((Head :- Body)), Names)
    ;   refuse(Source, runaway)
    ).

same_predicate(Literal, Other) :-
    callable(Other),
    functor(Literal, Name, Arity),
    functor(Other, Name, Arity).

pyl_errors:cause(runaway) -->
    ['runaway recursion or search: the limit on inferences or memory was reached'].
pyl_errors:cause(runaway(Clause)) -->
    pyl_errors:cause(runaway), [', probably in '], quoted(Clause).
pyl_errors:cause(raised(Formal)) -->
    { error_text(error(Formal, _), Text) },
    ['a condition raised an error: ~w'-[Text]].
