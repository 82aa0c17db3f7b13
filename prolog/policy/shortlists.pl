:- module(pyl_shortlists,
          [ start_shortlists/1,         % -Rules
            shortlisted_decision/4,     % +Rules0, -Action, -Fired, -Rules
            note_step/4                 % +Rules0, +Added, +Removed, -Rules
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(agenda).
:- use_module(join_order).
:- use_module(rules).
:- use_module(sketches).

/** <module> Deciding at the cost of what changed

On a large problem a rule can spend each step on finding, once more, that it
does not fire. Such a rule gets a shortlist: the events since which one of its
sketches may hold (as in TREAT and LEAPS, by Miranker and others). It is then run
only for the goals that those events lead to. The decision is the first one of decision/2.

Rules has rule(Number, Spell, Events) for each, where Events is `none` while it has no
shortlist. Spell is spell(Budget, Debt, Attempts, OtherRate): the rule goes on as it is until
Debt, its work beyond a fair share for each attempt, passes Budget. OtherRate is the work an attempt the other way.
*/

:- set_prolog_flag(optimise, true).

% In inferences.
fair_share(60).
short_turn(60 000).

% With more candidates than this, the rule soon meets one by itself.
most_candidates(8).
most_matches(64).

% fires(Number, Goal, Action, Fired): the clauses of decision/2.
% concerns(Event, Number): Event may make a sketch of the rule true.
% matches(Number, Event, Goal): it holds for Goal by way of Event. Goal is 0 in a rule for any goal.
:- dynamic fires/4, concerns/2, matches/3, looked_near/1.

%!  start_shortlists(-Rules:list) is det.

start_shortlists(Rules) :-
    maplist(retractall, [fires(_, _, _, _), concerns(_, _), matches(_, _, _), looked_near(_)]),
    start_journal,
    short_turn(Budget),
    findall(rule(Number, spell(Budget, 0, 0, 0), none),
            ( clause(decision(Action, Fired), Body),
              Fired = [Number-Goal|_],
              assertz((fires(Number, Goal, Action, Fired) :- pyl_rules:Body))
            ),
            Rules).

%!  note_step(+Rules0:list, +Added:list, +Removed:list, -Rules:list) is det.

note_step(Rules0, Added, Removed, Rules) :-
    newly_opened(Goals),
    findall(Number-Event, ( event(Added, Removed, Goals, Event), concerns(Event, Number) ), Found),
    sort(Found, Pairs),
    add_events(Pairs, Rules0, Rules).

event(Added, _, _, added(Fact)) :- member(Fact, Added).
event(_, Removed, _, removed(Fact)) :- member(Fact, Removed).
event(_, _, Goals, opened(Goal)) :- member(Goal, Goals).

add_events([], Rules, Rules).
add_events([Number-Event|Pairs], [Rule|Rules0], Rules) :-
    (   Rule = rule(Number, Spell, Events)
    ->  add_events(Pairs, [rule(Number, Spell, [Event|Events])|Rules0], Rules)
    ;   Rules = [Rule|More], add_events([Number-Event|Pairs], Rules0, More)
    ).

%!  shortlisted_decision(+Rules0:list, -Action, -Fired, -Rules:list) is semidet.
%
%   Rules0 is used up, even where no rule fires.

shortlisted_decision([Rule0|Rules0], Action, Fired, [Rule|Rules]) :-
    attempt(Rule0, Result, Rule),
    (   Result = Action-Fired -> Rules = Rules0 ; shortlisted_decision(Rules0, Action, Fired, Rules) ).

attempt(Rule, none, Rule) :-
    Rule = rule(_, _, []),
    !.
attempt(rule(Number, Spell0, Events0), Result, Rule) :-
    Spell0 = spell(Budget, Debt0, Attempts0, OtherRate),
    statistics(inferences, Before),
    (   Events0 == none
    ->  call_with_inference_limit(first_firing(Number, _, Tried), Budget, _), Events = none
    ;   try_shortlist(Number, Events0, Events, Tried)
    ),
    statistics(inferences, After),
    fair_share(Share),
    Debt is max(0, Debt0 + After - Before - Share),
    (   Debt =:= 0 -> Attempts = 0 ; Attempts is Attempts0 + 1 ),
    Spell = spell(Budget, Debt, Attempts, OtherRate),
    (   var(Tried)
    ->  other_way(rule(Number, Spell, Events), Other), attempt(Other, Result, Rule)
    ;   Result = Tried,
        (   Debt > Budget -> other_way(rule(Number, Spell, Events), Rule) ; Rule = rule(Number, Spell, Events) )
    ).

% Neither way is always the quicker, so they take turns, and the one that was quicker gets the longer turn.
other_way(rule(Number, spell(_, Debt, Attempts, OtherRate), Events0), rule(Number, Spell, Events)) :-
    Rate is Debt // max(1, Attempts),
    short_turn(Short),
    (   OtherRate < Rate -> Budget is 30 * Short ; Budget = Short ),
    Spell = spell(Budget, 0, 0, Rate),
    (   Events0 == none
    ->  plan_joins(Number), Events = [start]
    ;   retractall(concerns(_, Number)), Events = none
    ).

first_firing(Number, Goal, Result) :-
    (   fires(Number, Goal, Action, Fired) -> Result = Action-Fired ; Result = none ).

% Events that lead to no goal are dropped for good: whatever makes a sketch true later is an event itself.
try_shortlist(Number, Events0, Events, Result) :-
    candidates(Events0, Number, [], Goals, Unread),
    foldl(keep_candidate, Goals, Unread, Events),
    (   Goals == [], Unread == [] -> Result = none
    ;   Goals == [0] -> first_firing(Number, _, Result)
    ;   Unread == [] -> among_candidates(Number, Goals, Result)
    ;   goal_comes_first(Number, Goal),
        open_goal_lookup(Goal, Open)
    ->  (   call(Open), once(matches(Number, opened(Goal), _)), fires(Number, Goal, Action, Fired)
        ->  Result = Action-Fired
        ;   Result = none
        )
    ;   first_firing(Number, _, Result)
    ).

keep_candidate(Goal, Events, [Event|Events]) :-
    (   Goal == 0 -> Event = start ; Event = opened(Goal) ).

% Unread is empty where Goals are all the candidates that there are.
candidates([], _, Goals, Goals, []).
candidates([Event|Events], Number, Goals0, Goals, Unread) :-
    (   \+ matches(Number, Event, _)
    ->  candidates(Events, Number, Goals0, Goals, Unread)
    ;   Found = found(Goals0, 0),
        \+ ( matches(Number, Event, Goal), one_too_many(Found, Goal) )
    ->  arg(1, Found, Goals1),
        candidates(Events, Number, Goals1, Goals, Unread)
    ;   Goals = Goals0, Unread = [Event|Events]
    ).

one_too_many(Found, Goal) :-
    Found = found(Goals, Matches0),
    Matches is Matches0 + 1,
    nb_setarg(2, Found, Matches),
    (   memberchk(Goal, Goals)
    ->  most_matches(MostMatches), Matches > MostMatches
    ;   nb_setarg(1, Found, [Goal|Goals]), most_candidates(Most), length(Goals, Most)
    ).

% Where the rule looks up facts before its goal, their order decides between goals, and only the rule knows it.
among_candidates(Number, Goals, Result) :-
    (   Goals = [Goal]
    ->  first_firing(Number, Goal, Result)
    ;   goal_comes_first(Number, _)
    ->  in_order_of_opening(Goals, Ordered),
        (   member(Goal, Ordered), fires(Number, Goal, Action, Fired) -> Result = Action-Fired ; Result = none )
    ;   findall(Action-Fired, ( member(Goal, Goals), once(fires(Number, Goal, Action, Fired)) ), Results),
        (   Results == [] -> Result = none ; Results = [Result] -> true ; first_firing(Number, _, Result) )
    ).

% A look into the modules that a rule calls rules out more, but costs more. Each is tried in turn.
plan_joins(Number) :-
    (   retract(looked_near(Number)) -> Depth = 3 ; assertz(looked_near(Number)), Depth = 1 ),
    retractall(concerns(_, Number)),
    retractall(matches(Number, _, _)),
    rule_sketches(Number, Depth, Sketches),
    trie_new(Sizes),
    forall(( member(Sketch, Sketches), sketch_event(Sketch, Event) ), plan_join(Sizes, Number, Sketch, Event)),
    trie_destroy(Sizes).

sketch_event(_, start).
sketch_event(_-Literals, Event) :-
    member(Literal, Literals),
    ( Literal = present(_, Event) ; Literal = absent(_, Event, _) ),
    Event \== never.

plan_join(Sizes, Number, Goal-Literals, Event) :-
    (   Literals = [present(_, opened(_))|_] -> Wanted = Goal ; Wanted = 0 ),
    planned_join(Sizes, Literals, Event, Wanted, Join),
    assertz((matches(Number, Event, Wanted) :- Join)),
    (   concerns(Other, Number), Other =@= Event -> true ; assertz(concerns(Event, Number)) ).
