:- module(pyl_questions,
          [ bindings/1                  % +Number
          ]).
:- use_module('../explain/explain').
:- use_module('../explain/risks').
:- use_module('../explain/wording').
:- use_module('../world/domain').
:- use_module('../world/errors').
:- use_module(commands).
:- use_module(session).
:- use_module(stepping).

/** <module> Commands that question the policy
*/

pyl_commands:command("Questions", why, "the goals, rules and facts behind the next action", pyl_questions:ask(why)).
pyl_commands:command("Questions", why_not('Action':Action), "what keeps the policy from an action",
                     pyl_questions:ask(why_not(Action))).
pyl_commands:command("Questions", bindings('N':Number), "every action that rule N gives here",
                     pyl_questions:bindings(Number)).

:- public ask/1.

%!  bindings(+Number) is det.

bindings(Number) :-
    (   ask(rule_bindings(Number)) -> true ; refuse(nowhere, not_a_rule(Number)) ).

ask(Question) :-
    need_problem,
    ask_policy(Question, Explanation),
    say(explanation(Explanation)),
    (   domain_has_chance -> mark_world_stale, ask_policy(risk_lines(Explanation), Risks), say(Risks) ; true ).

pyl_errors:cause(not_a_rule(Number)) -->
    ['clause ~d is not an achieve(Goal, Action) rule'-[Number]].
