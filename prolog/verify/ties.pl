:- module(pyl_ties,
          [ tie_tree/3,                 % ?Answer, :Goal, -Tree
            tree_answer/2               % +Tree, -Answer
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('../world/predicates').
:- use_module(lookups).

/** <module> How the order of facts and goals decides between answers

Prolog takes the first answer to a query, and which that is depends on the order
in which its lookups meet facts and goals. A tie tree gives the first answer for
every order at once. It is answer(Answer), or tie(Options) for a lookup that
could go on with any of several items. Options holds Item-Tree, and the item that
comes first wins. An item is one of:

  - fact(Fact)
  - goal(Goal): one of the problem's goals, which are met in the problem's order.
  - open(Goal): an open goal. These are met in the order in which they opened.
  - any: something whose order is not followed, such as a member of a list that findall/3 made.

    ?- watching_lookups([], tie_tree(Action, legal(Action), Tree)).
    Tree = tie([fact(road(a, b))-answer(go(b)), fact(road(a, c))-answer(go(c))]).
*/

:- set_prolog_flag(optimise, true).
:- meta_predicate tie_tree(?, 0, -).

%!  tie_tree(?Answer, :Goal, -Tree) is semidet.
%
%   To be called inside watching_lookups/2. Fails where Goal has no answer.

tie_tree(Answer, Goal, Tree) :-
    findall(Lookups-Answer, proof_lookups(Goal, Lookups), Proofs),
    proofs_tree(Proofs, Tree).

% Proofs that do not share the first one's next lookup come from a later clause, and lose in every order.
proofs_tree([Lookups-Answer|Proofs], Tree) :-
    (   Lookups = [Number-_|_], member(_-Other, Proofs), Other \== Answer
    ->  same_lookup([Lookups-Answer|Proofs], Number, Rivals),
        group_pairs_by_key(Rivals, Groups),
        maplist(option, Groups, Options),
        pairs_values(Options, Trees),
        (   sort(Trees, [Only]) -> Tree = Only ; Tree = tie(Options) )
    ;   Tree = answer(Answer)
    ).

same_lookup([[Number-Item|Lookups]-Answer|Proofs], Number, [Item-(Lookups-Answer)|Rivals]) :-
    !,
    same_lookup(Proofs, Number, Rivals).
same_lookup(_, _, []).

option(Found-Proofs, Item-Tree) :-
    (   Found = fact(Literal), \+ state_fact(Literal) -> Item = any ; Item = Found ),
    proofs_tree(Proofs, Tree).

%!  tree_answer(+Tree, -Answer) is multi.
%
%   Answer comes first in some order.

tree_answer(answer(Answer), Answer).
tree_answer(tie(Options), Answer) :-
    member(_-Tree, Options),
    tree_answer(Tree, Answer).
