:- module(pyl_observation,
          [ listed_problem/4,           % +Source, +Facts, +Goals, -Problem
            observed_problem/4          % +Source, +Facts, +Goals, -Problem
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(domain).
:- use_module(errors).
:- use_module(limits).
:- use_module(predicates).
:- use_module(problem).
:- use_module(source).

/** <module> Problems that arrive as two lists, at every step of someone else's loop

An item of a list is a term, or a string that has to hold exactly one.
*/

%!  listed_problem(+Source, +Facts:list, +Goals:list, -Problem) is det.
%
%   Check the problem as one from a file is checked, and leave its start state loaded.

listed_problem(Source, Facts, Wanted, problem(Init, Goals)) :-
    maplist(items(Source), [Facts, Wanted], [Init, Goals]),
    check_problem(Source, problem(Init, Goals)).

%!  observed_problem(+Source, +Facts:list, +Goals:list, -Problem) is det.
%
%   The same for what a simulator shows. That is the truth, so it is not held to the domain's
%   constraints, and it may include facts that the domain works out by rules.

observed_problem(Source, Facts, Wanted, problem(Init, Goals)) :-
    maplist(items(Source), [Facts, Wanted], [Seen, Given]),
    exclude(derived, Seen, Init),
    domain_source(Domain),
    (   Given \== [] -> Goals = Given
    ;   within_limits(Domain, hook(default_goal(Goals))), is_list(Goals) -> true
    ;   refuse(Source, no_goal)
    ),
    check_vocabulary(Source, problem(Init, Goals)).

derived(Fact) :-
    literal_kind(Fact, background).

items(Source, Items, Terms) :-
    maplist(item(Source), Items, All),
    list_to_set(All, Terms).

item(Source, Item, Term) :-
    (   string(Item)
    ->  string_concat(Item, "\n.", Text),
        (   catch(read_clauses(Text, Source, Clauses), pylearner_error(_, _), fail),
            Clauses = [clause(Term, _, Names)],
            ( Names == [] ; Term = (\+ _) ; Term = (_, _) ; Term = (_ ; _) )
        ->  true
        ;   refuse(Source, not_one_term(Item))
        )
    ;   Term = Item
    ).

pyl_errors:cause(not_one_term(Text)) -->
    quoted(Text), [' is not one Prolog fact; a name that has a capital, a space or a sign in it needs quotes'].
pyl_errors:cause(no_goal) -->
    ['the goal is empty, and the domain has no default_goal([...])'].
