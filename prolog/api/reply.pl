:- module(pyl_reply,
          [ write_json/1                % +Value
          ]).

/** <module> Writing a reply as JSON

SWI-Prolog's own JSON library is in an optional package, has moved between
versions, and takes longer to load than a small problem takes to solve.
*/

:- set_prolog_flag(optimise, true).

%!  write_json(+Value) is det.
%
%   Write Value to the current output, on one line. Value is a dict, a list, a
%   number, a string or an atom. All atoms but true, false and null are texts.
%
%       ?- write_json(_{plan: [go, "a"], cost: null}).
%       {"cost":null,"plan":["go","a"]}

write_json(Value) :-
    (   string(Value) -> write_text(Value)
    ;   number(Value) -> write_number(Value)
    ;   is_list(Value) -> write('['), write_each(Value, write_json), write(']')
    ;   is_dict(Value) -> dict_pairs(Value, _, Pairs), write('{'), write_each(Pairs, write_member), write('}')
    ;   atom(Value) -> ( literal(Value) -> write(Value) ; write_text(Value) )
    ;   throw(error(type_error(json_value, Value), _))
    ).

literal(true).
literal(false).
literal(null).

write_each([], _).
write_each([Item|Items], Write) :-
    call(Write, Item),
    (   Items == [] -> true ; write(','), write_each(Items, Write) ).

write_member(Key-Value) :-
    atom_string(Key, Name),
    write_text(Name),
    write(:),
    write_json(Value).

% JSON has no word for infinity. These are the ones that Python reads.
write_number(Number) :-
    (   integer(Number) -> write(Number)
    ;   Number =:= inf -> write('Infinity')
    ;   Number =:= -inf -> write('-Infinity')
    ;   Float is float(Number), write(Float)
    ).

write_text(Text) :-
    write('"'),
    write_escaped(Text),
    write('"').

% The text is cut at each character that needs an escape, so that the rest is written in whole pieces.
% NUL goes first, because split_string/4 drops it.
write_escaped(Text) :-
    (   sub_string(Text, Before, 1, After, "\0\")
    ->  sub_string(Text, 0, Before, _, Start),
        sub_string(Text, _, After, 0, End),
        write_escaped(Start), write('\\u0000'), write_escaped(End)
    ;   needs_escape(Characters),
        split_string(Text, Characters, "", Pieces),
        write_pieces(Pieces, Text, 0)
    ).

% The quote, the backslash and the control characters.
needs_escape("\"\\\1\\2\\3\\4\\5\\6\\a\b\t\n\v\f\r\16\\17\\20\\c
              \21\\22\\23\\24\\25\\26\\27\\30\\31\\32\\e\34\\35\\36\\37\").

write_pieces([Piece|Pieces], Text, Start) :-
    write(Piece),
    (   Pieces == []
    ->  true
    ;   string_length(Piece, Length),
        Cut is Start + Length,
        sub_atom(Text, Cut, 1, _, Character),
        char_code(Character, Code),
        format('\\u~|~`0t~16r~4+', [Code]),
        Next is Cut + 1,
        write_pieces(Pieces, Text, Next)
    ).
