:- module(pyl_watching,
          [ start_watching/1,           % -Rules
            watched_decision/4,         % +Rules0, -Action, -Fired, -Rules
            note_step/4                 % +Rules0, +Added, +Removed, -Rules
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(agenda).
:- use_module(negations).
:- use_module(queues).
:- use_module(shortlists).
:- use_module(triggers).
:- use_module(walks).

/** <module> Deciding at the cost of what changed

There are four ways to find a rule's first firing, and none is always the quickest:

  - plain: run the rule.
  - near: run it only for a shortlist of goals, made from its own conditions and its action's.
  - deep: the same, made also from the rules of the modules that it calls.
  - queue: run it only for those of its first facts that are not known to fail.

A rule keeps to one way while that is cheap. Otherwise the ways take turns, and the
quickest so far gets the longest turn. The decision is always the first one of decision/2.

Rules has rule(Number, Turn, Events, Queue) for each. Turn is turn(Way, Budget, Debt,
Attempts, Rates). It ends when Debt, the work beyond a fair share for each attempt, passes
Budget. Rates has Way-Work, the work an attempt in the last turn of each way.
*/

:- set_prolog_flag(optimise, true).

% In inferences.
fair_share(100).
short_turn(60 000).
long_turn(3 000 000).
longest_attempt(1 500 000).

%!  start_watching(-Rules:list) is det.

start_watching(Rules) :-
    start_journal,
    forget_ranks,
    plan_walks,
    copy_rules(Numbers),
    short_turn(Budget),
    findall(rule(Number, turn(plain, Budget, 0, 0, []), [], none), member(Number, Numbers), Rules).

%!  note_step(+Rules0:list, +Added:list, +Removed:list, -Rules:list) is det.

note_step(Rules0, Added, Removed, Rules) :-
    rank_facts(Added),
    cut_runs(Added),
    cut_runs(Removed),
    newly_opened(Goals),
    findall(Number-Event, ( event(Added, Removed, Goals, Event), concerns(Event, Number) ), Found),
    sort(Found, Pairs),
    add_events(Pairs, Rules0, Rules).

event(Added, _, _, added(Fact)) :- member(Fact, Added).
event(_, Removed, _, removed(Fact)) :- member(Fact, Removed).
event(_, _, Goals, opened(Goal)) :- member(Goal, Goals).

add_events([], Rules, Rules).
add_events([Number-Event|Pairs], [Rule|Rules0], Rules) :-
    (   Rule = rule(Number, Turn, Events, Queue)
    ->  add_events(Pairs, [rule(Number, Turn, [Event|Events], Queue)|Rules0], Rules)
    ;   Rules = [Rule|More], add_events([Number-Event|Pairs], Rules0, More)
    ).

%!  watched_decision(+Rules0:list, -Action, -Fired, -Rules:list) is semidet.
%
%   Rules0 is used up, even where no rule fires.

watched_decision(Rules0, Action, Fired, Rules) :-
    remembering_negations(skipping_links(first_to_fire(Rules0, Action, Fired, Rules))).

first_to_fire([Rule0|Rules0], Action, Fired, [Rule|Rules]) :-
    attempt(Rule0, first, Result, Rule),
    (   Result = Action-Fired -> Rules = Rules0 ; first_to_fire(Rules0, Action, Fired, Rules) ).

% An attempt that takes too long is dropped for the next way. Back at the plain way, it goes on to the end.
attempt(Rule, _, none, Rule) :-
    Rule = rule(_, turn(Way, _, _, _, _), [], none),
    Way \== plain,
    !.
attempt(rule(Number, turn(Way, Budget, Debt0, Attempts0, Rates), Events0, Queue0), Try, Result, Rule) :-
    (   Way \== plain -> longest_attempt(Limit) ; Try == first -> Limit = Budget ; Limit is 1 << 60 ),
    statistics(inferences, Before),
    call_with_inference_limit(try(Way, Number, Events0-Queue0, Events-Queue, Tried), Limit, _),
    statistics(inferences, After),
    !,
    fair_share(Share),
    % A turn's first attempt reads the whole state, so it is not counted unless it was cut short.
    (   Attempts0 == unstarted, nonvar(Tried) -> Debt = 0 ; Debt is max(0, Debt0 + After - Before - Share) ),
    (   ( Debt =:= 0 ; Attempts0 == unstarted ) -> Attempts = 0 ; Attempts is Attempts0 + 1 ),
    Now = rule(Number, turn(Way, Budget, Debt, Attempts, Rates), Events, Queue),
    (   var(Tried) -> next_way(Now, Next), attempt(Next, again, Result, Rule)
    ;   turn_is_over(Way, Budget, Debt, Attempts, Rates) -> Result = Tried, next_way(Now, Rule)
    ;   Result = Tried, Rule = Now
    ).

% A long turn was given for an earlier rate, and ends early where that no longer holds.
turn_is_over(Way, Budget, Debt, Attempts, Rates) :-
    short_turn(Short),
    Debt > Short,
    (   Debt > Budget -> true ; member(Other-Rate, Rates), Other \== Way, Debt > 2 * Rate * Attempts -> true ).

try(plain, Number, Same, Same, Result) :-
    first_firing(Number, _, _, Result).
try(near, Number, Events0-none, Events-none, Result) :-
    try_shortlist(Number, Events0, Events, Result).
try(deep, Number, Events0-none, Events-none, Result) :-
    try_shortlist(Number, Events0, Events, Result).
try(queue, Number, Events-Queue0, []-Queue, Result) :-
    try_queue(Number, Events, Queue0, Queue, Result).

next_way(rule(Number, turn(Last, _, Debt, Attempts, Rates0), _, _), rule(Number, Turn, Events, Queue)) :-
    (   Attempts == unstarted -> Rate = Debt ; Rate is Debt // max(1, Attempts) ),
    delete(Rates0, Last-_, Others),
    Rates = [Last-Rate|Others],
    drop_triggers(Number),
    append(_, [Last|Following], [plain, near, queue, deep, plain]),
    member(Way, Following),
    ( Way == plain ; \+ outdone(Way, 8, Rates) ),
    start_way(Way, Number, Queue),
    !,
    (   memberchk(Way-_, Rates), \+ outdone(Way, 1, Rates) -> long_turn(Budget) ; short_turn(Budget) ),
    (   Way == plain -> Events = [], Made = 0 ; Events = [start], Made = unstarted ),
    Turn = turn(Way, Budget, 0, Made, Rates).

outdone(Way, Factor, Rates) :-
    memberchk(Way-Own, Rates),
    member(_-Other, Rates),
    Factor * Other < Own.

start_way(plain, _, none).
start_way(near, Number, none) :- plan_triggers(Number, 1, goal).
start_way(deep, Number, none) :- plan_triggers(Number, 3, goal).
start_way(queue, Number, Queue) :- new_queue(Number, Queue), plan_triggers(Number, 1, first).
