:- module(pyl_source,
          [ read_clauses/3,             % +Text, +Source, -Clauses
            clause_layout/4,            % +Text, +Line, -Term, -Layout
            declared_predicates/2,      % +Clauses, -Indicators
            tabled_predicates/2,        % +Clauses, -Tables
            clause_parts/3,             % +Term, -Head, -Body
            write_term_text/1,          % +Term
            term_text/2                 % +Term, -Text
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- autoload(library(occurs), [sub_term/2]).
:- use_module(errors).
:- use_module(guards).
:- use_module(syntax).

/** <module> Reading users' Prolog text

Users' text is read as data and never consulted. A clause that was read is the
term clause(Term, Source:Line, VariableNames).
*/

:- set_prolog_flag(optimise, true).

max_nesting(200).
max_arity(64).
max_name_length(1000).

%!  read_clauses(+Text, +Source, -Clauses:list) is det.
%
%   Clauses are the terms of Text, which came from the file called Source.

read_clauses(Text, Source, Clauses) :-
    setup_call_cleanup(open_string(Text, Stream),
                       read_stream(Stream, Text, Source, Read),
                       close(Stream)),
    exclude(declares_encoding, Read, Clauses),
    (   sub_string(Text, _, _, _, "\uFFFD") -> maplist(check_names, Clauses) ; true ).

declares_encoding(clause(Term, _, _)) :-
    Term == (:- encoding(utf8)).

check_names(clause(Term, Place, _)) :-
    (   sub_term(Part, Term),
        (   compound(Part) -> compound_name_arity(Part, Name, _) ; Name = Part ),
        ( atom(Name) ; string(Name) ),
        sub_atom(Name, _, _, _, '\uFFFD')
    ->  refuse(Place, not_utf8(Name))
    ;   true
    ).

read_stream(Stream, Text, Source, Clauses) :-
    character_count(Stream, Start),
    catch(read_plainly(Stream, Term, Names, Line, []),
          error(Formal, Context),
          unreadable(Formal, Context, Stream, Source, Text-Start)),
    (   Term == end_of_file
    ->  Clauses = []
    ;   max_nesting(Limit),
        check_term(Term, Limit, Source:Line),
        Clauses = [clause(Term, Source:Line, Names)|More],
        read_stream(Stream, Text, Source, More)
    ).

% Asking for the quasi quotations stops the reader from running their parsers.
read_plainly(Stream, Term, Names, Line, Options) :-
    append(Options, [variable_names(Names), term_position(Position), quasi_quotations(_)], All),
    read_term(Stream, Term, [double_quotes(string), module(system)|All]),
    stream_position_data(line_count, Position, Line).

unreadable(Formal, Context, Stream, Source, Text-Start) :-
    (   nonvar(Context), Context = stream(_, Line, _, _), Line > 0 -> true ; line_count(Stream, Line) ),
    (   Formal = syntax_error(What)
    ->  character_count(Stream, End),
        refuse_syntax(Source, Text, Start-End, Line, What)
    ;   refuse(Source:Line, nested_too_deeply)
    ).

% A list's tail costs no depth. A conjunction's costs a little, since Prolog writes it by recursion.
check_term(Term, Depth, Place) :-
    (   atom(Term)
    ->  check_length(Term, Place)
    ;   compound(Term)
    ->  (   Depth > 0 -> Inner is Depth - 1 ; refuse(Place, nested_too_deeply) ),
        (   Term = [First|Rest]
        ->  check_term(First, Inner, Place),
            check_term(Rest, Depth, Place)
        ;   Term = (First, Rest)
        ->  check_term(First, Inner, Place),
            Further is Depth - 0.125,
            check_term(Rest, Further, Place)
        ;   compound_name_arity(Term, Name, Arity),
            max_arity(Most),
            (   Arity =:= 0 -> refuse(Place, empty_brackets(Name))
            ;   Arity > Most -> refuse(Place, too_wide(Name))
            ;   check_term(Name, Inner, Place), check_arguments(Arity, Term, Inner, Place)
            )
        )
    ;   number(Term)
    ->  catch(modest(Term), error(Cause, _), refuse(Place, Cause))
    ;   string(Term)
    ->  check_length(Term, Place)
    ;   true
    ).

check_length(Name, Place) :-
    max_name_length(Most),
    atom_length(Name, Length),
    (   Length > Most -> refuse(Place, too_long(Name)) ; true ).

check_arguments(Left, Term, Depth, Place) :-
    (   arg(Left, Term, Argument)
    ->  check_term(Argument, Depth, Place), Fewer is Left - 1, check_arguments(Fewer, Term, Depth, Place)
    ;   true
    ).

%!  clause_layout(+Text, +Line, -Term, -Layout) is nondet.
%
%   Term starts on this line of Text, with its variables named, and Layout has its subterm positions.

clause_layout(Text, Line, Term, Layout) :-
    setup_call_cleanup(open_string(Text, Stream), layout_on_line(Stream, Line, Term, Layout), close(Stream)).

layout_on_line(Stream, Line, Term, Layout) :-
    repeat,
    read_plainly(Stream, Term, Names, Start, [subterm_positions(Layout)]),
    (   ( Term == end_of_file ; Start > Line ) -> !, fail ; Start == Line ),
    name_variables(Names, Term).

%!  declared_predicates(+Clauses, -Indicators:list) is det.
%
%   Indicators are what the `dynamic` directives declare. Directives that would
%   have to run are refused.

declared_predicates(Clauses, Indicators) :-
    foldl(declarations, Clauses, Indicators, []).

declarations(clause(Term, Place, Names)) -->
    (   { nonvar(Term), ( Term = (:- Directive) ; Term = (?- Directive) ) }
    ->  (   { ground(Directive) }, directive(Directive)
        ->  []
        ;   { refuse(Place, directive(Directive), Names) }
        )
    ;   []
    ).

directive(dynamic(Specification)) --> indicators(Specification).
directive(table(Specification)) --> { phrase(tables(Specification), _) }.
directive(discontiguous(_)) --> [].
directive(use_module(library(Name))) --> { memberchk(Name, [lists, apply, aggregate, random, pairs]) }.

indicators(Name/Arity) --> { atom(Name), integer(Arity), max_arity(Most), between(0, Most, Arity) }, [Name/Arity].
indicators((First, Rest)) --> indicators(First), indicators(Rest).
indicators([First|Rest]) --> indicators(First), indicators(Rest).
indicators([]) --> [].

%!  tabled_predicates(+Clauses, -Tables:list) is det.
%
%   Tables has Indicator-Mode for each predicate that a `table` directive names. Mode is `plain` or `incremental`.

tabled_predicates(Clauses, Tables) :-
    findall(Table,
            ( member(clause(Term, _, _), Clauses), subsumes_term((:- table(_)), Term), Term = (:- table(Named)),
              once(phrase(tables(Named), Listed)), member(Table, Listed)
            ),
            Found),
    sort(1, @<, Found, Tables).

tables((First, Rest)) --> !, tables(First), tables(Rest).
tables(Named as incremental) --> !, tables_in_mode(Named, incremental).
tables(Named) --> tables_in_mode(Named, plain).

tables_in_mode(Named, Mode, Tables, Rest) :-
    phrase(indicators(Named), Indicators),
    findall(Indicator-Mode, member(Indicator, Indicators), Tables, Rest).

%!  clause_parts(+Term, -Head, -Body) is semidet.
%
%   Term is a rule or a fact. Fails for a directive.

clause_parts(Term, Head, Body) :-
    (   var(Term)
    ->  Head = Term, Body = true
    ;   Term = (Head :- Body)
    ->  true
    ;   Term \= (:- _), Term \= (?- _),
        Head = Term, Body = true
    ).

%!  term_text(+Term, -Text:string) is det.
%!  write_term_text(+Term) is det.
%
%   Text, or what is written, reads back as Term.

term_text(Term, Text) :-
    text_options(Term, Options),
    format(string(Text), '~W', [Term, Options]).

write_term_text(Term) :-
    text_options(Term, Options),
    write_term(Term, Options).

text_options(Term, [quoted(true), spacing(next_argument), priority(999)|Named]) :-
    (   ground(Term) -> Named = [] ; variable_names(Term, Names), Named = [variable_names(Names)] ).

variable_names(Term, Names) :-
    term_variables(Term, Variables),
    copy_term(Term-Variables, Copy-Numbered),
    numbervars(Copy, 0, _, [singletons(true)]),
    maplist(variable_name, Numbered, Variables, Names).

variable_name(Numbered, Variable, Name = Variable) :-
    format(atom(Name), '~W', [Numbered, [numbervars(true)]]).

pyl_errors:cause(nested_too_deeply) -->
    { max_nesting(Limit) },
    ['terms are nested more than ~d deep'-[Limit]].
pyl_errors:cause(too_wide(Name)) -->
    { max_arity(Most) },
    quoted(Name), [' has more than ~d arguments'-[Most]].
pyl_errors:cause(too_long(Name)) -->
    { max_name_length(Most) },
    ['the name '], quoted(Name), [' is longer than ~D characters'-[Most]].
pyl_errors:cause(empty_brackets(Name)) -->
    ['~q() has empty brackets; write ~q'-[Name, Name]].
pyl_errors:cause(not_utf8(Name)) -->
    ['the name ~w is not UTF-8 text; save the file as UTF-8'-[Name]].
pyl_errors:cause(directive(Directive)) -->
    ['the directive '], quoted(Directive),
    [' is not allowed; only `dynamic Name/Arity`, `table Name/Arity` and `discontiguous` are'].
