:- module(pyl_api_proposing,
          [ covered_rules/2,            % +Examples, -Handles
            joined_rules/2,             % +Chains, -Handles
            nearest_clauses/4,          % +Words, +Chain, +Route, -Handles
            supply_families/3,          % +Routes, +Example, -Families
            general_rules/3,            % +Handle, +Others, -Pairs
            stacked_rules/3,            % +Handles, +Taught, -Answer
            burial_guards/1,            % -Guards
            unburying_rule/3,           % +Handle, +Guard, -Guarded
            varied_rules/3,             % +Form, +Handles, -Varied
            sibling_rules/2,            % +Handle, -Handles
            table_for/5,                % +Handle, +Examples, +Families, +Settled, -Table
            mutants_of/3,               % +Handle, +Mutations, -Handles
            lacking_rules/2,            % +Handle, -Handles
            gap_filled/4,               % +Handle, +Strict, +Examples, -Filled
            factored_rules/3,           % +Handle, +Other, -Handles
            folded_rules/2,             % +Handle, -Handles
            looser_clauses/2,           % +Handle, -Handles
            tidied_clause/4,            % +Handle, +Called, +Examples, -Tidy
            repaired_rule/3             % +Handle, +Constraints, -Handles
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(varnumbers)).
:- use_module('../learn/achievers').
:- use_module('../learn/burials').
:- use_module('../learn/cover').
:- use_module('../learn/examples').
:- use_module('../learn/lasting').
:- use_module('../learn/library').
:- use_module('../learn/mutate').
:- use_module('../learn/nearest').
:- use_module('../learn/play').
:- use_module('../learn/pregoal').
:- use_module('../learn/regression').
:- use_module('../learn/repair').
:- use_module('../learn/select').
:- use_module('../learn/stacks').
:- use_module('../learn/supplies').
:- use_module('../learn/variants').
:- use_module('../world/conditions').
:- use_module('../world/domain').

/** <module> The learning loop's calls that make new clauses from those that it has

A clause goes by its handle, as in pyl_library.
*/

%!  covered_rules(+Examples:list, -Handles:list) is det.
%
%   The most general rule for each goal of Examples and each action that is good in one of them.

covered_rules(Examples, Handles) :-
    findall(Goal-Action,
            ( member(Example, Examples), example(Example, Start, _), start(Start, problem(_, Goals)),
              member(Wanted, Goals), general_goal(Wanted, Goal),
              label(Example, Good, good), Good \= before(_, _), general_literal(Good, Action),
              numbervars(Goal-Action, 0, _)
            ),
            Repeated),
    sort(Repeated, Pairs),
    findall(Handle,
            ( member(Pair, Pairs), varnumbers(Pair, Goal-Action), covered_rule(Goal, Action, Rule),
              clause_handle(Rule, Handle)
            ),
            Handles).

%!  joined_rules(+Chains:list, -Handles:list) is det.
%
%   Each chain of rules as one rule, or null.

joined_rules(Chains, Handles) :-
    maplist(joined_handle, Chains, Handles).

joined_handle(Chain, Handle) :-
    maplist(handled_clause, Chain, Rules),
    (   joined_rule(Rules, Rule) -> clause_handle(Rule, Handle) ; Handle = null ).

%!  nearest_clauses(+Words:list, +Chain:list, +Route, -Handles:list) is det.
%
%   A rule and its link, which go to the nearest place where Chain would call the rule Route. None if there are none.

nearest_clauses(Words, Chain, Route, Handles) :-
    maplist(handled_clause, [Route|Chain], [Following|Rules]),
    (   joined_rule(Rules, Rule), nearest_first(Words, Rule, Following, Clauses)
    ->  maplist(verbatim_handle, Clauses, Handles)
    ;   Handles = []
    ).

%!  supply_families(+Routes:list, +Example, -Families:list) is det.
%
%   Each family has the clauses for one way of filling up in good time.

supply_families(Routes, Example, Families) :-
    maplist(handled_clause, Routes, Rules),
    enter_example(Example),
    findall(Handles, ( supply_clauses(Rules, Clauses), maplist(verbatim_handle, Clauses, Handles) ), Families).

%!  general_rules(+Handle, +Others:list, -Pairs:list) is det.
%
%   Pairs holds [Other, General] for each of the rules Others that is for the same link.

general_rules(Handle, Others, Pairs) :-
    findall([Other, General],
            ( member(Other, Others), handled_clause(Handle, Rule), handled_clause(Other, Known),
              cautiously(general_rule(Known, Rule, Shorter)), clause_handle(Shorter, General)
            ),
            Pairs).

%!  stacked_rules(+Handles:list, +Taught:list, -Answer:dict) is det.
%
%   The rules that goal stacks replace, and [Finishing, Left, Rule] for each rule of those stacks.

stacked_rules(Handles, Taught, _{replaced: Replaced, stacks: Stacks}) :-
    findall(Handle-Rule, ( member(Handle, Handles), handled_clause(Handle, Rule) ), Rules),
    maplist(handled_clause, Taught, Links),
    stacked_rules(Rules, Links, Replaced, Found),
    findall([Finishing, Left, Own], ( member(Finishing-Left-Rule, Found), clause_handle(Rule, Own) ), Stacks).

%!  burial_guards(-Guards:list) is det.
%!  unburying_rule(+Handle, +Guard, -Guarded) is det.
%
%   Guards has a list of clauses for each relation that forms chains. A rule that Guard does not bear on stands for
%   itself.

burial_guards(Guards) :-
    findall(Handles, ( burial_guard(Clauses), maplist(verbatim_handle, Clauses, Handles) ), Guards).

unburying_rule(Handle, Guard, Guarded) :-
    maplist(handled_clause, [Handle, Guard], [Rule, Clause]),
    (   unburying(Rule, Clause, Longer) -> verbatim_handle(Longer, Guarded) ; Guarded = Handle ).

%!  varied_rules(+Form, +Handles:list, -Varied:list) is det.
%!  sibling_rules(+Handle, -Handles:list) is det.
%
%   Form is `bare` or `careful`. A rule that has no such form stands for itself.

varied_rules(Form, Handles, Varied) :-
    maplist(varied_handle(Form), Handles, Varied).

varied_handle(Form, Handle, Own) :-
    handled_clause(Handle, Rule),
    (   rule_in_form(Form, Rule, Varied) -> clause_handle(Varied, Own) ; Own = Handle ).

rule_in_form(bare, Rule, Bare) :- bare_rule(Rule, Bare).
rule_in_form(sparing(Example), Rule, Sparing) :- enter_example(Example), sparing_rule(Rule, Sparing).
rule_in_form(careful, Rule, Careful) :- careful_rule(Rule, Careful).

sibling_rules(Handle, Handles) :-
    handled_clause(Handle, Rule),
    findall(Own, ( sibling_rule(Rule, Sibling), clause_handle(Sibling, Own) ), Handles).

%!  table_for(+Handle, +Examples:list, +Families:list, +Settled, -Table:dict) is det.
%!  mutants_of(+Handle, +Mutations:list, -Handles:list) is det.
%
%   A column is [Feature, Cost, Mask], with the mask in hexadecimal. A mutation lists [Feature, Wanted].

table_for(Handle, Examples, Families, Settled, _{rows: Rows, columns: Columns, pregoal: Text}) :-
    handled_clause(Handle, Clause),
    example_table(Clause, Examples, Families, Settled, table(Pairs, Found, PreGoal)),
    findall([Example, Labels], member(Example-Labels, Pairs), Rows),
    findall([Written, Cost, Digits],
            ( member(column(Feature, Cost, Mask), Found), format(string(Written), '~k', [Feature]),
              format(string(Digits), '~16r', [Mask])
            ),
            Columns),
    rule_variables(Clause, Variables, _),
    Clause = Term-_,
    clause_conditions(Term, Head, _),
    pregoal_text(Head, Variables, PreGoal, Text).

mutants_of(Handle, Mutations, Handles) :-
    maplist(mutant_handle(Handle), Mutations, Handles).

mutant_handle(Parent, Mutation, Handle) :-
    handled_clause(Parent, Clause),
    findall(Feature-Wanted, member([Feature, Wanted], Mutation), Features),
    (   mutant(Clause, Features, Mutant) -> clause_handle(Mutant, Handle) ; Handle = null ).

%!  lacking_rules(+Handle, -Handles:list) is det.
%!  gap_filled(+Handle, +Strict:boolean, +Examples:list, -Filled:boolean) is det.
%
%   A rule for each condition that the action of a rule may lack, and whether the installed policy has a use for one.

lacking_rules(Handle, Handles) :-
    handled_clause(Handle, rule(Head, Action, _)-_),
    findall(Own,
            ( regress(Head, Action, Conditions, Deletes), lacking_rule(Head, Conditions, Subgoal, Rule),
              % What the goal merely takes the place of is not worth pursuing.
              \+ ( identical_member(Deletes, Subgoal), bound_by(Subgoal, Head) ),
              clause_handle(Rule, Own)
            ),
            Handles).

gap_filled(Handle, Strict, Examples, Filled) :-
    handled_clause(Handle, Rule),
    (   fills_gap(Rule, Strict, Examples) -> Filled = true ; Filled = false ).

%!  factored_rules(+Handle, +Other, -Handles:list) is det.
%!  folded_rules(+Handle, -Handles:list) is det.
%!  looser_clauses(+Handle, -Handles:list) is det.
%!  tidied_clause(+Handle, +Called:boolean, +Examples:list, -Tidy) is det.

factored_rules(Handle, Other, Handles) :-
    maplist(handled_clause, [Handle, Other], [One, Two]),
    (   factored(One, Two, Clauses) -> maplist(verbatim_handle, Clauses, Handles) ; Handles = [] ).

folded_rules(Handle, Handles) :-
    handled_clause(Handle, Clause),
    findall(Own, ( folded(Clause, Folded), clause_handle(Folded, Own) ), Handles).

looser_clauses(Handle, Handles) :-
    handled_clause(Handle, Clause),
    findall(Own, ( loosened(Clause, Looser), clause_handle(Looser, Own) ), Handles).

tidied_clause(Handle, Called, Examples, Tidy) :-
    handled_clause(Handle, Clause),
    without_idle_conditions(Clause, Called, Examples, Shorter),
    verbatim_handle(Shorter, Tidy).

%!  repaired_rule(+Handle, +Constraints:list, -Handles:list) is det.
%
%   The rule, repaired for each constraint, by number, in turn.

repaired_rule(Handle, Numbers, Handles) :-
    handled_clause(Handle, Rule-_),
    foldl(repair_all, Numbers, [Rule], Rules),
    findall(Own, ( member(Child, Rules), verbatim_handle(Child-[], Own) ), Handles).

repair_all(Number, Rules, Children) :-
    numbered_constraint(Number, _, Constraint),
    findall(Child, ( member(Rule, Rules), repair_rule(Rule, Constraint, Some), member(Child, Some) ), Children).
