:- module(pyl_combinations,
          [ without_combinations/2      % +Rules0, -Rules
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).

/** <module> Rules that only do what smaller ones do

An action that moves three things at once has very many bindings. Where other
actions move each of them with no further needs, it lets the relaxation reach nothing new.
*/

%!  without_combinations(+Rules0:list, -Rules:list) is det.
%
%   Rules are as relaxed_rules/3 gives them.

without_combinations(Rules0, Rules) :-
    exclude(combination(Rules0), Rules0, Rules).

combination(Rules, Rule0) :-
    copy_term(Rule0, Rule),
    numbervars(Rule, 0, _),
    Rule = rule(_, _, _, [Add|Adds], Deletes),
    forall(member(Effect, [Add|Adds]), ( smaller_part(Rules, Rule, Given, _), memberchk(Effect, Given) )),
    forall(member(Effect, Deletes), ( smaller_part(Rules, Rule, _, Taken), memberchk(Effect, Taken) )).

% A binding of one of Rules needs no more than Rule, and has fewer of its effects: these.
smaller_part(Rules, rule(_, Probability, query(Lookups, Calls, Parts), AllAdds, AllDeletes), Adds, Deletes) :-
    member(Other, Rules),
    copy_term(Other, rule(_, Probability, query(OwnLookups, OwnCalls, OwnParts), Adds, Deletes)),
    length(Adds, Fewer),
    length(AllAdds, More),
    Fewer < More,
    all_among(Adds, AllAdds),
    all_among(Deletes, AllDeletes),
    all_among(OwnLookups, Lookups),
    subset_as_bound(OwnCalls, Calls),
    subset_as_bound(OwnParts, Parts).

all_among([], _).
all_among([Item|Items], List) :-
    member(Item, List),
    all_among(Items, List).

% A variable that is still free may stand for "any", so it must not be matched with a particular one.
subset_as_bound(Items, List) :-
    ground(Items),
    subset(Items, List).
