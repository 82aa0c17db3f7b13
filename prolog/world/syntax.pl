:- module(pyl_syntax,
          [ refuse_syntax/5,            % +Source, +Text, +Span, +Line, +What
            line_at/3                   % +Text, +Offset, -Line
          ]).
:- use_module(library(lists)).
:- use_module(errors).

/** <module> The true cause and place of a syntax error

Prolog's reader says where it gave up, which can be far from the slip.
*/

%!  refuse_syntax(+Source, +Text, +Span, +Line, +What) is det.
%
%   The reader met the error What on Line. Span is Start-End, the offsets in Text of what it read for this clause.

refuse_syntax(Source, Text, Start-End, Line, What) :-
    Length is End - Start,
    sub_string(Text, Start, Length, _, Clause),
    string_codes(Clause, Codes),
    blanked(Codes, Bare),
    (   slip(What, Bare, Offset, Cause)
    ->  Place is Start + Offset,
        line_at(Text, Place, Found),
        refuse(Source:Found, syntax(Cause))
    ;   split_string(Text, "\n", " \t\r", Lines),
        (   nth1(Line, Lines, Whole) -> true ; Whole = "" ),
        (   sub_string(Whole, 0, 100, _, Near) -> true ; Near = Whole ),
        refuse(Source:Line, syntax(What, Near))
    ).

%!  line_at(+Text, +Offset, -Line) is det.

line_at(Text, Offset, Line) :-
    sub_string(Text, 0, Offset, _, Before),
    split_string(Before, "\n", "", Lines),
    length(Lines, Line).

% Comments become spaces and quoted text becomes one word, with each offset kept. An open comment ends the list.
blanked([], []).
blanked([Code|Codes], Bare) :-
    (   inert([Code|Codes], Closer, Filler, Inside, Bare, More)
    ->  (   blanked_until(Inside, Closer, Filler, More, Rest, Tail)
        ->  blanked(Rest, Tail)
        ;   Closer == `*/` -> More = [open_comment]
        ;   More = []
        )
    ;   Bare = [Code|More], blanked(Codes, More)
    ).

inert([0'%|Inside], `\n`, 0'\s, Inside, [0'\s|More], More).
inert([0'/, 0'*|Inside], `*/`, 0'\s, Inside, [0'\s, 0'\s|More], More).
inert([Quote|Inside], [Quote], 0'q, Inside, [0'q|More], More) :- memberchk(Quote, `'"`).

blanked_until(Codes, Closer, Filler, Bare, Rest, Tail) :-
    (   append(Closer, Rest, Codes)
    ->  findall(Filler, member(_, Closer), Bare, Tail)
    ;   Codes = [_|Others], Bare = [Filler|More], blanked_until(Others, Closer, Filler, More, Rest, Tail)
    ).

slip(_, Bare, Offset, Cause) :-
    nth0(Offset, Bare, Code),
    (   Code == open_comment -> Cause = open_comment
    ;   Code =:= 0xFFFD -> Cause = not_utf8
    ;   invisible(Code) -> Cause = invisible(Code)
    ).
slip(end_of_file, Bare, Offset, unfinished) :-
    nth0(Offset, Bare, Code),
    \+ code_type(Code, space).
slip(operator_expected, Bare, Offset, space_before_bracket) :-
    append(Before, [Last, 0'\s, 0'(|_], Bare),
    code_type(Last, csym),
    append(Before, [Last], Codes),
    \+ ( member(Operator, [` is`, ` mod`, `dynamic`, `table`]), append(_, Operator, Codes) ),
    length(Before, Offset).

invisible(Code) :-
    (   Code < 32 -> \+ code_type(Code, space) ; memberchk(Code, [0xAD, 0x2060, 0xFEFF]) -> true
    ;   between(0x200B, 0x200F, Code)
    ).

pyl_errors:cause(syntax(not_utf8)) -->
    ['this line is not UTF-8 text; save the file as UTF-8'].
pyl_errors:cause(syntax(open_comment)) -->
    ['syntax error: the comment that starts here with /* is never closed'].
pyl_errors:cause(syntax(invisible(Code))) -->
    { format(atom(Number), '~|~`0t~16R~4+', [Code]) },
    ['syntax error: this line holds the invisible character U+~w; delete it'-[Number]].
pyl_errors:cause(syntax(unfinished)) -->
    ['syntax error: the file ends inside a clause that starts here; is a full stop or a bracket missing?'].
pyl_errors:cause(syntax(space_before_bracket)) -->
    ['syntax error: no space may come between a name and its opening bracket'].
pyl_errors:cause(syntax(What, Near)) -->
    { error_text(error(syntax_error(What), _), Text), string_lower(Text, Lower) },
    ['~w, near `~w`'-[Lower, Near]].
