:- module(pyl_specialise,
          [ mutants/4,                  % +Rule, +PreGoal, +Covers, -Mutants
            mutations/4,                % +PreGoal, +Covers, ?Goal-Action, -Conditions
            specialised/3,              % +Rule, +Conditions, -Mutant
            wider_conditions/5          % +Goal, +Action, +Relations, +Most, -Conditions
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/conditions').
:- use_module('../world/predicates').
:- use_module(antiunify).
:- use_module(cover).

/** <module> Mutation: specialising a rule by one condition

A mutation is a condition over the goal's and the action's arguments. X == A
stands for swapping the action's term X for the goal's term A.

    ?- mutants(rule(stack, move(X, Y), [clear(X), clear(Y), X \== Y]), PreGoal, Covers, Mutants).
    Mutants = [rule(stack, move(X, Y), [clear(X), clear(Y), X\==Y, highest(Y)]), ...].
*/

%!  mutants(+Rule, +PreGoal, +Covers, -Mutants:list) is det.
%
%   Each mutant adds to Rule one fact of PreGoal, or swaps in one goal term.
%   Covers, which may be empty, says what holds of every legal action anyway.

mutants(Rule, PreGoal, Covers, Mutants) :-
    Rule = rule(Goal, Action, Conditions),
    findall(Mutant,
            ( mutations(PreGoal, Covers, Goal-Action, Mutations),
              member(Mutation, Mutations),
              \+ already_has(Conditions, Goal-Action, Mutation),
              specialised(Rule, [Mutation], Mutant)
            ),
            Mutants).

already_has(_, _, X == Y) :- X == Y, !.
already_has(Conditions, Head, Mutation) :-
    member(Condition, Conditions),
    subsumes_term(Mutation-Head-Conditions, Condition-Head-Conditions).

%!  mutations(+PreGoal, +Covers, ?Head, -Conditions:list) is semidet.
%
%   The conditions that PreGoal supports for a rule whose Head is Goal-Action.

mutations(pregoal(Module, ActionIndicator, Description), Covers, Goal-Action, Conditions) :-
    module_of(Goal, Module),
    indicator(Action, ActionIndicator),
    (   implied_by_legality(Covers, Action, Implied) -> true ; Implied = [] ),
    exclude(entails(Implied), Description, News),
    maplist(instantiate(Goal, Action), News, Literals),
    include(shares_variable(Goal-Action), Literals, Conditions).

%!  specialised(+Rule, +Conditions, -Mutant) is det.

specialised(Rule, Extra, rule(Goal, Action, Conditions)) :-
    copy_term(Rule-Extra, rule(Goal, Action, Own)-Added),
    partition(is_swap, Added, Swaps, Literals),
    maplist(swap, Swaps),
    maplist(conjuncts, Literals, Lists),
    (   append(Leading, [@(Call)], Own), Call = achieve(_, _) -> Last = [@(Call)] ; Leading = Own, Last = [] ),
    append([Leading|Lists], Longer),
    append(Longer, Last, All),
    list_to_set(All, Conditions).

is_swap(X == Y) :- var(X), var(Y).

swap(Same == Same).

%!  wider_conditions(+Goal, +Action, +Relations:list, +Most, -Conditions:list) is det.
%
%   Conditions holds Level-Condition for all that the predicates in Relations can
%   say of the two terms' arguments: at level 1 in one literal, at level 2 one
%   link further out. Most is the highest level wanted.

wider_conditions(Goal, Action, Relations, Most, Conditions) :-
    term_variables(Goal, GoalTerms),
    term_variables(Action, ActionTerms),
    term_variables(Action-Goal, Terms),
    findall_sharing(Terms, Level-Condition,
                    (   Level = 1, member(X, ActionTerms), member(A, GoalTerms), X \== A, Condition = (X == A)
                    ;   Level = 1, literal_over(Relations, Terms, Condition)
                    ;   Level = 2, Most >= 2, linked(Relations, Terms, Condition)
                    ),
                    Conditions).

literal_over(Relations, Terms, Literal) :-
    member(Name/Arity, Relations),
    Arity =< 3,
    length(Arguments, Arity),
    foldl(term_or_anonymous, Arguments, Terms, Unused),
    (   Arity == 0 -> true ; Unused \== Terms ),
    Literal =.. [Name|Arguments].

term_or_anonymous(Argument, Terms0, Terms) :-
    (   select(Argument, Terms0, Terms) ; Terms = Terms0 ).

linked(Relations, Terms, (First, Second)) :-
    member(Name/2, Relations),
    member(Term, Terms),
    (   First =.. [Name, Term, Link] ; First =.. [Name, Link, Term] ),
    state_fact(First),
    member(Further/Arity, Relations),
    (   Arity == 1
    ->  Second =.. [Further, Link]
    ;   Arity == 2,
        (   true ; member(End, Terms), End \== Term ),
        (   Second =.. [Further, Link, End] ; Second =.. [Further, End, Link] )
    ),
    state_fact(Second).
