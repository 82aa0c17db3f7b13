:- module(pyl_matching,
          [ found_in/2,                 % +Conditions, ?Condition
            all_distinct/1,             % +Variables
            matched_if_there/3,         % +Conditions, +Variables, ?Condition
            follows_from/3,             % +Conditions, +Outer, +Others
            is_link/1                   % +Condition
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).

/** <module> Matching one rule's conditions against another's

The other rule's variables stand for any objects, so a match must not tie them to each other or to a constant.
*/

%!  found_in(+Conditions:list, ?Condition) is nondet.
%!  all_distinct(+Variables:list) is semidet.

found_in(Conditions, Condition) :-
    member(Condition, Conditions).

all_distinct(Variables) :-
    term_variables(Variables, Same),
    Same == Variables.

%!  matched_if_there(+Conditions:list, +Variables:list, ?Condition) is det.
%
%   Condition is made identical to one of Conditions, if it can be while Variables stay distinct.

matched_if_there(Conditions, Variables, Condition) :-
    ignore(( member(Condition, Conditions), all_distinct(Variables) )).

%!  follows_from(+Conditions:list, +Outer, +Others:list) is semidet.
%
%   Others are among Conditions, for some values of the variables that neither those nor Outer have. Binds nothing.

follows_from(Conditions, Outer, Others) :-
    term_variables(Outer-Conditions, Variables),
    \+ \+ ( maplist(found_in(Conditions), Others), all_distinct(Variables) ).

%!  is_link(+Condition) is semidet.
%
%   Condition relates two terms or more.

is_link(Condition) :-
    functor(Condition, _, Arity),
    Arity > 1.
