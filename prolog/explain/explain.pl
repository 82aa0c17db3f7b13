:- module(pyl_explain,
          [ ask_policy/2,               % :Question, -Explanation
            why/1,                      % -Explanation
            why_not/2,                  % +Action, -Explanation
            rule_bindings/2,            % +Number, -Explanation
            check_action_name/1         % +Action
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(library(solution_sequences)).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module('../policy/agenda').
:- use_module('../policy/modules').
:- use_module('../policy/rules').
:- use_module('../world/domain').
:- use_module('../world/limits').
:- use_module(attempts).
:- use_module(firing).
:- use_module(outcomes).
:- use_module(proofs).

/** <module> Why the policy does what it does, and nothing else

Explanations are terms about the current state, which pyl_wording puts into
words. Explaining changes nothing.

A report is rule(Number, Findings). Each finding is an attempt (see
pyl_attempts) or, for a rule that was never tried, untried(Goal, Reason), where
Reason is `unasked` or one of closed_goal/2's.

    ?- why_not(move(a, r), Explanation).
    Explanation = not_offered(move(a, r), takes(move(a, c)), [rule(1, [attempt([1-stack], fails(Failure))])], []),
    Failure = failure([clear(a)], highest(r), instead([highest(c)])).
*/

:- meta_predicate ask_policy(1, -).

%!  ask_policy(:Question, -Explanation) is semidet.
%
%   Put one of the questions below within limits. On a small problem they are wider than a step's,
%   since a question follows every rule, and a step only the first that fires.

ask_policy(Question, Explanation) :-
    policy_source(Source),
    inference_limit(Least),
    suited_limit(ForOneStep),
    Inferences is max(10 * Least, ForOneStep),
    within_limits(Source, Inferences, call(Question, Explanation)).

%!  why(-Explanation) is det.
%
%   Explanation is `solved`, stuck(OpenGoals, Reports), or
%   takes(Action, Links, Preconditions, OtherChoices, Consequences). Links holds
%   link(Number, Goal, Held) from the open goal down, and Held pairs each
%   condition with the facts behind it. Consequences is as consequences/2 has it.

why(solved) :-
    unmet_goals(0),
    !.
why(takes(Action, Links, Preconditions, Others, Consequences)) :-
    decision(Action, Fired),
    !,
    fired_conditions(Action, Fired, Links),
    preconditions_held(Action, Preconditions),
    name_variables([], Links-Preconditions),
    % In a huge state the alternatives cost more than they tell.
    (   finishes_within(5 000 000, choices(Choices)) -> true ; Choices = [] ),
    findall(Other, ( member(Other-_, Choices), Other \== Action ), Others),
    consequences(Action, Consequences).
why(stuck(Open, Reports)) :-
    findall(Goal, open_goal(Goal), Open),
    rule_attempts(_, Attempts),
    findall(Number, policy_rule(Number, _, _, _), Numbers),
    maplist(report(_, Attempts), Numbers, All),
    include(telling, All, Reports).

% A rule for a goal that is reached, or that nobody asks for, is rarely what the user is looking for.
telling(rule(_, Findings)) :-
    member(Finding, Findings),
    Finding \= untried(_, unasked),
    Finding \= untried(_, holds),
    !.

%!  why_not(+Action, -Explanation) is det.
%
%   Action may have variables. Explanation is one of:
%
%     - illegal(Action, Failures)
%     - `solved`
%     - taken(Action): the policy does take it.
%     - outranked(Attempt, Taken, Loss, Consequences): a rule offers it. Loss is
%       earlier_rule(Winner, Goal, Loser), earlier_goal(Number, Goal, Other) or other_binding(Number).
%     - not_offered(Action, Decision, Reports, Consequences): Decision is takes(Taken) or `stuck`.

why_not(Action, Explanation) :-
    check_action_name(Action),
    (   \+ legal(Action)
    ->  precondition_failures(Action, Failures),
        Explanation = illegal(Action, Failures)
    ;   unmet_goals(0)
    ->  Explanation = solved
    ;   decision(Taken, Fired)
    ->  why_another(Action, takes(Taken), Fired, Explanation)
    ;   why_another(Action, stuck, [], Explanation)
    ).

why_another(Action, takes(Taken), _, taken(Taken)) :-
    subsumes_term(Action, Taken),
    !.
why_another(Action, Decision, Fired, Explanation) :-
    rule_attempts(Action, Attempts),
    (   Decision = takes(Taken), Attempt = attempt(Path, offers(Offered)), memberchk(Attempt, Attempts)
    ->  reverse(Path, Losing),
        name_variables([], Fired),
        loss(Fired, Losing, Loss),
        consequences(Offered, Consequences),
        Explanation = outranked(Attempt, Taken, Loss, Consequences)
    ;   findall(Number, names_action(Number, Action), Numbers),
        with_callers(Numbers, [], Action, Attempts, All),
        include(telling, All, Telling),
        (   member(rule(Number, _), Telling), memberchk(Number, Numbers) -> Reports = Telling ; Reports = All ),
        consequences(Action, Consequences),
        Explanation = not_offered(Action, Decision, Reports, Consequences)
    ).

% Two chains of rules are told apart where they first differ.
loss([Winner-Goal|Winning], [Loser-Other|Losing], Loss) :-
    (   Winner \== Loser
    ->  Loss = earlier_rule(Winner, Goal, Loser)
    ;   Goal \== Other
    ->  Loss = earlier_goal(Winner, Goal, Other)
    ;   loss(Winning, Losing, Deeper)
    ->  Loss = Deeper
    ;   Loss = other_binding(Winner)
    ).

names_action(Number, Action) :-
    policy_rule(Number, _, Own, Conditions),
    \+ ( last(Conditions, Last), module_call(Last-_, Own, _) ),
    Own = Action.

% A rule that was never tried is explained by the rules that could have called it.
with_callers([], _, _, _, []).
with_callers([Number|Numbers], Done, Action, Attempts, Reports) :-
    (   memberchk(Number, Done)
    ->  with_callers(Numbers, Done, Action, Attempts, Reports)
    ;   report(Action, Attempts, Number, Report),
        findall(Caller, ( Report = rule(_, [untried(_, _)|_]), could_call(Caller, Number) ), Callers),
        append(Numbers, Callers, Queue),
        (   Report = rule(_, []) -> Reports = More ; Reports = [Report|More] ),
        with_callers(Queue, [Number|Done], Action, Attempts, More)
    ).

could_call(Caller, Number) :-
    policy_rule(Number, Goal, _, _),
    policy_rule(Caller, _, _, Conditions),
    memberchk(achieve(Goal, _), Conditions).

% The attempts that got furthest come first. A rule that only passed the question on has none.
report(Wanted, Attempts, Number, rule(Number, Findings)) :-
    findall(Attempt,
            order_by([desc(Progress)], ( member(Attempt, Attempts), progress(Attempt, Number, Progress) )),
            Own),
    (   ( Own \== [] ; member(attempt(Path, _), Attempts), memberchk(Number-_, Path) )
    ->  Findings = Own
    ;   findall(Finding, untried(Number, Wanted, Finding), Findings)
    ).

progress(attempt([Number-_|_], Verdict), Number, Progress) :-
    (   Verdict = fails(failure(Held, _, _)) -> length(Held, Progress) ; Progress = inf ).

untried(Number, Wanted, untried(Goal, Reason)) :-
    rule_steps(Number, Goal, Wanted, _, Names),
    (   closed_goal(Goal, Reason) *-> true ; Reason = unasked ),
    name_variables(Names, Goal).

%!  rule_bindings(+Number, -Explanation) is semidet.
%
%   Explanation is matches(Number, Matches), with a match(Goal, Bindings, Action)
%   for each way in which the rule gives a legal action, for an open goal or as
%   a module. Where there is none it is no_match(Report). Fails for a clause
%   that is not a rule.

rule_bindings(Number, Explanation) :-
    policy_rule(Number, _, _, _),
    !,
    rule_attempts(_, Attempts),
    findall(Match, distinct(Match, rule_match(Number, Attempts, Match)), Matches),
    (   Matches == []
    ->  report(_, Attempts, Number, Report),
        Explanation = no_match(Report)
    ;   Explanation = matches(Number, Matches)
    ).

rule_match(Number, Attempts, match(Goal, Bindings, Action)) :-
    rule_steps(Number, Goal, Action, Steps, Names),
    (   open_goal(Goal),
        start_chain(Goal)
    ;   distinct(Asked, ( member(attempt(Path, _), Attempts), append(_, [Number-Asked, Caller|Above], Path) )),
        reverse([Number-Asked, Caller|Above], [_-Top|Down]),
        start_chain(Top),
        pairs_values(Down, Subgoals),
        maplist(extend_chain, Subgoals),
        mapsubterms(unnamed, Asked, Goal)
    ),
    steps_hold(Steps, Action, _),
    legal(Action),
    named_bindings(Names, Action, Bindings),
    name_variables([], Goal-Bindings).

unnamed('$VAR'(_), _).

%!  check_action_name(+Action) is det.
%
%   Refuse an action that the domain does not have, as a policy's would be.

check_action_name(Action) :-
    compile_policy_body(clause(Action, nowhere, []), achieve(_, Action), _).
