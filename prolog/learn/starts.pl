:- module(pyl_starts,
          [ hard_start/4,               % +Kind, +Start, +Seed, -Problem
            walked_state/4,             % +Start, +Length, +Seed, -Fluents
            note_crowds/1               % +Problems
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(pairs)).
:- use_module('../world/chance').
:- use_module('../world/compile').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module('../world/problem').
:- use_module('../world/state').
:- use_module(examples).
:- use_module(features).
:- use_module(play).
:- use_module(regression).

/** <module> Hard new starts, made from those that there are

| Kind     | What changes                                                     |
| shuffled | the order of facts and goals, which decides what rules bind      |
| walked   | the state, by random actions                                     |
| regoaled | which of several alike objects each goal is about                |
| partial  | some goals are left out                                          |
| crowded  | objects that have goals are copied, with their facts and goals   |
| grown    | other objects are copied too, and goals and state are mixed anew |
*/

% crowd(Part, Indicator, Position): some problem's `init` or `goal` has two facts that differ only at Position.
% lone(Indicator, Position): no problem has two objects there, so nothing speaks against a second.
:- dynamic crowd/3, lone/2.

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
    maplist(assertz, Crowds),
    retractall(lone(_, _)),
    findall(Indicator-Position-Count,
            ( member(problem(Init, _), Problems),
              aggregate(count, Object, Fact^Rest^( member(Fact, Init), place(Fact, Indicator, Position, Object, Rest) ),
                        Count)
            ),
            Counts),
    forall(aggregate(max(Count), member(Indicator-Position-Count, Counts), 1), assertz(lone(Indicator, Position))).

place(Fact, Indicator, Position, Object, Rest) :-
    Fact =.. [_|Arguments],
    indicator(Fact, Indicator),
    nth1(Position, Arguments, Object, Rest).

%!  hard_start(+Kind, +Start, +Seed, -Problem) is semidet.
%
%   Fails where this kind gives nothing new, or a problem that the domain calls inconsistent. Problem may have no
%   solution.

hard_start(Kind, Start, Seed, Problem) :-
    start(Start, Original),
    changed(Kind, Seed, Original, Changed),
    Changed \== Original,
    shuffled_problem(Seed, Changed, Problem),
    Problem = problem(Init, Goals),
    load_state(Init),
    \+ maplist(holds, Goals),
    \+ broken_constraint(_, _),
    \+ hook(inconsistent_problem(Init, Goals, _)).

changed(shuffled, Seed, Problem, Shuffled) :-
    shuffled_problem(Seed, Problem, Shuffled).
changed(partial, Seed, Problem, Partial) :-
    Problem = problem(_, [_, _|_]),
    partial_problem(Seed, Problem, Partial).
changed(walked, Seed, Problem, Walked) :-
    Length is 2 + Seed mod 14,
    walked_problem(Length, Seed, Problem, Walked).
changed(regoaled, Seed, problem(Init, Goals), problem(Init, Moved)) :-
    alike_objects(Init, Classes),
    with_chance(seed(Seed), maplist(shuffle_names, Classes, Shuffled)),
    maplist(append, [Classes, Shuffled], [Objects, Images]),
    pairs_keys_values(Renaming, Objects, Images),
    maplist(renamed(Renaming), Goals, Moved).
changed(crowded, Seed, Problem, Crowded) :-
    with_chance(seed(Seed), crowded(Problem, Crowded)).
changed(grown, Seed, Problem, Grown) :-
    with_chance(seed(Seed), grown(Problem, Larger)),
    Length is Seed mod 40 - 20,
    (   walked_problem(Length, Seed, Larger, Walked) -> Grown = Walked ; Grown = Larger ).

walked_problem(Length, Seed, problem(Init, Goals), problem(Walked, Goals)) :-
    \+ ( domain_fact(Fact), is_fluent(Fact) ),
    walked_fluents(Init, Length, Seed, Fluents),
    exclude(is_fluent, Init, Statics),
    append(Fluents, Statics, Walked).

crowded(Problem, Crowded) :-
    Problem = problem(_, Goals),
    findall(Object, ( copyable(Problem, Object), has_goal(Goals, Object) ), [First|Rest]),
    length(Goals, Count),
    Copies is min(8, 2 + Count),
    with_copies(Copies, [[First|Rest]], Problem, Crowded).

grown(Problem, problem(Init, Goals)) :-
    Problem = problem(Facts, Wanted),
    findall(Object, ( copyable(Problem, Object), \+ has_goal(Wanted, Object) ), Others),
    alike_objects(Facts, Classes),
    findall([One|More], ( member(Class, Classes), intersection(Class, Others, [One|More]) ), Groups),
    random_between(1, 4, Copies),
    (   with_copies(Copies, Groups, Problem, Wider) -> true ; Wider = Problem ),
    (   crowded(Wider, Crowded) -> true ; Crowded = Wider ),
    Crowded = problem(Init, Copied),
    alike_objects(Init, Alike),
    maplist(scattered(Alike), Copied, Repeated),
    list_to_set(Repeated, Goals).

% A value that several goals may share is drawn anew for each.
scattered(Classes, Goal, Scattered) :-
    (   is_fluent(Goal),
        varying_positions(Goal, [Position]),
        place(Goal, Indicator, Position, Value, Rest),
        crowd(goal, Indicator, Key), Key \== Position,
        member(Class, Classes), memberchk(Value, Class)
    ->  random_member(Other, Class),
        nth1(Position, Arguments, Other, Rest),
        Indicator = Name/_,
        Scattered =.. [Name|Arguments]
    ;   Scattered = Goal
    ).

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

copyable(problem(Init, Goals), Object) :-
    findall(Named, ( member(Fact, Init), place(Fact, _, _, Named, _), atom(Named), \+ constant(Named) ), Repeated),
    sort(Repeated, Objects),
    member(Object, Objects),
    forall(( member(Part-Facts, [init-Init, goal-Goals]), member(Fact, Facts),
             about(Object, Fact, Indicator, Position) ),
           ( crowd(Part, Indicator, Position) ; lone(Indicator, Position) ; Indicator = _/1, Part == goal )).

% The fact tells of Object, rather than giving it as another's value. So a copied place starts empty.
about(Object, Fact, Indicator, Position) :-
    place(Fact, Indicator, Position, Same, _),
    Same == Object,
    \+ ( is_fluent(Fact), varying_positions(Fact, Varying), memberchk(Position, Varying),
         \+ crowd(_, Indicator, Position) ).

is_about(Object, Fact) :-
    once(about(Object, Fact, _, _)).

has_goal(Goals, Object) :-
    include(is_about(Object), Goals, [_|_]).

with_copies(Count, Groups, Problem, Larger) :-
    numlist(1, Count, Numbers),
    foldl(with_copy(Groups), Numbers, Problem, Larger).

with_copy(Groups, Number, problem(Init0, Goals0), problem(Init, Goals)) :-
    random_member(Group, Groups),
    random_member(Object, Group),
    once(( between(Number, inf, Suffix), atomic_list_concat([Object, Suffix], '_', Copy), \+ sub_term(Copy, Init0) )),
    maplist(with_copied_facts(Object, Copy), [Init0, Goals0], [Init, Goals]).

with_copied_facts(Object, Copy, Facts, More) :-
    include(is_about(Object), Facts, Own),
    maplist(renamed([Object-Copy]), Own, Copied),
    append(Facts, Copied, More).

%!  walked_state(+Start, +Length, +Seed, -Fluents:list) is det.
%
%   The state after up to Length random actions. The walk ends before a step that breaks a constraint.

walked_state(Start, Length, Seed, Fluents) :-
    start(Start, problem(Init, _)),
    walked_fluents(Init, Length, Seed, Fluents).

walked_fluents(Init, Length, Seed, Fluents) :-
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
