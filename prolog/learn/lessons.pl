:- module(pyl_lessons,
          [ lesson/3                    % +Start, +Correction, -Lesson
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('../world/source').
:- use_module(achievers).
:- use_module(cover).
:- use_module(examples).
:- use_module(lasting).
:- use_module(library).
:- use_module(modularise).
:- use_module(orders).
:- use_module(play).
:- use_module(regression).
:- use_module(routes).
:- use_module(slips).
:- use_module(timeline).
:- use_module(variants).

/** <module> From a teacher's correction to examples, and the rules that cover them
*/

%!  lesson(+Start, +Correction, -Lesson:dict) is det.
%
%   Note the examples of a correction, as in pyl_teach. Lesson has the error, the action and rules to blame, the orders
%   between goals that might avoid it, and for each step of the better way its example and its chains of rules.

lesson(Start, correction(Error, visit(Fluents, _, Action, Fired), Plan, Lost),
       _{error: Error, action: ActionText, state: State, rules: Numbers, steps: Steps, orders: Orders,
         others: Others, yielding: Yielding, postponing: Postponing, gathering: Gathering}) :-
    add_example(Start, Fluents, Example),
    pairs_keys_values(Fired, Numbers, Pursued),
    maplist(note_asked(Example), Pursued),
    (   ( Action == none ; Plan = [Action-_|_] ) -> true ; note_label(Example, Action, bad) ),
    (   Action == none -> ActionText = "" ; term_text(Action, ActionText) ),
    state_problem(Start, Fluents, problem(Facts, Goals)),
    maplist(term_text, Facts, State),
    enter(Start, Fluents),
    findall(Handles,
            ( last(Pursued, Reached), other_rules(Reached, Action, Rules), maplist(clause_handle, Rules, Handles) ),
            Others),
    findall(Handles,
            ( Pursued = [Undone|_], member(Other-Undone, Lost),
              cautiously(findall(Rules, yielding_rules(Undone, Other, Goals, Rules), Found)),
              member(Rules, Found), maplist(clause_handle, Rules, Handles)
            ),
            Yielding),
    (   Error == loop -> gathering_rules(Goals, Gatherers) ; Gatherers = [] ),
    maplist(verbatim_handle, Gatherers, Gathering),
    (   Error == 'dead end', last(Pursued, Value), postponing_rules(Value, Action, Goals, Resorts)
    ->  maplist(verbatim_handle, Resorts, Postponing)
    ;   Postponing = []
    ),
    foldl(step_example(Start), Plan, Examples, Fluents, _),
    enter(Start, Fluents),
    set_timeline(Plan),
    findall(Step-Served, ( nth0(Now, Examples, Noted), explained_step(Goals, Now, Noted, Step, Served) ), Explained),
    pairs_keys_values(Explained, Steps, [First|_]),
    findall(First-Goal, ( Pursued = [Goal|_], memberchk(First, Goals), First \== Goal ), Preferred),
    append(Lost, Preferred, Pairs),
    orders(Example, Pairs, Orders).

step_example(Start, Action-Next, Example-Own, Fluents, Next) :-
    add_example(Start, Fluents, Example),
    note_label(Example, Action, good),
    enter(Start, Fluents),
    (   choice(Chosen, _) -> ( label(Example, Chosen, good) -> Own = agrees ; Own = differs ) ; Own = stuck ).

explained_step(Goals, Now, Example-Own,
               _{example: Example, policy: Own, chains: Chains, gentler: Gentler, guarded: Guarded,
                 explained: Explained},
               Served) :-
    (   cautiously(subgoal_chain(Goals, Now, Chain))
    ->  Chain = [link(Served, _, Role, _)|_],
        (   Role == guess -> Explained = false ; Explained = true ),
        forall(member(link(Goal, _, _, _), Chain), note_asked(Example, Goal)),
        findall(Variant-Answer,
                ( (   routed_chain(Chain, Now, Variant, Routed, Hops)
                  ;   Variant = sure, sure_chain(Chain, Sure), once(routed_chain(Sure, Now, _, Routed, Hops))
                  ),
                  chain_answer(Routed, Hops, Answer)
                ),
                Variants),
        dict_pairs(Chains, _, Variants),
        gentler(Chain, Now, Goals, Gentler, Guarded)
    ;   Chains = _{}, Gentler = null, Guarded = false, Served = none, Explained = false
    ).

chain_answer(Chain, Hops, _{links: Links, hops: HopHandles}) :-
    link_answers(Chain, Links),
    maplist(clause_handle, Hops, HopHandles).

link_answers([], []).
link_answers([link(Goal, Rule, Role, Rank)|Links], Answers) :-
    (   Role == inline
    ->  Links = [link(_, Next, NextRole, _)|Rest],
        (   NextRole == inline -> Kept = inline ; Kept = joined ),
        joined_rule([Rule, Next], Joined),
        link_answers([link(Goal, Joined, Kept, Rank)|Rest], Answers)
    ;   clause_handle(Rule, Handle),
        (   Role = beside(Route) -> clause_handle(Route, Beside) ; Beside = null ),
        tie_broken(Rule, Rank, Finer),
        (   memberchk(Role, [act(_), call(_), hop]) -> Direct = true ; Direct = false ),
        Answers = [_{rule: Handle, rank: Finer, beside: Beside, direct: Direct}|More],
        link_answers(Links, More)
    ).

% The most constrained goes first: a goal that can never be changed again, and then an action that needs more.
tie_broken(rule(Goal, Action, Conditions)-_, Rank, Finer) :-
    (   nonvar(Action), \+ regress(\+ Goal, _, _, _), regress(Goal, _, _, _)
    ->  length(Conditions, Count), Fewer is -Count, append(Rank, [Fewer], Finer)
    ;   append(Rank, [0], Finer)
    ).

gentler(Chain, Now, Goals, Handle, Guarded) :-
    Time is Now + 1,
    (   last(Chain, link(Goal, _, act(_), _)),
        plan_step(Time, Taken),
        at_time(Now),
        gentler_rule(Goal, Taken, Goals, Rule)
    ->  clause_handle(Rule, Handle),
        (   Rule = rule(_, _, Conditions)-_, memberchk(\+ (@(goal(_)), _), Conditions)
        ->  Guarded = true
        ;   Guarded = false
        )
    ;   Handle = null, Guarded = false
    ).

orders(Example, Pairs, Handles) :-
    findall(Handle,
            ( member(Earlier-Later, Pairs),
              note_label(Example, before(Earlier, Later), good),
              forall(member(One-Other, [Later-Earlier, Earlier-Earlier, Later-Later]),
                     note_label(Example, before(One, Other), bad)),
              suggested_order(Earlier, Later, Order),
              clause_handle(Order-[], Handle)
            ),
            Repeated),
    list_to_set(Repeated, Handles).
