:- module(pyl_api_editing,
          [ orders_for/4,               % +Problem, +Actions, +Lost, -Clauses
            narrowed/3,                 % +Context, +Order, -Clauses
            edited/3,                   % +Context, +Edit, -Rules
            ways_to_give/6,             % +Context, +Modules, +Texts, +Problem, +Actions, -Ways
            repaired/3,                 % +Text, +Constraints, -Rules
            constraint_names/1          % -Names
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../learn/answers').
:- use_module('../learn/edits').
:- use_module('../learn/interleave').
:- use_module('../learn/orders').
:- use_module('../learn/repair').
:- use_module('../policy/rules').
:- use_module('../policy/writing').
:- use_module('../world/compile').
:- use_module('../world/limits').
:- use_module('../world/source').
:- use_module('../world/state').

/** <module> The learner's calls that order goals, and edit and repair rules

Rules and Context are as in modules.pl.
*/

%!  orders_for(+Problem, +Actions, +Lost, -Clauses:list) is det.
%
%   Orders that might have kept Actions from undoing goals, or from losing the goals Lost.

orders_for(problem(Init, Goals), Actions, Lost, Answers) :-
    load_state(Init),
    undone_pairs(Goals, Actions, Undone),
    findall(Earlier-Later, ( member(Earlier, Lost), member(Later, Goals), once(holds(Later)) ), Pairs, Undone),
    lifted_orders(Pairs, Clauses),
    clause_answers(Clauses, Answers).

%!  narrowed(+Context, +Order, -Clauses:list) is det.

narrowed(_, Order, Answers) :-
    findall(Narrower, narrower_order(Order, Narrower), Clauses),
    clause_answers(Clauses, Answers).

%!  edited(+Context, +Edit, -Rules:list) is det.
%
%   The rules that one of the edits in edits.pl gives.

edited(context(Sizes, Closures, _), Edit, Answers) :-
    findall(Answer,
            ( edit(Edit, Closures, Rule),
              Rule = rule(_, Action, _),
              (   nonvar(Action), uses_something_up(Action) -> Consumes = true ; Consumes = false ),
              rule_answer(Sizes, Rule, _{consumes: Consumes}, Answer)
            ),
            All),
    sort(text, @<, All, Answers).

edit(shortcut(Texts), _, Rule) :-
    maplist(text_rule, Texts, Chain),
    once(shortcut(Chain, Rule)).
edit(folded(FinishingText, RecursiveText), Closures, Rule) :-
    maplist(text_rule, [FinishingText, RecursiveText], [Finishing, Recursive]),
    folded(Closures, Finishing, Recursive, Rule).
edit(gentler(Text), _, Rule) :-
    text_rule(Text, Parent),
    gentler(Parent, Rule).
edit(loosened(Text), _, Rule) :-
    text_rule(Text, Parent),
    loosened(Parent, Rule).
edit(keeping_goals(Modules, Text), _, Rule) :-
    text_rule(Text, Parent),
    keeping_goals(Modules, Parent, Rule).
edit(looking_ahead(Recipe), _, Rule) :-
    looking_ahead(Recipe, Rule).

%!  ways_to_give(+Context, +Modules, +Texts, +Problem, +Actions, -Ways:list) is det.
%
%   For each finishing rule in Texts, the groups of rules that might have kept Actions from undoing its goal.

ways_to_give(context(_, Closures, _), Modules, Texts, problem(Init, Goals), Actions, Ways) :-
    load_state(Init),
    (   finishes_within(5 000 000, lasting_chains(Closures, Goals, Actions, Chains)) -> true ; Chains = [] ),
    maplist(groups_giving_way(Chains, Modules), Texts, Ways).

groups_giving_way(Chains, Modules, Text, Groups) :-
    text_rule(Text, Finishing),
    findall(Group,
            ( giving_way(Chains, Modules, Finishing, Rules, Clauses),
              clause_answers(Clauses, Definitions),
              findall(Answer, ( member(Rule, Rules), clause_answer(Rule, _{definitions: Definitions}, Answer) ), Group)
            ),
            Groups).

%!  constraint_names(-Names:list) is det.

constraint_names(Names) :-
    findall(Text, ( numbered_constraint(_, Name, _), term_text(Name, Text) ), Names).

%!  repaired(+Text, +Constraints:list, -Rules:list) is det.
%
%   The rule in Text, repaired for each constraint, by number, in turn.

repaired(Text, Numbers, Answers) :-
    text_rule(Text, Rule),
    foldl(repair_all, Numbers, [Rule], Rules),
    clause_answers(Rules, Answers).

repair_all(Number, Rules, Children) :-
    numbered_constraint(Number, _, Constraint),
    findall(Child, ( member(Rule, Rules), repair_rule(Rule, Constraint, Some), member(Child, Some) ), Children).
