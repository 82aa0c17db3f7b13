:- module(pyl_starts,
          [ hard_start/4,               % +Kind, +Start, +Seed, -Problem
            walked_state/4,             % +Start, +Length, +Seed, -Fluents
            note_crowds/1               % +Problems
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('../world/chance').
:- use_module('../world/compile').
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module('../world/problem').
:- use_module('../world/state').
:- use_module(examples).
:- use_module(play).

/** <module> Hard new starts, made from those that there are

| Kind     | What changes                                                 |
| shuffled | the order of facts and goals, which decides what rules bind  |
| walked   | the state, by random actions                                 |
| regoaled | which of several alike objects each goal is about            |
| partial  | some goals are left out                                      |
| crowded  | objects are copied, with their facts and goals               |
*/

% crowd(Part, Indicator, Position): some problem's `init` or `goal` has two facts that differ only at Position.
:- dynamic crowd/3.

%!  note_crowds(+Problems:list) is det.

note_crowds(Problems) :-
    retractall(crowd(_, _, _)),
    findall(crowd(Part, Indicator, Position),
            ( member(problem(Init, Goals), Problems), member(Part-Facts, [init-Init, goal-Goals]),
              findall(Own-Place-Rest, ( member(Fact, Facts), place(Fact, Own, Place, _, Rest) ), Keys),
              msort(Keys, Sorted),
              nextto(Indicator-Position-Same, Indicator-Position-Same, Sorted)
            ),
            Repeated),
    sort(Repeated, Crowds),
    maplist(assertz, Crowds).

place(Fact, Indicator, Position, Object, Rest) :-
    Fact =.. [_|Arguments],
    indicator(Fact, Indicator),
    nth1(Position, Arguments, Object, Rest).

%!  hard_start(+Kind, +Start, +Seed, -Problem) is semidet.
%
%   Fails where this kind gives nothing new, or a problem that the domain calls inconsistent. Problem may have no solution.

hard_start(Kind, Start, Seed, Problem) :-
    start(Start, Original),
    changed(Kind, Start, Seed, Original, Changed),
    Changed \== Original,
    shuffled_problem(Seed, Changed, Problem),
    Problem = problem(Init, Goals),
    load_state(Init),
    \+ maplist(holds, Goals),
    \+ broken_constraint(_, _),
    \+ hook(inconsistent_problem(Init, Goals, _)).

changed(shuffled, _, Seed, Problem, Shuffled) :-
    shuffled_problem(Seed, Problem, Shuffled).
changed(partial, _, Seed, Problem, Partial) :-
    Problem = problem(_, [_, _|_]),
    partial_problem(Seed, Problem, Partial).
changed(walked, Start, Seed, _, Problem) :-
    \+ ( domain_fact(Fact), literal_kind(Fact, fluent) ),
    Length is 2 + Seed mod 14,
    walked_state(Start, Length, Seed, Fluents),
    state_problem(Start, Fluents, Problem).
changed(regoaled, _, Seed, problem(Init, Goals), problem(Init, Moved)) :-
    alike_objects(Init, Classes),
    with_chance(seed(Seed), maplist(shuffle_names, Classes, Shuffled)),
    maplist(append, [Classes, Shuffled], [Objects, Images]),
    pairs_keys_values(Renaming, Objects, Images),
    maplist(renamed(Renaming), Goals, Moved).
changed(crowded, _, Seed, Problem, Crowded) :-
    Problem = problem(Init, Goals),
    findall(Object, ( member(Fact, Init), place(Fact, _, _, Object, _), atom(Object) ), Repeated),
    sort(Repeated, Objects),
    include(can_be_copied(Problem), Objects, Copyable),
    include(in_some(Goals), Copyable, [First|Rest]),
    length(Goals, Count),
    Copies is min(8, 2 + Count),
    numlist(1, Copies, Numbers),
    with_chance(seed(Seed), foldl(with_copy([First|Rest], Objects), Numbers, Problem, Crowded)).

% Objects are alike where the facts that never change name them in the same places.
alike_objects(Init, Classes) :-
    findall(Object-Role,
            ( member(Fact, Init), place(Fact, Indicator, Position, Object, _), atom(Object),
              (   literal_kind(Fact, fluent) -> Role = none ; Role = Indicator-Position )
            ),
            Roles0),
    sort(Roles0, Roles),
    group_pairs_by_key(Roles, Profiles),
    findall(Fixed-Object, ( member(Object-Own, Profiles), delete(Own, none, Fixed), Fixed \== [] ), Keyed),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Groups),
    pairs_values(Groups, Classes).

renamed(Renaming, Term, Renamed) :-
    (   compound(Term)
    ->  Term =.. [Name|Arguments], maplist(renamed_argument(Renaming), Arguments, Images), Renamed =.. [Name|Images]
    ;   Renamed = Term
    ).

renamed_argument(Renaming, Term, Renamed) :-
    (   atom(Term), memberchk(Term-Image, Renaming) -> Renamed = Image ; renamed(Renaming, Term, Renamed) ).

can_be_copied(problem(Init, Goals), Object) :-
    forall(( member(Part-Facts, [init-Init, goal-Goals]), member(Fact, Facts), place(Fact, Indicator, Position, Same, _),
             Same == Object
           ),
           crowd(Part, Indicator, Position)).

in_some(Facts, Object) :-
    member(Fact, Facts),
    names(Object, Fact),
    !.

names(Object, Fact) :-
    compound(Fact),
    arg(_, Fact, Same),
    Same == Object,
    !.

with_copy(Originals, Taken, Number, problem(Init0, Goals0), problem(Init, Goals)) :-
    random_member(Object, Originals),
    once(( between(Number, inf, Suffix), atomic_list_concat([Object, Number, Suffix], '_', Copy), \+ memberchk(Copy, Taken) )),
    maplist(with_copied_facts(Object, Copy), [Init0, Goals0], [Init, Goals]).

with_copied_facts(Object, Copy, Facts, More) :-
    include(names(Object), Facts, Own),
    maplist(renamed([Object-Copy]), Own, Copied),
    append(Facts, Copied, More).

%!  walked_state(+Start, +Length, +Seed, -Fluents:list) is det.
%
%   The state after up to Length random actions. The walk ends before a step that breaks a constraint.

walked_state(Start, Length, Seed, Fluents) :-
    start(Start, problem(Init, _)),
    load_state(Init),
    seed_outcomes(Seed),
    with_chance(seed(Seed), walk(Length, Fluents)).

% Each action's name is as likely as another's, however many instances it has.
walk(Left, Fluents) :-
    loaded_fluents(Here),
    legal_actions(Actions),
    map_list_to_pairs(indicator, Actions, Named),
    group_pairs_by_key(Named, Groups),
    (   Left > 0,
        random_member(_-Instances, Groups),
        random_member(Action, Instances),
        perform(Action, _, _),
        count_successor,
        \+ broken_constraint(_, _)
    ->  Fewer is Left - 1,
        walk(Fewer, Fluents)
    ;   Fluents = Here
    ).
