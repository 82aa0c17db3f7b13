:- module(pyl_wording,
          [ explanation//1,             % +Explanation
            consequence//1              % +Consequence
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module('../policy/rules').
:- use_module('../world/state').
:- use_module(lines).
:- use_module(outcomes).

/** <module> Explanations in words
*/

%!  explanation(+Explanation)// is det.
%
%   The lines that word a term from pyl_explain.

explanation(solved) -->
    ["The goal holds, so the policy has nothing to do."].
explanation(takes(Action, [First|Links], Preconditions, Others, Consequences)) -->
    line('The policy takes ~w.', [Action]),
    link("The goal ~w is open.", First),
    foldl(link("That needs ~w, which is false."), Links),
    { exclude(is_sum, Preconditions, Needs) },
    (   { Needs == [] } -> [] ; line('~w is legal: ~w.', [Action, some(Needs)]) ),
    foldl(consequence, Consequences),
    (   { Others == [] } -> [] ; line('With another goal or binding it could as well take ~w.', [some(Others)]) ).
explanation(stuck(Open, Reports)) -->
    ["The policy is stuck: no rule fires."],
    (   { Open == [] }
    ->  ["No goal is open: the before/2 clauses make the false goals wait for each other."]
    ;   line('Open goals: ~w.', [some(Open)]),
        { exclude(has_module, Open, Orphans) },
        (   { Orphans == [] } -> [] ; line('No rule is for ~w.', [some(Orphans)]) )
    ),
    foldl(report, Reports).
explanation(illegal(Action, Failures)) -->
    line('~w is illegal.', [Action]),
    illegality("  ", Action, Failures).
explanation(taken(Action)) -->
    line('The policy does take ~w.', [Action]).
explanation(outranked(attempt(Path, offers(Action)), Taken, Loss, Consequences)) -->
    { Path = [Number-Goal|Callers] },
    line('~w is legal, and rule ~w offers it for ~w.', [Action, Number, Goal]),
    numbered_clause("  ", Number),
    at_most(8, caller, Callers),
    loss(Loss, Taken),
    foldl(consequence, Consequences).
explanation(not_offered(Action, Decision, Reports, Consequences)) -->
    (   { Decision = takes(Taken) }
    ->  line('~w is legal, but no rule offers it. The policy takes ~w.', [Action, Taken])
    ;   line('~w is legal, but no rule offers it. The policy is stuck.', [Action])
    ),
    (   { Reports == [] } -> ["No rule has this action in its head."] ; foldl(report, Reports) ),
    foldl(consequence, Consequences).
explanation(matches(Number, Matches)) -->
    numbered_clause("  ", Number),
    at_most(20, match, Matches).
explanation(no_match(Report)) -->
    ["The rule gives no action here."],
    (   { Report = rule(Number, []) }
    ->  numbered_clause("  ", Number), ["      the module that it calls offers none"]
    ;   report(Report)
    ).

is_sum(Number is _) :-
    number(Number).

has_module(Goal) :-
    \+ \+ policy_rule(_, Goal, _, _).

link(Heading, link(Number, Goal, Held)) -->
    line(Heading, [Goal]),
    numbered_clause("  ", Number),
    foldl(held, Held).

held(Condition-[]) --> !, line('      ~w', [Condition]).
held(Condition-Facts) --> line('      ~w, from ~w', [Condition, some(Facts)]).

caller(Number-Goal) -->
    line('      asked by rule ~w for ~w', [Number, Goal]).

%!  consequence(+Consequence)// is det.
%
%   The lines that word one of consequences/2.

consequence(cost(Cost)) -->
    line('It costs ~w.', [rounded(Cost)]).
consequence(changes(Changes)) -->
    { maplist(change_text, Changes, Texts), findall(Number-Text, nth1(Number, Texts, Text), Numbered) },
    (   { Texts = [Only] } -> line('It ~w.', [Only]) ; ["Its outcomes:"], foldl(numbered_outcome, Numbered) ).
consequence(breaks(Name, Relevance, Which)) -->
    (   { Which == sure }
    ->  line('It would break the constraint ~w, with ~w.', [Name, some(Relevance)])
    ;   line('Outcome ~w would break the constraint ~w, with ~w.', [Which, Name, some(Relevance)])
    ).

numbered_outcome(Number-Text) -->
    line('  (~w) ~w', [Number, Text]).

match(match(Goal, [], Action)) -->
    !,
    line('      ~w for ~w', [Action, Goal]).
match(match(Goal, Bindings, Action)) -->
    line('      ~w for ~w, with ~w', [Action, Goal, some(Bindings)]).

loss(earlier_rule(Winner, Goal, Loser), Taken) -->
    (   { Winner < Loser }
    ->  line('But rule ~w comes before rule ~w, and wins with ~w for ~w.', [Winner, Loser, Taken, Goal])
    ;   line('But a rule that calls it rejects that, and rule ~w wins with ~w for ~w.', [Winner, Taken, Goal])
    ),
    numbered_clause("  ", Winner).
loss(earlier_goal(Number, Goal, Other), Taken) -->
    line('But rule ~w meets ~w before ~w, and takes ~w.', [Number, Goal, Other, Taken]),
    tie.
loss(other_binding(Number), Taken) -->
    line('But rule ~w finds ~w first.', [Number, Taken]),
    tie.

tie -->
    ["Only the order of facts and goals decides: add a condition if the choice matters."].

report(rule(_, [])) -->
    !.
report(rule(Number, Findings)) -->
    numbered_clause("  ", Number),
    at_most(4, finding, Findings).

finding(untried(Goal, unasked)) -->
    line('      not tried: ~w is not an open goal, and no rule asks for it', [Goal]).
finding(untried(Goal, holds)) -->
    line('      not tried: the goal ~w already holds', [Goal]).
finding(untried(Goal, waits_for(Earlier))) -->
    line('      not tried: the goal ~w waits for ~w', [Goal, Earlier]).
finding(attempt(Path, Verdict)) -->
    { path_text(Path, For), phrase(verdict(Verdict), Phrases) },
    sentence("      ", line('for ~w:', [For]), Phrases),
    (   { Verdict = illegal(Action, Failures) } -> illegality("        ", Action, Failures) ; [] ).

path_text([_-Goal], Text) :-
    !,
    value_text(Goal, Text).
path_text([_-Goal, Caller-Above|_], Text) :-
    lines_text(line('~w (asked by rule ~w for ~w)', [Goal, Caller, Above]), Text).

% Phrases follow their opening on one line where they fit, else on a line each.
sentence(Indent, Opening, Phrases) -->
    { lines_text(Opening, First),
      atomic_list_concat([First|Phrases], ' ', Joined),
      string_concat(Indent, Joined, Whole)
    },
    (   { string_length(Whole, Length), Length =< 100 }
    ->  [Whole]
    ;   { string_concat(Indent, "  ", Deeper), maplist(string_concat(Deeper), Phrases, Lines) },
        line('~w~w', [Indent, First]), Lines
    ).

verdict(offers(Action)) --> line('it offers ~w', [Action]).
verdict(illegal(Action, _)) --> line('~w is illegal', [Action]).
verdict(needless(Subgoal)) --> line('~w already holds', [Subgoal]).
verdict(circular(Subgoal)) --> line('~w is already being pursued', [Subgoal]).
verdict(no_module(Subgoal)) --> line('no rule is for ~w', [Subgoal]).
verdict(fails(failure(Held, Condition, Detail))) -->
    (   { Held == [] } -> []
    ;   { Held = [_] } -> line('~w holds, but', [some(Held)])
    ;   line('~w hold, but', [some(Held)])
    ),
    failure(Detail, Condition).

failure(instead(Instances), Condition) -->
    line('~w is false', [some([Condition])]),
    (   { Instances == [] } -> []
    ;   { Instances = [A, B, C, _|_] } -> line('(true: ~w, ...)', [some([A, B, C])])
    ;   line('(true: ~w)', [some(Instances)])
    ).
failure(witness(Instance), Condition) --> line('~w is false,', [Condition]), line('since ~w', [Instance]).
failure(too_early, Condition) --> line('~w is tested before its variables are bound; move it later', [Condition]).
failure(numbers(Facts), Condition) --> line('~w is false,', [Condition]), line('since ~w', [some(Facts)]).
failure(parts(_), Condition) --> line('~w is false:', [some([Condition])]).
failure(cut, _) --> ["the cut keeps another binding"].

illegality(Indent, Action, []) -->
    !,
    line('~wno case of the action matches ~w', [Indent, Action]).
illegality(Indent, Action, Failures) -->
    foldl(precondition(Indent, ["its precondition"]), Failures),
    { current_facts(Facts), Action =.. [_|Objects], include(stranger(Facts), Objects, Strangers) },
    (   { Strangers == [] } -> [] ; line('~wno fact mentions ~w', [Indent, some(Strangers)]) ).

precondition(Indent, Opening, failure(_, Condition, Detail)) -->
    { phrase(failure(Detail, Condition), Phrases) },
    sentence(Indent, Opening, Phrases),
    (   { Detail = parts(Failures) }
    ->  { string_concat(Indent, "  ", Deeper) }, foldl(precondition(Deeper, ["its part"]), Failures)
    ;   []
    ).

stranger(Facts, Object) :-
    atom(Object),
    \+ contains_var(Object, Facts).
