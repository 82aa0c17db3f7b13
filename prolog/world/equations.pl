:- module(pyl_equations,
          [ chosen_values/3             % +Choices, +Values, -Exact
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).

/** <module> The values of states that each keep to one choice, by Gaussian elimination

An equation is Constant-Terms, where Terms holds Position-Probability in order. A position after the last stands for
all states whose values are given, so a sum of probabilities replaces each subtraction from 1, which would lose digits.
*/

:- set_prolog_flag(optimise, true).

% Elimination takes time in the square of this, for each state.
most_terms(60).

%!  chosen_values(+Choices:list, +Values, -Exact:list) is semidet.
%
%   Choices holds State-(Cost-Outcomes), and Exact the State-Value for each. Any other state has its argument of Values.
%   Fails where some states never lead to another, or the equations grow too long.

chosen_values(Choices, Values, Exact) :-
    functor(Values, _, Size),
    functor(Positions, positions, Size),
    foldl(note_position(Positions), Choices, 1, Outside),
    functor(Solved, equations, Outside),
    maplist(eliminate(Positions, Values, Outside, Solved), Choices),
    functor(Found, values, Outside),
    arg(Outside, Found, 0),
    reverse(Choices, Backward),
    maplist(back_substitute(Positions, Solved, Found), Backward, Exact).

note_position(Positions, State-_, Position, Next) :-
    arg(State, Positions, Position),
    Next is Position + 1.

% The state's equation, in terms of later states only.
eliminate(Positions, Values, Outside, Solved, State-(Cost-Outcomes)) :-
    arg(State, Positions, Own),
    foldl(add_outcome(Positions, Values, Outside), Outcomes, Cost-[], Equation),
    substituted(Equation, Own, Solved, Constant-Later),
    length(Later, Length),
    most_terms(Most),
    between(1, Most, Length),
    pairs_values(Later, Probabilities),
    sum_list(Probabilities, Leaves),
    Leaves > 1.0e-100,
    Scale is 1 / Leaves,
    Scaled is Constant * Scale,
    added(Later, Scale, [], Terms),
    arg(Own, Solved, Scaled-Terms).

add_outcome(Positions, Values, Outside, Probability-State, Constant0-Terms0, Constant-Terms) :-
    arg(State, Positions, Known),
    (   var(Known)
    ->  arg(State, Values, Value), Constant is Constant0 + Probability * Value, Position = Outside
    ;   Constant = Constant0, Position = Known
    ),
    added([Position-Probability], 1, Terms0, Terms).

substituted(Constant0-Terms0, Own, Solved, Equation) :-
    (   Terms0 = [Position-Probability|Rest], Position < Own
    ->  arg(Position, Solved, Theirs-Others),
        Constant is Constant0 + Probability * Theirs,
        added(Others, Probability, Rest, Terms),
        substituted(Constant-Terms, Own, Solved, Equation)
    ;   Terms0 = [Own-_|Later]
    ->  Equation = Constant0-Later
    ;   Equation = Constant0-Terms0
    ).

% Sum is Scale times the first terms, plus the second.
added([], _, Terms, Terms).
added([Position-Share|More], Scale, Terms, Sum) :-
    (   Terms = [Earlier-Kept|Rest], Earlier < Position
    ->  Sum = [Earlier-Kept|Tail], added([Position-Share|More], Scale, Rest, Tail)
    ;   ( Terms = [Position-Old|Rest] -> true ; Old = 0, Rest = Terms ),
        New is Old + Scale * Share,
        Sum = [Position-New|Tail],
        added(More, Scale, Rest, Tail)
    ).

back_substitute(Positions, Solved, Found, State-_, State-Value) :-
    arg(State, Positions, Own),
    arg(Own, Solved, Constant-Terms),
    foldl(add_term(Found), Terms, Constant, Value),
    arg(Own, Found, Value).

add_term(Found, Position-Probability, Sum0, Sum) :-
    arg(Position, Found, Value),
    Sum is Sum0 + Probability * Value.
