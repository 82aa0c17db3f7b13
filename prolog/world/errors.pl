:- module(pyl_errors,
          [ refuse/2,                   % +Place, +Cause
            refuse/3,                   % +Place, +Cause, +VariableNames
            name_variables/2,           % +Names, ?Term
            error_text/2,               % +Error, -Text
            nearest/4,                  % +Name, +Known, +Least, -Nearest
            quoted//1,                  % +Term
            nearest_name//2             % +Indicator, +Known
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).

/** <module> Errors in users' input

An error is the term pylearner_error(Place, Cause). Place is `File:Line`, a
file name, or `nowhere`. Each module words its own causes, as clauses of
pyl_errors:cause//1.
*/

:- multifile cause//1, prolog:message//1.

%!  refuse(+Place, +Cause) is det.
%!  refuse(+Place, +Cause, +VariableNames) is det.
%
%   Throw the error, showing variables under the names that the user gave them.

refuse(Place, Cause) :-
    refuse(Place, Cause, []).

refuse(Place, Cause, Names) :-
    name_variables(Names, Cause),
    throw(pylearner_error(Place, Cause)).

%!  name_variables(+Names:list, ?Term) is det.
%
%   Bind Term's variables so that they print as the user wrote them, or as `_`.

name_variables(Names, Term) :-
    maplist(bind_name, Names),
    term_variables(Term, Unnamed),
    maplist(=('$VAR'('_')), Unnamed).

bind_name(Name = Variable) :-
    ignore(Variable = '$VAR'(Name)).

%!  error_text(+Error, -Text:string) is det.
%
%   Text words Error, one of ours or one of Prolog's.

error_text(Error, Text) :-
    phrase(message_lines(Error), Lines),
    with_output_to(string(Printed), print_message_lines(current_output, '', Lines)),
    split_string(Printed, "", "\n", [Text]).

message_lines(error(Formal, _)) -->
    !,
    { abridged(Formal, Shown, 120, _) },
    prolog:translate_message(error(Shown, _)).
message_lines(Error) -->
    prolog:translate_message(Error).

prolog:message(pylearner_error(Place, Cause)) -->
    place(Place),
    cause(Cause).

place(nowhere) --> !.
place(File:Line) --> !, ['~w:~w: '-[File, Line]].
place(File) --> ['~w: '-[File]].

%!  quoted(+Term)// is det.
%
%   Term as a message shows it, cut short where it is huge.

quoted(Term) -->
    { nonvar(Term), Term = (Head :- Body) },
    !,
    plainly(Head), [' :- '], plainly(Body).
quoted(Term) -->
    plainly(Term).

plainly(Term) -->
    { abridged(Term, Shown, 120, _) },
    ['~W'-[Shown, [quoted(true), numbervars(true), spacing(next_argument)]]].

% Shown is Term with `...` for the parts that there is no room for. Term may be cyclic.

abridged(Term, Shown, Room0, Room) :-
    Less is Room0 - 1,
    (   compound(Term), Room0 =< 0
    ->  ( Term = [_|_] -> Shown = [...] ; Shown = ... ), Room = 0
    ;   compound(Term), \+ is_dict(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        foldl(abridged, Arguments, Parts, Less, Room),
        compound_name_arguments(Shown, Name, Parts)
    ;   is_dict(Term)
    ->  Shown = {...}, Room = Less
    ;   ( atom(Term) ; string(Term) ), sub_atom(Term, 0, 200, After, Start), After > 0
    ->  atom_concat(Start, ..., Shown), Room = Less
    ;   Shown = Term, Room = Less
    ).

%!  nearest_name(+Indicator, +Known:list)// is det.
%
%   Suggest the member of Known that Name/Arity is most likely a slip for.

nearest_name(Name/_, Known) -->
    (   { nearest(Name, Known, 0.6, Nearest) } -> [' (did you mean ~q?)'-[Nearest]] ; [] ).

%!  nearest(+Name, +Known:list, +Least, -Nearest) is semidet.
%
%   Nearest is the indicator in Known whose name is most like Name, and at Least so alike, from 0 to 1.

nearest(Name, Known, Least, Nearest) :-
    findall(Score-(Other/Arity), ( member(Other/Arity, Known), likeness(Name, Other, Score) ), Scored),
    max_member(Best-Nearest, Scored),
    Best >= Least.

% Shared pairs of neighbours miss swapped letters in a short name, so shared letters count too.
likeness(Name, Other, Score) :-
    maplist(letters, [Name, Other], [Letters, OtherLetters], [Pairs, OtherPairs]),
    overlap(Pairs, OtherPairs, ByPairs),
    overlap(Letters, OtherLetters, ByLetters),
    Score is max(2 * ByPairs / (1 + ByPairs), 0.9 * ByLetters).

letters(Name, Letters, Pairs) :-
    downcase_atom(Name, Lower),
    atom_chars(Lower, Characters),
    sort(Characters, Letters),
    findall(First-Second, nextto(First, Second, [start|Characters]), Neighbours),
    sort(Neighbours, Pairs).

overlap(Set, Other, Share) :-
    intersection(Set, Other, Shared),
    union(Set, Other, All),
    maplist(length, [Shared, All], [SharedCount, AllCount]),
    Share is SharedCount / max(1, AllCount).
