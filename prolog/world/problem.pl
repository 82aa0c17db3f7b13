:- module(pyl_problem,
          [ read_problem/3,             % +Text, +Source, -Problem
            check_problem/2,            % +Source, +Problem
            check_vocabulary/2,         % +Source, +Problem
            problem_texts/2,            % +Problem, -Texts
            supplied_predicates/2,      % +Facts, -Indicators
            named_goals/1,              % -Names
            sample_problem/4,           % +Name, +Size, +Seed, -Problem
            every_problem/3,            % +Name, +Size, -Problem
            shuffled_problem/3,         % +Seed, +Problem, -Shuffled
            partial_problem/3           % +Seed, +Problem, -Partial
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(chance).
:- use_module(compile).
:- use_module(conditions).
:- use_module(domain).
:- use_module(errors).
:- use_module(guards).
:- use_module(limits).
:- use_module(places).
:- use_module(predicates).
:- use_module(source).
:- use_module(state).

/** <module> Reading, checking and generating problems

A problem is the term problem(Init, Goals): two lists without repeats.
*/

%!  read_problem(+Text, +Source, -Problem) is det.
%
%   Read and check a problem file, and leave its start state loaded.

read_problem(Text, Source, Problem) :-
    checking_file(Text, Source, read_sections(Text, Source, Problem)).

read_sections(Text, Source, problem(Init, Goals)) :-
    read_clauses(Text, Source, Clauses),
    maplist(check_section, Clauses),
    section(init, Clauses, Source, Init, InitOrigin),
    section(goal, Clauses, Source, Goals, GoalOrigin),
    check_problem(InitOrigin, GoalOrigin, problem(Init, Goals)).

check_section(clause(Term, Place, Names)) :-
    (   nonvar(Term), ( Term = init(List) ; Term = goal(List) ), is_list(List)
    ->  true
    ;   refuse(Place, not_a_section(Term), Names)
    ).

section(Name, Clauses, Source, Items, Origin) :-
    Term =.. [Name, Listed],
    Origin = clause(Term, _, _),
    (   selectchk(Origin, Clauses, Others) -> true ; refuse(Source, missing_section(Name)) ),
    Repeat =.. [Name, _],
    (   memberchk(clause(Repeat, Place, _), Others) -> refuse(Place, repeated_section(Name)) ; true ),
    list_to_set(Listed, Items).

%!  check_problem(+Source, +Problem) is det.
%!  check_vocabulary(+Source, +Problem) is det.
%
%   Check a problem that no Prolog file holds, and leave its start state loaded.
%   The second asks only that its facts and goals are ones that the domain can use.

check_problem(Source, Problem) :-
    check_problem(clause(_, Source, []), clause(_, Source, []), Problem).

check_vocabulary(Source, Problem) :-
    check_vocabulary(clause(_, Source, []), clause(_, Source, []), Problem).

check_vocabulary(InitOrigin, GoalOrigin, problem(Init, Goals)) :-
    InitOrigin = clause(_, Place, Names),
    (   ground(Init), maplist(callable, Init)
    ->  true
    ;   member(Fact, Init), \+ ( ground(Fact), callable(Fact) ), refuse(Place, not_a_fact(Fact), Names)
    ),
    supplied_predicates(Init, Supplied),
    maplist(check_supplied_predicate(InitOrigin, Init), Supplied),
    check_supplied(system, Supplied),
    load_state(Init),
    maplist(check_goal(GoalOrigin, Supplied), Goals).

check_problem(InitOrigin, GoalOrigin, problem(Init, Goals)) :-
    check_vocabulary(InitOrigin, GoalOrigin, problem(Init, Goals)),
    arg(2, InitOrigin, Place),
    domain_source(Domain),
    (   within_limits(Domain, hook(inconsistent_problem(Init, Goals, Cause)))
    ->  (   within_limits(Domain, hook(inconsistent_problem(Init, [], OfStart)))
        ->  refuse(Place, inconsistent(OfStart))
        ;   arg(2, GoalOrigin, GoalPlace), refuse(GoalPlace, inconsistent(Cause))
        )
    ;   within_limits(Domain, broken_constraint(Name, Relevance))
    ->  refuse(Place, broken_at_start(Name, Relevance))
    ;   true
    ).

check_supplied_predicate(clause(_, Place, _), Init, Indicator) :-
    indicator(Fact, Indicator),
    (   \+ literal_name(Fact)
    ->  memberchk(Fact, Init), refuse(Place, not_a_fact(Fact))
    ;   literal_kind(Fact, background)
    ->  memberchk(Fact, Init), refuse(Place, background_fact(Fact))
    ;   true
    ).

check_goal(_, _, Goal) :-
    ground(Goal),
    literal_kind(Goal, fluent),
    !.
check_goal(clause(_, Place, Names), Supplied, Goal) :-
    (   ( ground(Goal) ; formula(Goal) ; nonvar(Goal), Goal = (\+ _), \+ shares_variable(Goal, Names) )
    ->  true
    ;   refuse(Place, not_a_fact(Goal), Names)
    ),
    (   body_literal(Goal, Literal),
        literal_name(Literal),
        indicator(Literal, Indicator),
        \+ domain_predicate(Indicator),
        \+ memberchk(Indicator, Supplied)
    ->  findall(Known, domain_predicate(Known), Candidates, Supplied),
        refuse(Place, unknown_predicate(Literal, Candidates), Names)
    ;   compile_condition(clause(Goal, Place, Names), Goal, _)
    ).

% In a lone fact a variable is more likely a name that lacks its quotes.
formula(Goal) :-
    nonvar(Goal),
    (   Goal = (\+ Inner) -> formula(Inner) ; ( Goal = (_, _) ; Goal = (_ ; _) ) ).

%!  supplied_predicates(+Facts, -Indicators:ordset) is det.

supplied_predicates(Facts, Indicators) :-
    indicators(Facts, _, All),
    sort(All, Indicators).

% Facts of one predicate tend to come together.
indicators([], _, []).
indicators([Fact|Facts], Last, Indicators) :-
    functor(Fact, Name, Arity),
    (   Last == Name/Arity -> Indicators = More ; Indicators = [Name/Arity|More] ),
    indicators(Facts, Name/Arity, More).

%!  problem_texts(+Problem, -Texts:dict) is det.

problem_texts(problem(Init, Goals), _{init: InitTexts, goal: GoalTexts}) :-
    maplist(term_text, Init, InitTexts),
    maplist(term_text, Goals, GoalTexts).

%!  named_goals(-Names:list) is det.

named_goals(Names) :-
    findall(Name, ( background_clause(generate_problem(Name, _, _, _), _), atom(Name) ), Found),
    list_to_set(Found, Names).

%!  sample_problem(+Name, +Size, +Seed, -Problem) is semidet.
%
%   A random problem of the named goal, whose start keeps the constraints.
%   Fails where the generator offers none of this size.

sample_problem(Name, Size, Seed, Problem) :-
    domain_source(Domain),
    Limit is 30 000 000 + 20 * Size * Size,
    within_limits(Domain, Limit, with_chance(seed(Seed), ( between(1, 200, _), generated(Name, Size, Problem) ))).

%!  every_problem(+Name, +Size, -Problem) is nondet.

every_problem(Name, Size, Problem) :-
    with_chance(exhaustive, generated(Name, Size, Problem)).

generated(Name, Size, problem(Init, Goals)) :-
    load_state([]),
    hook(generate_problem(Name, Size, Facts, Wanted)),
    (   is_list(Facts), is_list(Wanted), ground(Facts), maplist(sound_fact, Facts), maplist(callable, Wanted),
        maplist(storable, Wanted)
    ->  list_to_set(Facts, Init),
        list_to_set(Wanted, Goals)
    ;   domain_source(Domain),
        refuse(Domain, bad_generator(Name, Facts, Wanted))
    ),
    (   constraint(_, _, _) -> load_state(Init), \+ broken_constraint(_, _) ; true ).

sound_fact(Fact) :-
    (   literal_kind(Fact, _) -> true ; literal_name(Fact) ),
    storable(Fact).

%!  shuffled_problem(+Seed, +Problem, -Shuffled) is det.
%
%   The same problem with its facts and goals in another order, which changes
%   the bindings that rules find first.

shuffled_problem(Seed, problem(Init0, Goals0), problem(Init, Goals)) :-
    with_chance(seed(Seed), ( shuffle_names(Init0, Init), shuffle_names(Goals0, Goals) )).

%!  partial_problem(+Seed, +Problem, -Partial) is det.
%
%   The same start with some of its goals left out: all those of one predicate, or up to half at random.

partial_problem(Seed, problem(Init, Goals), problem(Init, Kept)) :-
    with_chance(seed(Seed), some_goals(Goals, Kept)).

some_goals(Goals, Kept) :-
    (   random_between(0, 1, 1),
        random_member(Goal, Goals),
        module_of(Goal, Module),
        exclude(of_module(Module), Goals, Kept),
        Kept = [_, _|_]
    ->  true
    ;   length(Goals, Count),
        Most is Count // 2,
        random_between(1, Most, Fewer),
        length(Omitted, Fewer),
        random_permutation(Goals, Shuffled),
        append(Omitted, Kept, Shuffled)
    ).

of_module(Module, Goal) :-
    module_of(Goal, Own),
    Own == Module.

pyl_errors:cause(not_a_section(Term)) -->
    ['a problem holds only init([...]) and goal([...]), not '], quoted(Term).
pyl_errors:cause(missing_section(Name)) -->
    ['the problem has no ~w([...])'-[Name]].
pyl_errors:cause(repeated_section(Name)) -->
    ['the problem has a second ~w([...])'-[Name]].
pyl_errors:cause(not_a_fact(Term)) -->
    quoted(Term), [' is not ground or not a fact; a name that starts with a capital needs quotes'].
pyl_errors:cause(background_fact(Fact)) -->
    quoted(Fact), [' cannot be in init: the domain works it out by rules'].
pyl_errors:cause(inconsistent(Cause)) -->
    ['inconsistent problem:'],
    (   { is_list(Cause) } -> words(Cause) ; words([Cause]) ).
pyl_errors:cause(broken_at_start(Name, Relevance)) -->
    ['the start already breaks the constraint '], quoted(Name), [', with '], quoted(Relevance).
pyl_errors:cause(bad_generator(Name, Init, Goals)) -->
    ['generate_problem for ~q should give two lists of ground facts, not '-[Name]],
    quoted(Init), [' and '], quoted(Goals).

words([]) --> [].
words([Word|Words]) -->
    (   { string(Word) } -> [' ~w'-[Word]] ; [' '], quoted(Word) ),
    words(Words).
