:- module(pyl_commands,
          [ is_command/1,               % +Literal
            command_indicator/1,        % ?Indicator
            run_command/2,              % +Literal, +Names
            say/1                       % :Lines
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../explain/lines').
:- use_module('../policy/rules').
:- use_module('../world/conditions').
:- use_module('../world/errors').
:- use_module(session).

/** <module> The table of commands, and help

Each file of commands adds clauses to command/4:

    command(Topic, Usage, Help, Goal)

Usage is the command with a Type:Value pair for each argument. The types check
what was typed, and name the arguments in the help. The tracer stays out of a
command, unless its goal is written traced(Goal).
*/

:- multifile command/4.
:- meta_predicate say(//).

command("The console", help, "this list", pyl_commands:help).

%!  command_indicator(?Indicator) is nondet.

command_indicator(Name/Arity) :-
    command(_, Usage, _, _),
    functor(Usage, Name, Arity).

%!  is_command(+Literal) is semidet.

is_command(Literal) :-
    whole_rule(Literal, Command),
    functor(Command, Name, Arity),
    once(command_indicator(Name/Arity)).

% Without brackets round a rule, its conditions arrive as further arguments.
whole_rule(Literal, Command) :-
    (   Literal =.. [Name|Arguments],
        append(Before, [Rule, Next|Rest], Arguments),
        nonvar(Rule),
        Rule = (Head :- First)
    ->  conjunction([First, Next|Rest], Body),
        append(Before, [(Head :- Body)], Joined),
        Command =.. [Name|Joined]
    ;   Command = Literal
    ).

%!  run_command(+Literal, +Names:list) is semidet.
%
%   Names are the variable names of the query that Literal is part of.

run_command(Literal, Names) :-
    whole_rule(Literal, Command),
    Command =.. [Name|Typed],
    same_length(Typed, Parameters),
    Usage =.. [Name|Parameters],
    once(command(_, Usage, _, Goal)),
    maplist(argument(Names), Parameters, Typed),
    (   Goal = traced(Inner) -> once(Inner) ; notrace(Goal) ),
    notrace(refresh_world).

% A command gets its own copy, so that it binds nothing in the query.
argument(Names, Type:Value, Typed) :-
    copy_term(Typed-Names, Copy-CopiedNames),
    (   accepted(Type, Copy, CopiedNames, Value) -> true ; refuse(nowhere, expected(Type, Copy), CopiedNames) ).

accepted('Action', Action, _, Action) :- callable(Action).
accepted('Count', Count, _, Count) :- integer(Count), Count >= 0.
accepted('Outcome', Number, _, Number) :- integer(Number).
accepted('Size', Size, _, Size) :- integer(Size).
accepted('Seed', Seed, _, Seed) :- integer(Seed).
accepted('N', Number, _, Number) :- integer(Number), \+ \+ policy_clause(Number, _).
accepted('Name', Name, _, Text) :- ( atom(Name) ; string(Name) ), atom_string(Name, Text).
accepted('File', File, _, Text) :- accepted('Name', File, _, Text), Text \== "".
accepted('Facts', Facts, _, Facts) :- is_list(Facts).
accepted('Goals', Goals, _, List) :- callable(Goals), ( is_list(Goals) -> List = Goals ; conjuncts(Goals, List) ).
accepted('Goal', Goal, _, Goal) :- callable(Goal), ground(Goal).
accepted('P', Number, _, Number) :- integer(Number).
accepted('Rule', Term, Names, clause(Term, nowhere, Names)) :- callable(Term).
accepted('Rule', Number, _, Clause) :- integer(Number), policy_clause(Number, Clause).

%!  say(:Lines) is det.

say(Lines) :-
    lines_text(Lines, Text),
    (   Text == "" -> true ; writeln(Text) ).

:- public help/0.

help :-
    Topics = ["The state", "Problems", "Questions", "The policy", "Learning by hand", "The console"],
    say(( foldl(topic, Topics),
          [ "  halt                       leave (or Ctrl-D); Ctrl-C cancels a query",
            "Any other query goes to the domain, the policy or Prolog. `trace, Query.` starts the tracer."
          ]
        )).

topic(Topic) -->
    { findall(Line,
              ( command(Topic, Usage, Help, _),
                usage_text(Usage, Text),
                format(string(Line), '  ~w~t~28| ~w', [Text, Help])
              ),
              Lines)
    },
    [Topic], Lines.

usage_text(Usage, Text) :-
    Usage =.. [Name|Parameters],
    findall('$VAR'(Type), member(Type:_, Parameters), Types),
    Shown =.. [Name|Types],
    value_text(Shown, Text).

pyl_errors:cause(expected(Type, Typed)) -->
    { expectation(Type, Wanted) },
    ['expected ~w, not '-[Wanted]], quoted(Typed).

expectation('Action', 'an action').
expectation('Count', 'a number of steps').
expectation('Outcome', 'a number that `outcomes(Action).` lists').
expectation('Size', 'a size').
expectation('Seed', 'a whole number as the seed').
expectation('N', 'a number that `rules.` lists').
expectation('Name', 'the name of a goal').
expectation('File', 'a file name in quotes, such as "small.pl"').
expectation('Facts', 'a list of facts').
expectation('Goals', 'a goal or a list of goals').
expectation('Goal', 'a goal without variables').
expectation('P', 'a number that `pregoals.` lists').
expectation('Rule', 'a clause, such as achieve(Goal, Action) :- Conditions, or its number').
