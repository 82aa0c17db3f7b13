:- module(pyl_api_world,
          [ use_domain/3,               % +Text, +Source, -Answer
            goal_names/1,               % -Names
            has_chance/1,               % -Answer
            misspelt_generator/1,       % -Name
            parse_problem/3,            % +Text, +Source, -Problem
            sample_problems/3,          % +Name, +Requests, -Problems
            parse_plan/3,               % +Text, +Source, -Steps
            check_trace/4               % +Source, +Problem, +Steps, -Answer
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/domain').
:- use_module('../world/errors').
:- use_module('../world/plans').
:- use_module('../world/predicates').
:- use_module('../world/problem').
:- use_module('../world/source').

/** <module> Python's calls about domains, problems and plans

Python gets a problem as _{init, goal}, two lists of texts, and gives it back
as the term problem(Init, Goals).
*/

%!  use_domain(+Text, +Source, -Answer) is det.

use_domain(Text, Source, true) :-
    install_domain(Text, Source).

%!  goal_names(-Names:list) is det.

goal_names(Texts) :-
    named_goals(Names),
    maplist(atom_string, Names, Texts).

%!  has_chance(-Answer:boolean) is det.

has_chance(Answer) :-
    (   domain_has_chance -> Answer = true ; Answer = false ).

%!  misspelt_generator(-Name) is det.
%
%   Name is the domain's predicate that looks like a slip for generate_problem/4, or null.

misspelt_generator(Name) :-
    findall(Other, ( predicate_kind(Other, background), Other \== generate_problem/4 ), Others),
    (   nearest(generate_problem, Others, 0.85, Slip) -> format(string(Name), '~q', [Slip]) ; Name = null ).

%!  parse_problem(+Text, +Source, -Problem:dict) is det.

parse_problem(Text, Source, Answer) :-
    read_problem(Text, Source, Problem),
    problem_texts(Problem, Answer).

%!  sample_problems(+Name, +Requests:list, -Problems:list) is det.
%
%   One problem for each [Size, Seed], or null where the generator has none.

sample_problems(Name, Requests, Answers) :-
    maplist(sample_answer(Name), Requests, Answers).

sample_answer(Name, [Size, Seed], Answer) :-
    (   sample_problem(Name, Size, Seed, Problem) -> problem_texts(Problem, Answer) ; Answer = null ).

%!  parse_plan(+Text, +Source, -Steps:list) is det.
%
%   Steps holds [Line, Action].

parse_plan(Text, Source, Answer) :-
    read_plan(Text, Source, Steps),
    findall([Line, ActionText], ( member(Line-Action, Steps), term_text(Action, ActionText) ), Answer).

%!  check_trace(+Source, +Problem, +Steps:list, -Answer) is det.

check_trace(Source, Problem, Listed, true) :-
    findall(Line-Action, member([Line, Action], Listed), Steps),
    check_plan(Source, Problem, Steps).
