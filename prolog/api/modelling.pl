:- module(pyl_api_modelling,
          [ read_terms/3,               % +Kind, +Texts, -Terms
            observe/3,                  % +Problem, +Shown, -Observation
            take_step/5                 % +Problem, +Action, +Seed, +Shown, -Observation
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/compile').
:- use_module('../world/domain').
:- use_module('../world/errors').
:- use_module('../world/limits').
:- use_module('../world/predicates').
:- use_module('../world/source').
:- use_module('../world/state').

/** <module> Python's calls about simulators

A simulator's text is read here, as data. And a domain can stand in for a
simulator, one step at a time.
*/

%!  read_terms(+Kind, +Texts:list, -Terms:list) is det.
%
%   Each of Terms is [Sign, Name|Arguments] as Prolog writes them, or null for a
%   text that is not one ground fact. Where Kind is `goal`, a fact may be negated,
%   which gives the Sign false, and may then have `_` for an argument.
%
%       ?- read_terms(fact, ["on( a,'B' )", "on(X)"], Terms).
%       Terms = [[true, "on", "a", "'B'"], null].

read_terms(Kind, Texts, Terms) :-
    maplist(read_one(Kind), Texts, Terms).

read_one(Kind, Text, Answer) :-
    string_concat(Text, "\n.", Ended),
    (   catch(read_clauses(Ended, simulator, [clause(Term, _, Names)]), pylearner_error(_, _), fail),
        Names == [],
        signed(Kind, Term, Sign, Fact),
        literal_name(Fact),
        Fact =.. Parts,
        maplist(part_text, Parts, Words)
    ->  Answer = [Sign|Words]
    ;   Answer = null
    ).

signed(goal, Term, false, Fact) :-
    subsumes_term(\+ _, Term),
    !,
    Term = (\+ Fact).
signed(_, Fact, true, Fact) :-
    ground(Fact),
    \+ ( compound(Fact), compound_name_arity(Fact, _, 0) ).

% In quotes, an operator is a name wherever a model's file may put it.
part_text(Part, Text) :-
    (   var(Part)
    ->  Text = "_"
    ;   ground(Part),
        term_text(Part, Written),
        (   atom(Part), current_op(_, _, system:Part), \+ sub_string(Written, 0, _, _, "'")
        ->  atomic_list_concat(Pieces, '\\', Part),
            atomic_list_concat(Pieces, '\\\\', Escaped),
            format(string(Text), "'~w'", [Escaped])
        ;   Text = Written
        )
    ).

%!  observe(+Problem, +Shown:list, -Observation:dict) is det.
%
%   Observation has the facts of Problem's start and its legal actions, and says
%   whether its goal holds and whether it breaks a constraint. Its `shown` has the
%   true instances of the background predicates that Shown names, as [Name, Arity].

observe(problem(Init, Goals), Shown, Observation) :-
    load_state(Init),
    domain_source(Source),
    within_limits(Source, observation(Goals, Shown, Observation)).

%!  take_step(+Problem, +Action, +Seed, +Shown:list, -Observation:dict) is det.
%
%   As observe/3 after Action, with its `cost`. An illegal action changes nothing, and costs 1.

take_step(problem(Init, Goals), Action, Seed, Shown, Observation) :-
    load_state(Init),
    seed_outcomes(Seed),
    domain_source(Source),
    within_limits(Source, ( attempt(Action, Cost), observation(Goals, Shown, After) )),
    put_dict(cost, After, Cost, Observation).

attempt(Action, Cost) :-
    (   \+ legal(Action) -> Cost = 1 ; action_cost(Action, Cost), perform(Action, _, _) ).

observation(Goals, Shown, _{facts: FactTexts, shown: ShownTexts, actions: ActionTexts, won: Won, broken: Broken}) :-
    current_facts(Facts),
    sorted_texts(Facts, FactTexts),
    findall(Fact, ( member([Name, Arity], Shown), shown_fact(Name/Arity, Fact) ), Derived),
    sorted_texts(Derived, ShownTexts),
    legal_actions(Actions),
    sorted_texts(Actions, ActionTexts),
    (   forall(member(Goal, Goals), holds(Goal)) -> Won = true ; Won = false ),
    (   broken_constraint(_, _) -> Broken = true ; Broken = false ).

shown_fact(Indicator, Fact) :-
    (   predicate_kind(Indicator, background)
    ->  indicator(Fact, Indicator),
        holds(Fact)
    ;   domain_source(Source),
        refuse(Source, not_background(Indicator))
    ).

sorted_texts(Terms, Texts) :-
    sort(Terms, Sorted),
    maplist(term_text, Sorted, Texts).

pyl_errors:cause(not_background(Indicator)) -->
    ['~q cannot be shown: it is not one of the domain''s background predicates'-[Indicator]].
