:- module(pyl_lines,
          [ line//2,                    % +Format, +Values
            lines_text/2,               % :Lines, -Text
            value_text/2,               % +Value, -Text
            numbered_clause//2,         % +Indent, +Number
            at_most//3                  % +Limit, :Line, +Items
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/conditions').
:- use_module(proofs).
:- use_module(rules).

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
%   it. some(Terms) lists the first few, and count(Number, Noun) agrees in number.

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
    (   Terms == [] -> Text = "none" ; More =:= 0 -> Text = Listed ; format(string(Text), '~w and ~D more', [Listed, More]) ).
named_text(count(Number, Noun), Text) :-
    string(Noun),
    !,
    (   Number =:= 1 -> Ending = "" ; Ending = "s" ),
    format(string(Text), '~D ~w~w', [Number, Noun, Ending]).
named_text(Term, Text) :-
    spaced(Term, Text).

joined(Terms, Text) :-
    maplist(spaced, Terms, Texts),
    atomic_list_concat(Texts, ', ', Joined),
    atom_string(Joined, Text).

% Prolog's writer puts no spaces round operators.
spaced(Term, Text) :-
    (   Term = (Head :- Body)
    ->  conjuncts(Body, Conditions), spaced(Head, Left), joined(Conditions, Right),
        format(string(Text), '~w :- ~w', [Left, Right])
    ;   Term = (_, _)
    ->  conjuncts(Term, Conditions), joined(Conditions, Inner),
        format(string(Text), '(~w)', [Inner])
    ;   Term = (\+ Denied)
    ->  spaced(Denied, Inner),
        format(string(Text), '\\+ ~w', [Inner])
    ;   compound(Term), Term =.. [Name, First, Second], current_op(700, xfx, Name)
    ->  written(First, 699, Left), written(Second, 699, Right),
        format(string(Text), '~w ~w ~w', [Left, Name, Right])
    ;   written(Term, 900, Text)
    ).

written(Term, Priority, Text) :-
    format(string(Text), '~W', [Term, [quoted(true), numbervars(true), spacing(next_argument), priority(Priority)]]).

%!  numbered_clause(+Indent:string, +Number)// is semidet.
%
%   A clause of the policy, with its author's variable names.

numbered_clause(Indent, Number) -->
    { policy_clause(Number, clause(Term, _, Names)), !, name_variables(Names, Term) },
    line('~w[~w] ~w.', [Indent, Number, Term]).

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
