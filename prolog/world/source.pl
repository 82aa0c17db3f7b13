:- module(pyl_source,
          [ read_clauses/3,             % +Text, +Source, -Clauses
            clause_layout/4,            % +Text, +Line, -Term, -Layout
            declared_predicates/2,      % +Clauses, -Indicators
            tabled_predicates/2,        % +Clauses, -Tables
            clause_parts/3,             % +Term, -Head, -Body
            term_text/2                 % +Term, -Text
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(errors).
:- use_module(guards).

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
                       read_stream(Stream, Source, Clauses),
                       close(Stream)).

read_stream(Stream, Source, Clauses) :-
    catch(read_plainly(Stream, Term, Names, Line, []),
          error(Formal, Context),
          unreadable(Formal, Context, Stream, Source)),
    (   Term == end_of_file
    ->  Clauses = []
    ;   max_nesting(Limit),
        check_term(Term, Limit, Source:Line),
        Clauses = [clause(Term, Source:Line, Names)|More],
        read_stream(Stream, Source, More)
    ).

% Asking for the quasi quotations stops the reader from running their parsers.
read_plainly(Stream, Term, Names, Line, Options) :-
    append(Options, [variable_names(Names), term_position(Position), quasi_quotations(_)], All),
    read_term(Stream, Term, [double_quotes(string), module(system)|All]),
    stream_position_data(line_count, Position, Line).

unreadable(syntax_error(What), Context, Stream, Source) :-
    !,
    (   Context = stream(_, Line, _, _), Line > 0
    ->  true
    ;   line_count(Stream, Line)
    ),
    line_text(Stream, Line, Near),
    refuse(Source:Line, syntax(What, Near)).
unreadable(_, _, Stream, Source) :-
    line_count(Stream, Line),
    refuse(Source:Line, nested_too_deeply).

line_text(Stream, Line, Near) :-
    seek(Stream, 0, bof, _),
    read_string(Stream, _, Text),
    split_string(Text, "\n", " \t\r", Lines),
    (   nth1(Line, Lines, Whole)
    ->  string_length(Whole, Length),
        Shown is min(Length, 100),
        sub_string(Whole, 0, Shown, _, Near)
    ;   Near = ""
    ).

% A list's tail costs no depth. A conjunction's costs a little, since Prolog writes it by recursion.
check_term(Term, Depth, Place) :-
    (   compound(Term)
    ->  (   Depth > 0 -> Inner is Depth - 1 ; refuse(Place, nested_too_deeply) ),
        (   Term = [First|Rest]
        ->  check_term(First, Inner, Place),
            check_term(Rest, Depth, Place)
        ;   Term = (First, Rest)
        ->  check_term(First, Inner, Place),
            Further is Depth - 0.125,
            check_term(Rest, Further, Place)
        ;   compound_name_arguments(Term, Name, Arguments),
            (   Arguments == [] -> refuse(Place, empty_brackets(Name)) ; true ),
            (   max_arity(Most), length(Arguments, Arity), Arity > Most -> refuse(Place, too_wide(Name)) ; true ),
            check_term(Name, Inner, Place),
            check_terms(Arguments, Inner, Place)
        )
    ;   number(Term)
    ->  catch(modest(Term), error(Cause, _), refuse(Place, Cause))
    ;   ( atom(Term) ; string(Term) )
    ->  (   max_name_length(Most), atom_length(Term, Length), Length > Most -> refuse(Place, too_long(Term))
        ;   sub_atom(Term, _, _, _, '\uFFFD') -> refuse(Place, not_utf8(Term))
        ;   true
        )
    ;   true
    ).

check_terms([], _, _).
check_terms([Term|Terms], Depth, Place) :-
    check_term(Term, Depth, Place),
    check_terms(Terms, Depth, Place).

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
directive(encoding(utf8)) --> [].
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
%
%   Text reads back as Term.

term_text(Term, Text) :-
    (   ground(Term) -> Names = [] ; variable_names(Term, Names) ),
    format(string(Text), '~W', [Term, [quoted(true), spacing(next_argument), priority(999), variable_names(Names)]]).

variable_names(Term, Names) :-
    term_variables(Term, Variables),
    copy_term(Term-Variables, Copy-Numbered),
    numbervars(Copy, 0, _, [singletons(true)]),
    maplist(variable_name, Numbered, Variables, Names).

variable_name(Numbered, Variable, Name = Variable) :-
    format(atom(Name), '~W', [Numbered, [numbervars(true)]]).

pyl_errors:cause(syntax(_, Near)) -->
    { sub_string(Near, _, _, _, "\uFFFD") },
    !,
    ['this line is not UTF-8 text; save the file as UTF-8'].
pyl_errors:cause(syntax(end_of_file, _)) -->
    !,
    ['syntax error: the file ends inside a clause; is the last full stop or a bracket missing?'].
pyl_errors:cause(syntax(What, Near)) -->
    { error_text(error(syntax_error(What), _), Text), string_lower(Text, Lower) },
    ['~w, near `~w`'-[Lower, Near]].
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
