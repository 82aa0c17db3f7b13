:- module(pyl_attempts,
          [ rule_attempts/2,            % +Wanted, -Attempts
            closed_goal/2               % ?Goal, -Reason
          ]).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module('../policy/agenda').
:- use_module('../policy/modules').
:- use_module('../policy/rules').
:- use_module('../world/compile').
:- use_module('../world/domain').
:- use_module(proofs).

/** <module> How far each rule gets towards an action

Every rule is tried on every open goal and down every module call, even after
the rule that wins. The result is a list of attempt(Path, Verdict), in the order
in which the policy would try them. Path lists Number-Goal from the rule that
was tried up to the rule for an open goal. Verdict is one of:

  - offers(Action): the rule would give this legal action.
  - illegal(Action, Failures): its conditions hold, but the action's do not.
  - fails(Failure): a condition is false; see pyl_proofs.
  - needless(Subgoal): it calls a module whose goal holds.
  - circular(Subgoal): it calls a module whose goal is already being pursued.
  - no_module(Subgoal): it calls a module that has no rule.
*/

%!  rule_attempts(+Wanted, -Attempts:list) is det.
%
%   Attempts are those that could end in an instance of the action Wanted.

rule_attempts(Wanted, Attempts) :-
    setup_call_cleanup(trie_new(Seen),
                       findall(Attempt, attempt([], _, _, Wanted-Seen, Attempt), Attempts),
                       trie_destroy(Seen)).

% A rule is followed once for each goal: many callers may share a subgoal.
attempt(Callers, Goal, Action, Search, Attempt) :-
    Search = Wanted-Seen,
    rule_steps(Number, Goal, Action, Steps, Names),
    (   Callers == [] -> open_goal(Goal), start_chain(Goal) ; true ),
    \+ Action \= Wanted,
    trie_insert(Seen, Number-Goal-Action),
    copy_term(Goal, Asked),
    outcome([Number-Asked|Callers], Action, Steps, Search, Attempt),
    name_variables(Names, Attempt).

outcome(Path, Action, Steps, Search, Attempt) :-
    Search = Wanted-_,
    (   append(Before, [Last], Steps), module_call(Last, Action, Subgoal) -> HandsOver = true ; Before = Steps ),
    (   first_failure(Before, Action, Wanted, Failure)
    ->  (   Attempt = attempt(Path, fails(Failure))
        ;   Failure = failure(_, Condition, instead(_)),
            ( Condition = achieve(Inner, Offered) ; var(Wanted), Condition = achievable(Inner) ),
            call_outcome(Path, Inner, _, Offered-Search, Attempt)
        )
    ;   HandsOver == true
    ->  distinct(Subgoal-Action, steps_hold(Before, Action, Wanted)),
        call_outcome(Path, Subgoal, Action, Wanted-Search, Attempt)
    ;   action_verdict(Steps, Action, Wanted, Verdict),
        Attempt = attempt(Path, Verdict)
    ).

call_outcome(Path, Subgoal, Action, Wanted-(_-Seen), Attempt) :-
    (   \+ \+ subgoal_holds(Subgoal)
    ->  Attempt = attempt(Path, needless(Subgoal))
    ;   pursued(Subgoal)
    ->  Attempt = attempt(Path, circular(Subgoal))
    ;   \+ policy_rule(_, Subgoal, _, _)
    ->  Attempt = attempt(Path, no_module(Subgoal))
    ;   extend_chain(Subgoal),
        attempt(Path, Subgoal, Action, Wanted-Seen, Attempt)
    ).

action_verdict(Steps, Action, Wanted, Verdict) :-
    (   steps_hold(Steps, Action, Wanted), copy_term(Wanted, Action), legal(Action)
    ->  Verdict = offers(Action)
    ;   once(steps_hold(Steps, Action, Wanted)),
        copy_term(Wanted, Action),
        precondition_failures(Action, Failures),
        Verdict = illegal(Action, Failures)
    ).

%!  closed_goal(?Goal, -Reason) is nondet.
%
%   Goal is one of the problem's, and is not open. Reason is `holds`, or
%   waits_for(Earlier) with the nearest false goal that is ordered before it.

closed_goal(Goal, Reason) :-
    findall(Later-Earlier, goal_order(Earlier, Later), Order),
    problem_goal(Goal, Number),
    \+ open_goal(Goal),
    (   \+ holds(Goal)
    ->  false_before([Number], Order, Blocker),
        Reason = waits_for(Blocker)
    ;   Reason = holds
    ).

false_before([Later|Queue], Order, Blocker) :-
    findall(Earlier, member(Later-Earlier, Order), Numbers),
    (   member(Number, Numbers), problem_goal(Goal, Number), \+ holds(Goal)
    ->  Blocker = Goal
    ;   findall(Other-Earlier, ( member(Other-Earlier, Order), Other \== Later ), Unvisited),
        append(Queue, Numbers, Longer),
        false_before(Longer, Unvisited, Blocker)
    ).
