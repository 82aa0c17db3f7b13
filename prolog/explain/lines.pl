:- module(pyl_lines,
          [ line//2,                    % +Format, +Values
            lines_text/2,               % :Lines, -Text
            value_text/2,               % +Value, -Text
            numbered_clause//2,         % +Indent, +Number
            authored/2,                 % +Origin, -Clause
            clause_lines//2,            % +Label, +Clause
            at_most//3                  % +Limit, :Line, +Items
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../policy/rules').
:- use_module('../policy/writing').
:- use_module('../world/conditions').
:- use_module('../world/errors').

/** <module> Lines of text about terms

Wording is written as grammar rules over lists of strings, one string a line.
*/

:- meta_predicate lines_text(//, -), at_most(+, 3, +, ?, ?).

%!  line(+Format, +Values:list)// is det.
%
%   One line. Format has a `~w` for each value, which value_text/2 writes.

line(Format, Values) -->
    { maplist(value_text, Values, Texts), format(string(Line), Format, Texts) },
    [Line].

%!  lines_text(:Lines, -Text:string) is det.

lines_text(Lines, Text) :-
    once(phrase(Lines, List)),
    atomic_list_concat(List, '\n', Joined),
    atom_string(Joined, Text).

%!  value_text(+Value, -Text:string) is det.
%
%   A string stands for itself, and a term is written as a policy would write
%   it. some(Terms) lists the first few, count(Number, Noun) agrees in number,
%   and rounded(Number) drops the noise of floats.

value_text(Value, Text) :-
    copy_term(Value, Named),
    name_variables([], Named),
    named_text(Named, Text).

named_text(Text, Text) :-
    string(Text),
    !.
named_text(some(Terms), Text) :-
    is_list(Terms),
    !,
    split_after(8, Terms, Shown, More),
    joined(Shown, Listed),
    (   Terms == [] -> Text = "none"
    ;   More =:= 0 -> Text = Listed
    ;   format(string(Text), '~w and ~D more', [Listed, More])
    ).
named_text(count(Number, Noun), Text) :-
    string(Noun),
    !,
    (   Number =:= 1 -> Ending = "" ; Ending = "s" ),
    format(string(Text), '~D ~w~w', [Number, Noun, Ending]).
named_text(rounded(Number), Text) :-
    number(Number),
    !,
    (   integer(Number) -> number_string(Number, Text) ; format(string(Text), '~6g', [Number]) ).
named_text(Term, Text) :-
    condition_text(Term, Text).

joined(Terms, Text) :-
    maplist(listed_text, Terms, Texts),
    atomic_list_concat(Texts, ', ', Joined),
    atom_string(Joined, Text).

listed_text(Term, Text) :-
    condition_text(Term, Bare),
    (   ( Term = (_ ; _) ; Term = (_ -> _) ; Term = (_, _) ) -> format(string(Text), '(~w)', [Bare]) ; Text = Bare ).

%!  numbered_clause(+Indent:string, +Number)// is semidet.
%
%   A clause of the policy, with its author's variable names.

numbered_clause(Indent, Number) -->
    { policy_clause(Number, Clause), !, authored(Clause, Term), format(string(Label), '~w[~d] ', [Indent, Number]) },
    clause_lines(Label, Term).

%!  authored(+Origin, -Clause) is det.
%
%   Clause is the policy clause Origin in the form that clause_text/2 takes, with its variables named.

authored(clause(Term, _, Names), (Head :- Body)) :-
    name_variables(Names, Term),
    (   Term = (Head :- Written) -> true ; Head = Term, Written = true ),
    conjuncts(Written, Conditions),
    maplist(learner_body, Conditions, Marked),
    conjunction(Marked, Body).

%!  clause_lines(+Label:string, +Clause)// is det.

clause_lines(Label, Clause) -->
    { clause_text(Clause, Text),
      split_string(Text, "\n", "", [First|Rest]),
      string_length(Label, Width),
      format(string(Indent), '~t~*|', [Width]),
      maplist(string_concat(Indent), Rest, Indented)
    },
    line('~w~w', [Label, First]),
    Indented.

%!  at_most(+Limit, :Line, +Items:list)// is det.
%
%   The lines for the first Limit of Items, and a count of the rest.

at_most(Limit, Line, Items) -->
    { split_after(Limit, Items, Shown, More) },
    foldl(Line, Shown),
    (   { More > 0 } -> line('    ... and ~w more', [More]) ; [] ).

split_after(Limit, Items, Shown, More) :-
    length(Items, Count),
    Kept is min(Limit, Count),
    More is Count - Kept,
    length(Shown, Kept),
    append(Shown, _, Items).
