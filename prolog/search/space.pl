:- module(pyl_space,
          [ search_counts/2,            % -Expanded, -Successors
            within_memory/1,            % :Goal
            expansion/1,                % -Choices
            choice/2,                   % +Action, -Choice
            state_edges/2,              % ?Advised, -Edges
            choice_edges/3,             % +Advised, +Choice, -Edges
            state_kind/4,               % +Book, +Code, +Test, -Kind
            target_test/2,              % +Target, -Test
            unmet_count/2,              % +Test, -Count
            policy_action/2             % +Goals, -Action
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../policy/codes').
:- use_module('../policy/episode').
:- use_module('../policy/rules').
:- use_module('../world/compile').
:- use_module('../world/domain').
:- use_module('../world/limits').
:- use_module(candidates).
:- use_module(relaxed_graph, [cost_weight/2]).

/** <module> The state space, as every search sees it

All successors are computed here, and counted. A choice is choice(Action, Cost,
Outcomes). An edge is one outcome taken as if it were certain: edge(Weight,
Action, Number, Outcome), with Number its place among the action's outcomes.
*/

:- set_prolog_flag(optimise, true).

% A policy that needs more for one action gives no guidance.
policy_inferences(2 000 000).

%!  search_counts(-Expanded, -Successors) is det.
%
%   How many states have been expanded, and successors computed, since Prolog started.

search_counts(Expanded, Successors) :-
    get_flag(pyl_expanded, Expanded),
    get_flag(pyl_successors, Successors).

count(Counter, More) :-
    get_flag(Counter, Before),
    After is Before + More,
    set_flag(Counter, After).

%!  within_memory(:Goal) is semidet.
%
%   Call Goal once, and fail where it meets a state with too many actions, or overflows the stacks.

:- meta_predicate within_memory(0).

within_memory(Goal) :-
    catch(once(Goal), Error, ( out_of_memory(Error) -> fail ; throw(Error) )).

out_of_memory(pyl_too_many_actions).
out_of_memory(error(resource_error(Resource), _)) :- Resource \== time.

%!  expansion(-Choices:list) is det.
%!  choice(+Action, -Choice) is semidet.
%
%   What all the legal actions do in the loaded state, or just Action.

expansion(Choices) :-
    count(pyl_expanded, 1),
    in_domain(( actions_on_offer(Pairs), maplist(priced, Pairs, Choices) )).

choice(Action, Choice) :-
    in_domain(( outcomes(Action, Outcomes), priced(Action-Outcomes, Choice) )).

priced(Action-Outcomes, choice(Action, Cost, Outcomes)) :-
    length(Outcomes, Count),
    count(pyl_successors, Count),
    action_cost(Action, Cost).

:- meta_predicate in_domain(0).

in_domain(Goal) :-
    domain_source(Source),
    within_limits(Source, Goal).

%!  state_edges(?Advised, -Edges:list) is det.
%
%   Expand the loaded state. Advised is the policy's action, or unbound, and its edges come first.

state_edges(Advised, Edges) :-
    expansion(Listed),
    (   nonvar(Advised), First = choice(Advised, _, _), selectchk(First, Listed, Others)
    ->  Choices = [First|Others]
    ;   Choices = Listed
    ),
    maplist(choice_edges(Advised), Choices, Lists),
    append(Lists, Edges).

%!  choice_edges(?Advised, +Choice, -Edges:list) is det.
%
%   An outcome weighs what it would cost to try until it came. An action other than Advised weighs a trifle more.

choice_edges(Advised, choice(Action, Cost, Outcomes), Edges) :-
    (   ( var(Advised) ; Advised == Action ) -> Trifle = 0 ; Trifle = 1 ),
    outcome_edges(Outcomes, 1, Action, Cost, Trifle, Edges).

outcome_edges([], _, _, _, _, []).
outcome_edges([Outcome|Outcomes], Number, Action, Cost, Trifle, [edge(Weight, Action, Number, Outcome)|Edges]) :-
    arg(1, Outcome, Probability),
    Expected is Cost / Probability,
    cost_weight(Expected, Plain),
    Weight is Plain + Trifle,
    Next is Number + 1,
    outcome_edges(Outcomes, Next, Action, Cost, Trifle, Edges).

%!  target_test(+Target, -Test) is det.
%
%   Test succeeds in the states that meet target(All, Any): every condition of All, and one of Any if it has one.

target_test(target(All, Any), Test) :-
    maplist(condition_goal, All, Each),
    maplist(condition_goal, Any, Options),
    Test = pyl_space:meets(Each, Options).

:- public meets/2.

meets(Each, Options) :-
    \+ ( member(Goal, Each), \+ Goal ),
    (   Options == [] -> true ; \+ \+ ( member(Goal, Options), Goal ) ).

%!  unmet_count(+Test, -Count) is det.

unmet_count(_:meets(Each, _), Count) :-
    findall(x, ( member(Goal, Each), \+ Goal ), Unmet),
    length(Unmet, Count).

%!  state_kind(+Book, +Code, +Test, -Kind) is det.
%
%   Load the state. It is `broken` if it breaks a constraint, else a `target` or `open`.

state_kind(Book, Code, Test, Kind) :-
    enter_state(Book, Code),
    in_domain(( broken_constraint(_, _) -> Found = broken ; call(Test) -> Found = target ; Found = open )),
    Kind = Found.

%!  policy_action(+Goals, -Action) is semidet.
%
%   The installed policy takes Action for Goals in the loaded state.

policy_action(Goals, Action) :-
    policy_inferences(Limit),
    catch(finishes_within(Limit, ( restart_goals(Goals), decision(Action, _) )), pylearner_error(_, _), fail),
    ground(Action).
